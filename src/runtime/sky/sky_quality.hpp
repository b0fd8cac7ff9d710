#pragma once

#include <glm/vec2.hpp>

#include "skylume/runtime.h"

namespace skylume::runtime {

/// The resolutions and the division of work of a quality tier.
struct SkyQuality {
    std::uint32_t cloudMapSize = 0;
    glm::uvec2 terrainMapSize{};
    glm::uvec2 inScatterSliceSize{96, 128};
    std::uint32_t inScatterStepsPerSlice = 3;
    std::uint32_t cloudShadowMapSize = 256;
    std::uint32_t radianceFaceSize = 128;
    float stepScale = 1;

    /// The limits of one dispatch of the resumable cloud march. A ray has `roundCount` dispatches to finish.
    std::uint32_t roundCount = 8;
    std::uint32_t clustersPerRound = 3;
    std::uint32_t samplesPerCluster = 10;
    std::uint32_t skipsPerSample = 4;
};

/// Throws if `desc.quality` or `desc.faceSize` is out of range.
[[nodiscard]] SkyQuality selectSkyQuality(const SkylumeSkyDesc& desc);

}  // namespace skylume::runtime
