#include "io/sky/save_options.hpp"

#include <algorithm>
#include <utility>

#include "base/fail.hpp"
#include "core/cubemap/face_basis.hpp"
#include "core/image/face_size.hpp"
#include "core/image/pixel_format.hpp"
#include "core/image/value_range.hpp"
#include "io/codecs/image_files.hpp"
#include "io/containers/texture_container.hpp"
#include "io/files/paths.hpp"
#include "skylume/enum_names.hpp"

namespace skylume {

bool hasImageExtension(const std::filesystem::path& file) {
    return findImageType(file) || getContainerType(file);
}

bool isDirectoryOutput(const std::filesystem::path& file) {
    std::error_code ignoredError;
    return !file.has_extension() ||
           (!hasImageExtension(file) && std::filesystem::is_directory(file, ignoredError));
}

std::string selectFaceExtension(std::optional<SkyFormat> format,
                                std::span<const std::filesystem::path> inputFiles, bool isInputHdr) {
    if (format) {
        const bool isExrFormat = format == SkyFormat::rgba16f || format == SkyFormat::rgba32f;
        return format == SkyFormat::rgba8 ? ".png" : isExrFormat ? ".exr" : ".dds";
    }
    const auto hasSameType = [&](const auto& file) {
        return file.empty() || findImageType(file) == findImageType(inputFiles[0]);
    };
    if (inputFiles.size() == 6 && findImageType(inputFiles[0]) &&
        std::ranges::all_of(inputFiles, hasSameType)) {
        return getExtension(inputFiles[0]);
    }
    return isInputHdr ? ".exr" : ".png";
}

SkyLayout selectOutputLayout(const std::filesystem::path& file, const SkySaveOptions& options,
                             SkyLayout source) {
    if (options.layout) {
        return *options.layout;
    }
    if (isDirectoryOutput(file)) {
        return SkyLayout::faces;
    }
    if (getContainerType(file)) {
        return SkyLayout::cube;
    }
    return source == SkyLayout::faces || source == SkyLayout::cube ? SkyLayout::equirect : source;
}

PixelFormat getPixelFormat(SkyFormat format, PixelFormat source) {
    static constexpr std::array formats{PixelFormat::srgb8,  PixelFormat::rgba16f,    PixelFormat::rgba32f,
                                        PixelFormat::rgb9e5, PixelFormat::r11g11b10f, PixelFormat::rgba16f};
    return format == SkyFormat::rgba8 && source == PixelFormat::linear8
               ? source
               : formats.at(std::to_underlying(format));
}

std::uint32_t getFaceSizeAlignment(std::optional<SkyFormat> format, SkyLayout layout) {
    return format != SkyFormat::bc6h ? 1 : layout == SkyLayout::equirect ? 2 : 4;
}

void checkFaceSizeAlignment(std::uint32_t size, std::optional<SkyFormat> format, SkyLayout layout) {
    if (const std::uint32_t alignment = getFaceSizeAlignment(format, layout);
        format && size % alignment != 0) {
        fail("size {} is not a multiple of {}, which Direct3D and WebGPU require for {}; use {}", size,
             alignment, getEnumName(*format), size + alignment - size % alignment);
    }
}

bool fitsInFormat(PixelFormat format, std::span<const Image> images) {
    if (getMaxValue(images[0].format()) <= getMaxValue(format)) {
        return true;
    }
    ClampStatistics clamped(format);
    std::ranges::for_each(images, [&](const Image& image) { clamped.addImage(image); });
    return clamped.formatMessage().empty();
}

void checkSaveOptions(const std::filesystem::path& file, const SkySaveOptions& options) {
    const std::string name = toText(file);
    const std::optional<ImageType> type = findImageType(file);
    const bool isDirectory = isDirectoryOutput(file);
    if (name.empty() || (!hasImageExtension(file) &&
                         (!isDirectory || options.layout.value_or(SkyLayout::faces) != SkyLayout::faces))) {
        fail("{}: the file name must end in .dds, .ktx2, .ktx, .png, .jpg, .tga, .bmp, .webp, .hdr or .exr",
             name);
    }
    if (options.layout == SkyLayout::dome || options.layout == SkyLayout::stereo) {
        fail("{}: the layout {} is for input only (--from)", name, getEnumName(*options.layout));
    }
    const bool storesCubemap =
        getContainerType(file) && options.layout.value_or(SkyLayout::cube) == SkyLayout::cube;
    if (!storesCubemap && (options.mips || options.layout == SkyLayout::cube)) {
        fail("{}: only a .dds, .ktx2 or .ktx cubemap can store {}", name,
             options.mips ? "mip levels" : "the layout cube");
    }
    if (options.zstd && getContainerType(file) != ContainerType::ktx2) {
        fail("{}: only a .ktx2 file can be compressed with zstd", name);
    }
    if (type && options.format) {
        const PixelFormat format = getPixelFormat(*options.format, PixelFormat::srgb8);
        if (options.format == SkyFormat::bc6h || getStoredFormat(*type, format) != format) {
            fail("{}: this file type cannot store {}; .dds and .ktx2 can", name,
                 getEnumName(*options.format));
        }
    }
    if (options.jpegQuality < 1 || options.jpegQuality > 100) {
        fail("JPEG quality {} is outside the range 1 to 100", options.jpegQuality);
    }
    if (options.size) {
        checkFaceSize(*options.size);
        checkFaceSizeAlignment(*options.size, options.format, options.layout.value_or(SkyLayout::cube));
    }
}

}  // namespace skylume
