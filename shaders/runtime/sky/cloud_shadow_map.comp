#version 450
// The clouds' transmittance along the key light's direction, in an orthographic projection that is centred on
// the camera. R is that of the lowest layer, and G that of all others.
#include "runtime/sky/cloud_shape.glsl"

layout(local_size_x = skyGroupSize, local_size_y = skyGroupSize) in;
layout(binding = outputSlot, rgba8) writeonly uniform image2DArray cloudShadowMap;

// Light that is scattered forwards still arrives from the sun, so shadows have a lower extinction than clouds.
const float shadowExtinctionFraction = 14.0 / 60.0;

// The optical depth of the selected layer along the line through `origin`.
float marchShadowOpticalDepth(vec3 origin) {
    float height = origin.y + keyframe.observerHeight;
    float start = intersectAtmosphereShell(height, keyLightDirection.y, layer.baseHeight - 0.1 * layer.scale, 1.0);
    float pathLength =
        intersectAtmosphereShell(height, keyLightDirection.y, layer.baseHeight + layer.thickness, 1.0) - start;

    // Steps grow with height, because most clouds are low. A low sun crosses several clouds.
    int stepCount = hideUniformFromCompiler(keyLightDirection.y < 0.35 ? 24u : 12u);
    float opticalDepth = 0.0;
    float t = start;
    float signedDistance = -0.1;
    for (int i = 1; i <= stepCount; ++i) {
        float u = float(i) / float(stepCount);
        float stepSize = start + pathLength * u * (0.3 + 0.7 * u) - t;
        t += stepSize;
        float nextSignedDistance =
            getBaseSignedDistance(sampleCloudBaseShape(origin + keyLightDirection * t));
        opticalDepth += stepSize * computeMeanDensity(signedDistance, nextSignedDistance, 0.12);
        signedDistance = nextSignedDistance;
    }
    return opticalDepth * layer.extinction * shadowExtinctionFraction;
}

void main() {
    vec2 offset =
        ((vec2(getTexelInStrip()) + 0.5) / float(keyframe.cloudShadowMapSize) - 0.5) * cloudShadowMapExtent;
    vec3 origin = offset.x * keyframe.shadowAxisU + offset.y * keyframe.shadowAxisV;
    vec2 opticalDepths = vec2(0.0);
    for (int index = 0; index < hideUniformFromCompiler(keyframe.cloudLayerCount); ++index) {
        selectCloudLayer(index);
        opticalDepths += marchShadowOpticalDepth(origin) *
                         (index == int(keyframe.lowestCloudLayer) ? vec2(1.0, 0.0) : vec2(0.0, 1.0));
    }
    imageStore(cloudShadowMap, ivec3(getTexelInStrip(), keyframe.layer),
               vec4(exp(-opticalDepths) * vec2(1.0 - keyframe.gapFill, 1.0), 0.0, 0.0));
}
