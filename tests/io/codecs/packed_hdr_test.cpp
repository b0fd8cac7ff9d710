#include "color_checks.hpp"
#include "skylume/sky_io.hpp"

namespace skylume::test {
namespace {

/// A blue gradient from 0.2 to 6.
Rgba computePackedSkyColor(int x, int y) {
    const float value = 0.2F * std::pow(30.0F, static_cast<float>(x + 32 * y) / 511);
    return {0.5F * value, 0.75F * value, value};
}

/// With a range of 8 for RGBM.
Codes packColor(Rgba color, PixelEncoding encoding) {
    const auto makeCodes = [&](float alpha, auto encodeChannel) {
        const auto quantize = [&](float value) {
            return static_cast<int>(std::lround(encodeChannel(value)));
        };
        return Codes{quantize(color.r), quantize(color.g), quantize(color.b), static_cast<int>(alpha)};
    };
    if (encoding == PixelEncoding::rgbe) {
        const float exponent = std::floor(std::log2(color.b)) + 1;
        return makeCodes(exponent + 128, [&](float value) { return value * std::exp2(8 - exponent); });
    }
    if (encoding == PixelEncoding::rgbd) {
        const float divisor = std::min(std::floor(255 / color.b), 255.0F);
        return makeCodes(divisor,
                         [&](float value) { return 255 * std::pow(value * divisor / 255, 1 / 2.2F); });
    }
    const float power = encoding == PixelEncoding::rgbm ? 1 : 0.5F;
    const float multiplier = std::ceil(std::pow(color.b, power) / 8 * 255);
    return makeCodes(multiplier,
                     [&](float value) { return std::pow(value, power) / 8 * 255 / multiplier * 255; });
}

TEST(PackedHdr, IsRefusedWithoutAnEncodingAndDecodedWithOne) {
    using enum PixelEncoding;
    const TempDirectory directory;
    for (const PixelEncoding encoding : {rgbm, rgbmSquared, rgbd, rgbe}) {
        SCOPED_TRACE(static_cast<int>(encoding));
        const Image codes = generateCodes(
            {32, 16}, [&](int x, int y) { return packColor(computePackedSkyColor(x, y), encoding); });
        const auto file = directory.writeFile("sky.png", encodeCodes(codes, ImageType::png));
        EXPECT_CONTAINS(captureErrorMessage([&] { return readSky(file); }),
                        encoding == rgbe ? "--encoding rgbe" : "--encoding rgbm");
        EXPECT_EQ(captureErrorMessage(
                      [&] { return readSky(file, {.layout = SkyLayout::equirect, .encoding = rgba}); }),
                  "");

        const std::optional<float> range = encoding == rgbm ? std::optional(8.0F) : std::nullopt;
        const StoredSky sky =
            readSky(file, {.layout = SkyLayout::equirect, .encoding = encoding, .rgbmRange = range});
        for (int y = 0; y < 16; ++y) {
            EXPECT_TRUE(
                isColorNear(std::get<Image>(sky.pixels).pixel(5, y), computePackedSkyColor(5, y), 0.01F))
                << y;
        }
    }
}

TEST(PackedHdr, OrdinaryTransparencyIsAccepted) {
    const std::function<Codes(int, int)> skies[]{
        [](int, int) { return Codes{100, 150, 255, 128}; },
        [](int x, int) { return Codes{255, 255, 255, 8 * x}; },
        [](int x, int y) { return Codes{100 + y, 150 + y, 255, 1 + 8 * x}; },
        // White clouds whose faintest pixels were filtered with transparent black.
        [](int x, int y) { return x < 4 ? Codes{8 * y, 8 * y, 9 + 8 * y, 1} : Codes{255, 255, 255, x + y}; },
        [](int x, int y) { return Codes{230, 235, 240 + y, 1 + 8 * x}; },
        [](int x, int y) { return y < 8 ? Codes{90, 140, 200 + x, 255} : Codes{255, 0, 254 - x, 0}; },
        [](int x, int y) { return Codes{4 * x, 8 * y, 60 + 6 * x, 255 - 15 * y}; },
    };
    for (const auto& sky : skies) {
        EXPECT_EQ(captureDecodeError(encodeCodes(generateCodes({32, 16}, sky), ImageType::png),
                                     {.detectPackedHdr = true}),
                  "")
            << &sky - skies;
    }
}

TEST(PackedHdr, InapplicableOptionsAreRefused) {
    const std::string file = encodeConstant({1, 2, 3, 4}, ImageType::png);
    EXPECT_CONTAINS(captureDecodeError(file, {.rgbmRange = 8}), "--rgbm-range requires --encoding rgbm");
    EXPECT_CONTAINS(captureDecodeError(file, {.encoding = PixelEncoding::rgbm, .rgbmRange = 0}),
                    "from 1 to 65504, not 0");
    for (const ImageType type : {ImageType::jpeg, ImageType::exr}) {
        EXPECT_CONTAINS(
            captureDecodeError(encodeConstant({1, 2, 3, 4}, type), {.encoding = PixelEncoding::rgbm}),
            "8-bit pixels with an alpha channel");
    }
}

}  // namespace
}  // namespace skylume::test
