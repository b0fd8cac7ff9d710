#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "skylume/image.hpp"

namespace skylume {

/// Cubemap faces, in the layer order of Direct3D, Vulkan, DDS and KTX.
enum class Face : std::uint8_t { px, nx, py, ny, pz, nz };

inline constexpr std::array allFaces{Face::px, Face::nx, Face::py, Face::ny, Face::pz, Face::nz};

/// Returns "+X", "-X", "+Y", "-Y", "+Z" or "-Z".
[[nodiscard]] std::string_view faceName(Face face);

/// Six square images of one pixel format, with any number of mip levels. Move-only; see `clone`.
class Cubemap {
public:
    using Faces = std::array<Image, 6>;

    Cubemap() = default;
    /// Allocates `levels` mip levels of uninitialized pixels. `size` is the face size of level 0 in pixels.
    /// Throws Error if `size` is outside [1, limits::faceSize] or allocation fails.
    Cubemap(std::uint32_t size, PixelFormat format, std::uint32_t levels = 1);
    /// Takes `faces` as level 0. Throws Error unless they are square and equal in size and format.
    explicit Cubemap(Faces faces);

    /// Appends a mip level. Throws Error unless each face has the format of level 0 and half the size of the
    /// last level (rounded down, at least 1).
    void addLevel(Faces faces);

    /// Copies all levels. Throws Error if allocation fails.
    [[nodiscard]] Cubemap clone() const;

    [[nodiscard]] std::uint32_t levels() const { return static_cast<std::uint32_t>(levels_.size()); }
    /// The face size in pixels. Like `format` and `face`, throws std::out_of_range if the level does not
    /// exist.
    [[nodiscard]] std::uint32_t size(std::uint32_t level = 0) const { return face(Face::px, level).width(); }
    [[nodiscard]] PixelFormat format() const { return face(Face::px).format(); }

    [[nodiscard]] Image& face(Face cubeFace, std::uint32_t level = 0) {
        return levels_.at(level)[static_cast<std::size_t>(cubeFace)];
    }
    [[nodiscard]] const Image& face(Face cubeFace, std::uint32_t level = 0) const {
        return levels_.at(level)[static_cast<std::size_t>(cubeFace)];
    }

private:
    std::vector<Faces> levels_;
};

}  // namespace skylume
