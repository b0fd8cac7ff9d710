#include "viewer/sky_edits.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "skylume/scene_sky.hpp"

namespace skylume::viewer {

void setCloudType(Sky& sky, CloudLayer& layer, CloudType type) {
    if (layer.type == type) {
        return;
    }
    if (sky.cloudLayer.type == type || sky.secondCloudLayer.type == type) {
        std::swap(sky.cloudLayer, sky.secondCloudLayer);
    } else {
        layer = {.type = type, .density = layer.density};
    }
}

void separateCloudTypes(Sky& sky) {
    if (sky.clouds > 0 && sky.secondClouds > 0 && sky.cloudLayer.type == sky.secondCloudLayer.type) {
        const bool isCumulus = sky.cloudLayer.type == CloudType::cumulus;
        setCloudType(sky, sky.secondCloudLayer, isCumulus ? CloudType::altocumulus : CloudType::cumulus);
    }
}

void setAutoExposure(Scene& scene, bool isEnabled) {
    if (std::exchange(scene.sky.autoExposure, isEnabled) == isEnabled) {
        return;
    }
    const float exposure = computeSkyExposure(scene);
    const float unitScale = isEnabled ? exposure : 1 / exposure;
    scene.output.exposure = std::clamp(scene.output.exposure - std::log2(unitScale), -64.0F, 64.0F);
    if (scene.sun.intensity) {
        *scene.sun.intensity *= unitScale;
    }
}

}  // namespace skylume::viewer
