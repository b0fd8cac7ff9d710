#include "color_checks.hpp"

namespace skylume::test {
namespace {

/// sRGB code 188 is 0.5029.
std::string makeGainMapBase(Extent extent = {16, 8}) {
    return encodeConstant({188, 188, 188, 255}, ImageType::jpeg, extent);
}

std::string makeConstantGainMap(int code) {
    return encodeConstant({code, code, code, 255}, ImageType::jpeg, {16, 8});
}

TEST(GainMaps, XmpDefaultsApply) {
    const Rgba color = decodeFirstPixel(
        makeXmpGainMapJpeg(makeGainMapBase(), makeConstantGainMap(255), R"(x:GainMapMax="4")"));
    EXPECT_NEAR(color.g, (0.5029 + 1.0 / 64) * 16 - 1.0 / 64, 0.005);
}

TEST(GainMaps, EveryParameterAppliesPerChannelInXmpAndIso) {
    // Code 64 is 0.251, and 0.501 after a gamma of 2.
    const Rgba expected{0.5029F * std::exp2(-1 + 5 * 0.251F), (0.5029F + 0.25F) * std::exp2(6 * 0.501F),
                        0.5029F * std::exp2(1 + 7 * 0.063F) - 0.5F};
    std::string elements;
    for (const auto& [name, values] : {std::pair{"GainMapMin", std::array{-1.0, 0.0, 1.0}},
                                       {"GainMapMax", {4, 6, 8}},
                                       {"Gamma", {1, 2, 0.5}},
                                       {"OffsetSDR", {0, 0.25, 0}},
                                       {"OffsetHDR", {0, 0, 0.5}}}) {
        elements += formatText(
            "<x:{0}><rdf:Seq><rdf:li>{1}</rdf:li><rdf:li>{2}</rdf:li><rdf:li>{3}</rdf:li></rdf:Seq></x:{0}>",
            name, values[0], values[1], values[2]);
    }
    const std::string base = makeGainMapBase();
    const std::string map = makeConstantGainMap(64);
    EXPECT_TRUE(isColorNear(decodeFirstPixel(makeXmpGainMapJpeg(base, map, "", elements)), expected, 0.002F));
    EXPECT_TRUE(
        isColorNear(decodeFirstPixel(makeIsoGainMapJpeg(
                        base, map, 0xC0, {0, 8, -1, 4, 1, 0, 0, 0, 6, 2, 0.25, 0, 1, 8, 0.5, 0, 0.5})),
                    expected, 0.002F));
}

TEST(GainMaps, HdrBaseRenditionIsUsedAsItIs) {
    const std::string base = makeGainMapBase();
    const std::string map = makeConstantGainMap(255);
    EXPECT_EQ(
        decodeFirstPixel(makeXmpGainMapJpeg(base, map, R"(x:GainMapMax="4" x:BaseRenditionIsHDR="True")")),
        decodeFirstPixel(base));
    EXPECT_GT(
        decodeFirstPixel(makeXmpGainMapJpeg(base, map, R"(x:GainMapMax="4" x:BaseRenditionIsHDR="0")")).r, 8);
    EXPECT_EQ(decodeFirstPixel(makeIsoGainMapJpeg(base, map, 0x40, {4, 0, 0, 4, 1, 0, 0})),
              decodeFirstPixel(base));
}

TEST(GainMaps, SmallerMapIsInterpolatedBeforeTheExifRotation) {
    const std::string map =
        encodeCodes(generateCodes({8, 1}, [](int x, int) { return Codes{32 * x, 32 * x, 32 * x, 255}; }),
                    ImageType::jpeg);
    const std::string exif = toString(ByteWriter()
                                          .writeU8(0)
                                          .writeText("II*")
                                          .writeU8(0)
                                          .writeU32(8)
                                          .writeU16(1)
                                          .writeU16(0x0112)
                                          .writeU16(3)
                                          .writeU32(1)
                                          .writeU32(6));
    const std::string base = addJpegSegment(makeGainMapBase({32, 4}), 1, "Exif", exif);
    const Image image = decodeImage(asBytes(makeIsoGainMapJpeg(base, map, 0x40, {0, 4, 0, 4, 1, 0, 0})), "x");
    ASSERT_EQ(image.extent(), (Extent{4, 32}));
    for (std::uint32_t y = 0; y < 32; ++y) {
        const double code = std::clamp(8.0 * y - 12, 0.0, 224.0);
        EXPECT_NEAR(std::log2(image.pixel(1, y).g / 0.5029), 4 * code / 255, 0.02) << y;
    }
}

TEST(GainMaps, GainAppliesInTheStatedPrimariesAndMayExceedHalfFloats) {
    // A gain of 2 in red alone. Pure Adobe RGB red is 1.3984 times Rec. 709 red.
    const std::vector<double> values{0, 1, 1, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0};
    const std::string map = addJpegProfile(makeConstantGainMap(255), makeAdobeRgbProfile());
    EXPECT_TRUE(isColorNear(decodeFirstPixel(makeIsoGainMapJpeg(makeGainMapBase(), map, 0xC0, values)),
                            {1.0058F, 0.5029F, 0.5029F}, 0.002F));
    EXPECT_TRUE(isColorNear(decodeFirstPixel(makeIsoGainMapJpeg(makeGainMapBase(), map, 0x80, values)),
                            {1.2062F, 0.5029F, 0.5029F}, 0.002F));
    EXPECT_NEAR(
        decodeFirstPixel(makeIsoGainMapJpeg(makeGainMapBase(), map, 0x40, {0, 20, 0, 20, 1, 0, 0})).r /
            0x1p20,
        0.5029, 0.001);
}

TEST(GainMaps, DamageIsRefusedWithItsCause) {
    const std::string base = makeGainMapBase();
    const std::string map = makeConstantGainMap(255);
    const std::string valid = makeXmpGainMapJpeg(base, map, R"(x:GainMapMax="4")");
    const std::string apple = addJpegSegment(base, 2, "MPF", "") +
                              addJpegXmp(map, makeXmpPacket("http://ns.apple.com/HDRGainMap/1.0/", ""));
    const std::pair<std::string, const char*> cases[]{
        {valid.substr(0, valid.rfind("\xFF\xD8\xFF")), "gain map, but it is missing"},
        {valid.substr(0, valid.size() - 4), "in the gain map: truncated file"},
        {makeXmpGainMapJpeg(base, map, R"(x:Gamma="1")"), "hdrgm:GainMapMax has 0 values"},
        {makeXmpGainMapJpeg(base, map, R"(x:GainMapMax="high")"), "GainMapMax is \"high\""},
        {makeXmpGainMapJpeg(base, map, R"(x:GainMapMax="1e9")"), "ranges from 0 to 1e+09 stops"},
        {makeXmpGainMapJpeg(base, map, R"(x:GainMapMax="4" x:Gamma="0")"), "gamma 0 is not positive"},
        {makeXmpGainMapJpeg(base, map, R"(x:GainMapMax="4" x:Version="2.0")"), "version 2 is not supported"},
        {makeIsoGainMapJpeg(base, map, 0xC0, {0, 4, 0, 4, 1, 0, 0}), "metadata ends after"},
        {apple, "Apple's HDR gain map"},
    };
    for (const auto& [file, cause] : cases) {
        EXPECT_CONTAINS(captureDecodeError(file), cause);
        EXPECT_EQ(decodeFirstPixel(file, {.encoding = PixelEncoding::srgb}), decodeFirstPixel(base));
    }
    EXPECT_EQ(decodeFirstPixel(addJpegSegment(base, 2, "MPF", "") + map), decodeFirstPixel(base));
}

}  // namespace
}  // namespace skylume::test
