#include <ImfChannelList.h>
#include <ImfFrameBuffer.h>
#include <ImfHeader.h>
#include <ImfInputFile.h>
#include <ImfIntAttribute.h>
#include <ImfOutputFile.h>
#include <ImfStandardAttributes.h>
#include <ImfStdIO.h>
#include <ImfTiledOutputFile.h>

#include "base/bytes.hpp"
#include "base/fail.hpp"
#include "base/text.hpp"
#include "color_checks.hpp"
#include "core/image/value_range.hpp"
#include "skylume/image_io.hpp"
#include "support/files.hpp"
#include "support/images.hpp"

namespace skylume {
namespace {

std::string writeFrameBuffer(const Imf::Header& header, const Imf::FrameBuffer& frameBuffer) {
    Imf::StdOSStream stream;
    if (header.hasTileDescription()) {
        Imf::TiledOutputFile file(stream, header);
        file.setFrameBuffer(frameBuffer);
        file.writeTiles(0, file.numXTiles() - 1, 0, file.numYTiles() - 1);
    } else {
        Imf::OutputFile file(stream, header);
        file.setFrameBuffer(frameBuffer);
        file.writePixels(header.dataWindow().size().y + 1);
    }
    return stream.str();
}

/// Encodes constant float channels (1, 2, 3, ... in the order of `names`) with OpenEXR, and decodes the file.
Image roundTripConstantChannels(Imf::Header header, std::initializer_list<const char*> names,
                                const Observer& observer = {}) {
    const Imath::V2i size = header.dataWindow().size() + Imath::V2i(1);
    std::vector<std::vector<float>> planes;
    Imf::FrameBuffer frameBuffer;
    for (const char* name : names) {
        planes.emplace_back(size.x * size.y, static_cast<float>(planes.size() + 1));
        header.channels().insert(name, Imf::Channel(Imf::FLOAT));
        frameBuffer.insert(name, Imf::Slice::Make(Imf::FLOAT, planes.back().data(), header.dataWindow()));
    }
    return decodeImage(asBytes(writeFrameBuffer(header, frameBuffer)), "x", observer);
}

bool isFilledWith(const Image& image, Rgba color) {
    return test::haveSamePixels(
        image, test::generateImage(image.extent(), image.format(), [&](auto, auto) { return color; }));
}

TEST(ExternalExr, TilesOffsetWindowsAndEitherLineOrder) {
    const Imath::Box2i window({-7, 100}, {12, 699});
    Imf::Header header(window, window);
    header.lineOrder() = Imf::DECREASING_Y;
    header.compression() = Imf::PIZ_COMPRESSION;
    EXPECT_TRUE(isFilledWith(roundTripConstantChannels(header, {"B", "G", "R"}), {3, 2, 1}));
    header.setTileDescription(Imf::TileDescription(16, 48));
    EXPECT_TRUE(isFilledWith(roundTripConstantChannels(header, {"A", "R", "G", "B"}), {2, 3, 4, 1}));
}

/// Adds two unused channels, which sort before and after the color channels.
std::string encodeWithOpenExr(const Image& image, Imf::Header header) {
    const std::size_t pixelSize = bytesPerPixel(image.format());
    const Imf::PixelType type = pixelSize == 8 ? Imf::HALF : Imf::FLOAT;
    header.channels().insert("AO.x", Imf::Channel(Imf::HALF));
    header.channels().insert("Z", Imf::Channel(Imf::UINT));
    Imf::FrameBuffer frameBuffer;
    const std::byte* channel = image.bytes().data();
    for (const char* name : {"R", "G", "B", "A"}) {
        header.channels().insert(name, Imf::Channel(type));
        frameBuffer.insert(name, Imf::Slice::Make(type, channel, header.dataWindow(), pixelSize));
        channel += pixelSize / 4;
    }
    return writeFrameBuffer(header, frameBuffer);
}

TEST(ExternalExr, EveryLosslessCompressionIsBitExact) {
    std::mt19937 random(5);
    // The largest extent has enough distinct values to select PIZ's 16-bit modular wavelet.
    for (const Extent extent : {Extent{1, 1}, Extent{37, 75}, Extent{701, 35}}) {
        for (const PixelFormat format : {PixelFormat::rgba16f, PixelFormat::rgba32f}) {
            const Image image = test::generateImage(extent, format, [&](std::uint32_t x, std::uint32_t y) {
                const auto generateValue = [&] {
                    return static_cast<float>(x + y) + static_cast<float>(random() % 9973) / 1e4F;
                };
                return y % 20 > 16 ? Rgba{1, 2, 3}
                                   : Rgba{generateValue(), generateValue(), -generateValue(), 0.5F};
            });
            const Image expected = test::generateImage(extent, format, [&](std::uint32_t x, std::uint32_t y) {
                const auto [red, green, blue, alpha] = image.pixel(x, y);
                return Rgba{red / alpha, green / alpha, blue / alpha, alpha};
            });
            const Imath::Box2i window({-3, -5}, Imath::V2i(static_cast<int>(extent.width) - 4,
                                                           static_cast<int>(extent.height) - 6));
            for (const auto compression : {Imf::NO_COMPRESSION, Imf::RLE_COMPRESSION, Imf::ZIPS_COMPRESSION,
                                           Imf::ZIP_COMPRESSION, Imf::PIZ_COMPRESSION}) {
                Imf::Header header(window, window);
                header.compression() = compression;
                SCOPED_TRACE(
                    formatText("{} wide, compression {}", extent.width, static_cast<int>(compression)));
                EXPECT_TRUE(test::haveSamePixels(decodeImage(asBytes(encodeWithOpenExr(image, header)), "x"),
                                                 expected));
                header.setTileDescription(Imf::TileDescription(301, 22));
                EXPECT_TRUE(test::haveSamePixels(decodeImage(asBytes(encodeWithOpenExr(image, header)), "x"),
                                                 expected));
            }
        }
    }
}

TEST(ExternalExr, OpenExrDecodesWrittenFiles) {
    std::mt19937 random(6);
    for (const PixelFormat format : {PixelFormat::rgba16f, PixelFormat::rgba32f}) {
        for (const bool opaque : {true, false}) {
            // Noise in the low bits, followed by constant rows.
            const Image image = test::generateImage({2203, 20}, format, [&](std::uint32_t, std::uint32_t y) {
                const auto generateValue = [&] {
                    return 1 + static_cast<float>(random() % 65536) * 0x1p-23F;
                };
                return y < 12 ? Rgba{generateValue(), generateValue(), generateValue(),
                                     opaque ? 1 : generateValue()}
                              : Rgba{1, 2, 3};
            });
            const std::vector file = encodeImage(image, ImageType::exr);
            EXPECT_LT(file.size(), image.bytes().size() * 2 / 3);
            Imf::StdISStream stream;
            stream.str(std::string(asText(file)));
            Imf::InputFile input(stream);
            Image decoded(image.extent(), format);
            const std::size_t pixelSize = bytesPerPixel(format);
            Imf::FrameBuffer frameBuffer;
            const std::byte* channel = decoded.bytes().data();
            for (const char* name : {"R", "G", "B", "A"}) {
                frameBuffer.insert(name,
                                   Imf::Slice::Make(pixelSize == 8 ? Imf::HALF : Imf::FLOAT, channel,
                                                    input.header().dataWindow(), pixelSize, 0, 1, 1, 1));
                channel += pixelSize / 4;
            }
            input.setFrameBuffer(frameBuffer);
            input.readPixels(0, 19);
            EXPECT_TRUE(test::haveSamePixels(decoded, image));
        }
    }
}

TEST(ExternalExr, GrayscaleAndLayeredChannels) {
    const Imf::Header header(4, 4);
    EXPECT_TRUE(isFilledWith(roundTripConstantChannels(header, {"Z", "Y"}), {2, 2, 2}));
    EXPECT_TRUE(isFilledWith(roundTripConstantChannels(header, {"A"}), {1, 1, 1}));
    std::string notes;
    const Image blender = roundTripConstantChannels(
        header,
        {"View.AO.R", "View.AO.G", "View.AO.B", "View.Combined.R", "View.Combined.G", "View.Combined.B"},
        test::makeNoteRecorder(notes));
    EXPECT_TRUE(isFilledWith(blender, {4, 5, 6}));
    EXPECT_CONTAINS(notes, "View.Combined");
    EXPECT_CONTAINS(test::captureErrorMessage([&] { return roundTripConstantChannels(header, {"U", "V"}); }),
                    "neither R, G and B");
}

TEST(ExternalExr, DataWindowIsPositionedInTheDisplayWindow) {
    const Image image =
        roundTripConstantChannels({Imath::Box2i({0, 0}, {7, 3}), Imath::Box2i({2, -1}, {9, 1})}, {"Y"});
    EXPECT_TRUE(
        test::haveSamePixels(image, test::generateImage({8, 4}, PixelFormat::rgba32f, [](auto x, auto y) {
                                 return x >= 2 && y <= 1 ? Rgba{1, 1, 1} : Rgba{};
                             })));
}

TEST(ExternalExr, AcesCgIsConvertedToRec709) {
    Imf::Header header(1, 1);
    Imf::addChromaticities(header,
                           {{0.713F, 0.293F}, {0.165F, 0.830F}, {0.128F, 0.044F}, {0.32168F, 0.33767F}});
    // The published matrix has the rows (1.7051, -0.6218, -0.0833), (-0.1303, 1.1408, -0.0105) and (-0.0240,
    // -0.1290, 1.1530).
    const Rgba color = roundTripConstantChannels(header, {"R", "G", "B"}).pixel(0, 0);
    EXPECT_NEAR(color.r, 0.2117, 0.002);
    EXPECT_NEAR(color.g, 2.1197, 0.002);
    EXPECT_NEAR(color.b, 3.1770, 0.002);
}

TEST(ExternalExr, ColorAttributesApplyInTheirOrderOfPriority) {
    Imf::Header header(1, 1);
    const auto decodeColor = [&] { return roundTripConstantChannels(header, {"R", "G", "B"}).pixel(0, 0); };
    const auto setInteropId = [&](const char* id) {
        header.insert("colorInteropID", Imf::StringAttribute(id));
    };
    setInteropId("ocio:arrilogc4_awg4_scene");
    EXPECT_CONTAINS(test::captureErrorMessage(decodeColor), "colorInteropID \"ocio:arrilogc4_awg4_scene\"");
    setInteropId("g22_rec709_scene");
    EXPECT_TRUE(test::isColorNear(decodeColor(), {1, 4.595F, 11.212F}, 0));

    Imf::addChromaticities(header, {{0.708F, 0.292F}, {0.170F, 0.797F}, {0.131F, 0.046F}, {0.3127F, 0.329F}});
    setInteropId("unknown");
    EXPECT_TRUE(test::isColorNear(decodeColor(), {0.2667F, 2.1162F, 3.1369F}, 0));
    setInteropId("data");
    EXPECT_EQ(decodeColor(), (Rgba{1, 2, 3}));
    setInteropId("lin_ap1_scene");
    EXPECT_TRUE(test::isColorNear(decodeColor(), {0.2117F, 2.1197F, 3.1770F}, 0));
    // In AP0 the color is (-0.909, 2.180, 3.182), outside Rec. 709, with a luminance of 1.596.
    header.insert("acesImageContainerFlag", Imf::IntAttribute(1));
    EXPECT_TRUE(test::isColorNear(decodeColor(), {0, 1.968F, 2.607F}, 0.005F));
}

TEST(ExternalExr, AdoptedNeutralBecomesGray) {
    Imf::Header header(1, 1);
    Imf::addChromaticities(header, {{1, 0}, {0, 1}, {0, 0}, {1.0F / 3, 1.0F / 3}});
    Imf::addAdoptedNeutral(header, {1.0F / 6, 2.0F / 6});
    EXPECT_TRUE(
        test::isColorNear(roundTripConstantChannels(header, {"R", "G", "B"}).pixel(0, 0), {2, 2, 2}, 0));
}

TEST(ExternalExr, ConversionDoesNotClampHalfFloats) {
    Imf::Header header(1, 1);
    header.insert("colorInteropID", Imf::StringAttribute("lin_ap1_scene"));
    const Image image = test::generateImage({1, 1}, PixelFormat::rgba16f,
                                            [](auto, auto) { return Rgba{64000, 32000, 16000}; });
    EXPECT_NEAR(test::decodeFirstPixel(encodeWithOpenExr(image, header)).r, 1.3733 * 64000, 20);
}

TEST(ExternalExr, AlphaIsPremultipliedUnlessItIsAMatte) {
    const auto makeImage = [](Rgba first, Rgba second) {
        return test::generateImage({2, 1}, PixelFormat::rgba32f,
                                   [&](auto x, auto) { return x == 0 ? first : second; });
    };
    const auto roundTripWithOpenExr = [](const Image& stored) {
        return decodeImage(asBytes(encodeWithOpenExr(stored, {2, 1})), "x");
    };
    const auto roundTrip = [](const Image& image) {
        return decodeImage(encodeImage(image, ImageType::exr), "x");
    };
    const Image straight = makeImage({4, 8, 12, 0.25F}, {0, 0, 0, 0});
    EXPECT_TRUE(
        test::haveSamePixels(roundTripWithOpenExr(makeImage({1, 2, 3, 0.25F}, {0, 0, 0, 0})), straight));
    EXPECT_TRUE(test::haveSamePixels(roundTrip(makeImage({4, 8, 12, 0.25F}, {1, 0, 1, 0})), straight));
    const Image opaque = makeImage({1, 2, 3}, {4, 5, 6});
    EXPECT_TRUE(
        test::haveSamePixels(roundTripWithOpenExr(makeImage({1, 2, 3, 0.25F}, {4, 5, 6, 0})), opaque));
    EXPECT_TRUE(test::haveSamePixels(roundTrip(makeImage({1, 2, 3, 0}, {4, 5, 6, 0})), opaque));
}

TEST(ExternalExr, StreamedBandsMatchTheWholeImage) {
    const test::TempDirectory directory;
    Imf::Header header(4, 32);
    header.insert("colorInteropID", Imf::StringAttribute("lin_ap1_scene"));
    Imf::addEnvmap(header, Imf::ENVMAP_LATLONG);
    for (const float lastAlpha : {0.0F, 0.5F}) {
        const Image stored = test::generateImage({4, 32}, PixelFormat::rgba32f, [&](auto, auto y) {
            return Rgba{1, 2, 3, y < 31 ? 0.5F : lastAlpha};
        });
        const auto file = directory.writeFile("sky.exr", encodeWithOpenExr(stored, header));
        const StreamedImage streamed = openStreamedImage(file, {}).value_or(StreamedImage());
        ASSERT_EQ(streamed.projection.envmap, ExrEnvmap::latLong);
        Image band({4, 16}, streamed.format);
        streamed.readRows(0, band);
        EXPECT_EQ(band.pixel(0, 0), readImage(file).pixel(0, 0));
        EXPECT_NEAR(band.pixel(0, 0).b, lastAlpha == 0 ? 3.177 : 6.354, 0.004);
    }
}

TEST(RealImages, NegativeValuesInDwabExrAreCounted) {
    SKIP_WITHOUT_REAL_SKIES();
    Image image = readImage(test::getRealSkyPath("pano/courtyard.exr"));
    EXPECT_EQ(formatInvalidValueCounts(replaceInvalidValues(image)), "1818 negative values");
}

}  // namespace
}  // namespace skylume
