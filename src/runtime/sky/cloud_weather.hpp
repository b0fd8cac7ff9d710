#pragma once

#include "runtime/sky/sky_passes.hpp"
#include "runtime/sky/sky_state.hpp"

namespace skylume::runtime {

/// The cloud layers of a sky and their combined effects, as seen from the observer's height.
struct CloudWeather {
    /// The first `layerCount` are present, the nearest first.
    std::array<sky_passes::CloudLayer, sky_passes::maxCloudLayerCount> layers{};
    std::uint32_t layerCount = 0;
    std::uint32_t lowestLayerIndex = 0;
    float coverage = 0;               ///< Of all layers together.
    float overcast = 0;               ///< 1 below a closed layer.
    float undercast = 0;              ///< The coverage of the layers below the observer.
    float gapFill = 0;                ///< The opacity of thin cloud in the gaps of a closed layer.
    float overcastTransmittance = 0;  ///< Of the closed layers, for diffuse light.
    /// The mean of the cloud shadow map: of the lowest layer, and of all others.
    glm::vec2 meanTransmittances{1};
    /// The base and the thickness of the lowest layer, and of all others.
    glm::vec4 shadowHeights{0, 1, 0, 1};
    float lightShaftCeiling = 0;  ///< The height up to which the haze is in the clouds' shadow.
    glm::vec4 mapping{};          ///< See skylumeComputeCloudUv.
    /// Clouds may be in front of the terrain, and the cloud map holds only what the terrain does not hide.
    bool isOverTerrain = false;
};

[[nodiscard]] CloudWeather computeCloudWeather(const SkyInputs& inputs);

}  // namespace skylume::runtime
