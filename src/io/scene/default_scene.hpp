#pragma once

#include <memory>

#include "skylume/scene.hpp"

// The default scenes for previewing a sky or a model.
namespace skylume {

/// A level camera, with three spheres below the horizon, where they occlude little of the sky.
void buildSkyPreviewScene(Scene& scene);

/// The model on a floor, in a three-quarter view of its front (glTF's +Z is our -Z).
void buildModelPreviewScene(Scene& scene, const std::shared_ptr<const Model>& model);

}  // namespace skylume
