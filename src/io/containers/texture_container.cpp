#include "io/containers/texture_container.hpp"

#include <utility>

#include "base/name_table.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "core/color/color_conversion.hpp"
#include "core/image/pixel_format.hpp"
#include "core/image/pixel_order.hpp"
#include "core/image/value_range.hpp"
#include "io/codecs/image_files.hpp"
#include "io/containers/container_codec.hpp"
#include "io/files/file_context.hpp"
#include "io/files/paths.hpp"
#include "skylume/limits.hpp"

namespace skylume {

namespace {

struct ContainerCodec {
    std::string_view signature;
    ParsedTexture (*parse)(const ByteSource&);
    void (*write)(TextureWriteJob&, const ByteSink&);
};

// Indexed by ContainerType.
constexpr std::array<ContainerCodec, 3> containerCodecs{{
    {ddsSignature, parseDds, writeDds},
    {ktx1Signature, parseKtx1, writeKtx1},
    {ktx2Signature, parseKtx2, writeKtx2},
}};

const ContainerCodec* findContainerCodec(const ByteSource& file) {
    const Buffer prefix = file.getPrefix(ktx2Signature.size()).copyToBuffer();
    for (const ContainerCodec& codec : containerCodecs) {
        if (prefix.getText().starts_with(codec.signature)) {
            return &codec;
        }
    }
    return nullptr;
}

Image decodeSurface(const ParsedTexture& parsed, std::uint32_t level, std::size_t index) {
    const EncodedSurface& surface = parsed.levels.at(level).at(index);
    Image image =
        parsed.format.decodeSurface(surface.bytes, parsed.dimensions.getLevelExtent(level), surface.stride);
    if (!parsed.swizzle.empty()) {
        parsed.format.applySwizzle(image, parsed.swizzle);
    }
    return normalizePixelOrder(std::move(image), parsed.pixelOrder);
}

DecodedTexture decodeParsedTexture(const ParsedTexture& parsed, const Observer& observer) {
    const TextureDimensions& dimensions = parsed.dimensions;
    DecodedTexture texture{.description = formatText("{} {}", parsed.containerName, parsed.format.name),
                           .skyMetadata = parsed.skyMetadata};
    const bool layersAreFaces = dimensions.faceCount == 1 && dimensions.layerCount == 6 &&
                                dimensions.extent.width == dimensions.extent.height &&
                                !parsed.layersAreFrames;
    if (layersAreFaces) {
        TextureDimensions{dimensions.extent, dimensions.levelCount, 6}.validate();
        observer.note("interpreting 6 array layers as cubemap faces");
    } else if (dimensions.layerCount > 1) {
        observer.note(formatText("the texture array contains {} {}; the first is used", dimensions.layerCount,
                                 dimensions.faceCount == 6 ? "cubemaps" : "layers"));
    }
    if (dimensions.faceCount == 1 && !layersAreFaces) {
        texture.image = decodeSurface(parsed, 0, 0);
        return texture;
    }
    Cubemap& cube = texture.cube.emplace();
    for (std::uint32_t level = 0; level < dimensions.levelCount; ++level) {
        Cubemap::Faces faces;
        parallelFor(faces.size(), 1, [&](std::size_t face, std::size_t) {
            faces.at(face) = decodeSurface(parsed, level, face);
        });
        cube.addLevel(std::move(faces));
    }
    return texture;
}

DecodedTexture decodeTextureSource(const ByteSource& file, std::string_view name, const Observer& observer,
                                   ColorOverrides overrides = {}) {
    return withFileContext(name, observer, [&](const Observer& fileObserver) {
        const ContainerCodec* codec = findContainerCodec(file);
        if (codec == nullptr) {
            fail("not a DDS or KTX file: the signature is missing or corrupt");
        }
        ParsedTexture parsed = codec->parse(file);
        if (parsed.skyMetadata.mark.isLinear) {
            parsed.color.transfer = parsed.color.transfer.value_or(TransferFunction::linear);
        }
        overrides.detectPackedHdr &= !parsed.skyMetadata.mark.hasOpacity;
        DecodedTexture texture = decodeParsedTexture(parsed, fileObserver);
        std::vector<Image*> images;
        for (std::uint32_t level = 0; texture.cube && level < texture.cube->levels(); ++level) {
            for (const Face face : allFaces) {
                images.push_back(&texture.cube->face(face, level));
            }
        }
        convertToRec709(texture.cube ? images : std::vector{&texture.image}, parsed.color, overrides,
                        fileObserver);
        return texture;
    });
}

/// Sets `job.format`. Returns a description of the values that it clamps, or an empty string.
std::string chooseFormat(TextureWriteJob& job) {
    const bool isExplicit = job.options.format || job.options.bc6h;
    job.format = job.options.bc6h
                     ? PixelFormat::rgba16f
                     : job.options.format.value_or(getGpuPixelFormat(job.images.front()->format()));
    if (job.format != getGpuPixelFormat(job.format)) {
        fail("DDS and KTX do not support the pixel format {}", getFormatName(job.format));
    }
    ClampStatistics clamped(job.format);
    for (const Image* image : job.images) {
        clamped.addImage(*image);
    }
    if (!isExplicit && !clamped.formatMessage().empty()) {
        job.format = PixelFormat::rgba32f;
        return {};
    }
    return clamped.formatMessage();
}

bool dropsAlpha(const TextureWriteJob& job) {
    const bool hasNoAlpha =
        job.options.bc6h || job.format == PixelFormat::rgb9e5 || job.format == PixelFormat::r11g11b10f;
    return hasNoAlpha && !std::all_of(job.images.begin(), job.images.begin() + job.dimensions.faceCount,
                                      [](const Image* image) { return isOpaque(*image); });
}

void addTextureJob(OutputTransaction& outputs, const std::filesystem::path& file, TextureWriteJob job,
                   const Observer& observer) {
    withFileContext(toText(file), observer, [&](const Observer& fileObserver) {
        const std::optional<ContainerType> container = getContainerType(file);
        if (!container) {
            fail("the file name must end in .dds, .ktx2 or .ktx");
        }
        job.dimensions.validate();
        const std::string clampingNote = chooseFormat(job);
        outputs.addFile(file, [&](const ByteSink& sink) {
            containerCodecs.at(std::to_underlying(*container)).write(job, sink);
        });
        if (!clampingNote.empty()) {
            fileObserver.note(formatText("{}; --format rgba32f keeps every value", clampingNote));
        }
        if (dropsAlpha(job)) {
            fileObserver.note("alpha was dropped because the format has no alpha channel");
        }
        if (job.options.bc6h) {
            fileObserver.note(job.bc6hError.formatSummary());
        }
    });
}

}  // namespace

void TextureDimensions::validate() const {
    checkImageSize(extent.width, extent.height);
    if (faceCount != 1 && faceCount != 6) {
        fail("invalid face count {}: expected 1 or 6", faceCount);
    }
    if (faceCount == 6 && extent.width != extent.height) {
        fail("the cubemap faces are {}x{}, not square", extent.width, extent.height);
    }
    if (faceCount == 6 && extent.width > limits::faceSize) {
        fail("face size {} exceeds the limit of {}", extent.width, limits::faceSize);
    }
    if (levelCount > static_cast<std::uint32_t>(std::bit_width(std::max(extent.width, extent.height)))) {
        fail("the header is corrupt: {}x{} cannot have {} mip levels", extent.width, extent.height,
             levelCount);
    }
    if (layerCount > limits::textureLayers) {
        fail("layer count {} exceeds the limit of {}", layerCount, limits::textureLayers);
    }
}

void requireAllFaces(std::uint32_t faceMask) {
    std::vector<std::string_view> missing;
    for (const Face face : allFaces) {
        if ((faceMask >> std::to_underlying(face) & 1U) == 0) {
            missing.push_back(faceName(face));
        }
    }
    if (!missing.empty()) {
        fail("the cubemap has no {} face", joinStrings(missing));
    }
}

void ParsedTexture::readSurface(ByteSource& data, std::uint32_t level, std::size_t rowAlignment) {
    const Extent extent = dimensions.getLevelExtent(level);
    const std::size_t stride = roundUp(format.getRowBytes(extent), rowAlignment);
    levels.resize(dimensions.levelCount);
    levels.at(level).push_back({data.takePrefix(stride * format.getRowCount(extent)), stride});
}

std::string TextureWriteJob::formatMark() const {
    SkyMark mark = options.skyMetadata.mark;
    mark.isLinear = format == PixelFormat::linear8;
    return formatSkyMark(mark);
}

FormatCodes TextureWriteJob::getFormatCodes() const {
    using enum PixelFormat;
    constexpr std::uint32_t dxgiBc6hUf16 = 95;
    constexpr auto dxgiCodes = std::to_array<std::pair<PixelFormat, std::uint32_t>>(
        {{srgb8, 29}, {linear8, 28}, {rgb9e5, 67}, {r11g11b10f, 26}, {rgba16f, 10}, {rgba32f, 2}});
    const auto row = std::ranges::find(dxgiCodes, format, &std::pair<PixelFormat, std::uint32_t>::first);
    const TexelFormat& texelFormat =
        findTexelFormat(&FormatCodes::dxgi, options.bc6h ? dxgiBc6hUf16 : row->second);
    return format == srgb8 ? texelFormat.srgbCodes : texelFormat.codes;
}

void TextureWriteJob::writeSurface(std::uint32_t level, std::uint32_t face, const ByteSink& sink) {
    const std::size_t index = level * dimensions.faceCount + face;
    const Image& image = *images.at(index);
    if (options.bc6h) {
        bc6hError += encodeBc6h(image, sink, referenceImages.at(index));
        return;
    }
    if (image.format() == format) {
        sink(image.bytes());
        return;
    }
    const std::size_t stride = image.width() * bytesPerPixel(format);
    const auto convertRows = [&](std::size_t begin, std::size_t end) {
        Buffer band((end - begin) * stride);
        for (std::size_t y = begin; y < end; ++y) {
            static_cast<void>(getRowInFormat(image, y, format, band.data() + (y - begin) * stride));
        }
        return band;
    };
    parallelInOrder(image.height(), getRowsPerTask(image.width()), convertRows, sink);
}

void TextureWriteJob::writeLevel(std::uint32_t level, const ByteSink& sink) {
    for (std::uint32_t face = 0; face < dimensions.faceCount; ++face) {
        writeSurface(level, face, sink);
    }
}

std::optional<ContainerType> getContainerType(const std::filesystem::path& file) {
    constexpr std::array<NamedValue<ContainerType>, 3> extensions{
        {{".dds", ContainerType::dds}, {".ktx", ContainerType::ktx1}, {".ktx2", ContainerType::ktx2}}};
    return findValueByName(extensions, getExtension(file));
}

bool isContainerFile(const std::filesystem::path& file) {
    return findContainerCodec(ByteSource(file)) != nullptr;
}

DecodedTexture decodeTexture(Bytes bytes, std::string_view name, const Observer& observer) {
    return decodeTextureSource(ByteSource(bytes), name, observer);
}

DecodedTexture readTexture(const std::filesystem::path& file, const Observer& observer) {
    return decodeTextureSource(ByteSource(file), toText(file), observer);
}

DecodedTexture readTextureOrImage(const std::filesystem::path& file, const Observer& observer,
                                  const ColorOverrides& overrides) {
    if (isContainerFile(file)) {
        return decodeTextureSource(ByteSource(file), toText(file), observer, overrides);
    }
    auto [image, projection] = readImageFile(file, overrides, observer);
    const SkyMark mark = parseSkyMark(projection.skyMark);
    return {.image = std::move(image), .projection = std::move(projection), .skyMetadata = {mark}};
}

PixelFormat getGpuPixelFormat(PixelFormat source) {
    return source == PixelFormat::srgb16 || source == PixelFormat::rgbe8 ? PixelFormat::rgba16f : source;
}

void addTexture(OutputTransaction& outputs, const std::filesystem::path& file, const Cubemap& cube,
                const TextureWriteOptions& options, const Observer& observer, const Cubemap* reference) {
    TextureWriteJob job{.dimensions = {{cube.size(), cube.size()}, cube.levels(), 6}, .options = options};
    for (std::uint32_t level = 0; level < cube.levels(); ++level) {
        for (const Face face : allFaces) {
            job.images.push_back(&cube.face(face, level));
            job.referenceImages.push_back(reference != nullptr ? &reference->face(face, level) : nullptr);
        }
    }
    addTextureJob(outputs, file, std::move(job), observer);
}

void addTexture(OutputTransaction& outputs, const std::filesystem::path& file, const Image& image,
                const TextureWriteOptions& options, const Observer& observer, const Image* reference) {
    addTextureJob(outputs, file,
                  {.dimensions = {image.extent()},
                   .images = {&image},
                   .options = options,
                   .referenceImages = {reference}},
                  observer);
}

}  // namespace skylume
