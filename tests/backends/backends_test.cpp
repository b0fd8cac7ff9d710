#include <cstdlib>
#include <iostream>

#include "base/text.hpp"
#include "io/files/paths.hpp"
#include "skylume/scene_io.hpp"
#include "skylume/verify.hpp"
#include "support/files.hpp"

namespace skylume {
namespace {

/// The fraction of pixels whose RGB channels all differ by at most 1 LSB.
double computeMatchingFraction(const Image& first, const Image& second) {
    const std::span<const std::byte> a = first.bytes();
    const std::span<const std::byte> b = second.bytes();
    const auto isWithinOneLsb = [&](std::size_t offset) {
        return std::abs(std::to_integer<int>(a[offset]) - std::to_integer<int>(b[offset])) <= 1;
    };
    double matchCount = 0;
    for (std::size_t offset = 0; offset < a.size(); offset += 4) {
        matchCount +=
            isWithinOneLsb(offset) && isWithinOneLsb(offset + 1) && isWithinOneLsb(offset + 2) ? 1 : 0;
    }
    return matchCount / first.width() / first.height();
}

/// A full-size sky takes a software driver many seconds, so the sky and the output are reduced unless
/// SKYLUME_TEST_FULL_SIZE is set.
Scene prepareScene(Renderer& renderer, Scene scene) {
    if (std::getenv("SKYLUME_TEST_FULL_SIZE") == nullptr) {
        scene.output.size = {320, 180};
        if (const auto sky = renderer.sky(scene, 128)) {
            scene.sky.source = sky;
        }
    }
    return scene;
}

TEST(Backends, MatchOnEveryExampleScene) {
    Renderer direct3d(Backend::d3d11);
    Renderer vulkan(Backend::vulkan);
    int sceneCount = 0;
    for (const auto& entry : std::filesystem::directory_iterator(test::getProjectFile("examples/scenes"))) {
        const std::string name = toText(entry.path().filename());
        const Scene saved = loadScene(entry.path());
        // The presets share their shaders, so the quick run takes three that cover the sky's features.
        const bool isCovered = saved.objects.empty() && name != "storm.toml" && name != "ocean-sunset.toml" &&
                               name != "moonlit-night.toml";
        if (isCovered && std::getenv("SKYLUME_TEST_FULL_SIZE") == nullptr) {
            continue;
        }
        const Scene scene = prepareScene(direct3d, saved);
        const Image image = direct3d.render(scene);
        const double matchingFraction =
            computeMatchingFraction(image, vulkan.render(prepareScene(vulkan, saved)));
        const Verification verification = verify(image, Oracle(direct3d, scene));
        std::cout << formatText("{}: {:.3f}% within 1/255 of Vulkan, {:.2f}/255 from the CPU reference\n",
                                name, 100 * matchingFraction, verification.all.maxError);
        EXPECT_GE(matchingFraction, 0.995) << name;
        EXPECT_TRUE(verification.ok) << name;
        ++sceneCount;
    }
    EXPECT_GT(sceneCount, 0);
}

}  // namespace
}  // namespace skylume
