#include <cstdio>

// clang-format off
#include <jpeglib.h>
// clang-format on

#include "color_checks.hpp"
#include "skylume/limits.hpp"
#include "skylume/sky_io.hpp"

namespace skylume::test {
namespace {

using namespace std::string_literals;
using enum ImageType;

// Adobe RGB (1998) decodes these codes to (0.1574, 0.3023, 0.7743), and its published matrix to Rec. 709 has
// the rows (1.3984, -0.3984, 0), (0, 1, 0) and (0, -0.0429, 1.0429).
constexpr Codes adobeCodes{110, 148, 227, 255};
constexpr Rgba adobeColor{0.0998F, 0.3023F, 0.7945F};
constexpr Codes grayCodes{128, 128, 128, 255};

Rgba makeGray(float value) {
    return {value, value, value};
}

std::string makeIntegerChunk(const std::string& type, std::initializer_list<std::uint32_t> values) {
    ByteWriter data(std::endian::big);
    for (const std::uint32_t value : values) {
        data.writeU32(value);
    }
    return makePngChunk(type + toString(data));
}

/// A BMP of one pixel whose version 5 header has `colorFields` from the color space type on.
std::string makeBmpV5(Codes codes, std::string colorFields, const std::string& profile = "") {
    colorFields.resize(56);
    ByteWriter file;
    file.writeText("BM")
        .writeZeros(8)
        .writeU32(138)
        .writeU32(124)
        .writeU32(1)
        .writeU32(1)
        .writeU16(1)
        .writeU16(24);
    file.writeZeros(40).writeText(colorFields).writeU32(128).writeU32(profile.size()).writeU32(0);
    return toString(file.writeU8(codes[2]).writeU8(codes[1]).writeU8(codes[0]).writeU8(0)) + profile;
}

std::string encodeCmykJpeg(std::array<JSAMPLE, 4> invertedInks) {
    jpeg_compress_struct info{};
    jpeg_error_mgr errors{};
    info.err = jpeg_std_error(&errors);
    jpeg_create_compress(&info);
    std::array<unsigned char, 2048> buffer{};
    unsigned char* start = buffer.data();
    unsigned long size = buffer.size();
    jpeg_mem_dest(&info, &start, &size);
    info.image_width = info.image_height = 1;
    info.input_components = 4;
    info.in_color_space = JCS_CMYK;
    jpeg_set_defaults(&info);
    jpeg_set_quality(&info, 100, TRUE);
    jpeg_start_compress(&info, TRUE);
    JSAMPROW row = invertedInks.data();
    jpeg_write_scanlines(&info, &row, 1);
    jpeg_finish_compress(&info);
    jpeg_destroy_compress(&info);
    return {start, start + size};
}

TEST(IccProfiles, ApplyInEveryContainer) {
    for (const std::string& profile : {makeAdobeRgbProfile(), makeClutProfile(3, 17)}) {
        for (const std::string& file :
             {addJpegProfile(encodeConstant(adobeCodes, jpeg), profile, 200),
              addPngChunks(encodeConstant(adobeCodes, png), makePngIccChunk(profile)),
              addWebpChunk(encodeConstant(adobeCodes, webp), "ICCP", profile),
              makeBmpV5(adobeCodes, "DEBM", profile)}) {
            EXPECT_TRUE(isColorNear(decodeFirstPixel(file), adobeColor, 0.04F))
                << file.substr(0, 4) << profile.size();
        }
    }
}

TEST(IccProfiles, KeepSixteenBitsAndAlpha) {
    const Image image = generateImage({3, 1}, PixelFormat::srgb16, [](auto, auto) {
        return Rgba{srgbToLinear(110 / 255.0F), srgbToLinear(148 / 255.0F), srgbToLinear(227 / 255.0F),
                    0.25F};
    });
    for (const auto& [profile, tolerance] :
         {std::pair{makeAdobeRgbProfile(), 0.0F}, {makeClutProfile(3, 17), 0.02F}}) {
        const Image decoded =
            decodeImage(asBytes(addPngChunks(encodeToString(image, png), makePngIccChunk(profile))), "x");
        EXPECT_EQ(decoded.format(), PixelFormat::srgb16);
        EXPECT_TRUE(
            isColorNear(decoded.pixel(2, 0), {adobeColor.r, adobeColor.g, adobeColor.b, 0.25F}, tolerance));
    }
}

TEST(IccProfiles, TableMatchesTheMatrixThatItSamples) {
    std::mt19937 random(2);
    const Image codes = generateCodes({64, 32}, [&](int x, int y) {
        const auto drawCode = [&](int bit) {
            return y == 0 ? 255 * (x >> bit & 1) : static_cast<int>(random() % 256);
        };
        return Codes{drawCode(0), drawCode(1), drawCode(2), drawCode(3)};
    });
    const auto decodeWithProfile = [&](const std::string& profile) {
        return decodeImage(asBytes(addPngChunks(encodeCodes(codes, png), makePngIccChunk(profile))), "x");
    };
    const Image expected = decodeWithProfile(makeAdobeRgbProfile());
    const Image actual = decodeWithProfile(makeClutProfile(3, 33));
    for (std::size_t index = 0; index < expected.bytes().size(); ++index) {
        const auto getLinear = [&](const Image& image) {
            return srgbToLinear(std::to_integer<int>(image.bytes()[index]) / 255.0);
        };
        ASSERT_NEAR(getLinear(actual), getLinear(expected), 0.01) << index;
    }
}

TEST(IccProfiles, GrayAndCmyk) {
    EXPECT_TRUE(
        isColorNear(decodeFirstPixel(addJpegProfile(encodeConstant(grayCodes, jpeg), makeGrayProfile(1.8))),
                    makeGray(0.2892F)));
    const std::string cmyk = encodeCmykJpeg({110, 148, 227, 255});
    EXPECT_TRUE(
        isColorNear(decodeFirstPixel(addJpegProfile(cmyk, makeClutProfile(4, 9))), adobeColor, 0.05F));
    EXPECT_TRUE(isColorNear(
        decodeFirstPixel(addJpegProfile(encodeCmykJpeg({255, 255, 255, 148}), makeClutProfile(4, 9))),
        makeGray(0.3023F)));
    EXPECT_TRUE(isColorNear(decodeFirstPixel(encodeCmykJpeg({255, 255, 0, 128})), {0.2159F, 0.2159F, 0}));
    EXPECT_CONTAINS(captureDecodeError(addJpegProfile(cmyk, makeAdobeRgbProfile())),
                    "'RGB ' data, but the pixels are CMYK");
}

TEST(ColorMetadata, SrgbTagsLeaveTheCodesUnchanged) {
    std::mt19937 random(1);
    const Image image = makeNoiseImage({64, 8}, PixelFormat::srgb8, random);
    for (const std::string& chunks :
         {makePngIccChunk(serializeProfile(cmsCreate_sRGBProfile())), makePngChunk("cICP\1\x0D\0\1"s),
          makeIntegerChunk("gAMA", {45455}) +
              makeIntegerChunk("cHRM", {31270, 32900, 64000, 33000, 30000, 60000, 15000, 6000}),
          makeIntegerChunk("gAMA", {220000}), makeIntegerChunk("gAMA", {0}) + makePngChunk("sBIT\5\6\5")}) {
        std::string notes;
        EXPECT_TRUE(haveSamePixels(decodeImage(asBytes(addPngChunks(encodeToString(image, png), chunks)), "x",
                                               makeNoteRecorder(notes)),
                                   image));
        EXPECT_EQ(notes, "");
    }
}

TEST(ColorMetadata, OutOfGamutColorsKeepTheirLuminance) {
    const std::string displayP3 = makePngChunk("cICP\x0C\x0D\0\1"s);
    // The luminances of the Display P3 primaries.
    for (const auto& [codes, luminance] :
         {std::pair{Codes{255, 0, 0, 255}, 0.2290}, {{0, 255, 0, 255}, 0.6917}, {{0, 0, 255, 255}, 0.0793}}) {
        const Rgba color = decodeFirstPixel(addPngChunks(encodeConstant(codes, png), displayP3));
        EXPECT_NEAR(0.2126 * color.r + 0.7152 * color.g + 0.0722 * color.b, luminance, 0.005 * luminance);
    }
    const Rgba green = decodeFirstPixel(
        addPngChunks(encodeConstant({0, 255, 0, 255}, png), makePngChunk("cICP\x09\x10\0\1"s)));
    EXPECT_GE(std::min(green.r, green.b), 0);
    EXPECT_NEAR(0.2126 * green.r + 0.7152 * green.g + 0.0722 * green.b, 0.6780 * 10000 / 203, 0.05);
}

TEST(PngColor, ChunksApplyInTheirOrderOfPriority) {
    std::string file = encodeConstant(grayCodes, png);
    for (const auto& [chunk, expected] : {std::pair{makeIntegerChunk("gAMA", {100000}), 0.5020F},
                                          {makePngChunk("sRGB\0"s), 0.2159F},
                                          {makePngIccChunk(makeGrayProfile(1.8)), 0.2892F},
                                          {makePngChunk("cICP\1\5\0\1"s), 0.1452F}}) {
        file.insert(file.find("IDAT") - 4, chunk);
        EXPECT_TRUE(isColorNear(decodeFirstPixel(file), makeGray(expected))) << chunk.substr(4, 4);
    }
    const std::string adobeChunks =
        makeIntegerChunk("gAMA", {45471}) +
        makeIntegerChunk("cHRM", {31270, 32900, 64000, 33000, 21000, 71000, 15000, 6000});
    EXPECT_TRUE(isColorNear(decodeFirstPixel(addPngChunks(encodeConstant(adobeCodes, png), adobeChunks)),
                            adobeColor));
}

TEST(PngColor, CicpTransferFunctionsAndNarrowRange) {
    struct Case {
        char transfer, fullRange;
        int code;
        float expected;
    };
    // BT.2408 puts reference white at 58% of PQ and 75% of HLG.
    for (const auto [transfer, fullRange, code, expected] : {Case{16, 1, 148, 1},
                                                             {16, 1, 255, 49.26F},
                                                             {18, 1, 191, 1},
                                                             {18, 1, 255, 4.926F},
                                                             {18, 1, 97, 26 / 203.0F},
                                                             {1, 1, 128, 0.2615F},
                                                             {7, 1, 128, 0.2670F},
                                                             {9, 1, 128, 0.1009F},
                                                             {10, 1, 128, 0.0569F},
                                                             {17, 1, 128, 0.1818F},
                                                             {8, 0, 16, 0},
                                                             {8, 0, 235, 1},
                                                             {13, 0, 126, 0.2161F}}) {
        const std::string chunk = makePngChunk("cICP\1"s + transfer + '\0' + fullRange);
        EXPECT_TRUE(
            isColorNear(decodeFirstPixel(addPngChunks(encodeConstant({code, code, code, 255}, png), chunk)),
                        makeGray(expected)))
            << int{transfer} << " at " << code;
    }
}

TEST(ExifColor, AdobeRgbAndOrientationApplyUnlessThereIsAProfile) {
    const std::string jpegFile =
        addJpegSegment(encodeConstant(adobeCodes, jpeg), 1, "Exif", '\0' + makeAdobeRgbExif(6));
    for (const std::string& file :
         {jpegFile, addWebpChunk(encodeConstant(adobeCodes, webp), "EXIF", makeAdobeRgbExif(6))}) {
        const Image image = decodeImage(asBytes(file), "x");
        EXPECT_EQ(image.extent(), (Extent{4, 8}));
        EXPECT_TRUE(isColorNear(image.pixel(0, 0), adobeColor, 0.04F));
    }
    EXPECT_NEAR(decodeFirstPixel(addJpegProfile(jpegFile, serializeProfile(cmsCreate_sRGBProfile()))).r,
                0.156, 0.004);
}

TEST(BmpColor, CalibratedEndpointsAreXyzOrChromaticities) {
    for (const auto& endpoints :
         {std::array{0.5767, 0.2973, 0.0270, 0.1856, 0.6274, 0.0707, 0.1882, 0.0753, 0.9913},
          std::array{0.64, 0.33, 0.03, 0.21, 0.71, 0.08, 0.15, 0.06, 0.79}}) {
        ByteWriter fields;
        fields.writeU32(0);
        for (const double value : endpoints) {
            fields.writeU32(static_cast<std::uint32_t>(value * 0x1p30));
        }
        fields.writeU32(0x23300).writeU32(0x23300).writeU32(0x23300);
        EXPECT_TRUE(isColorNear(decodeFirstPixel(makeBmpV5(adobeCodes, toString(fields))), adobeColor));
    }
    EXPECT_TRUE(isColorNear(decodeFirstPixel(makeBmpV5(grayCodes, "")), makeGray(0.2159F)));
}

TEST(TgaColor, ExtensionAreaSetsGammaAlphaTypeAndCorrection) {
    const std::string file = encodeConstant({64, 64, 64, 128}, tga);
    EXPECT_TRUE(
        isColorNear(decodeFirstPixel(addTgaExtension(file, 0, 3)), {0.0513F, 0.0513F, 0.0513F, 0.502F}));
    EXPECT_TRUE(
        isColorNear(decodeFirstPixel(addTgaExtension(file, 22, 4)), {0.2159F, 0.2159F, 0.2159F, 0.502F}));
    EXPECT_TRUE(isColorNear(decodeFirstPixel(addTgaExtension(file, 10, 1)), makeGray(0.251F)));
    ByteWriter table;
    for (int code = 0; code < 256; ++code) {
        table.writeU16(257 * code).writeU16(0xFFFF).writeU16(2 * 257 * code).writeU16(0);
    }
    std::string corrected = addTgaExtension(file + toString(table), 0, 0);
    storeUnaligned(&corrected[file.size() + table.size() + 482], static_cast<std::uint32_t>(file.size()));
    EXPECT_TRUE(isColorNear(decodeFirstPixel(corrected), {1, 0.2159F, 0}));
}

TEST(RadianceColor, PrimariesXyzAndColorCorrection) {
    const auto decodeWithHeader = [](const std::string& lines, const char* pixel = "\x80\x40\x20\x81") {
        return decodeFirstPixel("#?RADIANCE\n" + lines + "\n\n-Y 1 +X 1\n" + pixel);
    };
    EXPECT_TRUE(
        isColorNear(decodeWithHeader("PRIMARIES= 0.713 0.293 0.165 0.830 0.128 0.044 0.32168 0.33767"),
                    {1.3733F, 0.4375F, 0.1998F}, 0));
    EXPECT_EQ(decodeWithHeader("EXPOSURE=4\nPRIMARIES=0 0 0 0 0 0 0 0"), (Rgba{1, 0.5F, 0.25F}));
    EXPECT_EQ(decodeWithHeader("COLORCORR=2 1 0.5\nCOLORCORR= 1 1 0.5"), (Rgba{0.5F, 0.5F, 1}));
    EXPECT_TRUE(isColorNear(decodeWithHeader("FORMAT=32-bit_rle_xyze", "\x80\x80\x80\x82"), makeGray(2), 0));
    EXPECT_GT(decodeWithHeader("FORMAT=32-bit_rle_xyze").r, 2);
}

TEST(ColorMetadata, LinearImagesReadBackAsLinearInEveryType) {
    for (const ImageType type : {png, jpeg, tga, bmp, webp}) {
        for (const int alpha : {255, type == jpeg ? 255 : 100}) {
            const Image image = generateCodes(
                {300, 70}, [&](int, int y) { return Codes{46 + y / 8, 46 + y / 8, 46 + y / 8, alpha}; });
            const std::string file = encodeToString(image, type);
            EXPECT_TRUE(haveSamePixels(decodeImage(asBytes(file), "x"), image)) << static_cast<int>(type);
            EXPECT_EQ(decodeImage(asBytes(file), "x", {}, {PixelEncoding::srgb}).format(),
                      PixelFormat::srgb8);
        }
    }
}

TEST(ColorMetadata, LinearOverrideTakesPrecedence) {
    const std::string file =
        addPngChunks(encodeConstant(grayCodes, png), makePngIccChunk(makeGrayProfile(1.8)));
    EXPECT_TRUE(isColorNear(decodeFirstPixel(file, {.linear = true}), makeGray(0.502F)));
}

TEST(ColorMetadata, DamagedOrUnsupportedTagsAreRefusedByNameUnlessOverridden) {
    const std::string pngFile = encodeConstant(grayCodes, png);
    const std::string jpegFile = encodeConstant(grayCodes, jpeg);
    const std::string profile = makeAdobeRgbProfile();
    const std::string radiancePixels = "\n\n-Y 1 +X 1\n\x80\x80\x80\x80";
    std::string badCrc = makeIntegerChunk("gAMA", {100000});
    badCrc[9] = 7;
    const std::pair<std::string, const char*> cases[]{
        {addPngChunks(pngFile, makePngChunk("cICP\x63\1\0\1"s)), "CICP color primaries 99"},
        {addPngChunks(pngFile, makePngChunk("cICP\1\x63\0\1"s)), "CICP transfer characteristics 99"},
        {addPngChunks(pngFile, makePngChunk("cICP\1\1\1\1")), "CICP matrix coefficients 1"},
        {addPngChunks(pngFile, makePngChunk("cICP\1")), "the cICP chunk has 1 bytes"},
        {addPngChunks(pngFile, badCrc), "CRC mismatch in the gAMA chunk"},
        {addPngChunks(pngFile, makeIntegerChunk("gAMA", {1})), "gamma 100000 is outside"},
        {addPngChunks(pngFile, makeIntegerChunk("cHRM", {1, 1, 1, 1, 1, 1, 1, 1})), "invalid chromaticities"},
        {addPngChunks(pngFile, makePngIccChunk(std::string(limits::metadataBytes + 1, '\0'))),
         "iCCP chunk does not inflate"},
        {addPngChunks(pngFile, makePngIccChunk(profile.substr(0, 300))), "truncated ICC profile"},
        {addJpegProfile(jpegFile, std::string(profile).replace(36, 4, "none")), "corrupt ICC profile"},
        {addJpegProfile(jpegFile, std::string(profile).replace(profile.find("gXYZ"), 4, "none")),
         "tag is missing"},
        {addJpegSegment(jpegFile, 2, "ICC_PROFILE", "\1\2" + profile), "segment 2 of 2 is missing"},
        {makeBmpV5(grayCodes, "KNIL"), "external ICC profile"},
        {"#?RADIANCE\nPRIMARIES=0.6 0.3" + radiancePixels, "expected 8 numbers"},
        {"#?RADIANCE\nCOLORCORR=1 0 1" + radiancePixels, "out of range"},
    };
    for (const auto& [file, cause] : cases) {
        EXPECT_CONTAINS(captureDecodeError(file), cause);
        EXPECT_CONTAINS(captureDecodeError(file), "--encoding srgb");
        EXPECT_EQ(captureDecodeError(file, {.encoding = PixelEncoding::srgb}), "") << cause;
    }
    EXPECT_CONTAINS(captureDecodeError("#?RADIANCE\nFORMAT=Radiance_spectra" + radiancePixels),
                    "Radiance_spectra");
}

TEST(PhotoSphereMetadata, IsReadFromJpegPngAndWebp) {
    const std::string packet = makePhotoSpherePacket(
        R"(x:ProjectionType="equirectangular" x:FullPanoWidthPixels="4000" x:PosePitchDegrees="-2.5")",
        "<x:CroppedAreaTopPixels> +120 </x:CroppedAreaTopPixels>");
    const std::string pngFile = encodeConstant(grayCodes, png);
    for (const std::string& file :
         {addJpegXmp(encodeConstant(grayCodes, jpeg), packet + '\0'),
          addWebpChunk(encodeConstant(grayCodes, webp), "XMP ", packet),
          addPngChunks(pngFile, makePngChunk("iTXtXML:com.adobe.xmp\0\0\0\0\0"s + packet)),
          addPngChunks(pngFile,
                       makePngChunk("iTXtXML:com.adobe.xmp\0\1\0en\0\0"s + makeZlibStream(packet)))}) {
        const PhotoSphere sphere =
            decodeImageFile(asBytes(file), "x", {}, {}).projection.photoSphere.value_or(PhotoSphere());
        EXPECT_EQ(sphere.projectionType, "equirectangular");
        EXPECT_EQ(sphere.fullWidth, 4000);
        EXPECT_EQ(sphere.croppedTop, 120);
        EXPECT_EQ(sphere.pitchDegrees, -2.5);
        EXPECT_EQ(sphere.rollDegrees, std::nullopt);
    }
}

TEST(PhotoSphereMetadata, ParseErrorIsRecordedOnlyForARelevantPacket) {
    const auto getParseError = [](const std::string& packet) {
        const std::string file = addJpegXmp(encodeConstant(grayCodes, jpeg), packet);
        return decodeImageFile(asBytes(file), "x", {}, {})
            .projection.photoSphere.value_or(PhotoSphere())
            .parseError;
    };
    EXPECT_CONTAINS(getParseError(makePhotoSpherePacket("", "<x:Open>")), "corrupt XMP at offset");
    EXPECT_CONTAINS(getParseError(makePhotoSpherePacket(R"(x:PoseRollDegrees="nan")")),
                    "PoseRollDegrees is \"nan\"");
    EXPECT_EQ(getParseError(makeXmpPacket("http://purl.org/dc/elements/1.1/", "", "<x:Open>")), "");
}

TEST(PhotoSphereMetadata, MalformedPacketIsIgnoredIfTheLayoutIsGiven) {
    const TempDirectory directory;
    const auto file = directory.writeFile(
        "sky.jpg", addJpegXmp(encodeConstant(grayCodes, jpeg), makePhotoSpherePacket("", "<x:Open>")));
    const std::string message = captureErrorMessage([&] { return readSky(file); });
    EXPECT_CONTAINS(message, "corrupt XMP at offset");
    EXPECT_CONTAINS(message, "--from equirect");
    EXPECT_EQ(std::get<Image>(readSky(file, {.layout = SkyLayout::equirect}).pixels).extent(),
              (Extent{8, 4}));
}

TEST(FaceCopies, UnchangedFaceGetsTheMetadataOfReencodedFaces) {
    const TempDirectory directory;
    const auto convertFaces = [&](const std::string& name, const std::string& contents) {
        std::filesystem::create_directory(directory / name);
        for (const char* suffix : {"px", "nx", "py", "ny", "pz", "nz"}) {
            directory.writeFile(name + "/" + suffix + ".png", contents);
        }
        return convertSky(directory / name, directory / (name + "_output")).files[0];
    };
    const std::string profiled = addPngChunks(encodeConstant({90, 140, 200, 255}, png, {4, 4}),
                                              makePngIccChunk(makeAdobeRgbProfile()));
    const Image stored = readImage(convertFaces("profiled", profiled), {}, {.encoding = PixelEncoding::srgb});
    EXPECT_TRUE(isColorNear(stored.pixel(0, 0), decodeFirstPixel(profiled)));

    const auto translucent = convertFaces("translucent", encodeConstant({90, 140, 200, 128}, png, {4, 4}));
    EXPECT_EQ(readImageFile(translucent, {}, {}).projection.skyMark, "SkylumeMark alpha");
}

}  // namespace
}  // namespace skylume::test
