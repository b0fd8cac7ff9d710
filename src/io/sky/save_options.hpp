#pragma once

#include "skylume/sky_io.hpp"

namespace skylume {

/// Whether the output path `file` denotes a directory of six faces.
[[nodiscard]] bool isDirectoryOutput(const std::filesystem::path& file);

/// The extension of the faces in an output directory: that of `format`, else that of six `inputFiles` of one
/// image type, else one that preserves the input's range.
[[nodiscard]] std::string selectFaceExtension(std::optional<SkyFormat> format,
                                              std::span<const std::filesystem::path> inputFiles,
                                              bool isInputHdr);

/// `options.layout`, or else the default for the type of `file` and the `source` layout.
[[nodiscard]] SkyLayout selectOutputLayout(const std::filesystem::path& file, const SkySaveOptions& options,
                                           SkyLayout source);

/// The in-memory pixel format from which a file of `format` is encoded.
[[nodiscard]] PixelFormat getPixelFormat(SkyFormat format, PixelFormat source);

/// The number of which the face size must be a multiple: Direct3D and WebGPU reject a block-compressed
/// texture whose level 0 has partial blocks.
[[nodiscard]] std::uint32_t getFaceSizeAlignment(std::optional<SkyFormat> format, SkyLayout layout);

/// Throws Error unless `size` is a multiple of getFaceSizeAlignment.
void checkFaceSizeAlignment(std::uint32_t size, std::optional<SkyFormat> format, SkyLayout layout);

/// Whether converting `images` to `format` clamps no value.
[[nodiscard]] bool fitsInFormat(PixelFormat format, std::span<const Image> images);

}  // namespace skylume
