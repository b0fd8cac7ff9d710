#include "runtime/sky/cloud_layer.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <glm/common.hpp>

namespace skylume::runtime {
namespace {

static_assert(sky_passes::maxCloudLayerCount == SKYLUME_CLOUD_TYPE_COUNT);

/// What does not depend on the weather. All of it is empirical.
struct CloudTypeProfile {
    sky_passes::CloudLayer layer;
    /// The coverage noise's threshold, at a coverage of 0 and of 1.
    glm::vec2 thresholdRange{0.58F, -0.52F};
    float closureStart = 0.6F;  ///< The coverage at which the layer starts to close.
};

/// Indexed by SkylumeCloudType.
const std::array<CloudTypeProfile, SKYLUME_CLOUD_TYPE_COUNT> cloudTypeProfiles{{
    {.layer = {.shape = sky_passes::cumulusShape,
               .scale = 1,
               .extinction = 60,
               .maxDistance = 110,
               .coverageFrequency = 0.4F,
               .baseRoughness = 0.16F,
               .stepFraction = 0.5F,
               .diffusionDecay = 0.085F,
               .shadowStrength = 0.8F,
               .sunClearing = 1,
               .closedOpacity = 1,
               .diffuseOpticalDepth = 3.55F,
               .selfShadowing = 1}},
    {.layer = {.shape = sky_passes::sheetShape,
               .scale = 0.85F,
               .extinction = 60,
               .maxDistance = 110,
               .coverageFrequency = 0.17F,
               .baseRoughness = 0.05F,
               .stepFraction = 0.3F,
               .diffusionDecay = 0.09F,
               .shadowStrength = 0.8F,
               .billowAmplitude = 0.75F,
               .cellStretch = 0.7F,
               .waveAmplitude = 0.025F,
               .sheetLevel = 0.035F,
               .softness = 0.5F,
               .wispiness = 1.5F,
               .closedOpacity = 1,
               .diffuseOpticalDepth = 3.17F,
               .selfShadowing = 0.5F},
     .thresholdRange = {0.6F, -0.65F},
     .closureStart = 0.5F},
    {.layer = {.shape = sky_passes::sheetShape,
               .scale = 1.2F,
               .extinction = 30,
               .maxDistance = 110,
               .coverageFrequency = 0.3F,
               .baseRoughness = 0.12F,
               .stepFraction = 0.3F,
               .diffusionDecay = 0.04F,
               .shadowStrength = 0.8F,
               .billowAmplitude = 0.25F,
               .sheetLevel = 0.2F,
               .softness = 1,
               .wispiness = 0.7F,
               .closedOpacity = 1,
               .diffuseOpticalDepth = 4.00F,
               .selfShadowing = 0.85F},
     .thresholdRange = {0.5F, -0.7F},
     .closureStart = 0.55F},
    {.layer = {.shape = sky_passes::sheetShape,
               .scale = 0.36F,
               .extinction = 24,
               .maxDistance = 150,
               .coverageFrequency = 0.05F,
               .baseRoughness = 0.05F,
               .stepFraction = 0.3F,
               .diffusionDecay = 0.16F,
               .shadowStrength = 0.35F,
               .billowAmplitude = 0.7F,
               .cellStretch = 0.7F,
               .waveAmplitude = 0.085F,
               .sheetLevel = 0.06F,
               .softness = 0.9F,
               .wispiness = 2.0F,
               .closedOpacity = 0.35F,
               .diffuseOpticalDepth = 0.82F,
               .selfShadowing = 0},
     .thresholdRange = {0.6F, -0.6F},
     .closureStart = 0.8F},
    {.layer = {.shape = sky_passes::stormShape,
               .scale = 3.5F,
               .extinction = 22,
               .maxDistance = 220,
               .coverageFrequency = 0.55F,
               .baseRoughness = 0.08F,
               .stepFraction = 0.5F,
               .diffusionDecay = 0.045F,
               .shadowStrength = 0.9F,
               .wispiness = 0.35F,
               .bounceLight = 0.02F,
               .closedOpacity = 1,
               .diffuseOpticalDepth = 11.50F,
               .selfShadowing = 1},
     .thresholdRange = {0.95F, 0.35F},
     .closureStart = 0.7F},
}};

}  // namespace

sky_passes::CloudLayer makeCloudLayer(std::size_t type, const CloudLayerState& state, float observerHeight) {
    const CloudTypeProfile& profile = cloudTypeProfiles[type];
    sky_passes::CloudLayer layer = profile.layer;
    layer.type = static_cast<std::uint32_t>(type);
    layer.coverage = static_cast<float>(std::min(state.coverage, 1.0));
    layer.baseHeight = static_cast<float>(std::max(state.altitude, 0.0));
    layer.thickness = static_cast<float>(std::max(state.thickness, 0.05));
    layer.inverseThickness = layer.scale / layer.thickness;
    const auto density = static_cast<float>(std::exp(state.logDensity));
    layer.extinction *= density;
    // A layer of low density lets the sun through even when it is closed.
    const float densityWeight = std::min(4 * density, 1.0F);
    layer.shadowStrength *= densityWeight;
    layer.closedOpacity *= densityWeight;
    layer.diffuseOpticalDepth *= density;
    layer.closure = glm::smoothstep(profile.closureStart, 1.0F, layer.coverage);
    // The second term dissolves the last clouds before a coverage of 0.
    layer.coverageThreshold = glm::mix(profile.thresholdRange.x, profile.thresholdRange.y, layer.coverage) +
                              1 - glm::smoothstep(0.0F, 0.02F, layer.coverage);
    if (layer.shape == sky_passes::stormShape) {
        // The storms are separate until a deck forms under them.
        layer.coverageThreshold -= 0.58F * glm::smoothstep(0.62F, 0.88F, layer.coverage);
    }
    layer.observerAbove =
        glm::smoothstep(0.0F, std::min(0.7F * layer.thickness, 1.5F), observerHeight - layer.baseHeight);
    // From below, clouds would otherwise overlap into a solid band along the horizon.
    layer.distantCoverageReduction = 0.4F * (1 - layer.coverage) * (1 - layer.observerAbove);
    layer.sheetLevel += 0.2F * std::pow(layer.closure, 4.0F);
    layer.sunClearing *= 1 - glm::smoothstep(0.7F, 0.9F, layer.coverage);
    const bool isSheet = layer.shape == sky_passes::sheetShape;
    layer.baseRoughness += isSheet ? 0 : 0.34F * layer.closure / std::sqrt(layer.scale);
    // A flatter shape has a steeper signed distance.
    layer.stepFraction *= std::min((isSheet ? 2.0F : 0.5F) / layer.inverseThickness, 1.0F);
    return layer;
}

}  // namespace skylume::runtime
