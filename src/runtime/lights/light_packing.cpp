#include "runtime/lights/light_packing.hpp"

#include <algorithm>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <glm/trigonometric.hpp>

#include "runtime/failure.hpp"
#include "runtime/lights/light_range.hpp"

namespace skylume::runtime {
namespace {

static_assert(lights::skipShadowsTypeOffset == SKYLUME_LIGHT_SKIPS_SHADOWS);

/// The requirement that `light` violates, or null. Each comparison is false for NaN.
const char* findViolatedRequirement(const SkylumeLight& light) {
    const auto isBounded = [](const float* v) {
        return std::abs(v[0]) + std::abs(v[1]) + std::abs(v[2]) <= lights::unboundedRange;
    };
    if (!isBounded(light.position)) {
        return "position must be finite";
    }
    if (light.falloff < SKYLUME_FALLOFF_WINDOWED || light.falloff > SKYLUME_FALLOFF_GLTF) {
        return "falloff must be a SkylumeFalloff";
    }
    if (!(lights::getEffectiveRange(light.falloff, light.range) > 0)) {
        return "range must be positive";
    }
    const auto [red, green, blue] = light.color;
    if (!(red >= 0 && green >= 0 && blue >= 0 && std::isfinite(std::max({red, green, blue})))) {
        return "color must be finite and not negative";
    }
    if (light.outerAngle == 0) {
        return nullptr;
    }
    if (!(light.innerAngle >= 0 && light.innerAngle <= light.outerAngle && light.outerAngle <= 180)) {
        return "outerAngle must be from innerAngle to 180, and innerAngle must not be negative";
    }
    const bool hasAxis = isBounded(light.direction) && glm::make_vec3(light.direction) != glm::vec3(0);
    return hasAxis ? nullptr : "direction must be finite and not zero";
}

/// (axis * scale, offset) as in KHR_lights_punctual.
glm::vec4 packSpotCone(const SkylumeLight& light) {
    const double cosOuter = std::cos(glm::radians<double>(light.outerAngle));
    const double scale = 1 / std::max(std::cos(glm::radians<double>(light.innerAngle)) - cosOuter, 0.001);
    return {glm::normalize(glm::dvec3(glm::make_vec3(light.direction))) * scale, -cosOuter * scale};
}

}  // namespace

void validateLight(const SkylumeLight& light, std::size_t index) {
    if (const char* requirement = findViolatedRequirement(light)) {
        throwFailure(SKYLUME_ERROR_INVALID_ARGUMENT, "lights[{}].{}", index, requirement);
    }
}

SkylumePackedLight packLight(const SkylumeLight& light) {
    const glm::vec4 cone = light.outerAngle == 0 ? glm::vec4(0, 0, 0, 1) : packSpotCone(light);
    return {
        .position = {light.position[0], light.position[1], light.position[2]},
        .range = lights::getEffectiveRange(light.falloff, light.range),
        .color = {light.color[0], light.color[1], light.color[2]},
        .type = static_cast<float>(light.falloff + (light.skipShadows ? lights::skipShadowsTypeOffset : 0)),
        .cone = {cone.x, cone.y, cone.z, cone.w}};
}

}  // namespace skylume::runtime

SkylumeResult skylumePackLights(const SkylumeLight* lights, uint32_t lightCount,
                                SkylumePackedLight* packedLights) {
    using namespace skylume::runtime;
    return catchFailure(nullptr, [&] {
        for (std::size_t index = 0; index < lightCount; ++index) {
            validateLight(requireNonNull(lights, "lights")[index], index);
            requireNonNull(packedLights, "packedLights")[index] = packLight(lights[index]);
        }
    });
}
