#pragma once

#include <glm/mat3x3.hpp>
#include <span>
#include <string_view>

#include "core/cubemap/face_basis.hpp"

namespace skylume {

/// One of the eight symmetries of a square (dihedral group D4): an optional horizontal mirror, followed by a
/// clockwise rotation of `quarterTurns` * 90 degrees.
struct Orientation {
    int quarterTurns = 0;
    bool mirrored = false;
    bool operator==(const Orientation&) const = default;

    /// Transforms an offset from the image's center; y points down.
    [[nodiscard]] glm::ivec2 operator()(glm::ivec2 offset) const {
        const glm::ivec2 p{mirrored ? -offset.x : offset.x, offset.y};
        const glm::ivec2 rotated = quarterTurns % 2 == 0 ? p : glm::ivec2(-p.y, p.x);
        return quarterTurns < 2 ? rotated : -rotated;
    }
    /// This transform followed by `next`.
    [[nodiscard]] Orientation composeWith(Orientation next) const {
        return {(next.quarterTurns + (next.mirrored ? 4 - quarterTurns : quarterTurns)) % 4,
                mirrored != next.mirrored};
    }
    [[nodiscard]] Orientation getInverse() const {
        return mirrored ? *this : Orientation{(4 - quarterTurns) % 4};
    }
    [[nodiscard]] int getIndex() const { return quarterTurns + (mirrored ? 4 : 0); }
};

inline constexpr std::array<Orientation, 8> allOrientations{
    {{0}, {1}, {2}, {3}, {0, true}, {1, true}, {2, true}, {3, true}}};

/// For example "rotated 90 degrees clockwise" or "mirrored left to right".
[[nodiscard]] std::string_view describeOrientation(Orientation orientation);

/// Pixel (x, y) of a reoriented image has the row-major index offset + x * strideX + y * strideY in the
/// original.
struct PixelStrides {
    std::ptrdiff_t offset, strideX, strideY;
};

[[nodiscard]] PixelStrides computePixelStrides(Orientation orientation, glm::ivec2 originalSize);

[[nodiscard]] Image orientImage(const Image& image, Orientation orientation);

/// The source image of a face, and the orientation applied to it.
struct Placement {
    Face source = Face::px;
    Orientation orientation;
    bool operator==(const Placement&) const = default;
};

/// One placement per face, in face order.
using Arrangement = std::array<Placement, 6>;

inline constexpr Arrangement identityArrangement{
    {{Face::px}, {Face::nx}, {Face::py}, {Face::ny}, {Face::pz}, {Face::nz}}};

/// The arrangement that applies `first`, then `second`.
[[nodiscard]] Arrangement composeArrangements(const Arrangement& first, const Arrangement& second);

inline glm::mat3 makeYawMatrix(float degrees) {
    return {rotateAboutY({1, 0, 0}, degrees), glm::vec3(0, 1, 0), rotateAboutY({0, 0, 1}, degrees)};
}

/// The arrangement that `symmetry`, a signed permutation matrix, induces on the faces.
[[nodiscard]] Arrangement makeArrangement(const glm::mat3& symmetry);

/// The 48 rotations and reflections of a cube (the full octahedral group).
[[nodiscard]] std::span<const Arrangement> getCubeSymmetries();

/// Moves `images` to their faces. An empty image stays empty.
[[nodiscard]] Cubemap::Faces arrangeFaces(Cubemap::Faces images, const Arrangement& arrangement);

/// Applies `arrangement` losslessly to every mip level.
[[nodiscard]] Cubemap rearrangeFaces(const Cubemap& cube, const Arrangement& arrangement);

}  // namespace skylume
