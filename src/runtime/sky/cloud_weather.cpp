#include "runtime/sky/cloud_weather.hpp"

#include <algorithm>
#include <cmath>
#include <glm/common.hpp>
#include <span>

#include "runtime/sky/cloud_layer.hpp"

namespace skylume::runtime {
namespace {

using sky_passes::CloudLayer;

constexpr float noCloudDistance = 1e9F;

/// Fitted to the mean of the cloud shadow map under a high sun.
float estimateMeanTransmittance(const CloudLayer& layer) {
    return 1 - glm::smoothstep(0.0F, 1.0F, std::pow(layer.coverage / 0.97F, 1.9F)) * layer.closedOpacity;
}

/// Most of what is visible of a layer from below is about this high, whatever its towers reach.
float getDeckHeight(const CloudLayer& layer) {
    return layer.baseHeight + std::min(0.3F * layer.thickness, 0.3F);
}

float getOvercast(const CloudLayer& layer) {
    return layer.closure * layer.closedOpacity * (1 - layer.observerAbove);
}

float getGapFill(const CloudLayer& layer) {
    return glm::smoothstep(0.9F, 0.97F, layer.coverage) * glm::smoothstep(0.5F, 1.0F, layer.closedOpacity) *
           (1 - layer.observerAbove);
}

/// 1 for the main layers. It falls to 0 with the coverage, so that a new layer changes nothing at first.
float computePresence(const CloudLayer& layer, const CloudWeather& weather) {
    return std::clamp(4 * layer.coverage / std::max(weather.coverage, 1e-6F), 1e-3F, 1.0F);
}

/// Each layer shades those below it.
void shadeLowerLayers(std::span<CloudLayer> layers) {
    for (CloudLayer& layer : layers) {
        float directFraction = 1 - getOvercast(layer) * layer.selfShadowing;
        layer.keyLightFraction = 1;
        for (const CloudLayer& other : layers) {
            const float weight = glm::smoothstep(0.0F, 0.4F, getDeckHeight(other) - getDeckHeight(layer));
            layer.keyLightFraction *= glm::mix(1.0F, estimateMeanTransmittance(other), 0.6F * weight);
            directFraction *= 1 - weight * other.closure * other.closedOpacity * (1 - getOvercast(layer));
            // What shows through a closed layer is diffused by it.
            directFraction *=
                1 -
                getGapFill(other) * glm::smoothstep(0.0F, 0.4F, getDeckHeight(layer) - getDeckHeight(other));
        }
        layer.diffuseLightFraction = 1 - directFraction;
    }
}

void combineLayers(std::span<const CloudLayer> layers, CloudWeather& weather) {
    float opticalDepth = 0;
    float overcastWeight = 0;
    for (const CloudLayer& layer : layers) {
        const float overcast = getOvercast(layer);
        weather.overcast += (1 - weather.overcast) * overcast;
        weather.coverage += (1 - weather.coverage) * layer.coverage;
        weather.undercast += (1 - weather.undercast) * layer.coverage * layer.observerAbove;
        weather.gapFill = std::max(weather.gapFill, getGapFill(layer));
        // The offset keeps the mean defined while no layer is closed.
        const float weight = overcast + 1e-4F * layer.coverage;
        opticalDepth += weight * layer.diffuseOpticalDepth;
        overcastWeight = std::max(overcastWeight, weight);
    }
    weather.overcastTransmittance = 1 / (1 + opticalDepth / std::max(overcastWeight, 1e-20F));
}

void describeShadows(std::span<const CloudLayer> layers, CloudWeather& weather) {
    weather.lowestLayerIndex =
        static_cast<std::uint32_t>(std::ranges::min_element(layers, {}, getDeckHeight) - layers.begin());
    float otherCoverage = 0;
    weather.lightShaftCeiling = layers.empty() ? 1 : noCloudDistance;
    for (const CloudLayer& layer : layers) {
        const bool isLowest = &layer == &layers[weather.lowestLayerIndex];
        weather.meanTransmittances[isLowest ? 0 : 1] *= estimateMeanTransmittance(layer);
        if (isLowest) {
            weather.shadowHeights.x = layer.baseHeight;
            weather.shadowHeights.y = layer.thickness;
        } else if (layer.coverage > otherCoverage) {
            otherCoverage = layer.coverage;
            weather.shadowHeights.z = layer.baseHeight;
            weather.shadowHeights.w = layer.thickness;
        }
        weather.lightShaftCeiling =
            std::min(weather.lightShaftCeiling, (layer.baseHeight + std::min(0.3F * layer.thickness, 0.6F)) /
                                                    computePresence(layer, weather));
    }
}

/// Divides the cloud map between the hemispheres, and chooses the surfaces on which they are reprojected.
glm::vec4 computeCloudMapping(std::span<const CloudLayer> layers, const CloudWeather& weather,
                              const SkyInputs& inputs) {
    const float height = inputs.getObserverHeight();
    const bool hasCirrus = inputs.state.cirrus > 0;
    float ceiling = noCloudDistance;
    float depth = noCloudDistance;
    float maxTop = hasCirrus ? sky_passes::cirrusHeight : 0;
    for (const CloudLayer& layer : layers) {
        const float offset =
            getDeckHeight(layer) + layer.observerAbove * std::min(0.4F * layer.thickness, 0.5F) - height;
        const float distance = std::max(std::abs(offset), 0.3F) / computePresence(layer, weather);
        const float top = layer.baseHeight + layer.thickness;
        maxTop = std::max(maxTop, top);
        ceiling = height < top ? std::min(ceiling, distance) : ceiling;
        // The base of a storm is smooth for its scale.
        const float bottom = layer.baseHeight - sky_passes::maxBaseDisplacement * std::min(layer.scale, 1.0F);
        depth = height > bottom ? std::min(depth, distance) : depth;
    }
    const bool hasUpper = ceiling < noCloudDistance;
    const bool hasLower = depth < noCloudDistance;
    const bool isCirrusBelow = hasCirrus && height > sky_passes::cirrusHeight;
    const float sharedFraction = hasUpper ? 0.5F : hasCirrus && !isCirrusBelow ? 0.375F : 0.0625F;
    const float cirrusDistance = std::max(std::abs(sky_passes::cirrusHeight - height), 1.0F);
    // The stereographic radius of the sphere of the cloud tops is tan(angle / 2).
    const auto radius = static_cast<float>(inputs.state.atmosphere.planetRadius);
    const float sinAngle = std::min((radius + maxTop) / (radius + height), 1.0F);
    return {hasLower || isCirrusBelow ? sharedFraction : 1,
            (1 + std::sqrt(1 - sinAngle * sinAngle)) / sinAngle, hasUpper ? ceiling : cirrusDistance,
            hasLower ? depth : cirrusDistance};
}

}  // namespace

CloudWeather computeCloudWeather(const SkyInputs& inputs) {
    const float height = inputs.getObserverHeight();
    CloudWeather weather;
    for (std::size_t type = 0; type < SKYLUME_CLOUD_TYPE_COUNT; ++type) {
        if (inputs.state.clouds[type].coverage > 0) {
            weather.layers[weather.layerCount++] = makeCloudLayer(type, inputs.state.clouds[type], height);
        }
    }
    const std::span layers(weather.layers.data(), weather.layerCount);
    // GCC's bounds warning misfires on std::sort of fewer than 16 elements.
    std::ranges::partial_sort(layers, layers.end(), {}, [height](const CloudLayer& layer) {
        return std::abs(layer.baseHeight - height);
    });
    shadeLowerLayers(layers);
    combineLayers(layers, weather);
    describeShadows(layers, weather);
    weather.mapping = computeCloudMapping(layers, weather, inputs);

    // Cumulus stays behind the mountains, whose outline is then as sharp as the terrain map.
    const float peakHeight = inputs.settings.hasTerrain ? 0.3F + 3 * inputs.settings.terrainScale : 0;
    const auto isBelowPeaks = [peakHeight](const CloudLayer& layer) {
        return layer.shape != sky_passes::cumulusShape && layer.baseHeight < peakHeight;
    };
    weather.isOverTerrain = weather.mapping.x < 1 || std::ranges::any_of(layers, isBelowPeaks);
    return weather;
}

}  // namespace skylume::runtime
