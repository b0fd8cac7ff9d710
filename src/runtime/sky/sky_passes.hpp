#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "runtime/context.hpp"
#include "runtime/shader_types.hpp"

/// The sky's passes, and the uniform blocks and sizes that their shaders declare.
namespace skylume::runtime::sky_passes {

using uint = std::uint32_t;
using glm::uvec2;
using glm::vec2;
using glm::vec3;
using glm::vec4;

#include "runtime/sky/shared.h"
#include "skylume/sky_sizes.hlsli"

// Once for each sky.
extern const Pass celestialTable;
extern const Pass cloudNoise;
// For each keyframe.
extern const Pass opticalDepthLut;
extern const Pass multiScatteringClear;
extern const Pass multiScatteringLut;
extern const Pass ambientLight;
extern const Pass inScatterLut;
extern const Pass terrainRayMarch;
extern const Pass seaReflectionLut;
extern const Pass terrainShading;
extern const Pass terrainLocalShading;
extern const Pass terrainSeaShading;
extern const Pass cloudMapClear;
extern const Pass cloudMap;
extern const Pass cloudMapCumulus;
extern const Pass cloudMapResumable;
extern const Pass cloudShadowMap;
extern const Pass lightShafts;
extern const Pass skyCubemap;
extern const Pass stillDayCubemap;
// For each frame.
extern const Pass skyViewLut;
extern const Pass aerialPerspectiveLut;
extern const Pass radianceBlend;
extern const Pass skyConstants;

void prepareAllPasses(SkylumeContext& context);

/// The workgroups of skyGroupSize squared threads that cover `size`.
[[nodiscard]] inline glm::uvec3 computeGroupCounts(glm::uvec2 size, uint depth = 1) {
    return {divideRoundingUp(size.x, skyGroupSize), divideRoundingUp(size.y, skyGroupSize), depth};
}

[[nodiscard]] inline SkylumeBinding makeBinding(const UniqueResource& resource, uint level = 0) {
    return {resource.get(), level};
}

}  // namespace skylume::runtime::sky_passes
