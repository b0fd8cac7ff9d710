#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>
#include <ImfVersion.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <memory>
#include <set>
#include <vector>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "core/color/alpha.hpp"
#include "core/color/color_conversion.hpp"
#include "io/codecs/codecs.hpp"
#include "io/codecs/exr_chunks.hpp"
#include "io/codecs/exr_metadata.hpp"
#include "io/codecs/exr_stream.hpp"

namespace skylume {

namespace {

Extent getWindowExtent(const Imath::Box2i& window) {
    const auto getLength = [](std::int64_t first, std::int64_t last) {
        return std::max<std::int64_t>(last - first + 1, 0);
    };
    const std::int64_t width = getLength(window.min.x, window.max.x);
    const std::int64_t height = getLength(window.min.y, window.max.y);
    checkImageSize(width, height);
    return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
}

using ExrChannelNames = std::array<std::string, 4>;

/// The names of R, G, B and A. G and B are empty for a grayscale image, and A may be absent from the file.
ExrChannelNames chooseExrChannels(const Imf::ChannelList& channels, const Observer& observer) {
    std::set<std::string> layers;
    channels.layers(layers);
    std::vector<std::string> prefixes{""};
    for (const std::string& layer : layers) {
        prefixes.insert(layer.ends_with("Combined") ? prefixes.begin() + 1 : prefixes.end(), layer + '.');
    }
    const auto hasChannel = [&](const std::string& name) { return channels.findChannel(name) != nullptr; };
    for (const std::string& prefix : prefixes) {
        for (const ExrChannelNames& suffixes :
             {ExrChannelNames{"R", "G", "B", "A"}, ExrChannelNames{"r", "g", "b", "a"},
              ExrChannelNames{"red", "green", "blue", "alpha"}}) {
            if (hasChannel(prefix + suffixes[0]) && hasChannel(prefix + suffixes[1]) &&
                hasChannel(prefix + suffixes[2])) {
                if (!prefix.empty()) {
                    observer.note(formatText("reading layer {}", prefix.substr(0, prefix.size() - 1)));
                }
                return {prefix + suffixes[0], prefix + suffixes[1], prefix + suffixes[2],
                        prefix + suffixes[3]};
            }
        }
    }
    if (hasChannel("Y")) {
        return {"Y", "", "", "A"};
    }
    if (auto first = channels.begin(); first != channels.end() && ++channels.begin() == channels.end()) {
        return {first.name(), "", "", std::string(first.name()) + ".A"};
    }
    fail("the EXR has neither R, G and B channels nor Y");
}

/// Applies `function` to every pixel in place.
template <typename Function>
void transformPixels(Image& image, Function function) {
    parallelFor(image.height(), getRowsPerTask(image.width()), [&](std::size_t begin, std::size_t end) {
        std::vector<Rgba> row(image.width());
        for (auto y = static_cast<std::uint32_t>(begin); y < end; ++y) {
            image.read(0, y, row);
            std::ranges::transform(row, row.begin(), function);
            image.write(0, y, row);
        }
    });
}

class ExrReader {
public:
    /// Parses the header separately, so that sizes are validated before OpenEXR allocates memory for them.
    ExrReader(const ByteSource& file, const Observer& observer) : file_(file) {
        auto version = loadUnaligned<int>(file.slice(exrSignature.size(), 4).copyToBuffer().data());
        checkExrAttributes(file.sliceFrom(exrSignature.size() + 4));
        ExrStream stream(file);
        stream.seekg(exrSignature.size() + 4);
        stream.invoke([&] {
            header_.readFrom(stream, version);
            extent_ = getWindowExtent(header_.dataWindow());
            if (!hasChroma()) {
                channelNames_ = chooseExrChannels(header_.channels(), observer);
                chunks_ = readChunkTable(version, stream.tellg());
            }
        });
    }

    [[nodiscard]] const Imf::Header& getHeader() const { return header_; }
    [[nodiscard]] Extent getExtent() const { return extent_; }
    [[nodiscard]] bool hasChroma() const { return header_.channels().findChannel("RY") != nullptr; }
    [[nodiscard]] PixelFormat getFormat() const {
        return hasChannelType(Imf::HALF) ? PixelFormat::rgba16f : PixelFormat::rgba32f;
    }

    [[nodiscard]] AlphaMode getAlphaMode() const {
        const bool hasAlpha = header_.channels().findChannel(hasChroma() ? "A" : channelNames_[3]) != nullptr;
        return hasAlpha ? AlphaMode::premultiplied : AlphaMode::absent;
    }

    void readColor(ColorDescription& color) const {
        readExrColor(header_, color);
        // Luminance alone is gray in every color space.
        if (!hasChroma() && channelNames_[1].empty()) {
            color.primaries = standard_primaries::rec709;
            color.adoptedNeutral.reset();
        }
    }

    /// Reads the stored values.
    void readRows(std::uint32_t firstRow, Image& band) const {
        const Imath::V2i topLeft = header_.dataWindow().min + Imath::V2i(0, static_cast<int>(firstRow));
        if (chunks_) {
            chunks_->readRows(firstRow, band);
        } else if (hasChroma()) {
            readLuminanceAndChroma(topLeft, band);
        } else {
            readChannels(topLeft, band);
        }
    }

private:
    [[nodiscard]] bool hasChannelType(Imf::PixelType type) const {
        return std::ranges::all_of(channelNames_, [&](const std::string& name) {
            const Imf::Channel* channel = header_.channels().findChannel(name);
            return channel == nullptr || channel->type == type;
        });
    }

    /// Returns nullopt if the file must be decoded by OpenEXR.
    [[nodiscard]] std::optional<ExrChunkTable> readChunkTable(int version, std::uint64_t tableOffset) const {
        const Imf::Compression compression = header_.compression();
        const bool isZip = compression == Imf::ZIP_COMPRESSION || compression == Imf::ZIPS_COMPRESSION;
        if ((!isZip && compression != Imf::NO_COMPRESSION) || Imf::getVersion(version) != 2 ||
            Imf::isMultiPart(version) || Imf::isNonImage(version) ||
            !(hasChannelType(Imf::HALF) || hasChannelType(Imf::FLOAT))) {
            return std::nullopt;
        }
        const Extent blockExtent{extent_.width, compression == Imf::ZIP_COMPRESSION ? 16U : 1U};
        const std::int64_t minY = header_.dataWindow().min.y;
        ExrChunkTable chunks{file_, isZip, extent_, blockExtent, Imf::isTiled(version), minY};
        header_.sanityCheck(chunks.tiled);
        if (chunks.tiled) {
            chunks.chunkExtent = {header_.tileDescription().xSize, header_.tileDescription().ySize};
        }
        for (auto entry = header_.channels().begin(); entry != header_.channels().end(); ++entry) {
            if (entry.channel().xSampling != 1 || entry.channel().ySampling != 1) {
                return std::nullopt;
            }
            if (const auto name = std::ranges::find(channelNames_, entry.name());
                name != channelNames_.end()) {
                chunks.rgbaChannels.at(name - channelNames_.begin()) = chunks.sampleSizes.size();
            }
            chunks.sampleSizes.push_back(entry.channel().type == Imf::HALF ? 2 : 4);
        }
        if (channelNames_[1].empty()) {
            chunks.rgbaChannels[1] = chunks.rgbaChannels[2] = chunks.rgbaChannels[0];
        }
        // In a mipmapped file, the offsets of level 0 come first.
        const ByteSource table = file_.slice(tableOffset, 8 * chunks.getColumnCount() * chunks.getRowCount());
        chunks.offsets.resize(table.size() / 8);
        table.copyTo(std::as_writable_bytes(std::span(chunks.offsets)).data());
        // OpenEXR can reconstruct an incomplete offset table.
        return std::ranges::contains(chunks.offsets, 0U) ? std::nullopt : std::optional(std::move(chunks));
    }

    void readLuminanceAndChroma(const Imath::V2i& topLeft, Image& band) const {
        ExrStream stream(file_);
        stream.invoke([&] {
            Imf::RgbaInputFile file(stream, 0);
            const std::ptrdiff_t origin = std::ptrdiff_t{topLeft.y} * band.width() + topLeft.x;
            file.setFrameBuffer(reinterpret_cast<Imf::Rgba*>(band.bytes().data()) - origin, 1, band.width());
            file.readPixels(topLeft.y, topLeft.y + static_cast<int>(band.height() - 1));
        });
    }

    [[nodiscard]] Imf::FrameBuffer makeFrameBuffer(const Imath::V2i& topLeft, Image& band) const {
        const std::size_t pixelSize = bytesPerPixel(band.format());
        Imf::FrameBuffer frameBuffer;
        for (std::size_t index = 0; index < channelNames_.size(); ++index) {
            if (!channelNames_.at(index).empty()) {
                frameBuffer.insert(
                    channelNames_.at(index),
                    Imf::Slice::Make(pixelSize == 8 ? Imf::HALF : Imf::FLOAT,
                                     getRowPointer(band, 0) + index * pixelSize / 4, topLeft, band.width(),
                                     band.height(), pixelSize, pixelSize * band.width(), 1, 1, 1.0));
            }
        }
        return frameBuffer;
    }

    // One Imf::InputFile per thread, which avoids OpenEXR's global thread pool.
    void readChannels(const Imath::V2i& topLeft, Image& band) const {
        constexpr std::size_t batchRowCount = 256;  // The largest block height (DWAB).
        const std::size_t batchCount = (band.height() + batchRowCount - 1) / batchRowCount;
        std::atomic<std::size_t> nextBatch = 0;
        parallelFor(std::min(batchCount, getThreadCount()), 1, [&](std::size_t, std::size_t) {
            ExrStream stream(file_);
            stream.invoke([&] {
                Imf::InputFile file(stream, 0);
                file.setFrameBuffer(makeFrameBuffer(topLeft, band));
                // Reverse order, so that a truncated file fails immediately.
                for (std::size_t batch = nextBatch++; batch < batchCount; batch = nextBatch++) {
                    const std::size_t begin = (batchCount - 1 - batch) * batchRowCount;
                    const std::size_t last = std::min<std::size_t>(begin + batchRowCount, band.height()) - 1;
                    file.readPixels(topLeft.y + static_cast<int>(begin), topLeft.y + static_cast<int>(last));
                }
            });
        });
        if (channelNames_[1].empty()) {
            transformPixels(band, [](Rgba gray) { return Rgba{gray.r, gray.r, gray.r, gray.a}; });
        }
    }

    ByteSource file_;
    Imf::Header header_;
    Extent extent_;
    ExrChannelNames channelNames_;
    std::optional<ExrChunkTable> chunks_;
};

/// Crops the data window to the display window, and fills uncovered pixels with black.
Image fitToDisplayWindow(Image data, const Imf::Header& header, const Observer& observer) {
    const Imath::Box2i& dataWindow = header.dataWindow();
    const Imath::Box2i& displayWindow = header.displayWindow();
    if (dataWindow.size() == displayWindow.size() || Imf::hasEnvmap(header)) {
        return data;
    }
    checkSparseImageSize(getWindowExtent(displayWindow), std::uint64_t{data.width()} * data.height());
    Image result(getWindowExtent(displayWindow), data.format());
    observer.note(formatText("cropped or padded the {}x{} data window to the {}x{} display window",
                             data.width(), data.height(), result.width(), result.height()));
    const std::size_t pixelSize = bytesPerPixel(data.format());
    const std::int64_t left = std::max(dataWindow.min.x, displayWindow.min.x);
    const std::int64_t right = std::min(dataWindow.max.x, displayWindow.max.x);
    const std::vector<Rgba> black(result.width());
    for (std::uint32_t row = 0; row < result.height(); ++row) {
        result.write(0, row, black);
        if (const std::int64_t y = std::int64_t{displayWindow.min.y} + row;
            y >= dataWindow.min.y && y <= dataWindow.max.y && left <= right) {
            std::memcpy(getRowPointer(result, row) + (left - displayWindow.min.x) * pixelSize,
                        getRowPointer(data, y - dataWindow.min.y) + (left - dataWindow.min.x) * pixelSize,
                        (right - left + 1) * pixelSize);
        }
    }
    return result;
}

/// Converts the bands of a streamed file alike. Whether alpha is a matte depends on the whole image, which is
/// scanned when the first band is not opaque.
class ExrBandReader {
public:
    explicit ExrBandReader(ExrReader reader) : reader_(std::move(reader)) {
        withColorMetadataHint([&] { reader_.readColor(color_); });
        color_.alpha = reader_.getAlphaMode();
    }

    /// Validates the color metadata, and reports its conversion once for all bands.
    void reportConversion(const Observer& observer) const {
        Image pixel({1, 1}, reader_.getFormat());
        pixel.setPixel(0, 0, {});
        convertToRec709(pixel, color_, {}, observer);
    }

    void readRows(std::uint32_t firstRow, Image& band) {
        reader_.readRows(firstRow, band);
        if (color_.alpha == AlphaMode::premultiplied && !isOpaque(band) && hasEmission()) {
            makeOpaque(band);
        }
        convertToRec709(band, color_);
    }

private:
    // No lock: a thread that waits in parallelFor may start another band. Concurrent scans agree.
    bool hasEmission() {
        if (!isScanned_) {
            constexpr std::uint32_t bandHeight = 256;
            const auto [width, height] = reader_.getExtent();
            EmissionStatistics statistics;
            for (std::uint32_t y = 0; y < height && !isScanned_; y += bandHeight) {
                Image band({width, std::min(bandHeight, height - y)}, reader_.getFormat());
                reader_.readRows(y, band);
                statistics.addImage(band);
            }
            if (!isScanned_) {
                hasEmission_ = statistics.hasEmission();
                isScanned_ = true;
            }
        }
        return hasEmission_;
    }

    ExrReader reader_;
    ColorDescription color_;
    std::atomic<bool> isScanned_ = false;
    std::atomic<bool> hasEmission_ = false;
};

}  // namespace

StoredImage decodeExr(const ByteSource& file, const Observer& observer) {
    const auto reader = std::make_shared<const ExrReader>(file, observer);
    Image image(reader->getExtent(), reader->getFormat());
    reader->readRows(0, image);
    return {fitToDisplayWindow(std::move(image), reader->getHeader(), observer),
            {.alpha = reader->getAlphaMode()},
            [reader](ColorDescription& color) { reader->readColor(color); },
            [reader] { return readExrProjection(reader->getHeader()); }};
}

std::optional<StreamedImage> openStreamedExr(const ByteSource& file, const Observer& observer) {
    const ExrReader reader(file, observer);
    // The color stage may widen half floats, depending on their values.
    if (reader.getFormat() != PixelFormat::rgba32f ||
        reader.getHeader().dataWindow() != reader.getHeader().displayWindow()) {
        return std::nullopt;
    }
    const auto bands = std::make_shared<ExrBandReader>(reader);
    bands->reportConversion(observer);
    return StreamedImage{reader.getExtent(), reader.getFormat(),
                         [bands](std::uint32_t firstRow, Image& band) { bands->readRows(firstRow, band); },
                         readExrProjection(reader.getHeader())};
}

}  // namespace skylume
