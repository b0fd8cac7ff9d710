#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "skylume/color.hpp"
#include "skylume/image.hpp"
#include "skylume/observer.hpp"

namespace skylume {

enum class ImageType : std::uint8_t { png, jpeg, tga, bmp, webp, radiance, exr };

struct ImageReadOptions {
    /// PixelEncoding::srgb returns the stored values, whatever the file's color metadata states.
    PixelEncoding encoding = PixelEncoding::rgba;
    /// For the two RGBM encodings only. Default: defaultRgbmRange or defaultSquaredRgbmRange.
    std::optional<float> rgbmRange;
};

struct ImageWriteOptions {
    /// In [1, 100]; writing a JPEG throws Error otherwise. All other types use lossless compression.
    int jpegQuality = 95;
};

/// The type for the extension of `file`, compared case-insensitively. Throws Error for an unknown extension.
[[nodiscard]] ImageType getOutputImageType(const std::filesystem::path& file);

/// Whether files of `type` can store values above 1.
[[nodiscard]] bool isHighDynamicRange(ImageType type);

/// Reads PNG, JPEG, TGA, BMP, WebP, Radiance or EXR, detected by content, and applies its color metadata: the
/// result is Rec. 709 with straight alpha. `observer` receives a note for each conversion. Throws Error if
/// `file` is unreadable, truncated, corrupt or too large, or has color metadata that is not supported.
[[nodiscard]] Image readImage(const std::filesystem::path& file, const Observer& observer = {},
                              const ImageReadOptions& options = {});

/// Like readImage, from memory. `name` replaces the file name in errors and notes.
[[nodiscard]] Image decodeImage(std::span<const std::byte> bytes, std::string_view name,
                                const Observer& observer = {}, const ImageReadOptions& options = {});

/// Atomically writes the type that the extension of `file` selects. 8-bit pixels are stored without
/// conversion, and tagged if they are linear. `observer` receives a note if values are clamped or alpha is
/// dropped. Throws Error if the extension is unknown, `image` exceeds the size limit of the type, or `file`
/// cannot be written.
void writeImage(const std::filesystem::path& file, const Image& image, const Observer& observer = {},
                const ImageWriteOptions& options = {});

/// Writes `makeImage(index)` to each `files[index]`, holding one image at a time. Either all files are
/// written or none. Throws as writeImage does, and if one of `files` is also one of `inputs`.
void writeImages(const std::vector<std::filesystem::path>& files,
                 const std::function<Image(std::size_t index)>& makeImage,
                 std::vector<std::filesystem::path> inputs = {}, const Observer& observer = {});

/// Like writeImage, to memory.
[[nodiscard]] std::vector<std::byte> encodeImage(const Image& image, ImageType type,
                                                 const Observer& observer = {},
                                                 const ImageWriteOptions& options = {});

}  // namespace skylume
