#pragma once

#include "skylume/scene.hpp"

namespace skylume {

/// Resets the keys that affect only how the cubemap is drawn, leaving those that determine its contents.
inline Sky stripDrawSettings(Sky sky) {
    const Sky defaults;
    sky.intensity = defaults.intensity;
    sky.draw = defaults.draw;
    sky.depth = defaults.depth;
    sky.pitch = defaults.pitch;
    sky.roll = defaults.roll;
    return sky;
}

}  // namespace skylume
