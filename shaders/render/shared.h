// Binding slots, feature bits and uniform blocks, compiled as both GLSL and C++. Members are grouped in
// 16-byte rows, for which the std140, HLSL and C++ layouts agree.
#ifndef SHARED_H
#define SHARED_H

const uint frameSlot = 0u;
const uint drawSlot = 1u;
const uint skyConstantsSlot = 2u;
const uint skyViewLutSlot = 3u;
const uint cloudMapSlot = 4u;
const uint terrainMapSlot = 5u;
const uint aerialPerspectiveLutSlot = 6u;
const uint skySlot = 7u;
const uint specularSlot = 8u;
const uint irradianceSlot = 9u;
const uint brdfLutSlot = 10u;
const uint shadowMapSlot = 11u;
const uint baseColorSlot = 12u;
const uint metallicRoughnessSlot = 13u;
const uint normalSlot = 14u;
const uint emissiveSlot = 15u;
// Texel buffers need none of the 16 sampler registers.
const uint verticesSlot = 16u;
const uint instancesSlot = 17u;
const uint lightsSlot = 18u;
const uint lightGridSlot = 19u;
const uint occluderRangesSlot = 20u;
const uint occluderInstancesSlot = 21u;
const uint occluderMeshesSlot = 22u;
const uint farShadowGridSlot = 30u;
const uint shadowPyramidSlot = 31u;

// Lit surfaces do not sample the sky, so they reuse its slots.
const uint lightConstantsSlot = skyViewLutSlot;
const uint occlusionGeometrySlot = cloudMapSlot;
const uint occlusionSlot = terrainMapSlot;

const uint occlusionStorageSlot = 2u;
const uint sourceImageSlot = 2u;
const uint secondImageSlot = 3u;
const uint shadowPyramidStorageSlot = 2u;
const uint farShadowGridStorageSlot = 2u;
const uint transmissionSlot = normalSlot;

// Feature bits of the output transform. The first two are one field, which is 0 if the pass does not tone map.
const uint toneMapMask = 3u;
const uint withSaturate = 1u;
const uint withFilmic = 2u;
const uint withNeutralOrAgx = 3u;  // FrameConstants::isAgx selects one.
const uint withOutputEncoding = 1u << 2u;
const uint withClipOverlay = 1u << 3u;

// Feature bits of the skybox pass.
const uint withViewTranslation = 1u << 4u;
const uint withUnpinnedDepth = 1u << 5u;
const uint withEdgeOverlay = 1u << 6u;

// Feature bits of the surface pass. Without any of the first three the material is matte.
const uint withMirror = 1u << 4u;
const uint withPbr = 1u << 5u;
const uint withMarker = 1u << 6u;
const uint withSphere = 1u << 7u;
const uint withModel = 1u << 8u;
const uint withAlphaMask = 1u << 9u;
const uint withBaseColorMap = 1u << 10u;
const uint withMetallicRoughnessMap = 1u << 11u;
const uint withNormalMap = 1u << 12u;
const uint withEmissiveMap = 1u << 13u;
const uint withSun = 1u << 14u;
const uint withShadow = 1u << 15u;
const uint withHemisphere = 1u << 16u;
const uint withIbl = 1u << 17u;
const uint withSh = 1u << 18u;
const uint withAdditiveHemisphere = 1u << 19u;
const uint withFog = 1u << 20u;
const uint withSkyFog = 1u << 21u;
const uint withLightLoop = 1u << 22u;
const uint withLightGrid = 1u << 23u;
const uint withLightCountOverlay = 1u << 24u;
const uint withSpotLights = 1u << 25u;
const uint withAerialPerspective = 1u << 26u;
const uint withFirstFalloff = 1u << 27u;  // One bit for each falloff that the scene uses.

// The feature bit of the shadow map pass, besides withModel and withAlphaMask.
const uint withTransmittance = 1u << 4u;

// Feature bits in the high word.
const uint withLightShadows = 1u << 0u;
const uint withOcclusion = 1u << 1u;
const uint withOccluderMeshes = 1u << 2u;
const uint withOccluderSpheres = 1u << 3u;
const uint withFarShadows = 1u << 4u;

// Feature bits of the skybox pass and of mirrors, which have no lighting and so reuse its bits.
const uint withPhysicalSky = 1u << 14u;
const uint withStars = 1u << 15u;
const uint withKeyframeBlend = 1u << 16u;
const uint withDiscs = 1u << 17u;
const uint withPerSampleRays = 1u << 18u;
const uint withMoon = 1u << 19u;

const uint fogLinear = 1u;
const uint fogExp = 2u;
const uint fogExp2 = 3u;

const uint texelsPerVertex = 3u;
const uint texelsPerInstance = 4u;
const uint occlusionGroupSize = 8u;

// A blended or transmissive surface that transmits this fraction of light or more casts no shadow.
const float minTransmittance = 0.05F;

const uint maxCascades = 8u;
const uint shadowCellSize = 8u;
const uint shadowPyramidGroupSize = 8u;
const uint farShadowGroupSize = 8u;
// In units of a blocker's penumbra radius: how far it affects the kernel's radius, and how far it darkens.
const float blockerSearchScale = 1.5F;
const float blockerConeScale = 1.25F;

// See ShadowTile and FarShadowLayer in src/render/shadows/shadow_cascades.hpp.
struct ShadowCascadeConstants {
    vec4 scaleOffset;
    vec2 depthScaleOffset;
    float maxPenumbraRadius;
    float positionError;
    vec2 padding;
    uint firstFarLayer;
    uint endFarLayer;
};

struct FarShadowLayerConstants {
    vec4 gridScaleOffset;
    vec3 gridSize;
    uint firstGridIndex;
    float planeZ;
    float minDistance;
    float slicesPerOctave;
    uint overlapsPrevious;
};

// Positions are camera-relative, which preserves precision far from the origin.
struct FrameConstants {
    mat4 viewProjection;
    vec3 cameraPosition;
    float exposure;
    vec3 topLeftRay;  // The ray of pixel (x, y) is topLeftRay + x * rayStepX + y * rayStepY.
    uint isSrgb;
    vec3 rayStepX;
    float resolveWeight;
    vec3 rayStepY;
    float pixelAngle;  // In radians, at the center of the image.
    uint isAgx;
    float ditherScale;  // 0 or 1.
    float bloomWeight;
    uint packedTargetSize;  // Of a fullscreen pass: the width, and the height in the high 16 bits.

    vec3 skyScale;
    float skyDepth;
    vec3 skyAxisX;  // The axes of sky space, in world space.
    float skyHalfSize;
    vec3 skyAxisY;
    float specularLevelCount;
    vec3 skyAxisZ;
    float coverageAngle;  // How far from a triangle the center of a pixel that it covers can be; 0 without MSAA.

    vec3 sunDirection;
    float ambientIntensity;
    vec3 sunColor;
    uint fogMode;
    vec3 ambientSky;
    float fogDensity;
    vec3 ambientGround;
    float fogStart;
    vec3 additiveAmbientBase;
    float fogEnd;
    vec3 fogColor;
    uint cascadeCount;
    vec4 sh[9];

    vec3 lightSpaceX;  // The axes of the sun's shadow map. The third is sunDirection.
    float sunTangent;  // Of the sun's angular radius.
    vec3 lightSpaceY;
    float shadowTileSize;
    vec4 cascadeFarDepths[maxCascades / 4u];
    ShadowCascadeConstants cascades[maxCascades];
    FarShadowLayerConstants farLayers[maxCascades];

    vec3 cameraFromOrigin;  // Lights and occluders are relative to an origin near the camera.
    uint lightCount;
    vec2 occlusionTexelsPerPixel;
    vec2 maxOcclusionTexel;
    float occlusionTexelAngle;
    float occlusionRayLength;
    uint occlusionRayCount;
    uint firstOcclusionRow;
};

struct DrawConstants {
    vec4 baseColor;
    vec3 emissive;
    float alphaCutoff;
    float roughness;
    float metallic;
    float normalScale;
    uint firstInstance;
    vec2 padding;
    float transmission;
    uint isBlended;
};

#endif
