#include "skylume/image_io.hpp"

#include <algorithm>
#include <array>

#include "base/memory.hpp"
#include "base/name_table.hpp"
#include "base/text.hpp"
#include "core/color/color_conversion.hpp"
#include "core/image/value_range.hpp"
#include "io/codecs/codecs.hpp"
#include "io/codecs/exif.hpp"
#include "io/codecs/image_files.hpp"
#include "io/codecs/integer_pixels.hpp"
#include "io/codecs/jpeg_metadata.hpp"
#include "io/codecs/sky_mark.hpp"
#include "io/files/file_context.hpp"
#include "io/files/paths.hpp"
#include "skylume/limits.hpp"

namespace skylume {

namespace {

struct Codec {
    std::string_view name;
    std::string_view signature;
    std::uint32_t maxDimension;
    StoredImage (*decode)(const ByteSource&, Buffer& contents, const Observer&);
    void (*encode)(const EncodeJob&);
};

template <auto Decode>
StoredImage decodeBuffered(const ByteSource& file, Buffer& contents, const Observer& observer) {
    return Decode(file.readBytes(contents), observer);
}

template <auto Decode>
StoredImage decodeUnbuffered(const ByteSource& file, Buffer& /*contents*/, const Observer& observer) {
    return Decode(file, observer);
}

// In the order of ImageType.
constexpr std::array<Codec, 7> codecs{{
    {"PNG", pngSignature, limits::imageSide, decodeBuffered<decodePng>, encodePng},
    {"JPEG", jpegSignature, 65500, decodeBuffered<decodeJpeg>, encodeJpeg},
    {"TGA", "", 65535, decodeBuffered<decodeTga>, encodeTga},
    {"BMP", "BM", limits::imageSide, decodeBuffered<decodeBmp>, encodeBmp},
    {"WebP", "RIFF", 16383, decodeBuffered<decodeWebp>, encodeWebp},
    {"Radiance", "#?", limits::imageSide, decodeUnbuffered<decodeRadiance>, encodeRadiance},
    {"EXR", exrSignature, limits::imageSide, decodeUnbuffered<decodeExr>, encodeExr},
}};

constexpr auto imageExtensions = std::to_array<NamedValue<ImageType>>({
    {".png", ImageType::png},
    {".jpg", ImageType::jpeg},
    {".jpeg", ImageType::jpeg},
    {".tga", ImageType::tga},
    {".bmp", ImageType::bmp},
    {".webp", ImageType::webp},
    {".hdr", ImageType::radiance},
    {".rgbe", ImageType::radiance},
    {".pic", ImageType::radiance},
    {".exr", ImageType::exr},
});

/// The number of leading bytes that identifies every type.
constexpr std::size_t signatureSize = 32;

/// Identifies common unsupported file types for the error message. Returns "" for an unknown type.
std::string_view identifyUnsupportedType(std::string_view prefix) {
    using namespace std::string_view_literals;
    constexpr auto signatures = std::to_array<NamedValue<std::string_view>>({
        {"II*\0"sv, "a TIFF image"},
        {"MM\0*"sv, "a TIFF image"},
        {"GIF8", "a GIF image"},
        {"8BPS", "a Photoshop document"},
        {"VTF\0"sv, "a Valve texture"},
        {"DDS ", "a DDS texture"},
        {"\xABKTX", "a KTX texture"},
        {"PK\3\4", "a ZIP archive"},
        {"<", "a web page or XML"},
        {"version https://git-lfs", "a Git LFS pointer (run git lfs pull)"},
    });
    for (const auto& [signature, type] : signatures) {
        if (prefix.starts_with(signature)) {
            return type;
        }
    }
    return prefix.find("ftyp") == 4 ? "AVIF, HEIF or a video" : "";
}

const Codec& detectCodec(const ByteSource& file) {
    const Buffer prefixBuffer = file.getPrefix(signatureSize).copyToBuffer();
    const std::string_view prefix = prefixBuffer.getText();
    if (prefix.empty()) {
        fail("the file is empty");
    }
    for (const Codec& codec : codecs) {
        if (codec.signature.empty() ? hasTgaHeader(prefixBuffer.getBytes())
                                    : prefix.starts_with(codec.signature)) {
            return codec;
        }
    }
    if (const std::string_view type = identifyUnsupportedType(prefix); !type.empty()) {
        fail("this is {}, not a PNG, JPEG, TGA, BMP, WebP, Radiance or EXR image", type);
    }
    fail("this is not a PNG, JPEG, TGA, BMP, WebP, Radiance or EXR image, or its signature is corrupt");
}

DecodedImage decodeByteSource(const ByteSource& file, std::string_view name, const ColorOverrides& overrides,
                              bool readsProjection, const Observer& observer) {
    return withFileContext(name, observer, [&](const Observer& fileObserver) {
        Buffer contents;
        StoredImage stored = detectCodec(file).decode(file, contents, fileObserver);
        if (!overrides.ignoresMetadata()) {
            withColorMetadataHint([&] { stored.readColor(stored.color); });
        }
        const ProjectionMetadata projection =
            readsProjection ? stored.readProjection() : ProjectionMetadata();
        ColorOverrides markedOverrides = overrides;
        markedOverrides.detectPackedHdr &= !parseSkyMark(projection.skyMark).hasOpacity;
        convertToRec709(stored.pixels, stored.color, markedOverrides, fileObserver);
        return DecodedImage{applyExifOrientation(std::move(stored.pixels), stored.exif, fileObserver),
                            projection};
    });
}

void encodeToSink(const ByteSink& sink, const std::function<void()>& rewind, const ImageGridView& image,
                  ImageType type, const ImageFileOptions& options, const Observer& observer) {
    const Codec& codec = codecs.at(static_cast<std::size_t>(type));
    checkImageTypeSize(type, image.getExtent());
    const PixelFormat format = options.format.value_or(getStoredFormat(type, image.getFormat()));
    ClampStatistics clampStatistics(format);
    bool opaque = true;
    for (const Image* cell : image.getCells()) {
        clampStatistics.addImage(*cell);
        opaque = opaque && isOpaque(*cell);
    }
    codec.encode({image, format, opaque, options.write, sink, rewind, options.skyMark});

    if (const std::string clampMessage = clampStatistics.formatMessage(); !clampMessage.empty()) {
        observer.note(formatText("{}; {} preserves all values", clampMessage,
                                 type == ImageType::exr ? "--format rgba32f" : ".exr"));
    }
    if ((type == ImageType::jpeg || type == ImageType::radiance) && !opaque) {
        observer.note(formatText("alpha was dropped, because {} has no alpha channel", codec.name));
    }
}

}  // namespace

void checkSparseImageSize(Extent declaredExtent, std::uint64_t maxStoredPixels) {
    const std::uint64_t pixelCount = std::uint64_t{declaredExtent.width} * declaredExtent.height;
    if (pixelCount > limits::sparseImagePixels && pixelCount / limits::sparseImageRatio > maxStoredPixels) {
        fail("truncated or corrupt file: the header declares {}x{} pixels, but the data covers at most {}",
             declaredExtent.width, declaredExtent.height, maxStoredPixels);
    }
}

void checkImageTypeSize(ImageType type, Extent extent) {
    const Codec& codec = codecs.at(static_cast<std::size_t>(type));
    checkImageSize(extent.width, extent.height);
    if (std::max(extent.width, extent.height) > codec.maxDimension) {
        fail("{}x{} exceeds the {} limit of {} pixels per side", extent.width, extent.height, codec.name,
             codec.maxDimension);
    }
}

DecodedImage decodeImageFile(Bytes bytes, std::string_view name, const ColorOverrides& overrides,
                             const Observer& observer) {
    return decodeByteSource(ByteSource(bytes), name, overrides, true, observer);
}

DecodedImage readImageFile(const std::filesystem::path& file, const ColorOverrides& overrides,
                           const Observer& observer) try {
    return decodeByteSource(ByteSource(file), toText(file), overrides, true, observer);
} catch (const std::bad_alloc&) {
    failOutOfMemory("to read the image");
}

Image decodeImage(Bytes bytes, std::string_view name, const Observer& observer,
                  const ImageReadOptions& options) {
    const ColorOverrides overrides{.encoding = options.encoding, .rgbmRange = options.rgbmRange};
    return decodeByteSource(ByteSource(bytes), name, overrides, false, observer).image;
}

Image readImage(const std::filesystem::path& file, const Observer& observer,
                const ImageReadOptions& options) try {
    const ColorOverrides overrides{.encoding = options.encoding, .rgbmRange = options.rgbmRange};
    return decodeByteSource(ByteSource(file), toText(file), overrides, false, observer).image;
} catch (const std::bad_alloc&) {
    failOutOfMemory("to read the image");
}

std::optional<StreamedImage> openStreamedImage(const std::filesystem::path& file, const Observer& observer) {
    const ByteSource source(file);
    if (source.getPrefix(exrSignature.size()).copyToBuffer().getText() != exrSignature) {
        return std::nullopt;
    }
    const std::string name = toText(file);
    auto image = withFileContext(
        name, observer, [&](const Observer& fileObserver) { return openStreamedExr(source, fileObserver); });
    if (image) {
        image->readRows = [name, readRows = std::move(image->readRows)](std::uint32_t firstRow, Image& band) {
            withFileContext(name, {}, [&](const Observer&) { readRows(firstRow, band); });
        };
    }
    return image;
}

std::optional<ImageType> findImageType(const std::filesystem::path& file) {
    return findValueByName(imageExtensions, getExtension(file));
}

ImageType getOutputImageType(const std::filesystem::path& file) {
    if (const std::optional<ImageType> type = findImageType(file)) {
        return *type;
    }
    fail("{}: the file extension must be .png, .jpg, .tga, .bmp, .webp, .hdr or .exr", toText(file));
}

PixelFormat getStoredFormat(ImageType type, PixelFormat source) {
    using enum PixelFormat;
    if (type == ImageType::radiance) {
        return rgbe8;
    }
    if (type == ImageType::exr) {
        return source == rgba32f || source == rgbe8 || source == srgb16 ? rgba32f : rgba16f;
    }
    return source == linear8 || (source == srgb16 && type == ImageType::png) ? source : srgb8;
}

bool isHighDynamicRange(ImageType type) {
    return isHighDynamicRange(getStoredFormat(type, PixelFormat::rgba32f));
}

void addImage(OutputTransaction& outputs, const std::filesystem::path& file, const Image& image,
              const Observer& observer, const ImageWriteOptions& options) {
    addImage(outputs, file, ImageGridView(image), observer, {options});
}

void addImage(OutputTransaction& outputs, const std::filesystem::path& file, const ImageGridView& image,
              const Observer& observer, const ImageFileOptions& options) {
    const ImageType type = getOutputImageType(file);
    outputs.addSeekableFile(file, [&](const ByteSink& sink, const std::function<void()>& rewind) {
        withFileContext(toText(file), observer, [&](const Observer& fileObserver) {
            encodeToSink(sink, rewind, image, type, options, fileObserver);
        });
    });
}

void writeImage(const std::filesystem::path& file, const Image& image, const Observer& observer,
                const ImageWriteOptions& options) try {
    OutputTransaction outputs;
    addImage(outputs, file, image, observer, options);
    outputs.commit();
} catch (const std::bad_alloc&) {
    failOutOfMemory("to write the image");
}

void writeImages(const std::vector<std::filesystem::path>& files,
                 const std::function<Image(std::size_t index)>& makeImage,
                 std::vector<std::filesystem::path> inputs, const Observer& observer) try {
    OutputTransaction outputs(std::move(inputs));
    for (std::size_t index = 0; index < files.size(); ++index) {
        addImage(outputs, files[index], makeImage(index), observer);
    }
    outputs.commit();
} catch (const std::bad_alloc&) {
    failOutOfMemory("to write the images");
}

std::vector<std::byte> encodeImage(const Image& image, ImageType type, const Observer& observer,
                                   const ImageWriteOptions& options) try {
    checkImageTypeSize(type, image.extent());
    // Untouched capacity uses no physical memory, whereas reallocation would copy the whole file.
    std::vector<std::byte> file;
    file.reserve(bytesPerPixel(getStoredFormat(type, image.format())) * image.width() * image.height());
    adviseHugePages({file.data(), file.capacity()});
    std::size_t position = 0;
    const auto writeData = [&](Bytes data) {
        const Bytes overwritten = data.first(std::min(data.size(), file.size() - position));
        std::ranges::copy(overwritten, file.begin() + static_cast<std::ptrdiff_t>(position));
        file.insert(file.end(), data.begin() + std::ssize(overwritten), data.end());
        position += data.size();
    };
    encodeToSink(writeData, [&] { position = 0; }, ImageGridView(image), type, {options}, observer);
    if (file.size() < file.capacity() / 4) {
        file.shrink_to_fit();
    }
    return file;
} catch (const std::bad_alloc&) {
    failOutOfMemory("to encode the image");
}

}  // namespace skylume
