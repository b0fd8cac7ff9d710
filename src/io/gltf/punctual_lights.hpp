#pragma once

#include "io/gltf/nodes.hpp"
#include "skylume/model.hpp"

namespace skylume::gltf {

/// Adds the lights of KHR_lights_punctual. The brightest directional one becomes the model's sun.
void addPunctualLights(const Document& document, const NodeHierarchy& hierarchy, Model& model,
                       NoteSet& notes);

}  // namespace skylume::gltf
