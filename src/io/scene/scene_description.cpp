#include "io/scene/scene_description.hpp"

#include <algorithm>
#include <random>
#include <ranges>

#include "base/fail.hpp"
#include "base/large_vector.hpp"
#include "base/math.hpp"
#include "skylume/limits.hpp"

namespace skylume::keys {
namespace {

void scatterLights(const LightEntry& entry, std::uint32_t seed, std::vector<Light>& lights) {
    // std::mt19937's output is standardized but the distributions are not, so the top 24 bits are mapped to
    // (0, 1] here.
    std::mt19937 engine(seed);
    const auto nextUniform = [&engine] { return static_cast<float>((engine() >> 8U) + 1) * 0x1p-24F; };
    for (std::uint32_t i = 0; i < entry.count; ++i) {
        const glm::vec3 offset{nextUniform(), nextUniform(), nextUniform()};
        const glm::vec3 tint{nextUniform(), nextUniform(), nextUniform()};
        Light& light = lights.emplace_back(entry.light);
        light.position = toVec3(toGlm(light.position) + (offset - 0.5F) * toGlm(entry.spread));
        if (entry.randomColor) {
            light.color = toRgb(toGlm(light.color) * tint / std::max({tint.r, tint.g, tint.b}));
        }
    }
}

}  // namespace

Scene SceneDescription::expandLights() && {
    const auto counts = std::views::transform(lights, &LightEntry::count);
    const std::uint64_t lightCount = std::ranges::fold_left(counts, std::uint64_t{0}, std::plus());
    if (lightCount > lights.size() + limits::scatteredLights) {
        fail("the sum of light.count, {}, exceeds the limit of {}", lightCount, limits::scatteredLights);
    }
    reserveLarge(scene.lights, lightCount);
    for (std::uint32_t index = 0; index < lights.size(); ++index) {
        const LightEntry& entry = lights[index];
        if (entry.spread == Vec3{} && !entry.randomColor) {
            scene.lights.insert(scene.lights.end(), entry.count, entry.light);
        } else {
            scatterLights(entry, entry.seed.value_or(index), scene.lights);
        }
    }
    return std::move(scene);
}

}  // namespace skylume::keys
