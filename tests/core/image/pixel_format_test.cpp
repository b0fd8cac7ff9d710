#include "core/image/pixel_format.hpp"

#include <Imath/half.h>
#include <hwy/targets.h>

#include <limits>

#include "base/bytes.hpp"
#include "core/image/srgb_lut.hpp"
#include "core/image/value_range.hpp"
#include "skylume/cubemap.hpp"
#include "skylume/image_io.hpp"
#include "support/files.hpp"
#include "support/images.hpp"

namespace skylume {
namespace {

using enum PixelFormat;

constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr float notANumber = std::numeric_limits<float>::quiet_NaN();

/// Runs `check` once for each Highway target that this CPU supports.
template <typename Check>
void forEachSimdTarget(Check check) {
    ASSERT_NE(hwy::SupportedTargets(), 0);
    for (std::int64_t targets = hwy::SupportedTargets(); targets != 0; targets &= targets - 1) {
        hwy::SetSupportedTargetsForTest(targets);
        check();
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(Codecs, AreIdenticalOnEverySimdTarget) {
    std::mt19937 random(9);
    for (const auto& [type, format] : {std::pair{ImageType::png, PixelFormat::srgb8},
                                       {ImageType::png, PixelFormat::srgb16},
                                       {ImageType::webp, PixelFormat::srgb8},
                                       {ImageType::radiance, PixelFormat::rgbe8},
                                       {ImageType::exr, PixelFormat::rgba16f},
                                       {ImageType::exr, PixelFormat::rgba32f}}) {
        for (const bool opaque : {true, false}) {
            const Image image = test::makeNoiseImage({93, 19}, format, random, opaque);
            const std::vector file = encodeImage(image, type);
            // EXR premultiplies by alpha, which rounds.
            const Image expected = type == ImageType::exr && !opaque ? decodeImage(file, "x") : image.clone();
            forEachSimdTarget([&, imageType = type] {
                EXPECT_TRUE(encodeImage(image, imageType) == file);
                EXPECT_TRUE(test::haveSamePixels(decodeImage(file, "x"), expected));
            });
        }
    }
}

template <typename Word>
Word encodePixel(PixelFormat format, Rgba color) {
    Word word{};
    encodePixels(format, {&color, 1}, reinterpret_cast<std::byte*>(&word));
    return word;
}

Rgba roundTripPixel(PixelFormat format, Rgba color) {
    Image image({1, 1}, format);
    image.setPixel(0, 0, color);
    return image.pixel(0, 0);
}

TEST(Pixels, MatchKnownEncodings) {
    forEachSimdTarget([] {
        EXPECT_EQ(encodePixel<std::uint32_t>(srgb8, {1, 0.5F, 0.001F, 0.2F}), 0x3303BCFFU);
        EXPECT_EQ(encodePixel<std::uint32_t>(linear8, {1, 0.4F, 0, 0.2F}), 0x330066FFU);
        EXPECT_EQ(encodePixel<std::uint32_t>(rgbe8, {1, 0.5F, 0.25F}), 0x81204080U);
        EXPECT_EQ(encodePixel<std::uint32_t>(rgbe8, {0.9999F, 0, 0}), 0x81000080U);
        EXPECT_EQ(encodePixel<std::uint32_t>(rgb9e5, {1, 0.5F, 0.25F}),
                  16U << 27U | 64U << 18U | 128U << 9U | 256U);
        EXPECT_EQ(encodePixel<std::uint32_t>(r11g11b10f, {1, 0.5F, 3}),
                  0x210U << 22U | 0x380U << 11U | 0x3C0U);
    });
}

TEST(Pixels, SrgbRoundsCorrectlyAtEveryThreshold) {
    forEachSimdTarget([] {
        for (std::uint32_t code = 0; code < 255; ++code) {
            const auto threshold = static_cast<float>(srgbToLinear((code + 0.5) / 255));
            ASSERT_EQ(encodePixel<std::uint32_t>(
                          srgb8, {std::nextafter(threshold, 0.0F), std::nextafter(threshold, 1.0F), 0, 0}),
                      code | (code + 1) << 8U);
        }
    });
}

TEST(Pixels, HalfConversionMatchesImath) {
    forEachSimdTarget([] {
        for (std::uint16_t bits = 0; bits < 0x7BFF; ++bits) {
            const float low = imath_half_to_float(bits);
            const float tie = (low + imath_half_to_float(bits + 1)) / 2;
            const Rgba color{low, tie, -std::nextafter(tie, 0.0F), std::nextafter(tie, infinity)};
            const auto halves = encodePixel<std::array<std::uint16_t, 4>>(rgba16f, color);
            ASSERT_EQ(halves, (std::array{bits, imath_float_to_half(color.g), imath_float_to_half(color.b),
                                          imath_float_to_half(color.a)}));
            ASSERT_EQ(roundTripPixel(rgba16f, color).r, low);
        }
    });
}

TEST(Pixels, RoundTripThroughFloat) {
    std::mt19937 random(1);
    forEachSimdTarget([&] {
        for (const PixelFormat format : {srgb8, linear8, srgb16, rgbe8, rgb9e5, r11g11b10f, rgba16f}) {
            const Image image = test::makeNoiseImage({301, 7}, format, random, false);
            EXPECT_TRUE(test::haveSamePixels(image.converted(rgba32f).converted(format), image))
                << getFormatName(format);
        }
    });
}

TEST(Pixels, SaturateAndNeverWrap) {
    forEachSimdTarget([] {
        for (const PixelFormat format : {srgb8, linear8, srgb16, rgbe8, rgb9e5, r11g11b10f}) {
            const Rgba expected{getMaxValue(format), 0, 0};
            EXPECT_EQ(roundTripPixel(format, {3e38F, -1, notANumber}), expected) << getFormatName(format);
            EXPECT_EQ(roundTripPixel(format, {infinity, -infinity, 1e-44F}), expected)
                << getFormatName(format);
        }
        EXPECT_EQ(roundTripPixel(rgba16f, {72704, -1e9F, infinity}), (Rgba{65504, -65504, infinity}));
        EXPECT_TRUE(std::isnan(roundTripPixel(rgba16f, {notANumber}).r));
    });
}

TEST(Images, RejectInvalidSizesAndCoordinates) {
    EXPECT_CONTAINS(test::captureErrorMessage([] { return Image({65537, 1}, srgb8); }), "limit");
    EXPECT_CONTAINS(test::captureErrorMessage([] { return Image({65536, 16385}, srgb8); }), "limit");
    EXPECT_CONTAINS(test::captureErrorMessage([] { return Image({0, 4}, srgb8); }), "no pixels");
    EXPECT_CONTAINS(test::captureErrorMessage([] { return Image({4, 4}, srgb8).pixel(4, 0); }), "outside");
}

TEST(Cubemaps, CloneCopiesEveryLevel) {
    Cubemap cubemap(2, srgb8, 2);
    cubemap.face(Face::nz, 1).setPixel(0, 0, {1, 0, 1});
    const Cubemap copy = cubemap.clone();
    cubemap.face(Face::nz, 1).setPixel(0, 0, {});
    ASSERT_EQ(copy.levels(), 2U);
    EXPECT_EQ(copy.face(Face::nz, 1).pixel(0, 0), (Rgba{1, 0, 1}));
}

TEST(InvalidValues, AreCountedAndReplacedFromNeighbors) {
    for (const PixelFormat format : {rgba16f, rgba32f}) {
        Image image = test::generateImage(
            {9, 5}, format, [](std::uint32_t x, std::uint32_t) { return Rgba{static_cast<float>(x), 2, 3}; });
        image.setPixel(4, 2, {notANumber, -1, -infinity});
        image.setPixel(7, 4, {infinity, -0.0F, 3});
        const InvalidValueCounts counts = replaceInvalidValues(image);
        EXPECT_EQ(formatInvalidValueCounts(counts), "1 NaN, 2 infinite and 1 negative values");
        EXPECT_EQ(image.pixel(4, 2), (Rgba{4, 0, 0}));
        EXPECT_EQ(image.pixel(7, 4), (Rgba{8, 0, 3}));
        EXPECT_EQ(replaceInvalidValues(image).getTotal(), 0U);
    }
}

TEST(ClampStatistics, CountsUnrepresentableValues) {
    Image image =
        test::generateImage({40, 3}, rgba32f, [](std::uint32_t, std::uint32_t) { return Rgba{1, 1, 1}; });
    const auto getClampMessage = [&](PixelFormat format) {
        ClampStatistics statistics(format);
        statistics.addImage(image);
        return statistics.formatMessage();
    };
    EXPECT_EQ(getClampMessage(srgb8), "");
    image.setPixel(39, 2, {0, 72704, 0});
    image.setPixel(0, 0, {-1, 0, 0});
    EXPECT_EQ(getClampMessage(rgba16f), "1 pixel above 65504 (maximum 72704) was clamped");
    EXPECT_EQ(getClampMessage(rgbe8), "1 negative value was clamped");
    EXPECT_EQ(getClampMessage(rgba32f), "");
}

}  // namespace
}  // namespace skylume
