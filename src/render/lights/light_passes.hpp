#pragma once

#include <span>
#include <vector>

#include "render/occluders/occluder_scene.hpp"
#include "render/render_view.hpp"
#include "runtime/lights/light_range.hpp"

namespace skylume {

[[nodiscard]] inline float getEffectiveRange(const Light& light) {
    return runtime::lights::getEffectiveRange(static_cast<SkylumeFalloff>(light.falloff), light.range);
}

struct LightSummary {
    std::uint32_t features = 0;  ///< The feature bits of the falloff types in use, and withSpotLights.
    bool hasMarkers = false;
    bool hasShadows = false;    ///< Whether a light has them and an object can cast them.
    bool isGridUseful = false;  ///< False for few lights, and if no light has a range or a cone.
};

/// How the lights are divided among the scene passes of a frame. There are several if one would take long
/// enough for the operating system to reset a GPU, or would exceed a software driver's limit on loop
/// iterations.
struct LightPasses {
    LightSummary summary;
    std::vector<std::span<const Light>> passes;  ///< At least one.
};

struct LightPassLimits {
    bool isSoftwareDevice = false;
    bool cullLights = true;
};

[[nodiscard]] LightPasses planLightPasses(std::span<const Light> lights, const RenderView& view,
                                          const OccluderSummary& occluders, LightPassLimits limits);

}  // namespace skylume
