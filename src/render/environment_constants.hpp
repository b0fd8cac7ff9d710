#pragma once

#include "render/geometry/surface_pass.hpp"
#include "render/sky/environment_cache.hpp"

namespace skylume {

/// Writes the sky, sun, ambient and fog constants to `frame`. Returns the feature bits that they require.
SurfacePass::Features writeEnvironmentConstants(const Scene& scene, const Environment& environment,
                                                glsl::FrameConstants& frame);

}  // namespace skylume
