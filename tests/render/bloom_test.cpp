#include <cmath>

#include "render/fixture.hpp"

namespace skylume::test {
namespace {

constexpr Extent bloomImageSize{135, 101};

/// A square of radiance 1000 that covers 2x2 pixels, whose centre is the pixel corner (x, y), on black.
Scene makeHighlightScene(float x, float y, std::uint32_t sampleCount = 1) {
    Scene scene = makeDarkScene(bloomImageSize);
    // One pixel is one metre.
    scene.camera = {.position = {0, bloomImageSize.height / 2.0F, 0}, .fov = 90};
    scene.ambient = {.mode = AmbientMode::uniform, .color = Rgb{1000, 1000, 1000}};
    scene.objects = {makeFloor(2)};
    scene.objects[0].position = {x - bloomImageSize.width / 2.0F, 0, bloomImageSize.height / 2.0F - y};
    scene.output.samples = sampleCount;
    scene.output.bloom = 0.25F;
    return scene;
}

double sumRedChannel(const Image& image) {
    double sum = 0;
    for (std::uint32_t index = 0; index < image.width() * image.height(); ++index) {
        sum += image.pixel(index % image.width(), index / image.width()).r;
    }
    return sum;
}

TEST(Bloom, ConservesEnergy) {
    for (const std::uint32_t sampleCount : {1, 4}) {
        for (const auto& [x, y] : {std::pair(60.0F, 50.0F), {1, 1}, {134, 100}}) {
            EXPECT_NEAR(sumRedChannel(renderLinear(makeHighlightScene(x, y, sampleCount))), 4000, 40) << x;
        }
    }
    Scene uniform = makeDarkScene(bloomImageSize);
    uniform.output.background = {2, 2, 2};
    const Image withoutBloom = renderLinear(uniform);
    uniform.output.bloom = 1;
    EXPECT_LT(computeMaxError(withoutBloom, renderLinear(uniform)), 1e-5F);
}

TEST(Bloom, HaloIsRoundAndMovesWithoutFlicker) {
    const Image reference = renderLinear(makeHighlightScene(60, 50));
    // Both are 24.7 pixels from the centre.
    const float halo = reference.pixel(84, 53).r;
    EXPECT_GT(halo, 0.02F);
    EXPECT_NEAR(reference.pixel(77, 67).r / halo, 1, 0.1);
    for (std::uint32_t shift = 1; shift < 16; shift += 2) {
        const Image moved = renderLinear(makeHighlightScene(60 + static_cast<float>(shift), 50));
        for (const std::uint32_t distance : {4, 8, 16, 24}) {
            EXPECT_NEAR(moved.pixel(60 + shift - distance, 50).r / reference.pixel(60 - distance, 50).r, 1,
                        0.05)
                << "shift " << shift << ", distance " << distance;
        }
    }
}

TEST(Bloom, ToneMapsBeforeTheMsaaResolve) {
    Scene scene = makeHighlightScene(60.5F, 50, 4);
    scene.output.bloom = 1e-6F;
    EXPECT_EQ(std::to_integer<int>(getSharedRenderer().render(scene).row(50)[std::size_t{4} * 59]), 188);
}

}  // namespace
}  // namespace skylume::test
