#include <set>

#include "render/fixture.hpp"

namespace skylume::test {
namespace {

/// A plane of radiance `brightness` covers the left half of the image, up to the center of column 4.
Scene makeHalfCoveredScene(float brightness) {
    Scene scene = makeDarkScene({9, 9});
    scene.camera = {.position = {0, 5, 0}};
    scene.ambient = {.mode = AmbientMode::uniform, .color = Rgb{brightness, brightness, brightness}};
    scene.objects = {makeFloor(20)};
    scene.objects[0].position.x = -10;
    scene.output.samples = 4;
    return scene;
}

int renderRedByte(const Scene& scene, std::uint32_t x) {
    return static_cast<int>(getSharedRenderer().render(scene).row(4)[4 * x]);
}

TEST(FrameOutput, MsaaResolvesInLinearSpace) {
    EXPECT_EQ(renderRedByte(makeHalfCoveredScene(1), 3), 255);
    EXPECT_EQ(renderRedByte(makeHalfCoveredScene(1), 4), 188);
    EXPECT_EQ(renderRedByte(makeHalfCoveredScene(1), 5), 0);
}

TEST(FrameOutput, ToneMapsBeforeTheMsaaResolve) {
    EXPECT_EQ(renderRedByte(makeHalfCoveredScene(1000), 4), 188);
}

// 70,000 lights at a pixel take several passes on a software driver.
TEST(FrameOutput, IsTheSameForOneLightPassAndSeveral) {
    static const auto sky = makeSkyCubemap(PixelFormat::rgba16f, [](glm::vec3 direction) {
        return toRgba(glm::vec3(std::sin(20 * direction.x) > 0 ? 50 : 0.05F));
    });
    for (const float bloom : {0.0F, 0.01F}) {
        Scene scene = makeHalfCoveredScene(0.1F);
        scene.sky.source = sky;
        scene.output.toneMap = ToneMap::filmic;
        scene.output.bloom = bloom;
        scene.objects.push_back({.position = {1, 1, 0}, .size = {3, 3, 3}, .material = Material::mirror});
        scene.lights = {{.position = {-2, 1, 0}, .intensity = 0.7F, .shadows = false}};
        const Image onePass = getSharedRenderer().render(scene);
        scene.lights.front().intensity /= 70000;
        scene.lights.resize(70000, scene.lights.front());
        // One code value is at most 0.009.
        EXPECT_LT(computeMaxError(onePass, getSharedRenderer().render(scene)), 0.01F) << "bloom = " << bloom;
    }
}

TEST(FrameOutput, LinearOutputSkipsExposureAndToneMap) {
    Scene scene = makeHalfCoveredScene(100000);
    scene.output.exposure = -3;
    scene.output.toneMap = ToneMap::filmic;
    const Image linearImage = renderLinear(scene);
    EXPECT_NEAR(linearImage.pixel(3, 4).r, 100000, 0.1);
    EXPECT_NEAR(linearImage.pixel(4, 4).r, 50000, 0.1);
}

TEST(FrameOutput, AppliesTheOutputTransformToTheClearColor) {
    for (const std::uint32_t sampleCount : {1, 4}) {
        Scene scene = makeHalfCoveredScene(0.09F);
        scene.output = {{9, 9}, sampleCount, 1, ToneMap::filmic, Transfer::srgb, {0.09F, 0.09F, 0.09F}};
        scene.output.dither = false;
        EXPECT_EQ(renderRedByte(scene, 0), 115);
        EXPECT_EQ(renderRedByte(scene, 8), 115);
        scene.output.toneMap = ToneMap::none;
        scene.output.transfer = Transfer::linear;
        EXPECT_EQ(renderRedByte(scene, 0), 46);
        EXPECT_EQ(renderRedByte(scene, 8), 46);
    }
}

TEST(FrameOutput, DithersByDefaultOnlyWithAToneMap) {
    for (const std::uint32_t sampleCount : {1, 4}) {
        // Linear code value 100.5, after the neutral tone map has subtracted 0.04.
        const float value = 100.5F / 255 + 0.04F;
        Scene scene = makeHalfCoveredScene(value);
        scene.output = {{9, 9}, sampleCount, 0, ToneMap::neutral, Transfer::linear, {value, value, value}};
        const auto countCodeValues = [&](std::uint32_t firstColumn) {
            const Image image = getSharedRenderer().render(scene);
            std::set<std::byte> codes;
            for (std::uint32_t y = 0; y < 9; ++y) {
                codes.insert(image.row(y)[4 * firstColumn]);
            }
            return codes.size();
        };
        EXPECT_EQ(countCodeValues(0), 2U);
        EXPECT_EQ(countCodeValues(8), 2U) << "the clear color";
        scene.output.toneMap = ToneMap::none;
        EXPECT_EQ(countCodeValues(0), 1U);
        scene.output.dither = true;
        EXPECT_EQ(countCodeValues(0), 2U);
    }
}

TEST(FrameOutput, RejectsASizeAboveTheLimit) {
    EXPECT_CONTAINS(
        captureErrorMessage([] { return getSharedRenderer().render(makeDarkScene({20000, 10})); }), "16384");
}

}  // namespace
}  // namespace skylume::test
