#include "runtime/sky/sky_quality.hpp"

#include <algorithm>

#include "runtime/context.hpp"

namespace skylume::runtime {
namespace {

SkyQuality getQualityTier(SkylumeQuality quality) {
    switch (quality) {
        case SKYLUME_QUALITY_LOW:
            return {.cloudMapSize = 640,
                    .terrainMapSize = {1376, 176},
                    .inScatterSliceSize = {40, 64},
                    .inScatterStepsPerSlice = 2,
                    .cloudShadowMapSize = 128,
                    .radianceFaceSize = 64,
                    .roundCount = 16,
                    .clustersPerRound = 1,
                    .samplesPerCluster = 7,
                    .skipsPerSample = 3};
        case SKYLUME_QUALITY_HIGH:
            return {.cloudMapSize = 3072,
                    .terrainMapSize = {8192, 1024},
                    .cloudShadowMapSize = 512,
                    .roundCount = 12};
        case SKYLUME_QUALITY_PREVIEW:
            return {.cloudMapSize = 192,
                    .terrainMapSize = {512, 64},
                    .inScatterSliceSize = {32, 48},
                    .inScatterStepsPerSlice = 1,
                    .cloudShadowMapSize = 64,
                    .radianceFaceSize = 16,
                    .stepScale = 3};
        default:
            return {.cloudMapSize = 1536, .terrainMapSize = {4096, 512}};
    }
}

}  // namespace

SkyQuality selectSkyQuality(const SkylumeSkyDesc& desc) {
    requireInRange<int>(desc.quality, SKYLUME_QUALITY_DEFAULT, SKYLUME_QUALITY_PREVIEW, "desc.quality");
    requireInRange(desc.faceSize, 0, 16384, "desc.faceSize");
    SkyQuality quality = getQualityTier(desc.quality);
    if (desc.faceSize != 0) {
        // A multiple of 32 gives whole workgroups. The limit keeps the maps within 250 MB.
        const std::uint32_t size = divideRoundingUp(std::clamp(desc.faceSize, 128U, 2048U), 32) * 32;
        quality.cloudMapSize = 2 * size;
        quality.terrainMapSize = {4 * size, size / 2};
    }
    return quality;
}

}  // namespace skylume::runtime
