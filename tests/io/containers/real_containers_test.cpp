#include <map>

#include "io/containers/texture_container.hpp"
#include "io/files/paths.hpp"
#include "skylume/image_io.hpp"
#include "support/files.hpp"

namespace skylume {
namespace {

Cubemap readRealCubemap(std::string_view name) {
    return readTexture(test::getRealSkyPath(name)).cube.value();
}

/// Returns the mean of one cell of an 8x8 grid, so that images of different sizes can be compared.
double computeCellMean(const Image& image, std::uint32_t cell, float Rgba::* channel) {
    const std::uint32_t cellSize = image.width() / 8;
    double sum = 0;
    for (std::uint32_t index = 0; index < cellSize * cellSize; ++index) {
        sum += image.pixel(cell % 8 * cellSize + index % cellSize, cell / 8 * cellSize + index / cellSize).*
               channel;
    }
    return sum / (cellSize * cellSize);
}

/// Returns the L1 difference of the top width x width squares of `a` and `b`, relative to the sum of `b`.
double computeCoarseDifference(const Image& a, const Image& b) {
    double difference = 0;
    double total = 0;
    for (std::uint32_t cell = 0; cell < 64; ++cell) {
        for (const auto channel : {&Rgba::r, &Rgba::g, &Rgba::b}) {
            const double expected = computeCellMean(b, cell, channel);
            difference += std::abs(computeCellMean(a, cell, channel) - expected);
            total += expected;
        }
    }
    return difference / total;
}

TEST(RealContainers, LoadOrFailWithASpecificError) {
    SKIP_WITHOUT_REAL_SKIES();
    const std::map<std::string, std::string> expectedErrors{
        {"rgba8unorm-cube-incomplete.dds", "no -Z face"},
        {"Ryfjallet_cubemap_etc2.ktx2", "ETC2"},
        {"rgba-cubemap-etc1s.ktx2", "Basis Universal ETC1S"},
        {"cts_blze_CUBE_MIP.ktx2", "Basis Universal ETC1S"},
        {"cts_uastc_CUBE_MIP.ktx2", "Basis Universal UASTC"},
    };
    int cubeCount = 0;
    std::size_t rejectedCount = 0;
    for (const char* directory : {"dds", "ktx", "converted"}) {
        for (const auto& entry : std::filesystem::directory_iterator(test::getRealSkyPath(directory))) {
            const std::filesystem::path& file = entry.path();
            if (const auto expectedError = expectedErrors.find(toText(file.filename()));
                expectedError != expectedErrors.end()) {
                EXPECT_CONTAINS(test::captureErrorMessage([&] { return readTexture(file); }),
                                expectedError->second);
                ++rejectedCount;
            } else if (isContainerFile(file)) {
                cubeCount += readTexture(file).cube ? 1 : 0;
            }
        }
    }
    EXPECT_GE(cubeCount, 25);
    EXPECT_EQ(rejectedCount, expectedErrors.size());
}

TEST(RealContainers, MatchOtherEncodingsOfTheSameSky) {
    SKIP_WITHOUT_REAL_SKIES();
    const auto expectSimilar = [](std::string_view name, std::string_view referenceName, double tolerance) {
        const Cubemap cube = readRealCubemap(name);
        const Cubemap reference = readRealCubemap(referenceName);
        for (const Face face : allFaces) {
            EXPECT_LE(computeCoarseDifference(cube.face(face, 1), reference.face(face, 1)), tolerance)
                << name;
        }
    };
    expectSimilar("converted/dresden_rgb32f.ktx", "converted/dresden_rgba32f.dds", 0);
    expectSimilar("converted/dresden_rgba16f.ktx", "converted/dresden_rgba16f.dds", 0);
    expectSimilar("converted/dresden_rgba16f.dds", "converted/dresden_rgba32f.dds", 0.001);
    expectSimilar("converted/dresden_rgba8.ktx", "converted/dresden_bgra8.dds", 0);
    expectSimilar("converted/dresden_bc3.dds", "converted/dresden_bgra8.dds", 0.05);
    expectSimilar("dds/Atrium_diffuseIBL_bc6h.dds", "dds/Atrium_diffuseIBL_r11g11b10.dds", 0.02);
    EXPECT_LE(computeCoarseDifference(readRealCubemap("dds/LobbyCube.dds").face(Face::px),
                                      readImage(test::getRealSkyPath("faces/xpos_lobby/lobbyxpos.JPG"))),
              0.05);
    EXPECT_LE(computeCoarseDifference(readRealCubemap("ktx/Ryfjallet_cubemap_bc7.ktx2").face(Face::px),
                                      readImage(test::getRealSkyPath("layouts/Ryfjallet_cubemap.png"))),
              0.02);
}

}  // namespace
}  // namespace skylume
