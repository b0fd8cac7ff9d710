#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "skylume/color.hpp"
#include "skylume/cubemap.hpp"
#include "skylume/display.hpp"
#include "skylume/observer.hpp"
#include "skylume/stored_sky.hpp"

namespace skylume {

struct SkyReadOptions {
    std::optional<SkyLayout> layout;  ///< Default: from the metadata, file names, aspect ratio and pixels.
    bool linear = false;              ///< Interpret integer pixels as linear, whatever the file states.
    /// Use misnamed images in the directory of a face set for its missing faces; `repair` then arranges them.
    bool takeMisnamed = false;
    /// Default: as the file states, but an alpha channel that resembles RGBM, RGBD or RGBE throws Error.
    std::optional<PixelEncoding> encoding;
    /// For the two RGBM encodings only. Default: defaultRgbmRange or defaultSquaredRgbmRange.
    std::optional<float> rgbmRange;
    bool operator==(const SkyReadOptions&) const = default;
};

/// Reads the sky at `path`: a panorama, a cross, a strip, a DDS or KTX cubemap, a directory of six faces, or
/// any one of those six files. Assumptions and replaced values are reported to `observer`.
/// Throws Error if a file is missing, malformed or exceeds `limits`, if a face other than -Y is missing, or
/// if the layout cannot be inferred.
[[nodiscard]] StoredSky readSky(const std::filesystem::path& path, const SkyReadOptions& options = {},
                                const Observer& observer = {});

struct SkyLoadOptions {
    /// Face size in texels, 1 to limits::faceSize. Default: a cubemap's own, or a panorama's width / 4.
    std::optional<std::uint32_t> size;
    float yaw = 0;  ///< Rotation about +Y in degrees, finite; 90 maps +Z to +X.
    SkyReadOptions read;
    float pitch = 0;  ///< Rotation in degrees before `yaw`; 90 maps +Z to +Y.
    float roll = 0;   ///< Rotation in degrees before `pitch`; 90 maps +Y to +X.
};

/// `readSky` followed by `toCubemap`; throws Error as they do. The result is finite and non-negative.
[[nodiscard]] Cubemap loadSky(const std::filesystem::path& path, const SkyLoadOptions& options = {},
                              const Observer& observer = {});

/// Resamples `sky` to a cubemap of `options.size`, rotated by its angles; `options.read` is not used.
/// Throws Error if the size is out of range or an angle is not finite.
[[nodiscard]] Cubemap toCubemap(StoredSky sky, const SkyLoadOptions& options = {},
                                const Observer& observer = {});

/// The texel format of an output file.
enum class SkyFormat : std::uint8_t { rgba8, rgba16f, rgba32f, rgb9e5, r11g11b10f, bc6h };

struct SkySaveOptions {
    /// Default: `cube` for .dds, .ktx and .ktx2, and `faces` for a directory or a path with no extension. An
    /// image file keeps the layout of a sky that was read from one image, and is otherwise `equirect`.
    std::optional<SkyLayout> layout;
    std::optional<SkyFormat> format;    ///< Default: a format that preserves the sky's range.
    std::optional<std::uint32_t> size;  ///< Face size N, 1 to limits::faceSize; a panorama is 4N x 2N.
    float yaw = 0;                      ///< Rotation about +Y in degrees, finite; 90 maps +Z to +X.
    bool mips = false;                  ///< Generate the missing mip levels. Layout `cube` only.
    bool zstd = false;                  ///< Zstandard supercompression. KTX2 only.
    int jpegQuality = 95;               ///< 1 to 100.
    /// For a format without values above 1. With any other format, it must change nothing.
    DisplayOptions display;
    float pitch = 0;  ///< Rotation in degrees before `yaw`; 90 maps +Z to +Y.
    float roll = 0;   ///< Rotation in degrees before `pitch`; 90 maps +Y to +X.
};

/// Whether the extension of `file`, in any letter case, is that of a supported image or texture file.
[[nodiscard]] bool hasImageExtension(const std::filesystem::path& file);

/// Throws Error if the extension of `file` is unknown, or if an option is out of range or unsupported by that
/// file type. `saveSky` calls it; call it earlier to fail before a long computation.
void checkSaveOptions(const std::filesystem::path& file, const SkySaveOptions& options);

struct SavedSky {
    std::vector<std::filesystem::path> files;
    SkyLayout layout = SkyLayout::cube;
    std::uint32_t faceSize = 0;  ///< In texels.
};

/// Writes `sky` atomically: all files or none. The layout `faces` expands "sky.png" to "sky_px.png" through
/// "sky_nz.png". Throws Error if `checkSaveOptions` does, or if a file cannot be written.
SavedSky saveSky(const std::filesystem::path& file, const Cubemap& sky, const SkySaveOptions& options = {},
                 const Observer& observer = {});

/// Converts directly from the stored layout, without an intermediate cubemap. Also throws Error if an output
/// is one of `sky.files`.
SavedSky saveSky(const std::filesystem::path& file, StoredSky sky, const SkySaveOptions& options = {},
                 const Observer& observer = {});

struct SkyConvertOptions {
    SkyReadOptions read;
    SkySaveOptions save;
};

/// `readSky` followed by `saveSky`; throws Error as they do. Like `loadSky`, it streams a large FP32 EXR
/// panorama instead of holding it in memory.
SavedSky convertSky(const std::filesystem::path& input, const std::filesystem::path& output,
                    const SkyConvertOptions& options = {}, const Observer& observer = {});

}  // namespace skylume
