// File variants that Skylume never writes, constructed byte by byte or with libjpeg.
#include <cstdio>

// clang-format off
#include <jpeglib.h>
// clang-format on

#include "base/text.hpp"
#include "io/codecs/codecs.hpp"
#include "io/files/byte_stream.hpp"
#include "support/files.hpp"
#include "support/images.hpp"
#include "support/tagged_images.hpp"

namespace skylume {
namespace {

using namespace std::string_literals;
using test::makePngChunk;
using test::makeZlibStream;

/// The pixels' bytes in hexadecimal, with a space after each pixel.
std::string decodeToHex(std::string_view file, const Observer& observer = {}) {
    const Image image = decodeImage(asBytes(file), "x", observer);
    std::string text;
    std::size_t count = 0;
    for (const std::byte byte : image.bytes()) {
        text += formatText("{:02X}{}", std::to_integer<int>(byte),
                           ++count % bytesPerPixel(image.format()) == 0 ? " " : "");
    }
    return text;
}

struct PngDescription {
    Extent extent;
    std::uint8_t bitDepth = 8;
    std::uint8_t colorType = 0;
    bool interlaced = false;
    std::string chunks;
    std::string rows;

    [[nodiscard]] std::string serializeFile() const {
        ByteWriter header(std::endian::big);
        header.writeText("IHDR")
            .writeU32(extent.width)
            .writeU32(extent.height)
            .writeU8(bitDepth)
            .writeU8(colorType)
            .writeU16(0)
            .writeU8(interlaced ? 1 : 0);
        return std::string(pngSignature) + makePngChunk(std::string(asText(header.getBytes()))) + chunks +
               makePngChunk("IDAT" + makeZlibStream(rows)) + makePngChunk("IEND");
    }
};

TEST(ExternalPng, PaletteGrayscaleAndColorKey) {
    const std::string palette = makePngChunk("PLTE\1\2\3\4\5\6\7\x08\x09") + makePngChunk("tRNS\xFF\x80");
    EXPECT_EQ(decodeToHex(PngDescription{{3, 1}, 2, 3, false, palette, "\0\x90"s}.serializeFile()),
              "070809FF 04050680 010203FF ");
    EXPECT_EQ(decodeToHex(
                  PngDescription{{2, 1}, 4, 0, false, makePngChunk("tRNS\0\3"s), "\0\x3A"s}.serializeFile()),
              "33333300 AAAAAAFF ");
    EXPECT_EQ(decodeToHex(PngDescription{{1, 1}, 8, 4, false, "", "\0\x12\x34"s}.serializeFile()),
              "12121234 ");
    EXPECT_EQ(decodeToHex(PngDescription{{1, 1}, 16, 0, false, "", "\0\x12\x34"s}.serializeFile()),
              "341234123412FFFF ");
    EXPECT_EQ(
        decodeToHex(PngDescription{{2, 1}, 8, 2, false, makePngChunk("tRNS\0\1\0\2\0\3"s), "\0\1\2\3\1\2\4"s}
                        .serializeFile()),
        "01020300 010204FF ");
}

TEST(ExternalPng, EveryFilterAndInterlacing) {
    EXPECT_EQ(
        decodeToHex(PngDescription{{2, 4}, 8, 0, false, "", "\1\x10\x10\2\1\2\3\1\1\4\1\1"s}.serializeFile()),
        "101010FF 202020FF 111111FF 222222FF 090909FF 161616FF 0A0A0AFF 171717FF ");
    EXPECT_EQ(decodeToHex(PngDescription{{3, 2}, 8, 0, true, "", "\0\1\0\3\0\2\0\4\5\6"s}.serializeFile()),
              "010101FF 020202FF 030303FF 040404FF 050505FF 060606FF ");
}

TEST(ExternalPng, ToleratesChunksThatLibpngRejects) {
    std::string badCrc = makePngChunk("tEXtkey");
    badCrc.back() ^= 1;
    const std::string stream = makeZlibStream("\0\0\1\3"s);
    const std::string signatureAndHeader = PngDescription{{3, 1}, 8, 3}.serializeFile().substr(0, 33);
    // An unknown critical chunk between the IDAT chunks, tRNS and PLTE after them, and index 3 has no entry.
    const std::string file = signatureAndHeader + badCrc + makePngChunk("IDAT" + stream.substr(0, 5)) +
                             makePngChunk("ABCD") + makePngChunk("IDAT" + stream.substr(5) + "padding") +
                             makePngChunk("tRNS\xFF\x80\1\2") + makePngChunk("PLTE\1\2\3\4\5\6\7") +
                             makePngChunk("IEND") + "trailer";
    EXPECT_EQ(decodeToHex(file), "010203FF 04050680 00000002 ");
}

TEST(ExternalPng, RejectsInvalidHeadersFiltersAndRowCounts) {
    for (const PngDescription& png :
         {PngDescription{{1, 1}, 3, 0, false, "", "\0\1"s}, PngDescription{{1, 1}, 8, 3, false, "", "\0\1"s},
          PngDescription{{1, 1}, 8, 0, false, "", "\5\1"s},
          PngDescription{{1, 2}, 8, 0, false, "", "\0\1"s}}) {
        EXPECT_CONTAINS(test::captureErrorMessage([&] { return decodeToHex(png.serializeFile()); }),
                        "x: corrupt PNG");
    }
}

TEST(ExternalPng, SizeIsValidatedBeforeAllocation) {
    EXPECT_CONTAINS(
        test::captureErrorMessage([] { return decodeToHex(PngDescription{{70000, 70000}}.serializeFile()); }),
        "exceeds the limit");
    EXPECT_CONTAINS(
        test::captureErrorMessage([] { return decodeToHex(PngDescription{{32768, 16384}}.serializeFile()); }),
        "does not inflate to 32768x16384");
}

std::string makeExifBlock(int orientation) {
    return "MM\0*\0\0\0\x08\0\1\x01\x12\0\3\0\0\0\1\0"s + static_cast<char>(orientation) + "\0\0"s;
}

TEST(Exif, AllEightOrientationsAreApplied) {
    constexpr std::array expected{"123456", "321654", "654321", "456123",
                                  "142536", "415263", "635241", "362514"};
    for (int orientation = 1; orientation <= 8; ++orientation) {
        std::string notes;
        const PngDescription png{
            {3, 2}, 8, 0, false, makePngChunk("eXIf" + makeExifBlock(orientation)), "\0\1\2\3\0\4\5\6"s};
        const std::string hex = decodeToHex(png.serializeFile(), test::makeNoteRecorder(notes));
        EXPECT_EQ((std::string{hex[1], hex[10], hex[19], hex[28], hex[37], hex[46]}),
                  expected.at(orientation - 1));
        EXPECT_EQ(notes.empty(), orientation == 1);
    }
}

/// Uses libjpeg's default 4:2:0 chroma subsampling.
std::string encodeWithLibjpeg(Extent extent, bool progressive) {
    jpeg_compress_struct info{};
    jpeg_error_mgr errors{};
    info.err = jpeg_std_error(&errors);
    jpeg_create_compress(&info);
    std::string file(std::size_t{3} * extent.width * extent.height + 1024, '\0');
    auto* start = reinterpret_cast<unsigned char*>(file.data());
    auto size = static_cast<unsigned long>(file.size());
    jpeg_mem_dest(&info, &start, &size);
    info.image_width = extent.width;
    info.image_height = extent.height;
    info.input_components = 3;
    info.in_color_space = JCS_RGB;
    jpeg_set_defaults(&info);
    if (progressive) {
        jpeg_simple_progression(&info);
    }
    jpeg_start_compress(&info, TRUE);
    std::vector<JSAMPLE> ramp(3 * (extent.width + extent.height));
    for (std::size_t index = 0; index < ramp.size(); ++index) {
        ramp[index] = static_cast<JSAMPLE>(index * (index % 3 + 1));
    }
    for (std::uint32_t y = 0; y < extent.height; ++y) {
        JSAMPROW row = &ramp[3 * y];
        jpeg_write_scanlines(&info, &row, 1);
    }
    jpeg_finish_compress(&info);
    jpeg_destroy_compress(&info);
    return file.substr(0, size);
}

// A progressive file is decoded by one thread, so this also verifies the parallel bands of the baseline file.
TEST(ExternalJpeg, ProgressiveMatchesBaselineAndTruncationIsRejected) {
    const std::string baseline = encodeWithLibjpeg({2901, 1499}, false);
    const std::string progressive = encodeWithLibjpeg({2901, 1499}, true);
    EXPECT_TRUE(
        test::haveSamePixels(decodeImage(asBytes(baseline), "x"), decodeImage(asBytes(progressive), "x")));
    for (const std::string& file : {baseline, progressive}) {
        EXPECT_EQ(test::captureErrorMessage([&] { return decodeToHex(file.substr(0, file.size() / 2)); }),
                  "x: truncated file: the JPEG ends before its EOI marker");
    }
    EXPECT_CONTAINS(test::captureErrorMessage(
                        [&] { return decodeToHex(baseline.substr(0, baseline.size() / 2) + "\xFF\xD9"); }),
                    "corrupt");
}

TEST(ExternalJpeg, AcceptsPaddingTrailersAndExif) {
    const std::string original = encodeWithLibjpeg({24, 8}, false);
    EXPECT_EQ(decodeToHex(original + "a phone's trailer"), decodeToHex(original));
    EXPECT_EQ(decodeToHex(original.substr(0, original.size() - 2) + std::string(100, '\0') + "\xFF\xD9"),
              decodeToHex(original));
    const std::string rotated =
        original.substr(0, 2) + "\xFF\xE1\0\x1E"s + "Exif\0\0"s + makeExifBlock(6) + original.substr(2);
    EXPECT_EQ(decodeImage(asBytes(rotated), "x").extent(), (Extent{8, 24}));
}

TEST(ExternalTga, RowOrderRlePalettesAndUnusedAlpha) {
    const auto makeHeader = [](char type, char bits, char descriptor) {
        return "\0\0"s + type + std::string(9, '\0') + "\2\0\2\0"s + bits + descriptor;
    };
    EXPECT_EQ(decodeToHex(makeHeader(3, 8, 0) + "\1\2\3\4"), "030303FF 040404FF 010101FF 020202FF ");
    EXPECT_EQ(decodeToHex(makeHeader(3, 8, 0x30) + "\1\2\3\4"), "020202FF 010101FF 040404FF 030303FF ");
    EXPECT_EQ(decodeToHex(makeHeader(10, 32, 0x20) + "\x82\1\2\3\0\0\4\5\6\0"s),
              "030201FF 030201FF 030201FF 060504FF ");
    EXPECT_EQ(decodeToHex(makeHeader(10, 16, 0) + "\x83\0\x7C"s), "FF0000FF FF0000FF FF0000FF FF0000FF ");
    EXPECT_EQ(decodeToHex("\1\1\1\7\0\1\0\x18\0\0\0\0\1\0\1\0\x08\0i\1\2\3\7"s), "030201FF ");
    EXPECT_CONTAINS(
        test::captureErrorMessage([&] { return decodeToHex(makeHeader(10, 24, 0) + "\x82\1\2\3"); }),
        "truncated file");
}

TEST(ExternalBmp, PalettesRleBitMasksAndTopDownRows) {
    const auto decodeBmpToHex = [](std::int32_t height, int bits, int compression, const std::string& table,
                                   const std::string& pixels) {
        ByteWriter file;
        file.writeText("BM")
            .writeZeros(8)
            .writeU32(54 + table.size())
            .writeU32(40)
            .writeU32(2)
            .writeU32(height)
            .writeU16(1)
            .writeU16(bits)
            .writeU32(compression)
            .writeZeros(20);
        return decodeToHex(asText(file.writeText(table).writeText(pixels).getBytes()));
    };
    const std::string palette = "\1\2\3\0\4\5\6\0"s;
    EXPECT_EQ(decodeBmpToHex(-2, 1, 0, palette, "\x80\0\0\0\x40\0\0\0"s),
              "060504FF 030201FF 030201FF 060504FF ");
    EXPECT_EQ(decodeBmpToHex(2, 8, 1, palette, "\2\1\0\0\0\2\1\0\1\1\0\1"s),
              "030201FF 060504FF 060504FF 060504FF ");
    EXPECT_EQ(decodeBmpToHex(1, 4, 2, palette, "\2\x10\0\1"s), "060504FF 030201FF ");
    EXPECT_EQ(decodeBmpToHex(1, 16, 3, "\0\xF8\0\0\xE0\7\0\0\x1F\0\0\0"s, "\xE0\7\x1F\0"s),
              "00FF00FF 0000FFFF ");
}

TEST(ExternalRadiance, AllHeadersAndScanlineEncodingsDecodeIdentically) {
    std::string flat;
    for (int x = 0; x < 7; ++x) {
        flat += "\x80\x40\x20\x81";
    }
    const std::string last = "\x90\x50\x30\x7F";
    const std::string expected =
        decodeToHex("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 8\n" + flat + last);
    EXPECT_TRUE(expected.ends_with("80402081 9050307F "));
    const std::string planes = "\2\2\0\x08\x87\x80\1\x90\x87\x40\1\x50\x87\x20\1\x30\x86\x81\2\x81\x7F"s;
    EXPECT_EQ(
        decodeToHex("#?RGBE\n# by hand\nGAMMA=1\nEXPOSURE=2\nPRIMARIES=0 0 0 0\n\n-Y 1 +X 8\n" + planes),
        expected);
    EXPECT_EQ(decodeToHex("#?RADIANCE\r\nFORMAT=32-bit_rle_rgbe\r\n\r\n+Y 1 +X 8\r\n" + planes + "\n"),
              expected);
    EXPECT_EQ(decodeToHex("#?RADIANCE\n\n-Y 1 +X 8\n\x80\x40\x20\x81\1\1\1\6" + last), expected);
    EXPECT_EQ(decodeToHex("#?RADIANCE\n\n-Y 1 -X 8\n" + last + flat), expected);
    EXPECT_EQ(decodeToHex("#?RADIANCE\n\n+X 8 -Y 1\n" + flat + last), expected);
}

}  // namespace
}  // namespace skylume
