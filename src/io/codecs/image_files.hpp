#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "core/color/color_description.hpp"
#include "core/image/image_grid_view.hpp"
#include "core/image/projection_metadata.hpp"
#include "core/image/streamed_image.hpp"
#include "io/files/output_transaction.hpp"
#include "skylume/image_io.hpp"

namespace skylume {

/// The type for the extension of `file`, compared case-insensitively.
[[nodiscard]] std::optional<ImageType> findImageType(const std::filesystem::path& file);

struct DecodedImage {
    Image image;
    ProjectionMetadata projection;
};

/// readImage and decodeImage, with the user's `overrides` and the file's projection metadata.
[[nodiscard]] DecodedImage readImageFile(const std::filesystem::path& file, const ColorOverrides& overrides,
                                         const Observer& observer);
[[nodiscard]] DecodedImage decodeImageFile(Bytes bytes, std::string_view name,
                                           const ColorOverrides& overrides, const Observer& observer);

/// Returns nullopt unless the file supports random access to rows, as most FP32 EXR files do.
[[nodiscard]] std::optional<StreamedImage> openStreamedImage(const std::filesystem::path& file,
                                                             const Observer& observer);

/// The pixel format in which a file of `type` stores an image of format `source`.
[[nodiscard]] PixelFormat getStoredFormat(ImageType type, PixelFormat source);

/// Throws if `extent` exceeds the size limit of `type`.
void checkImageTypeSize(ImageType type, Extent extent);

/// Like writeImage, but the file is committed together with the rest of `outputs`.
void addImage(OutputTransaction& outputs, const std::filesystem::path& file, const Image& image,
              const Observer& observer = {}, const ImageWriteOptions& options = {});

struct ImageFileOptions {
    ImageWriteOptions write;
    /// Must be supported by the file type. Defaults to getStoredFormat.
    std::optional<PixelFormat> format;
    /// The text of a SkyMark, or empty.
    std::string skyMark;
};

void addImage(OutputTransaction& outputs, const std::filesystem::path& file, const ImageGridView& image,
              const Observer& observer, const ImageFileOptions& options);

}  // namespace skylume
