#pragma once

#include "skylume/scene.hpp"

// Edits of the physical sky that change more than one key.
namespace skylume::viewer {

/// `layer` is one of the two of `sky`. It gets the type's typical geometry, or swaps with the other layer if
/// that has the type.
void setCloudType(Sky& sky, CloudLayer& layer, CloudType type);

/// Gives the second layer another type if both layers have clouds of the same one, which is invalid.
void separateCloudTypes(Sky& sky);

/// Compensates with `output.exposure` and an overridden sun's intensity, so that the sky looks the same.
void setAutoExposure(Scene& scene, bool isEnabled);

}  // namespace skylume::viewer
