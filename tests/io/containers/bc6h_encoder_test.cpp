#include "support/bc6h.hpp"

#include "core/image/srgb_lut.hpp"
#include "skylume/image_io.hpp"
#include "support/files.hpp"
#include "support/images.hpp"

namespace skylume {
namespace {

Image roundTripBc6h(const Image& image) {
    return test::decodeBlocks(test::Bc6hEncoding(image).blocks, image.extent());
}

TEST(Bc6h, EncodesConstantBlocksLosslessly) {
    // Every finite non-negative FP16 value, in every channel.
    Image image({1024, 496}, PixelFormat::rgba16f);
    for (std::uint32_t y = 0; y < image.height(); ++y) {
        for (std::uint32_t x = 0; x < image.width(); ++x) {
            const std::uint64_t half = y / 4 * 256 + x / 4;
            storeUnaligned(&image.row(y)[8 * x],
                           half | (0x7BFF - half) << 16U | half * 7 % 0x7C00 << 32U | 0x3C00ULL << 48U);
        }
    }
    EXPECT_TRUE(test::haveSamePixels(roundTripBc6h(image), image));
}

TEST(Bc6h, SmoothGradientHasNoVisibleBlockArtifacts) {
    const Image sunset =
        test::generateImage({510, 255}, PixelFormat::rgba32f, [](std::uint32_t x, std::uint32_t y) {
            const float v = static_cast<float>(y) / 254;
            const float glow = std::exp(-5 * std::hypot(static_cast<float>(x) / 254 - 1.3F, v - 0.9F));
            return Rgba{0.02F + 0.6F * v * v + 0.38F * glow, 0.05F + 0.1F * v + 0.4F * glow,
                        0.3F * (1 - v) + 0.02F + 0.05F * glow};
        });
    const Image decoded = roundTripBc6h(sunset);
    float maxError = 0;
    for (std::uint32_t y = 0; y < sunset.height(); ++y) {
        for (std::uint32_t x = 0; x < sunset.width(); ++x) {
            for (const auto channel : {&Rgba::r, &Rgba::g, &Rgba::b}) {
                maxError = std::max(maxError, std::abs(linearToSrgb(decoded.pixel(x, y).*channel) -
                                                       linearToSrgb(sunset.pixel(x, y).*channel)));
            }
        }
    }
    EXPECT_LT(255 * maxError, 1.5F);
}

TEST(Bc6h, PartitionsAnEdgeBetweenTwoGradients) {
    const Image image =
        test::generateImage({4, 4}, PixelFormat::rgba32f, [](std::uint32_t x, std::uint32_t y) {
            const float step = 0.1F * static_cast<float>(y);
            return x < 2 ? Rgba{1 + step, 0.6F, 0.6F} : Rgba{0.6F, 0.6F, 1.3F - step};
        });
    EXPECT_LT(test::Bc6hEncoding(image).error.getRelativeRms(), 0.02);
}

TEST(Bc6h, ReportedErrorMatchesDecodedError) {
    std::mt19937 random(1);
    const Image image =
        test::makeNoiseImage({4, 4}, PixelFormat::srgb8, random).converted(PixelFormat::rgba16f);
    const Image decoded = roundTripBc6h(image);
    double squaredError = 0;
    double squaredColor = 0;
    for (std::uint32_t texel = 0; texel < 16; ++texel) {
        for (const auto channel : {&Rgba::r, &Rgba::g, &Rgba::b}) {
            const double expected = image.pixel(texel % 4, texel / 4).*channel;
            squaredError += std::pow(decoded.pixel(texel % 4, texel / 4).*channel - expected, 2);
            squaredColor += expected * expected;
        }
    }
    ASSERT_GT(squaredError, 0);
    EXPECT_NEAR(test::Bc6hEncoding(image).error.getRelativeRms(), std::sqrt(squaredError / squaredColor),
                1e-4);
}

TEST(Bc6h, ClampsOutOfRangeValues) {
    const Image image = test::generateImage({1, 1}, PixelFormat::rgba32f,
                                            [](auto, auto) { return Rgba{1e9F, -1, std::nanf("")}; });
    EXPECT_EQ(roundTripBc6h(image).pixel(0, 0), (Rgba{65504, 0, 0}));
}

TEST(Bc6h, ConservesTheEnergyOfARealSky) {
    SKIP_WITHOUT_REAL_SKIES();
    const Bc6hErrorStats error =
        test::Bc6hEncoding(readImage(test::getRealSkyPath("pano/dresden_square_1k.hdr"))).error;
    EXPECT_EQ(error.blockCount, 256U * 128);
    EXPECT_LT(error.getRelativeRms(), 0.025);
    EXPECT_NEAR(error.getMeanChange(), 0, 0.002);
}

}  // namespace
}  // namespace skylume
