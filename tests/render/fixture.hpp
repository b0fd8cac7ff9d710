#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>

#include "base/math.hpp"
#include "core/cubemap/fill.hpp"
#include "skylume/renderer.hpp"
#include "support/files.hpp"
#include "support/renderer.hpp"

namespace skylume::test {

/// A black scene: no sky, no ambient light, no MSAA.
inline Scene makeDarkScene(Extent size = {96, 64}) {
    return {.sky = {.source = BuiltinSky::none},
            .ambient = {.mode = AmbientMode::none},
            .output = {.size = size, .samples = 1, .background = {}}};
}

inline Object makeFloor(float size, Material material = Material::matte) {
    return {.geometry = Shape::plane, .size = {size, 1, size}, .material = material, .albedo = {1, 1, 1}};
}

inline std::shared_ptr<const Cubemap> makeSkyCubemap(PixelFormat format,
                                                     const std::function<Rgba(glm::vec3)>& getRadiance) {
    auto cube = std::make_shared<Cubemap>(32, format);
    fillCubemap(*cube, getRadiance);
    return cube;
}

inline Image renderLinear(const Scene& scene, bool cullLights = true) {
    return getSharedRenderer().render(scene, {.linear = true, .cullLights = cullLights});
}

inline glm::vec3 getPixelColor(const Image& image, std::uint32_t x, std::uint32_t y) {
    return toGlm(image.pixel(x, y));
}

inline glm::vec3 getCenterColor(const Image& image) {
    return getPixelColor(image, image.width() / 2, image.height() / 2);
}

inline float getMaxComponent(glm::vec3 v) {
    return std::max({v.x, v.y, v.z});
}

/// The maximum of `metric(x, y)` over the image; NaN if any value is NaN.
inline float computeMaxOverPixels(const Image& image,
                                  const std::function<float(std::uint32_t, std::uint32_t)>& metric) {
    EXPECT_GT(image.width() * image.height(), 0U);
    float maximum = 0;
    for (std::uint32_t y = 0; y < image.height(); ++y) {
        for (std::uint32_t x = 0; x < image.width(); ++x) {
            const float value = metric(x, y);
            maximum = std::isnan(value) || value > maximum ? value : maximum;
        }
    }
    return maximum;
}

inline float computeMaxChannel(const Image& image) {
    return computeMaxOverPixels(image,
                                [&](auto x, auto y) { return getMaxComponent(getPixelColor(image, x, y)); });
}

/// The maximum channel error: absolute where `a` is below 1, relative above.
inline float computeMaxError(const Image& a, const Image& b) {
    return computeMaxOverPixels(a, [&](auto x, auto y) {
        return getMaxComponent(glm::abs(getPixelColor(a, x, y) - getPixelColor(b, x, y)) /
                               glm::max(getPixelColor(a, x, y), 1.0F));
    });
}

inline testing::AssertionResult isNear(glm::vec3 actual, glm::vec3 expected, float tolerance) {
    if (glm::all(glm::lessThanEqual(glm::abs(actual - expected), glm::vec3(tolerance)))) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure()
           << "actual value: " << actual.x << ", " << actual.y << ", " << actual.z;
}

}  // namespace skylume::test
