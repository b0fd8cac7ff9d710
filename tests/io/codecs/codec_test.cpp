#include <stb_image.h>

#include "base/text.hpp"
#include "io/codecs/image_files.hpp"
#include "io/files/byte_stream.hpp"
#include "io/files/paths.hpp"
#include "support/files.hpp"
#include "support/images.hpp"

namespace skylume {
namespace {

using enum PixelFormat;

struct LosslessPair {
    ImageType type;
    PixelFormat format;
};

constexpr auto losslessPairs = std::to_array<LosslessPair>({
    {ImageType::png, srgb8},
    {ImageType::png, srgb16},
    {ImageType::tga, srgb8},
    {ImageType::bmp, srgb8},
    {ImageType::webp, srgb8},
    {ImageType::radiance, rgbe8},
    {ImageType::exr, rgba16f},
    {ImageType::exr, rgba32f},
});

Image decodeWithStb(Bytes file, PixelFormat format) {
    const auto* bytes = asUint8(file.data());
    const auto size = static_cast<int>(file.size());
    int width = 0;
    int height = 0;
    void* pixels = format == srgb8 ? stbi_load_from_memory(bytes, size, &width, &height, nullptr, 4)
                   : format == srgb16
                       ? stbi_load_16_from_memory(bytes, size, &width, &height, nullptr, 4)
                       : static_cast<void*>(stbi_loadf_from_memory(bytes, size, &width, &height, nullptr, 4));
    Image image({static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)},
                format == rgbe8 ? rgba32f : format);
    std::memcpy(image.bytes().data(), pixels, image.bytes().size());
    stbi_image_free(pixels);
    return image.converted(format);
}

Image makeGradientImage(Extent extent) {
    Image image(extent, srgb8);
    for (std::uint32_t y = 0; y < extent.height; ++y) {
        for (std::uint32_t x = 0; x < extent.width; ++x) {
            const auto evaluateTriangleWave = [](std::uint32_t phase) {
                return phase % 510 < 255 ? phase % 510 : 510 - phase % 510;
            };
            storeUnaligned(&image.row(y)[4 * x], evaluateTriangleWave(x) | evaluateTriangleWave(y) << 8U |
                                                     evaluateTriangleWave((x + y) / 3) << 16U | 0xFF000000);
        }
    }
    return image;
}

int computeMaxDifference(const Image& a, const Image& b) {
    EXPECT_EQ(a.extent(), b.extent());
    int maxDifference = 0;
    for (std::size_t index = 0; index < a.bytes().size(); ++index) {
        maxDifference = std::max(maxDifference, std::abs(std::to_integer<int>(a.bytes()[index]) -
                                                         std::to_integer<int>(b.bytes()[index])));
    }
    return maxDifference;
}

TEST(Codecs, RoundTripLosslesslyAndMatchStb) {
    std::mt19937 random(2);
    for (const LosslessPair& pair : losslessPairs) {
        for (int iteration = 0; iteration < 25; ++iteration) {
            const auto generateSize = [&] {
                return 1 + static_cast<std::uint32_t>(random() % (iteration < 10 ? 9 : 70));
            };
            const Extent extent = iteration == 24 ? Extent{701, 403} : Extent{generateSize(), generateSize()};
            SCOPED_TRACE(
                formatText("type {}, {}x{}", static_cast<int>(pair.type), extent.width, extent.height));
            // EXR is premultiplied, which rounds; ExternalExr covers its alpha.
            const bool opaque = iteration % 2 == 0 || pair.type == ImageType::exr;
            const Image image = test::makeNoiseImage(extent, pair.format, random, opaque);
            const auto file = encodeImage(image, pair.type);
            ASSERT_TRUE(test::haveSamePixels(decodeImage(file, "x"), image));
            if (pair.type != ImageType::webp && pair.type != ImageType::exr) {
                ASSERT_TRUE(test::haveSamePixels(decodeWithStb(file, pair.format), image));
            }
        }
    }
}

TEST(Codecs, ExrStoresEveryOtherFormatLosslessly) {
    std::mt19937 random(3);
    for (const PixelFormat format : {srgb8, linear8, srgb16, rgbe8, rgb9e5, r11g11b10f}) {
        const Image image = test::makeNoiseImage({200, 20}, format, random);
        EXPECT_TRUE(test::haveSamePixels(
            decodeImage(encodeImage(image, ImageType::exr), "x").converted(format), image));
    }
}

TEST(Codecs, JpegBandsConcatenateWithoutSeams) {
    for (const Extent extent : {Extent{1, 1}, Extent{33, 65}, Extent{2900, 1500}}) {
        const Image image = makeGradientImage(extent);
        const auto file = encodeImage(image, ImageType::jpeg);
        EXPECT_LE(computeMaxDifference(decodeImage(file, "x"), image), 5);
        EXPECT_LE(computeMaxDifference(decodeWithStb(file, srgb8), image), 5);
    }
}

TEST(Codecs, PngLargerThan128MiBIsStreamedLosslessly) {
    std::mt19937 random(11);
    for (const auto& [format, opaque] : {std::pair{srgb8, true}, {srgb16, false}}) {
        const Image row = test::makeNoiseImage({8192, 1}, format, random, opaque);
        Image image({row.width(), format == srgb8 ? 4097U : 2049U}, format);
        for (std::uint32_t y = 0; y < image.height(); ++y) {
            std::ranges::copy(row.bytes(), image.row(y).begin());
        }
        image.setPixel(7, 2000, {0.25F, 0.5F, 1});
        EXPECT_EQ(asText(decodeImage(encodeImage(image, ImageType::png), "x").bytes())
                      .compare(asText(image.bytes())),
                  0);
    }
}

TEST(Codecs, PreserveTheColorOfTransparentPixels) {
    std::mt19937 random(10);
    Image image = test::makeNoiseImage({33, 9}, srgb8, random);
    for (std::size_t offset = 3; offset < image.bytes().size(); offset += 8) {
        image.bytes()[offset] = std::byte{0};
    }
    for (const ImageType type : {ImageType::png, ImageType::webp}) {
        EXPECT_TRUE(test::haveSamePixels(decodeImage(encodeImage(image, type), "x"), image));
    }
}

TEST(Codecs, ImagesWithRunsGradientsAndNoiseRoundTrip) {
    std::mt19937 random(7);
    Image image = test::makeNoiseImage({2051, 131}, srgb8, random, false);
    // Constant rows produce maximum-length matches, and gradient rows exercise the predictor.
    std::ranges::fill(image.bytes().first(5 * image.row(0).size()), std::byte{9});
    for (std::uint32_t y = 70; y < image.height(); ++y) {
        std::ranges::generate(image.row(y),
                              [&, x = 0U]() mutable { return static_cast<std::byte>(x++ / 4 + 3 * y); });
    }
    for (const ImageType type : {ImageType::png, ImageType::webp}) {
        EXPECT_TRUE(test::haveSamePixels(decodeImage(encodeImage(image, type), "x"), image));
    }
}

TEST(Codecs, RadianceLargerThanTheReadWindowRoundTrips) {
    std::mt19937 random(8);
    const Image row = test::makeNoiseImage({4000, 1}, rgbe8, random);
    Image image({row.width(), 4500}, rgbe8);
    for (std::uint32_t y = 0; y < image.height(); ++y) {
        std::ranges::rotate_copy(row.bytes(), row.bytes().begin() + 4 * (y % row.width()),
                                 image.row(y).begin());
    }
    const std::vector file = encodeImage(image, ImageType::radiance);
    ASSERT_GT(file.size(), 8U << 20U);
    EXPECT_EQ(asText(decodeImage(file, "x").bytes()).compare(asText(image.bytes())), 0);
}

TEST(Codecs, RejectTruncationAtEveryOffset) {
    std::mt19937 random(4);
    const Image image = test::makeNoiseImage({9, 17}, srgb8, random);
    using enum ImageType;
    for (const ImageType type : {png, jpeg, tga, bmp, webp, radiance, exr}) {
        const auto file = encodeImage(image, type);
        ASSERT_GT(file.size(), 18U);
        for (auto end = file.begin(); end != file.end(); ++end) {
            const std::vector truncated(file.begin(), end);
            const std::string error =
                test::captureErrorMessage([&] { return decodeImage(truncated, "sky"); });
            ASSERT_TRUE(error.starts_with(truncated.size() < 18 ? "sky: " : "sky: truncated file"))
                << "type " << static_cast<int>(type) << " at " << truncated.size() << ": " << error;
        }
    }
}

TEST(Codecs, RejectCorruptData) {
    std::mt19937 random(5);
    const Image image = test::makeNoiseImage({64, 64}, srgb8, random);
    for (const ImageType type : {ImageType::png, ImageType::jpeg, ImageType::radiance, ImageType::exr}) {
        auto file = encodeImage(image, type);
        std::fill_n(&file[file.size() * 3 / 4], 60, std::byte{0xFF});
        EXPECT_CONTAINS(test::captureErrorMessage([&] { return decodeImage(file, "sky"); }), "corrupt")
            << static_cast<int>(type);
    }
}

TEST(Codecs, IdentifyUnsupportedFileTypes) {
    const auto getDecodeError = [](std::string_view text) {
        return test::captureErrorMessage([&] { return decodeImage(asBytes(text), "sky.png"); });
    };
    EXPECT_EQ(getDecodeError(""), "sky.png: the file is empty");
    EXPECT_CONTAINS(getDecodeError("<!DOCTYPE html>"), "a web page");
    EXPECT_CONTAINS(getDecodeError("version https://git-lfs.github.com/spec/v1"), "Git LFS");
    EXPECT_CONTAINS(getDecodeError("#?RADIANCE\n\n-Y 40000 +X 80000\n"), "80000x40000 exceeds the limit");
}

TEST(ImageFiles, DetectTypeByContentAndAcceptUnicodePaths) {
    const test::TempDirectory directory;
    const Image image = makeGradientImage({20, 10});
    writeImage(directory / "空/하늘.PNG", image);
    std::filesystem::rename(directory / "空/하늘.PNG", directory / "空/하늘.jpg");
    EXPECT_TRUE(test::haveSamePixels(readImage(directory / "空/하늘.jpg"), image));
    EXPECT_CONTAINS(test::captureErrorMessage([&] { return readImage(directory / "空/雲.png"); }),
                    "雲.png: no such file");
}

TEST(ImageFiles, FailedWriteLeavesNoFile) {
    const test::TempDirectory directory;
    EXPECT_CONTAINS(
        test::captureErrorMessage([&] { writeImage(directory / "a.gif", makeGradientImage({2, 2})); }),
        ".png, .jpg");
    EXPECT_CONTAINS(
        test::captureErrorMessage([&] { writeImage(directory / "a.webp", makeGradientImage({16384, 1})); }),
        "a.webp: 16384x1 exceeds the WebP limit");
    EXPECT_TRUE(std::filesystem::is_empty(directory.getPath()));
}

TEST(ImageFiles, ReportClampedValuesAndDroppedAlpha) {
    const test::TempDirectory directory;
    const Image image = test::generateImage({2, 1}, rgba32f,
                                            [](std::uint32_t, std::uint32_t) { return Rgba{3, 0, 0, 0.5F}; });
    std::string notes;
    writeImage(directory / "a.exr", image, test::makeNoteRecorder(notes));
    EXPECT_EQ(notes, "");
    writeImage(directory / "a.jpg", image, test::makeNoteRecorder(notes));
    EXPECT_CONTAINS(notes, "a.jpg: 2 pixels above 1 (maximum 3) were clamped");
    EXPECT_CONTAINS(notes, "a.jpg: alpha was dropped");
}

TEST(ImageFiles, WriteImagesWritesAllFilesOrNone) {
    const test::TempDirectory directory;
    const auto makeImage = [](std::size_t index) {
        return makeGradientImage({static_cast<std::uint32_t>(index + 1), 1});
    };
    EXPECT_CONTAINS(test::captureErrorMessage(
                        [&] { writeImages({directory / "a.png", directory / "b.gif"}, makeImage); }),
                    "b.gif");
    EXPECT_TRUE(std::filesystem::is_empty(directory.getPath()));
    writeImages({directory / "a.png", directory / "b.tga"}, makeImage);
    EXPECT_EQ(readImage(directory / "a.png").width(), 1U);
    EXPECT_EQ(readImage(directory / "b.tga").width(), 2U);
    EXPECT_CONTAINS(test::captureErrorMessage(
                        [&] { writeImages({directory / "a.png"}, makeImage, {directory / "a.png"}); }),
                    "also an input");
}

TEST(RealImages, MatchStb) {
    SKIP_WITHOUT_REAL_SKIES();
    for (const char* name :
         {"pano/spiaggia_di_mondello_1k.hdr", "converted/dresden_hcross.hdr", "converted/dresden_vcross.tga",
          "faces/quake3_plasky/plasky_bk.tga", "faces/cube2_stars/stars_ft.png",
          "layouts/Ryfjallet_cubemap.png", "layouts/texture-cubemap-test.png"}) {
        const Image image = readImage(test::getRealSkyPath(name));
        const Image expected = decodeWithStb(readFile(test::getRealSkyPath(name)).getBytes(), image.format());
        EXPECT_TRUE(test::haveSamePixels(image.converted(rgba16f), expected.converted(rgba16f))) << name;
    }
}

}  // namespace
}  // namespace skylume
