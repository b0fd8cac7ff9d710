// Times each codec in memory against the library that engines commonly use for it.
#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfOutputFile.h>
#include <ImfStdIO.h>
#include <ImfThreading.h>
#include <stb_image.h>
#include <stb_image_write.h>
#include <tbb/global_control.h>
#include <webp/decode.h>
#include <webp/encode.h>

#include <iostream>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "io/containers/bc/bc6h_encoder.hpp"
#include "io/files/byte_stream.hpp"
#include "test_images.hpp"
#include "timing.hpp"

namespace {

using namespace skylume;
using namespace skylume::bench;

struct CodecTimes {
    double readMilliseconds = 0, writeMilliseconds = 0;
    std::size_t fileSize = 0;
};

struct CodecCase {
    const char* name;
    ImageType type;
    PixelFormat format;
    const char* peer;
    /// Stores the peer's output in `file`, which is the input of both decoders.
    CodecTimes (*timePeer)(const Image&, ImageType, std::string& file);
};

CodecTimes timeStb(const Image& image, ImageType type, std::string& file) {
    constexpr int channels = 3;
    int width = 0;
    int height = 0;
    std::unique_ptr<void, decltype(&stbi_image_free)> pixels(nullptr, stbi_image_free);
    const auto decodeWithStb = [&](Bytes bytes) {
        const auto size = static_cast<int>(bytes.size());
        pixels.reset(
            type == ImageType::radiance
                ? static_cast<void*>(
                      stbi_loadf_from_memory(asUint8(bytes.data()), size, &width, &height, nullptr, channels))
                : stbi_load_from_memory(asUint8(bytes.data()), size, &width, &height, nullptr, channels));
    };
    decodeWithStb(encodeImage(image, type));
    const auto appendData = [](void* text, void* data, int size) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(data), size);
    };
    stbi_write_tga_with_rle = 0;
    const double writeMilliseconds = measureBestMilliseconds([&] {
        file.clear();
        if (type == ImageType::png) {
            stbi_write_png_to_func(appendData, &file, width, height, channels, pixels.get(), 0);
        } else if (type == ImageType::jpeg) {
            stbi_write_jpg_to_func(appendData, &file, width, height, channels, pixels.get(),
                                   ImageWriteOptions().jpegQuality);
        } else if (type == ImageType::radiance) {
            stbi_write_hdr_to_func(appendData, &file, width, height, channels,
                                   static_cast<float*>(pixels.get()));
        } else {
            (type == ImageType::tga ? stbi_write_tga_to_func : stbi_write_bmp_to_func)(
                appendData, &file, width, height, channels, pixels.get());
        }
    });
    return {measureBestMilliseconds([&] { decodeWithStb(asBytes(file)); }), writeMilliseconds, file.size()};
}

/// Uses libwebp's fastest lossless preset.
CodecTimes timeLibwebp(const Image& image, ImageType /*type*/, std::string& file) {
    WebPConfig config;
    WebPPicture input;
    if (WebPConfigInit(&config) == 0 || WebPConfigLosslessPreset(&config, 0) == 0 ||
        WebPPictureInit(&input) == 0) {
        fail("libwebp does not match the version of its headers");
    }
    config.thread_level = input.use_argb = 1;
    input.width = static_cast<int>(image.width());
    input.height = static_cast<int>(image.height());
    input.custom_ptr = &file;
    input.writer = [](const std::uint8_t* data, std::size_t size, const WebPPicture* source) {
        static_cast<std::string*>(source->custom_ptr)->append(reinterpret_cast<const char*>(data), size);
        return 1;
    };
    const double writeMilliseconds = measureBestMilliseconds([&] {
        file.clear();
        if (WebPPictureImportRGBA(&input, asUint8(image.bytes().data()), 4 * input.width) == 0 ||
            WebPEncode(&config, &input) == 0) {
            fail("WebPEncode failed");
        }
        WebPPictureFree(&input);
    });
    const double readMilliseconds = measureBestMilliseconds(
        [&] { WebPFree(WebPDecodeRGBA(asUint8(asBytes(file).data()), file.size(), nullptr, nullptr)); });
    return {readMilliseconds, writeMilliseconds, file.size()};
}

template <Imf::Compression Compression>
CodecTimes timeOpenExr(const Image& image, ImageType /*type*/, std::string& file) {
    const auto height = static_cast<int>(image.height());
    const std::size_t pixelSize = bytesPerPixel(image.format());
    const Imf::PixelType type = pixelSize == 8 ? Imf::HALF : Imf::FLOAT;
    Imf::Header header(static_cast<int>(image.width()), height);
    header.compression() = Compression;
    const auto makeFrameBuffer = [&](const Image& pixels) {
        Imf::FrameBuffer frame;
        const std::byte* channel = pixels.bytes().data();
        for (const char* name : {"R", "G", "B"}) {
            header.channels().insert(name, Imf::Channel(type));
            frame.insert(name, Imf::Slice::Make(type, channel, header.dataWindow(), pixelSize));
            channel += pixelSize / 4;
        }
        return frame;
    };
    const Imf::FrameBuffer frame = makeFrameBuffer(image);
    Imf::StdOSStream written;
    const double writeMilliseconds = measureBestMilliseconds([&] {
        written.seekp(0);
        Imf::OutputFile output(written, header);
        output.setFrameBuffer(frame);
        output.writePixels(height);
    });
    file = written.str();
    Imf::StdISStream stream;
    stream.str(file);
    const double readMilliseconds = measureBestMilliseconds([&] {
        stream.seekg(0);
        Imf::InputFile input(stream);
        const Image pixels(image.extent(), image.format());
        input.setFrameBuffer(makeFrameBuffer(pixels));
        input.readPixels(0, height - 1);
    });
    return {readMilliseconds, writeMilliseconds, file.size()};
}

constexpr auto codecCases = std::to_array<CodecCase>({
    {"Radiance", ImageType::radiance, PixelFormat::rgbe8, "stb", timeStb},
    {"JPEG, quality 95", ImageType::jpeg, PixelFormat::srgb8, "stb", timeStb},
    {"PNG", ImageType::png, PixelFormat::srgb8, "stb", timeStb},
    {"TGA", ImageType::tga, PixelFormat::srgb8, "stb", timeStb},
    {"BMP", ImageType::bmp, PixelFormat::srgb8, "stb", timeStb},
    {"WebP, lossless", ImageType::webp, PixelFormat::srgb8, "libwebp", timeLibwebp},
    {"EXR, half", ImageType::exr, PixelFormat::rgba16f, "OpenEXR, ZIP", timeOpenExr<Imf::ZIP_COMPRESSION>},
    {"EXR, half", ImageType::exr, PixelFormat::rgba16f, "OpenEXR, PIZ", timeOpenExr<Imf::PIZ_COMPRESSION>},
    {"EXR, float", ImageType::exr, PixelFormat::rgba32f, "OpenEXR, ZIP", timeOpenExr<Imf::ZIP_COMPRESSION>},
    {"EXR, float", ImageType::exr, PixelFormat::rgba32f, "OpenEXR, PIZ", timeOpenExr<Imf::PIZ_COMPRESSION>},
});

/// Decodes `peerFile` if it is not empty, else Skylume's own output.
CodecTimes timeSkylume(const Image& image, ImageType type, Bytes peerFile = {}) {
    std::vector<std::byte> file;
    const double writeMilliseconds = measureBestMilliseconds([&] { file = encodeImage(image, type); });
    const double readMilliseconds = measureBestMilliseconds(
        [&] { static_cast<void>(decodeImage(peerFile.empty() ? file : peerFile, "")); });
    return {readMilliseconds, writeMilliseconds, file.size()};
}

void printPeerComparison() {
    printHeader({"4096x2048", "peer", "read, ms", "faster by", "write, ms", "faster by", "MB written"});
    for (const CodecCase& codec : codecCases) {
        const Image image = makeTiledPhotograph({4096, 2048}, codec.format);
        std::string file;
        const CodecTimes peer = codec.timePeer(image, codec.type, file);
        const CodecTimes skylumeTimes = timeSkylume(image, codec.type, asBytes(file));
        const auto formatPair = [](double first, double second) {
            return formatMeasurement(first) + " / " + formatMeasurement(second);
        };
        printRow({codec.name, codec.peer, formatPair(skylumeTimes.readMilliseconds, peer.readMilliseconds),
                  formatText("{:.1f}x", peer.readMilliseconds / skylumeTimes.readMilliseconds),
                  formatPair(skylumeTimes.writeMilliseconds, peer.writeMilliseconds),
                  formatText("{:.1f}x", peer.writeMilliseconds / skylumeTimes.writeMilliseconds),
                  formatPair(1e-6 * static_cast<double>(skylumeTimes.fileSize),
                             1e-6 * static_cast<double>(peer.fileSize))});
    }
}

void printOtherSizes() {
    printHeader({"ms", "read 127x63", "write it", "read 13,001x6,501", "write it"});
    std::string_view previousName;
    for (const CodecCase& codec : codecCases) {
        if (std::exchange(previousName, codec.name) != codec.name) {
            const CodecTimes tiny = timeSkylume(makeTiledPhotograph({127, 63}, codec.format), codec.type);
            const CodecTimes large =
                timeSkylume(makeTiledPhotograph({13001, 6501}, codec.format), codec.type);
            printRow({codec.name, formatMeasurement(tiny.readMilliseconds),
                      formatMeasurement(tiny.writeMilliseconds), formatMeasurement(large.readMilliseconds),
                      formatMeasurement(large.writeMilliseconds)});
        }
    }
}

void printBc6h() {
    const tbb::global_control oneCore(tbb::global_control::max_allowed_parallelism, 1);
    printHeader({"to BC6H on one core", "Mpixel/s", "what it reports"});
    for (const char* name : {"dresden_square_1k.hdr", "spiaggia_di_mondello_1k.hdr"}) {
        const Image image = readImage(getTestSkyPath("pano") / name);
        Bc6hErrorStats error;
        const double time = measureBestMilliseconds([&] { error = encodeBc6h(image, [](Bytes) {}); });
        printRow({formatText("`{}`", name), formatMeasurement(1e-3 * image.width() * image.height() / time),
                  error.formatSummary()});
    }
}

}  // namespace

int main() try {
    Imf::setGlobalThreadCount(static_cast<int>(getThreadCount()));
    for (const auto print : {printPeerComparison, printOtherSizes, printBc6h}) {
        print();
        std::cout << "\n";
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
