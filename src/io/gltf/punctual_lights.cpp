#include "io/gltf/punctual_lights.hpp"

#include <algorithm>
#include <glm/trigonometric.hpp>
#include <limits>
#include <numbers>

#include "base/text.hpp"
#include "io/gltf/tangent_space.hpp"

namespace skylume::gltf {
namespace {

/// glTF's BRDF divides by pi and ours does not, so both candela and lux are divided by pi here.
float convertIntensity(const tinygltf::Light& light) {
    return static_cast<float>(std::max(light.intensity, 0.0) * std::numbers::inv_pi);
}

Rgb convertColor(const tinygltf::Light& light) {
    return toRgb(glm::max(readVector(light.color, glm::vec3(1)), 0.0F));
}

/// KHR_lights_punctual lights point along their node's -Z axis.
glm::vec3 getLightDirection(const glm::mat4& toWorld) {
    return safeNormalize(-glm::vec3(toWorld[2]), {0, 0, 1});
}

Light convertLocalLight(const tinygltf::Light& source, const glm::mat4& toWorld) {
    Light light{
        .position = toVec3(glm::vec3(toWorld[3])),
        .color = convertColor(source),
        .intensity = convertIntensity(source),
        .range = source.range > 0 ? static_cast<float>(source.range) : std::numeric_limits<float>::infinity(),
        .falloff = Falloff::gltf};
    if (source.type == "spot") {
        const auto toDegrees = [](double radians) { return static_cast<float>(glm::degrees(radians)); };
        const float outer = std::clamp(toDegrees(source.spot.outerConeAngle), 0.01F, 90.0F);
        light.spot = Spot{.direction = toVec3(getLightDirection(toWorld)),
                          .innerAngle = std::clamp(toDegrees(source.spot.innerConeAngle), 0.0F, outer),
                          .outerAngle = outer};
    }
    return light;
}

void keepBrightestSun(const SunLight& sun, Model& model, NoteSet& notes) {
    const auto getLuminance = [](const SunLight& light) {
        return light.intensity * computeLuminance(toGlm(light.color));
    };
    if (model.sun) {
        notes.add("only the brightest directional light is used");
    }
    if (!model.sun || getLuminance(sun) > getLuminance(*model.sun)) {
        model.sun = sun;
    }
}

}  // namespace

void addPunctualLights(const Document& document, const NodeHierarchy& hierarchy, Model& model,
                       NoteSet& notes) {
    for (const int node : hierarchy.sceneNodes) {
        const auto& reference = getExtension(document.nodes[node].extensions, "KHR_lights_punctual");
        if (!reference.Has("light")) {
            continue;
        }
        const auto& light = getItem(document.lights, readIndex(getMember(reference, "light"), -1), "light");
        const glm::mat4& toWorld = hierarchy.toWorld[node];
        if (light.type == "point" || light.type == "spot") {
            model.lights.push_back(convertLocalLight(light, toWorld));
        } else if (light.type == "directional") {
            const Vec3 toSun = toVec3(-getLightDirection(toWorld));
            keepBrightestSun({toSun, convertColor(light), convertIntensity(light)}, model, notes);
        } else {
            notes.add(formatText("lights of type \"{}\" are ignored", light.type));
        }
    }
}

}  // namespace skylume::gltf
