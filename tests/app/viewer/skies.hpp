#pragma once

#include <cmath>

#include "core/cubemap/fill.hpp"
#include "core/cubemap/orientation.hpp"

namespace skylume::test {

/// A smooth sky with detail along every edge, so that the seams determine the face arrangement.
inline Cubemap makeWaveSky() {
    Cubemap sky(64, PixelFormat::srgb8);
    fillCubemap(sky, [](glm::vec3 direction) {
        const glm::vec3 d = glm::normalize(direction);
        const auto evaluateWave = [](float phase) { return 0.45F + 0.4F * std::sin(phase); };
        return Rgba{evaluateWave(5 * d.x + 3 * d.y), evaluateWave(4 * d.y - 6 * d.z + 1),
                    evaluateWave(5 * d.z + 2 * d.x * d.y + 2)};
    });
    return sky;
}

inline Cubemap rotateOneFace(const Cubemap& sky, Face face) {
    Arrangement arrangement = identityArrangement;
    arrangement[static_cast<std::size_t>(face)].orientation = {1};
    return rearrangeFaces(sky, arrangement);
}

}  // namespace skylume::test
