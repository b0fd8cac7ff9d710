#include "io/containers/texture_container.hpp"

#include "base/text.hpp"
#include "io/files/byte_stream.hpp"
#include "io/files/paths.hpp"
#include "support/files.hpp"
#include "support/images.hpp"

namespace skylume {
namespace {

using namespace std::string_literals;

Cubemap makeNoiseCubemap(std::uint32_t size, PixelFormat format, std::uint32_t levelCount,
                         std::mt19937& random) {
    Cubemap cube(size, format, levelCount);
    for (std::uint32_t level = 0; level < levelCount; ++level) {
        for (const Face face : allFaces) {
            cube.face(face, level) =
                test::makeNoiseImage({cube.size(level), cube.size(level)}, format, random);
        }
    }
    return cube;
}

template <typename Source>
std::string encodeContainer(const Source& source, std::string_view name,
                            const TextureWriteOptions& options = {}, const Observer& observer = {}) {
    const test::TempDirectory directory;
    OutputTransaction outputs;
    addTexture(outputs, directory / name, source, options, observer);
    outputs.commit();
    return std::string(readFile(directory / name).getText());
}

std::string overwriteUint32(std::string file, std::size_t offset, std::uint32_t value) {
    storeUnaligned(&file[offset], value);
    return file;
}

std::string getDecodeError(std::string_view file) {
    const std::vector copy(asBytes(file).begin(), asBytes(file).end());
    return test::captureErrorMessage([&] { return decodeTexture(copy, "sky"); });
}

bool areCubemapsEqual(const Cubemap& a, const Cubemap& b) {
    bool same = a.levels() == b.levels();
    for (std::uint32_t level = 0; same && level < a.levels(); ++level) {
        same = std::ranges::all_of(allFaces, [&](Face face) {
            return test::haveSamePixels(a.face(face, level), b.face(face, level));
        });
    }
    return same;
}

constexpr std::array containerNames{"a.dds", "a.ktx", "a.ktx2", "zstd.ktx2"};

TEST(Containers, RoundTripEveryFormatLosslessly) {
    using enum PixelFormat;
    std::mt19937 random(1);
    for (const std::string_view name : containerNames) {
        const TextureWriteOptions options{.zstd = name.starts_with("zstd")};
        for (const PixelFormat format : {srgb8, linear8, rgb9e5, r11g11b10f, rgba16f, rgba32f}) {
            const auto size = 1 + static_cast<std::uint32_t>(random() % 40);
            const Cubemap cube = makeNoiseCubemap(
                size, format, 1 + static_cast<std::uint32_t>(random() % std::bit_width(size)), random);
            EXPECT_TRUE(areCubemapsEqual(
                decodeTexture(asBytes(encodeContainer(cube, name, options)), name).cube.value(), cube))
                << name;
            const Image image = test::makeNoiseImage({size, 7}, format, random, false);
            EXPECT_TRUE(test::haveSamePixels(
                decodeTexture(asBytes(encodeContainer(image, name, options)), name).image, image))
                << name;
        }
    }
}

TEST(Containers, RejectAFileTruncatedAtAnyLength) {
    std::mt19937 random(2);
    const Cubemap cube = makeNoiseCubemap(5, PixelFormat::srgb8, 3, random);
    for (const std::string_view name : containerNames) {
        for (const bool bc6h : {false, true}) {
            const std::string file =
                encodeContainer(cube, name, {.bc6h = bc6h, .zstd = name.starts_with("zstd")});
            ASSERT_EQ(getDecodeError(file), "");
            for (std::size_t size = 0; size < file.size(); ++size) {
                ASSERT_TRUE(getDecodeError(file.substr(0, size))
                                .starts_with(size < 12 ? "sky: " : "sky: truncated file: expected "))
                    << name << size;
            }
        }
    }
}

TEST(Containers, PreserveRangeByDefaultAndReportExplicitClamping) {
    const Image sun = test::generateImage({4, 4}, PixelFormat::rgbe8,
                                          [](auto x, auto) { return Rgba{x == 0 ? 72704.0F : 1}; });
    std::string notes;
    EXPECT_EQ(decodeTexture(asBytes(encodeContainer(sun, "a.dds", {}, test::makeNoteRecorder(notes))), "a")
                  .image.pixel(0, 0)
                  .r,
              72704);
    EXPECT_EQ(notes, "");
    const std::string fp16File =
        encodeContainer(sun, "a.dds", {.format = PixelFormat::rgba16f}, test::makeNoteRecorder(notes));
    EXPECT_EQ(decodeTexture(asBytes(fp16File), "a").image.pixel(0, 0).r, 65504);
    EXPECT_CONTAINS(notes, "4 pixels above 65504 (maximum 72704) were clamped; --format rgba32f");
}

TEST(Dds, FileSizeDisambiguatesArraySizeSix) {
    constexpr std::size_t arraySizeOffset = 140;
    std::mt19937 random(3);
    const Cubemap cube = makeNoiseCubemap(4, PixelFormat::rgba16f, 3, random);
    const std::string file = encodeContainer(cube, "a.dds");
    EXPECT_EQ(loadUnaligned<std::uint32_t>(&file[arraySizeOffset]), 1U);

    std::string notes;
    std::string arrayFile = overwriteUint32(file, arraySizeOffset, 6);
    EXPECT_TRUE(areCubemapsEqual(
        decodeTexture(asBytes(arrayFile), "a", test::makeNoteRecorder(notes)).cube.value(), cube));
    EXPECT_EQ(notes, "");
    for (int cubeCount = 2; cubeCount <= 6; ++cubeCount) {
        arrayFile += file.substr(148);
        const std::string error = getDecodeError(arrayFile);
        EXPECT_TRUE(cubeCount < 6 ? error.starts_with("sky: truncated file: expected ") : error.empty())
            << error;
    }
    static_cast<void>(decodeTexture(asBytes(arrayFile), "a", test::makeNoteRecorder(notes)));
    EXPECT_CONTAINS(notes, "6 cubemaps; the first is used");
}

TEST(Dds, RejectsInvalidHeaderFieldsWithSpecificErrors) {
    std::mt19937 random(4);
    const std::string file = encodeContainer(makeNoiseCubemap(4, PixelFormat::srgb8, 1, random), "a.dds");
    EXPECT_CONTAINS(getDecodeError(overwriteUint32(file, 112, 0xFE00 - 0x2000)), "no -Y face");
    EXPECT_CONTAINS(getDecodeError(overwriteUint32(file, 12, 8)), "4x8, not square");
    EXPECT_CONTAINS(getDecodeError(overwriteUint32(overwriteUint32(file, 12, 16384), 16, 16384)),
                    "exceeds the limit of 8192");
    EXPECT_CONTAINS(getDecodeError(overwriteUint32(file, 16, UINT32_MAX)), "exceeds the limit");
    EXPECT_CONTAINS(getDecodeError(overwriteUint32(file, 28, 4)), "4 mip levels");
    EXPECT_CONTAINS(getDecodeError(overwriteUint32(file, 140, UINT32_MAX)), "exceeds the limit");
    EXPECT_CONTAINS(getDecodeError(overwriteUint32(file, 128, 83)), "BC5");
    EXPECT_CONTAINS(getDecodeError(overwriteUint32(file, 128, 40)), "DXGI format 40");
}

TEST(Ktx1, ReadsBigEndianPaddedBottomUpFile) {
    ByteWriter file(std::endian::big);
    file.writeText("\xABKTX 11\xBB\r\n\x1A\n")
        .writeU32(0x04030201)
        .writeU32(0x140B)
        .writeU32(2)
        .writeU32(0x1907)
        .writeU32(0x881B)
        .writeU32(0x1907);
    file.writeU32(1)
        .writeU32(2)
        .writeU32(0)
        .writeU32(0)
        .writeU32(1)
        .writeU32(1)
        .writeU32(28)
        .writeU32(23)
        .writeText("KTXorientation\0S=r,T=u\0\0"s);
    file.writeU32(16)
        .writeU16(0x3C00)
        .writeU16(0x4000)
        .writeU16(0x4200)
        .writeU16(0)
        .writeU16(0x4400)
        .writeU16(0x4500)
        .writeU16(0x4600)
        .writeU16(0);
    const Image image = decodeTexture(file.getBytes(), "a").image;
    EXPECT_EQ(image.pixel(0, 0), (Rgba{4, 5, 6}));
    EXPECT_EQ(image.pixel(0, 1), (Rgba{1, 2, 3}));
}

TEST(Ktx2, RejectsCorruptZstdStream) {
    std::mt19937 random(5);
    const std::string file =
        encodeContainer(makeNoiseCubemap(8, PixelFormat::srgb8, 1, random), "a.ktx2", {.zstd = true});
    EXPECT_CONTAINS(getDecodeError(overwriteUint32(file, file.size() - 20, 0x12345678)), "corrupt");
}

TEST(Ktx2, DataFormatDescriptorsMatchKhronosConformanceFiles) {
    SKIP_WITHOUT_REAL_SKIES();
    // The header up to and including dfdByteLength, followed by the data format descriptor.
    const auto extractDescriptor = [](std::string_view file) {
        return std::string(file.substr(0, 56)) +=
               file.substr(loadUnaligned<std::uint32_t>(&file[48]), loadUnaligned<std::uint32_t>(&file[52]));
    };
    for (const char* format : {"B10G11R11_UFLOAT_PACK32", "E5B9G9R9_UFLOAT_PACK32", "R16G16B16A16_SFLOAT",
                               "R32G32B32A32_SFLOAT", "R8G8B8A8_SRGB"}) {
        const Buffer reference =
            readFile(test::getRealSkyPath(formatText("ktx/cts_{}_CUBE_MIP.ktx2", format)));
        const std::string encoded =
            encodeContainer(decodeTexture(reference.getBytes(), format).cube.value(), "a.ktx2");
        EXPECT_EQ(extractDescriptor(encoded), extractDescriptor(reference.getText())) << format;
        EXPECT_TRUE(
            reference.getText().ends_with(encoded.substr(loadUnaligned<std::uint32_t>(&encoded[104]))))
            << format;
    }
}

}  // namespace
}  // namespace skylume
