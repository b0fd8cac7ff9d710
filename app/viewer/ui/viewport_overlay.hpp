#pragma once

#include "viewer/viewer_state.hpp"

namespace skylume::viewer {

/// Draws the split line and the messages over the viewport, and applies mouse input to the camera.
void drawViewportOverlay(ViewerState& state, Extent size);

}  // namespace skylume::viewer
