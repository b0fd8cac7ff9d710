#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "skylume/scene.hpp"

namespace skylume::keys {

/// One [[light]] table, which expands to `count` randomly placed lights.
struct LightEntry {
    Light light;
    std::uint32_t count = 1;
    Vec3 spread;  ///< The full extent, in metres, of the box centred on `light.position`.
    std::optional<std::uint32_t> seed;
    bool randomColor = false;
};

/// A scene whose [[light]] tables are not yet expanded, so that an override can change a whole table.
struct SceneDescription {
    Scene scene;
    std::vector<LightEntry> lights;

    /// Returns the scene with every entry expanded, identically on all platforms. Throws if the counts exceed
    /// limits::scatteredLights.
    [[nodiscard]] Scene expandLights() &&;
};

}  // namespace skylume::keys
