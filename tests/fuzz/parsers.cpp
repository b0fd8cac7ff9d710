// libFuzzer's entry point for each parser that we wrote. SKYLUME_FUZZ names the one to run; see tools/fuzz.
// An Error is the right answer to bad input, so only crashes, hangs and other exceptions count.
#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <sstream>

#include "base/name_table.hpp"
#include "core/color/color_conversion.hpp"
#include "io/codecs/deflate.hpp"
#include "io/codecs/image_files.hpp"
#include "io/codecs/png_metadata.hpp"
#include "io/codecs/xmp.hpp"
#include "io/containers/bc/block_decoders.hpp"
#include "io/containers/texture_container.hpp"
#include "io/files/paths.hpp"
#include "io/sky/face_sets.hpp"
#include "skylume/image_io.hpp"
#include "skylume/model.hpp"
#include "skylume/scene_io.hpp"
#include "support/files.hpp"

namespace skylume {
namespace {

void readContainer(Bytes input) {
    static_cast<void>(decodeTexture(input, "input"));
}

void readImageFile(Bytes input) {
    static_cast<void>(decodeImage(input, "input"));
}

void convertTestPixels(const ColorDescription& color) {
    Image image({2, 1}, PixelFormat::srgb8);
    image.write(0, 0, std::array{Rgba{0, 0.5F, 1}, Rgba{1, 0.01F, 0, 0.5F}});
    convertToRec709(image, color);
}

void readMetadata(Bytes input) {
    static_cast<void>(decodeImageFile(input, "input", {.detectPackedHdr = true}, {}));
}

/// The input is the type and data of one chunk. It gets a valid CRC, which mutation would never produce.
void readPngMetadata(Bytes input) {
    if (input.size() >= 4) {
        PngMetadata metadata;
        metadata.addChunk(input, computeCrc32(input));
        static_cast<void>(parsePhotoSphere(metadata.readXmpPackets()));
        ColorDescription color;
        metadata.readColor(color);
        convertTestPixels(color);
    }
}

void readIccProfile(Bytes input) {
    convertTestPixels({.iccProfile = std::string(asText(input)), .isCmyk = asText(input).contains("CMYK")});
}

void readBlock(Bytes input) {
    std::array<std::byte, 16> block{};
    std::copy_n(input.begin(), std::min(input.size(), block.size()), block.begin());
    for (const auto decode : {decodeBc1, decodeBc1Opaque, decodeBc2, decodeBc3, decodeBc7}) {
        std::array<std::byte, 64> texels{};
        decode(block.data(), texels.data());
    }
    for (const auto decode : {decodeBc6hUnsigned, decodeBc6hSigned}) {
        std::array<std::byte, 128> texels{};
        decode(block.data(), texels.data());
    }
}

/// Each line is the name of a file in one directory.
void readFaceNames(Bytes input) {
    const test::TempDirectory directory;
    std::istringstream lines{std::string(asText(input))};
    for (std::string name; std::getline(lines, name);) {
        if (name.find('/') == std::string::npos && std::ofstream(directory / name)) {
            static_cast<void>(findFaceSetForFile(directory / name));
        }
    }
    requireUsableSet(assignMisnamedFiles(findFaceSetInDirectory(directory.getPath())));
}

void readScene(Bytes input) {
    static const test::TempDirectory directory;
    static_cast<void>(parseScene(asText(input), directory.getPath()));
}

void readModel(Bytes input) {
    static const test::TempDirectory directory;
    static_cast<void>(loadModel(directory.writeFile("model.gltf", asText(input))));
}

constexpr auto parsers = std::to_array<NamedValue<void (*)(Bytes)>>({
    {"dds", readContainer},
    {"ktx", readContainer},
    {"radiance", readImageFile},
    {"pictures", readImageFile},
    {"exr", readImageFile},
    {"blocks", readBlock},
    {"names", readFaceNames},
    {"scenes", readScene},
    {"models", readModel},
    {"metadata", readMetadata},
    {"png_metadata", readPngMetadata},
    {"icc", readIccProfile},
});

}  // namespace
}  // namespace skylume

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chooses the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static const auto parser =
        skylume::findValueByName(skylume::parsers, std::getenv("SKYLUME_FUZZ")).value();
    skylume::test::captureErrorMessage([&] { parser(std::as_bytes(std::span(data, size))); });
    return 0;
}
