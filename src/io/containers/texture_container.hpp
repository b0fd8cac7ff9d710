#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/color/color_description.hpp"
#include "core/image/projection_metadata.hpp"
#include "io/codecs/sky_mark.hpp"
#include "io/files/output_transaction.hpp"
#include "skylume/cubemap.hpp"
#include "skylume/observer.hpp"

namespace skylume {

enum class ContainerType : std::uint8_t { dds, ktx1, ktx2 };

/// Returns the container type for the extension of `file`, ignoring case.
[[nodiscard]] std::optional<ContainerType> getContainerType(const std::filesystem::path& file);

/// Whether `file` starts with a DDS or KTX signature, regardless of its extension.
[[nodiscard]] bool isContainerFile(const std::filesystem::path& file);

/// What a file states about its sky, apart from color and projection.
struct SkyMetadata {
    SkyMark mark;
    /// See StoredSky::irradiancePolynomial. Only KTX1 and KTX2 store it.
    std::optional<std::array<Rgb, 9>> irradiancePolynomial;
};

/// The contents of a DDS or KTX file. BC6H is decoded to rgba16f and the other block formats to srgb8.
struct DecodedTexture {
    /// The cubemap with all mip levels, or nullopt for a 2D texture.
    std::optional<Cubemap> cube;
    /// Level 0 of a 2D texture: a panorama, a cross or one face.
    Image image;
    /// Container and format, such as "DDS BC1".
    std::string description;
    ProjectionMetadata projection;
    SkyMetadata skyMetadata;
};

[[nodiscard]] DecodedTexture readTexture(const std::filesystem::path& file, const Observer& observer = {});

/// Like readTexture, but also reads the file types of readImage.
[[nodiscard]] DecodedTexture readTextureOrImage(const std::filesystem::path& file, const Observer& observer,
                                                const ColorOverrides& overrides = {});
[[nodiscard]] DecodedTexture decodeTexture(Bytes bytes, std::string_view name, const Observer& observer = {});

struct TextureWriteOptions {
    /// srgb8, linear8, rgb9e5, r11g11b10f, rgba16f or rgba32f. Defaults to getGpuPixelFormat of the source,
    /// or to rgba32f if that format would clamp.
    std::optional<PixelFormat> format;
    /// Compresses to BC6H, overriding `format`, and reports the compression error to the observer.
    bool bc6h = false;
    /// Supercompression, for KTX2 only.
    bool zstd = false;
    SkyMetadata skyMetadata;
};

/// Returns `source` if GPUs support it, and otherwise rgba16f.
[[nodiscard]] PixelFormat getGpuPixelFormat(PixelFormat source);

/// Adds `file` to `outputs` with all mip levels; its extension selects the container. Reports clamping to
/// `observer`. The BC6H error is measured against `reference` if it is set, which has the same dimensions.
void addTexture(OutputTransaction& outputs, const std::filesystem::path& file, const Cubemap& cube,
                const TextureWriteOptions& options = {}, const Observer& observer = {},
                const Cubemap* reference = nullptr);

/// The overload for a 2D texture.
void addTexture(OutputTransaction& outputs, const std::filesystem::path& file, const Image& image,
                const TextureWriteOptions& options = {}, const Observer& observer = {},
                const Image* reference = nullptr);

}  // namespace skylume
