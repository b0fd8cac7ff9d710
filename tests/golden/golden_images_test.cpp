// Compares every example scene, and so every preset, with its reference image in tests/golden/images.
// After an intended change, run the test with SKYLUME_UPDATE_GOLDEN=1 and inspect the new images.
#include <cstdlib>
#include <iostream>

#include "base/math.hpp"
#include "skylume/cubemap.hpp"
#include "skylume/image_io.hpp"
#include "skylume/scene_io.hpp"
#include "support/files.hpp"
#include "support/renderer.hpp"

namespace skylume {
namespace {

constexpr Extent goldenExtent{256, 144};
constexpr std::uint32_t windowSize = 8;

// Drivers differ by rounding and in which MSAA samples an edge covers; a changed cloud differs in structure.
constexpr double minimumMeanSsim = 0.99;
constexpr double maximumColorError = 4;

/// A full-size sky takes a software driver many seconds. Faces of 256 have as many texels as the image shows.
Image renderSmall(Scene scene) {
    scene.output.size = goldenExtent;
    if (const auto sky = test::getSharedRenderer().sky(scene, 256)) {
        scene.sky.source = sky;
    }
    return test::getSharedRenderer().render(scene);
}

glm::dvec3 getEncodedColor(const Image& image, std::uint32_t x, std::uint32_t y) {
    const std::span pixel = image.row(y).subspan(std::size_t{4} * x);
    return {std::to_integer<int>(pixel[0]), std::to_integer<int>(pixel[1]), std::to_integer<int>(pixel[2])};
}

struct ImageDifference {
    double meanSsim = 0;
    double colorError = 0;  ///< The largest difference of a window's mean channel, in 8-bit steps.

    [[nodiscard]] bool isAcceptable() const {
        return meanSsim >= minimumMeanSsim && colorError <= maximumColorError;
    }
};

/// SSIM of the luma in one window (Wang et al. 2004, equation 13). SSIM ignores hue, hence the colour error.
ImageDifference compareWindow(const Image& first, const Image& second, glm::uvec2 origin) {
    constexpr double weight = 1.0 / (windowSize * windowSize);
    glm::dvec2 mean(0);
    glm::dvec2 meanSquare(0);
    glm::dvec3 colorDifference(0);
    double meanProduct = 0;
    for (std::uint32_t index = 0; index < windowSize * windowSize; ++index) {
        const glm::uvec2 position = origin + glm::uvec2(index % windowSize, index / windowSize);
        const glm::dvec3 a = getEncodedColor(first, position.x, position.y);
        const glm::dvec3 b = getEncodedColor(second, position.x, position.y);
        const glm::dvec2 luma(computeLuminance(a), computeLuminance(b));
        mean += weight * luma;
        meanSquare += weight * luma * luma;
        meanProduct += weight * luma.x * luma.y;
        colorDifference += weight * (a - b);
    }
    constexpr double c1 = 0.01 * 255 * 0.01 * 255;
    constexpr double c2 = 0.03 * 255 * 0.03 * 255;
    const glm::dvec2 variance = meanSquare - mean * mean;
    const double covariance = meanProduct - mean.x * mean.y;
    const glm::dvec3 error = glm::abs(colorDifference);
    return {(2 * mean.x * mean.y + c1) * (2 * covariance + c2) /
                ((glm::dot(mean, mean) + c1) * (variance.x + variance.y + c2)),
            std::max({error.r, error.g, error.b})};
}

std::filesystem::path getGoldenPath(const std::string& name) {
    return test::getProjectFile("tests/golden/images/" + name + ".png");
}

ImageDifference compareWithGolden(const Image& image, const std::string& name) {
    constexpr std::uint32_t windowCount =
        goldenExtent.width / windowSize * (goldenExtent.height / windowSize);
    const Image golden = readImage(getGoldenPath(name));
    ImageDifference total;
    for (std::uint32_t y = 0; y < goldenExtent.height; y += windowSize) {
        for (std::uint32_t x = 0; x < goldenExtent.width; x += windowSize) {
            const ImageDifference window = compareWindow(image, golden, {x, y});
            total.meanSsim += window.meanSsim / windowCount;
            total.colorError = std::max(total.colorError, window.colorError);
        }
    }
    std::cout << name << ": SSIM " << total.meanSsim << ", colour error " << total.colorError << "/255\n";
    return total;
}

TEST(GoldenImages, EveryExampleSceneMatchesItsReference) {
    int sceneCount = 0;
    for (const auto& entry : std::filesystem::directory_iterator(test::getProjectFile("examples/scenes"))) {
        const std::string name = entry.path().stem().string();
        const Image image = renderSmall(loadScene(entry.path()));
        if (std::getenv("SKYLUME_UPDATE_GOLDEN") != nullptr) {
            writeImage(getGoldenPath(name), image);
        }
        EXPECT_TRUE(compareWithGolden(image, name).isAcceptable()) << name;
        ++sceneCount;
    }
    EXPECT_EQ(sceneCount, std::ranges::distance(std::filesystem::directory_iterator(
                              test::getProjectFile("tests/golden/images"))));
}

TEST(GoldenImages, ChangedCloudsFail) {
    Scene slightlyCloudier = loadScene("fair-clouds");
    slightlyCloudier.sky.clouds += 0.02F;
    EXPECT_FALSE(compareWithGolden(renderSmall(slightlyCloudier), "fair-clouds").isAcceptable());

    // The preset with the least contrast in its clouds.
    Scene otherShapes = loadScene("overcast");
    ++otherShapes.sky.seed;
    EXPECT_FALSE(compareWithGolden(renderSmall(otherShapes), "overcast").isAcceptable());
}

}  // namespace
}  // namespace skylume
