// Renders all clouds to the cloud map: premultiplied radiance, including aerial perspective and less what
// their shadows take from the haze, and transmittance in alpha. A ray marches one layer after another.
//
// A dispatch lasts as long as its longest ray, so on a GPU a strip is marched in `roundCount` dispatches of
// bounded length. Each starts the newest strip and resumes the unfinished rays of the earlier ones, whose
// state is in a ring buffer. Without RESUMABLE, one dispatch finishes every ray.
#include "runtime/sky/cirrus.glsl"
#include "runtime/sky/light_shafts.glsl"
#include "runtime/sky/terrain_distance.glsl"
#ifdef RESUMABLE
#include "runtime/sky/cloud_ray_state.glsl"
#endif

layout(local_size_x = skyGroupSize * skyGroupSize) in;
layout(binding = outputSlot, rgba16f) writeonly uniform image2DArray cloudMap;

// The inverse of skylumeComputeCloudUv without a shift, and what the terrain hides.
CloudView makeCloudView(uvec2 texel) {
    vec2 uv = (vec2(texel) + 0.5) / float(keyframe.cloudMapSize);
    bool isLower = uv.y > keyframe.cloudMapping.x;
    float rowFraction = isLower ? 1.0 - keyframe.cloudMapping.x : keyframe.cloudMapping.x;
    float zoom = isLower ? keyframe.cloudMapping.y : 1.0;
    uv.y = (isLower ? uv.y - keyframe.cloudMapping.x : uv.y) / rowFraction;
    vec2 position = (2.0 * uv - 1.0) * SKYLUME_CLOUD_MAP_RADIUS / zoom;
    float radiusSquared = dot(position, position);
    vec3 direction = vec3(2.0 * position.x, 1.0 - radiusSquared, 2.0 * position.y) / (1.0 + radiusSquared);
    float texelAngle = 2.0 * (1.0 + max(direction.y, 0.0)) / (float(keyframe.cloudMapSize) * zoom * rowFraction);
    direction.y = isLower ? -direction.y : direction.y;
    vec2 angles = skylumeConvertDirectionToAngles(direction);

    // Terrain that is drawn over the clouds must hide the whole filter footprint, also after a reprojection by
    // 60 m.
    float reprojectionAngle = 0.06 * max(angles.y, 0.0) / keyframe.cloudMapping.z;
    vec2 margin = vec2((2.3 * texelAngle + reprojectionAngle) / cos(angles.y), 4.0 * texelAngle);
    vec4 terrainDistances = vec4(isOccludedByTerrain(angles, margin) ? 0.0 : noTerrainDistance);
    vec2 offset = texelAngle * vec2(0.4, 0.15);
    for (int i = 0; !IS_CUMULUS_FROM_BELOW && i < 4 * hideUniformFromCompiler(keyframe.areCloudsOverTerrain); ++i) {
        terrainDistances = vec4(terrainDistances.yzw, loadTerrainDistance(angles + offset * vec2(0.5 / pi, 1.0)));
        offset = vec2(-offset.y, offset.x);
    }
    bool isSampled = length(uv - 0.5) < 0.5 + 1.0 / (float(keyframe.cloudMapSize) * rowFraction);
    return CloudView(direction, angles, texelAngle, isSampled ? terrainDistances : vec4(0.0));
}

// Adds cirrus, the overcast behind the layers and the light shafts.
vec4 finishTexel(CloudFragment clouds, CloudView view) {
    CloudFragment background = shadeCirrus(view, clouds.color.a == 0.0 ? clouds.meanDistance : noTerrainDistance);
    // Extends a closed layer beyond its maxDistance, and fills its remaining gaps with thin cloud.
    float skyFraction = getUnoccludedFraction(view, 0.5 * noTerrainDistance);
    float gapFill = skyFraction * max(keyframe.overcast * skylumeSmoothRamp(0.05, 0.02, view.direction.y), keyframe.gapFill);
    AerialPerspective skyView = applyOvercast(sampleSkyView(view.direction, view.angles));
    vec3 overcastColor = skyView.inScatter + skyView.transmittance * 2.0 * ambientLight.overcastIrradiance.rgb;
    background.color = mix(background.color, vec4(overcastColor, 0.0), gapFill);
    background.meanDistance += 1e4 * gapFill;

    vec4 color = compositeFragments(clouds, background).color;
    float rayLength = mix(clouds.meanDistance, 1e3, clouds.color.a * clouds.color.a);
    // The terrain map has the shafts in front of the terrain.
    color.rgb -= mix(1.0 - color.a, 1.0, skyFraction) * computeShadowedInScatter(view.direction, view.angles, rayLength);
    return vec4(min(color.rgb, 6e4), color.a);
}

void main() {
    // Consecutive threads cover a block 4 texels wide instead of a row, for ray coherence.
    uint threadIndex = gl_LocalInvocationID.x;
    uvec2 texel =
        gl_WorkGroupID.xy * skyGroupSize + keyframe.firstTexel +
        uvec2(threadIndex % 4u + threadIndex / (4u * skyGroupSize) * 4u, threadIndex / 4u % skyGroupSize);
    int layerIndex = 0;
    CloudRay ray = startCloudRay();
    CloudFragment clouds = CloudFragment(vec4(0.0, 0.0, 0.0, 1.0), 0.0);
    float stepGrowth = 1.0;
#ifdef RESUMABLE
    uint roundIndex = keyframe.newestStrip - texel.y / keyframe.stripHeight;
    ivec2 stateTexel = ivec2(texel.x, texel.y % (keyframe.stripHeight * keyframe.roundCount));
    if (roundIndex != 0u) {
        if (isRayComplete(stateTexel)) {
            return;
        }
        loadRayState(stateTexel, layerIndex, ray, clouds);
    }
    // The few rays that reach the last two rounds take longer steps, so that they finish.
    uint remainingRoundCount = keyframe.roundCount - 1u - roundIndex;
    stepGrowth = remainingRoundCount > 1u ? 1.0 : 4.0 - 2.0 * float(remainingRoundCount);
#endif

    CloudView view = makeCloudView(texel);
    int layerCount = hideUniformFromCompiler(keyframe.cloudLayerCount);
    while (layerIndex < layerCount) {
        selectCloudLayer(layerIndex);
        vec2 interval = computeCloudInterval(view);
        float maxDistance = clouds.color.a == 0.0 ? min(interval.y, clouds.meanDistance) : interval.y;
        ray.t = max(ray.t, interval.x);
        marchClouds(ray, view, maxDistance, stepGrowth);
#ifdef RESUMABLE
        if (remainingRoundCount > 0u && !isFinished(ray, maxDistance)) {
            break;
        }
#endif
        clouds = compositeFragments(clouds, shadeCloudLayer(ray, view));
        ray = startCloudRay();
        if (++layerIndex == layerCount) {
            break;
        }
    }
#ifdef RESUMABLE
    storeRayState(stateTexel, layerIndex < layerCount, layerIndex, ray, clouds);
    if (layerIndex < layerCount) {
        return;
    }
#endif
    imageStore(cloudMap, ivec3(texel, keyframe.layer), finishTexel(clouds, view));
}
