#pragma once

#include "skylume/scene.hpp"

namespace skylume::bench {

/// A floor with a square grid of 4 m boxes, 10 m apart, and a light of range 10 beside each. The floor and
/// the camera scale with the grid.
inline Scene makeTownScene(int boxesPerSide, Extent size) {
    const float scale = static_cast<float>(boxesPerSide) / 8;
    Scene scene{.camera = {.position = {0, 22 * scale, -45 * scale}},
                .sky = {.source = BuiltinSky::none},
                .ambient = {.mode = AmbientMode::none},
                .objects = {{.geometry = Shape::plane, .size = {100 * scale, 1, 100 * scale}}},
                .output = {.size = size, .samples = 1}};
    const auto getCoordinate = [&](int index) {
        return 5 * static_cast<float>(2 * index + 1 - boxesPerSide);
    };
    for (int index = 0; index < boxesPerSide * boxesPerSide; ++index) {
        const float x = getCoordinate(index % boxesPerSide);
        const float z = getCoordinate(index / boxesPerSide);
        scene.objects.push_back({.geometry = Shape::box, .position = {x, 2, z}, .size = {4, 4, 4}});
        scene.lights.push_back({.position = {x + 4, 2.5F, z + 4}, .range = 10});
    }
    return scene;
}

}  // namespace skylume::bench
