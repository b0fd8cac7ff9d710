// bench_bake [PANORAMA...] measures IBL baking error against the reference integral, by default on the real
// test skies.
// bench_bake --cmgen DIRECTORY PANORAMA measures it at cmgen's roughness levels, for both Skylume and the
// output of `cmgen --no-mirror -f exr --ibl-ld=DIRECTORY`.
#include <iostream>

#include "../tests/core/ibl/reference_integrals.hpp"
#include "base/text.hpp"
#include "skylume/image_io.hpp"
#include "skylume/sky_io.hpp"
#include "test_images.hpp"
#include "timing.hpp"

namespace {

using namespace skylume;

constexpr std::size_t sampleCount = 300;

std::string formatPercent(double fraction) {
    return formatText("{:.3f}%", 100 * fraction);
}

/// Returns a table row with the maximum of each metric over `levels`.
std::vector<std::string> makeErrorRow(std::string label, std::span<const test::LevelError> levels) {
    std::vector<std::string> row{std::move(label)};
    for (const auto metric :
         {&test::LevelError::rms, &test::LevelError::maxError, &test::LevelError::energy}) {
        row.push_back(formatPercent(std::ranges::max(levels, {}, metric).*metric));
    }
    return row;
}

/// Compares the irradiance of the extracted sun plus the remaining sky with that of the original sky.
std::string measureSunError(const Image& panorama, const test::SkySamples& sky) {
    const BakedLighting separated = bake(panorama, {.size = 1, .extractSun = true});
    if (!separated.sun) {
        return "no sun";
    }
    test::SkySamples sum = test::collectSamples(separated.irradiance);
    for (test::SkySample& texel : sum) {
        const float nDotL = glm::dot(glm::vec3(texel.direction), toGlm(separated.sun->direction));
        texel.radiance += std::max(nDotL, 0.0F) * separated.sun->intensity * toGlm(separated.sun->color);
    }
    return formatPercent(test::measureLevelError(sum, sky, 1, sampleCount).maxError);
}

Cubemap readCmgenLevel(const std::filesystem::path& directory, std::uint32_t level) {
    Cubemap::Faces faces;
    std::size_t index = 0;
    for (const char* name : {"px", "nx", "py", "ny", "pz", "nz"}) {
        faces.at(index++) = readImage(directory / formatText("m{}_{}.exr", level, name));
    }
    return Cubemap(std::move(faces));
}

void printAccuracy(const std::filesystem::path& file) {
    const Image panorama = std::get<Image>(readSky(file).pixels);
    const test::SkySamples sky = test::collectSamples(panorama);
    const BakedLighting baked = bake(panorama);
    // The index after the last specular level selects the irradiance cubemap.
    std::vector<test::LevelError> errors;
    for (std::uint32_t level = 1; level <= baked.specular.levels(); ++level) {
        errors.push_back(test::measureLevelError(baked, level, sky, sampleCount));
    }
    std::vector row = makeErrorRow(formatText("`{}`", toText(file.filename())), errors);
    row.push_back(measureSunError(panorama, sky));
    bench::printRow(row);
}

void printCmgenComparison(const std::filesystem::path& directory, const std::filesystem::path& file) {
    const Image panorama = std::get<Image>(readSky(file).pixels);
    const test::SkySamples sky = test::collectSamples(panorama);
    const BakedLighting baked = bake(panorama, {.levels = 5, .mapping = RoughnessMapping::quadratic});
    std::vector<test::LevelError> skylumeErrors;
    std::vector<test::LevelError> cmgenErrors;
    for (std::uint32_t level = 1; level < baked.roughness.size(); ++level) {
        skylumeErrors.push_back(test::measureLevelError(baked, level, sky, sampleCount));
        cmgenErrors.push_back(test::measureLevelError(test::collectSamples(readCmgenLevel(directory, level)),
                                                      sky, baked.roughness[level], sampleCount));
    }
    bench::printHeader({"baked by", "RMS", "worst texel", "energy"});
    bench::printRow(makeErrorRow("Skylume", skylumeErrors));
    bench::printRow(makeErrorRow("cmgen", cmgenErrors));
}

}  // namespace

int main(int argumentCount, char** arguments) try {
    std::vector<std::filesystem::path> files(arguments + 1, arguments + argumentCount);
    if (files.size() == 3 && files[0] == "--cmgen") {
        printCmgenComparison(files[1], files[2]);
        return 0;
    }
    if (files.empty()) {
        files = {bench::getTestSkyPath("pano/spiaggia_di_mondello_1k.hdr"),
                 bench::getTestSkyPath("pano/courtyard.exr")};
    }
    bench::printHeader(
        {"panorama", "RMS", "worst texel", "energy", "extracted sun plus the rest, worst texel"});
    std::ranges::for_each(files, printAccuracy);
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
