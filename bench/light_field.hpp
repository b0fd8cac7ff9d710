#pragma once

#include <cmath>
#include <random>

#include "skylume/scene.hpp"

namespace skylume::bench {

/// Random point lights over the central 80 m of a 100 m floor. Range scales with 1 / sqrt(lightCount), so
/// about three lights affect each point at any count.
inline Scene makeLightFieldScene(std::size_t lightCount) {
    Scene scene{.camera = {.position = {0, 12, -45}},
                .sky = {.source = BuiltinSky::none},
                .ambient = {.mode = AmbientMode::none},
                .objects = {{.geometry = Shape::plane,
                             .size = {100, 1, 100},
                             .material = Material::pbr,
                             .roughness = 0.6F}},
                .output = {.size = {1920, 1080}, .samples = 1}};
    std::mt19937 random(1);
    std::uniform_real_distribution<float> positionDistribution(-40, 40);
    std::uniform_real_distribution<float> colorDistribution(0, 1);
    for (std::size_t i = 0; i < lightCount; ++i) {
        const float range = 5 * std::sqrt(255 / static_cast<float>(lightCount));
        scene.lights.push_back(
            {.position = {positionDistribution(random), range / 5, positionDistribution(random)},
             .color = {colorDistribution(random), colorDistribution(random), colorDistribution(random)},
             .intensity = 2,
             .range = range});
    }
    return scene;
}

}  // namespace skylume::bench
