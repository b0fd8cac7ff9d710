// The cost of color metadata: converts one photograph, untagged and tagged, to a DDS cubemap.
#include <ctime>

#include "skylume/sky_io.hpp"
#include "support/files.hpp"
#include "support/tagged_images.hpp"
#include "test_images.hpp"
#include "timing.hpp"

namespace skylume::bench {
namespace {

constexpr Extent panoramaExtent{4096, 2048};

struct TaggedFile {
    std::string name, contents;
};

/// A three-channel map of 16 stops that restores the values above 1, as in three.js's skies.
std::string encodeGainMap(const Image& hdr, std::uint32_t reduction) {
    Image codes({hdr.width() / reduction, hdr.height() / reduction}, PixelFormat::srgb8);
    const auto encodeGain = [](float value) { return srgbToLinear(std::log2(std::max(value, 1.0F)) / 16); };
    for (std::uint32_t y = 0; y < codes.height(); ++y) {
        for (std::uint32_t x = 0; x < codes.width(); ++x) {
            const Rgba color = hdr.pixel(x * reduction, y * reduction);
            codes.setPixel(x, y, {encodeGain(color.r), encodeGain(color.g), encodeGain(color.b)});
        }
    }
    return test::encodeToString(codes, ImageType::jpeg, 95);
}

std::vector<TaggedFile> makeTaggedFiles() {
    using namespace test;
    const Image hdr = makeTiledPhotograph(panoramaExtent, PixelFormat::rgba16f);
    const std::string jpeg = encodeToString(hdr, ImageType::jpeg, 95);
    constexpr std::string_view parameters = R"(x:GainMapMax="15.99")";
    return {{"no metadata", jpeg},
            {"sRGB profile", addJpegProfile(jpeg, serializeProfile(cmsCreate_sRGBProfile()))},
            {"Adobe RGB matrix profile", addJpegProfile(jpeg, makeAdobeRgbProfile())},
            {"profile with a 33x33x33 table", addJpegProfile(jpeg, makeClutProfile(3, 33))},
            {"gain map of 4096x2048", makeXmpGainMapJpeg(jpeg, encodeGainMap(hdr, 1), parameters)},
            {"gain map of 1024x512", makeXmpGainMapJpeg(jpeg, encodeGainMap(hdr, 4), parameters)}};
}

void runColorBenchmark() {
    const std::vector<TaggedFile> files = makeTaggedFiles();
    const test::TempDirectory directory;
    std::vector<double> bestMilliseconds(files.size(), HUGE_VAL);
    for (int run = 0; run < 5; ++run) {
        for (std::size_t index = 0; index < files.size(); ++index) {
            const std::filesystem::path input = directory.writeFile("sky.jpg", files[index].contents);
            const std::clock_t start = std::clock();
            convertSky(input, directory / "sky.dds");
            const double milliseconds = 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
            bestMilliseconds[index] = std::min(bestMilliseconds[index], milliseconds);
            std::filesystem::remove(directory / "sky.dds");
        }
    }
    printHeader({"4096x2048 JPEG with", "CPU ms", "relative"});
    for (std::size_t index = 0; index < files.size(); ++index) {
        printRow({files[index].name, formatMeasurement(bestMilliseconds[index]),
                  formatText("{:.2f}", bestMilliseconds[index] / bestMilliseconds.front())});
    }
}

}  // namespace
}  // namespace skylume::bench

int main() try {
    skylume::bench::runColorBenchmark();
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
