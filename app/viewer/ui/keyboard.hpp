#pragma once

#include <glm/vec3.hpp>

#include "viewer/ui/gui.hpp"
#include "viewer/viewer_state.hpp"

namespace skylume::viewer {

void handleKeyPress(ViewerState& state, const Gui& gui, int key);

/// The camera velocity (right, up, forward) for the pressed keys, in target distances per second.
[[nodiscard]] glm::vec3 getCameraVelocity(const Gui& gui);

}  // namespace skylume::viewer
