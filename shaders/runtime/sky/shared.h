// Binding slots, sizes and uniform blocks of the sky's passes. Valid as GLSL, and as C++ after glm's types.
// Members are grouped in 16-byte rows, for which the std140, HLSL and C++ layouts agree.
#ifndef RUNTIME_SKY_SHARED
#define RUNTIME_SKY_SHARED

#include "skylume/sky_constants.hlsli"

// The uniform block is at slot 0. Storage resources and constant buffers must be below 8.
const uint outputSlot = 1u;
const uint rayStateSlot = 2u;
const uint terrainDistanceMapSlot = 7u;
const uint previousBufferSlot = 3u;  // Of a pass that blends two keyframes.
const uint nextBufferSlot = 4u;
const uint ambientLightSlot = 3u;
const uint skyConstantsSlot = 3u;
const uint opticalDepthLutSlot = 8u;
const uint multiScatteringLutSlot = 9u;
const uint celestialTableSlot = 8u;
const uint inScatterLutSlot = 10u;
const uint cloudNoiseSlot = 11u;
const uint cloudMapSlot = 12u;
const uint terrainMapSlot = 13u;
const uint seaReflectionLutSlot = 13u;
const uint cloudShadowMapSlot = 14u;
const uint lightShaftLutSlot = 15u;
const uint previousRadianceSlot = 14u;
const uint nextRadianceSlot = 15u;

const uint skyGroupSize = 8u;  // Along x and y.
const uint opticalDepthLutWidth = 128u;
const uint opticalDepthLutHeight = 64u;
const uint multiScatteringLutWidth = 48u;
const uint multiScatteringLutHeight = 16u;
const uint multiScatteringPlaneCount = 7u;
const uint cloudNoiseSize = 96u;
const uint terrainColumnsPerGroup = 32u;
const uint terrainMarchStateRowCount = 6u;
const uint seaReflectionLutWidth = 256u;
const uint seaReflectionLutHeight = 32u;
const uint lightShaftLutWidth = 512u;
const uint lightShaftLutHeight = 32u;
const uint rayStateLayerCount = 8u;
const uint radianceLevelCount = 5u;

// Rows of SkylumeSkyConstants.
const uint skyConstantsRowCount = 52u;
const uint lightColorRow = 1u;
const uint firstAmbientRow = 5u;
const uint ambientRowCount = 11u;
const uint firstDiscRow = 21u;

const float localTerrainRadius = 90.0f;
const float maxNearGroundHeight = 0.25f;  // Of an observer who sees the grass.
const float cirrusHeight = 8.5f;
const float cloudShadowMapExtent = 20.0f;

// The members of SkylumeAtmosphere, in kilometres.
struct MediumParameters {
    vec3 rayleighScattering;
    float rayleighScaleHeight;
    vec3 mieExtinction;  // For an aerosolScale of 1.
    float mieScaleHeight;
    vec3 mieAlbedo;
    float planetRadius;
    vec3 mieAnisotropy;
    float atmosphereHeight;
    vec3 ozoneAbsorption;
    float stratosphericAerosolDensity;  // At the layer's peak, relative to the aerosol at sea level.
};

const uint maxCloudLayerCount = 5u;
// Noise moves the base of a layer at most this far down, in layer space.
const float maxBaseDisplacement = 0.3f;
const uint cumulusShape = 0u;
const uint sheetShape = 1u;
const uint stormShape = 2u;

// Lengths are in kilometres, except those of the shape, which are in layer space; see cloud_coverage.glsl.
struct CloudLayer {
    uint shape;
    float scale;       // The unit of layer space.
    float extinction;  // Per kilometre.
    float maxDistance;
    float coverageFrequency;
    float baseRoughness;
    float stepFraction;    // Of the signed distance, for a step through empty space.
    float diffusionDecay;  // Of multiply scattered light, per unit of optical depth.
    float shadowStrength;
    float sunClearing;
    // The next five shape a sheet.
    float billowAmplitude;
    float cellStretch;  // Towards 1, the cells of the noise become vertical columns.
    float waveAmplitude;
    float sheetLevel;  // The signed distance in the middle of the sheet. Lower values open wider gaps.
    float softness;
    float wispiness;  // Scales the detail noise of soft surfaces.

    float baseHeight;
    float thickness;
    float inverseThickness;  // In layer space.
    float coverage;
    float coverageThreshold;
    float distantCoverageReduction;
    float closure;        // 0 for separate clouds, and 1 for a closed layer.
    float observerAbove;  // 0 below the base, and 1 once the tops are seen.
    float keyLightFraction;      // What the layers above transmit.
    float diffuseLightFraction;  // The weight of the overcast irradiance, instead of the sun and the sky.
    uint type;  // A SkylumeCloudType.
    float bounceLight;  // The key light that neighbouring clouds reflect into the shadows.
    // These three describe the closed layer.
    float closedOpacity;        // For direct light.
    float diffuseOpticalDepth;  // The transmittance for diffuse light is 1 / (1 + this).
    float selfShadowing;        // How much of its own lighting is diffuse instead of marched.
    float padding;
};

// The values of TerrainConstants::kind.
const uint uniformTerrain = 0u;  // A plain or the open sea.
const uint inlandTerrain = 1u;
const uint coastalTerrain = 2u;

struct TerrainConstants {
    vec3 mapping;  // See skylumeComputeTerrainV.
    float observerHeight;
    vec3 planetAxis;
    float windSpeed;  // Over the sea, in metres per second.
    float scale;
    // These three change with the observer's height.
    float regionalWeight;   // Of the terrain beyond localTerrainRadius.
    float planetaryWeight;  // Of the climate zones.
    float reliefWeight;     // Of the geometry. Without it, the mountains are only shaded.
    vec2 marchInterval;     // The fractions of the ray march at which a dispatch begins and ends.
    float maxRange;         // Of the ray march.
    uint kind;
};

// The inputs of the passes that build a keyframe. Lengths are in kilometres, and the camera is at x = z = 0.
// Intensity is irradiance / pi: a white Lambertian surface facing a light of intensity 1 has radiance 1.
struct KeyframeConstants {
    MediumParameters medium;
    SkylumeInScatterMapping inScatterMapping;
    TerrainConstants terrain;
    // Index 0 is the key light (sun or moon), the only one that lights clouds and terrain directly.
    vec4 lightDirection[2];
    vec4 lightIntensity[2];  // At the top of the atmosphere.
    vec3 groundAlbedo;
    float aerosolScale;
    vec3 airglow;
    float cloudCoverage;
    vec3 shadowAxisU;
    float overcast;  // 1 below a closed cloud layer.
    vec3 shadowAxisV;
    float gapFill;  // The opacity of thin cloud between the clouds of a closed layer.
    vec2 windOffset;
    float twilightAlbedoGain;  // See adaptAlbedoToTwilight.
    uint seed;
    float observerHeight;
    float cloudEvolution;  // How far the noise has moved through the clouds.
    float cirrus;
    float cirrusPadding;
    uvec2 inScatterSliceSize;
    uvec2 terrainMapSize;
    uint cloudMapSize;
    uint cloudShadowMapSize;
    uint lightCount;
    uint layer;
    uvec2 firstTexel;  // Of a pass that is dispatched in strips.
    uint inScatterStepsPerSlice;
    float stepScale;  // Scales ray march steps; 1 at full quality.

    CloudLayer cloudLayers[maxCloudLayerCount];
    vec4 cloudMapping;  // See skylumeComputeCloudUv.
    uint cloudLayerCount;
    uint lowestCloudLayer;
    uint areCloudsOverTerrain;
    float overcastTransmittance;
    float lightShaftCeiling;  // The height up to which the haze is in the clouds' shadow.
    float lightShaftStrength;
    float lowHazeVisibility;  // The key light in the haze under clouds that are below the observer.
    float miePlaneWeight;  // See in_scatter_lut.comp.

    // The cloud march of a strip takes `roundCount` dispatches; see cloud_map.glsl.
    uint stripHeight;
    uint newestStrip;
    uint roundCount;
    uint clustersPerRound;
    uint samplesPerCluster;
    uint skipsPerSample;
    vec2 padding;
};

// The light at the cloud layer above the camera, as irradiance / pi.
struct AmbientLight {
    vec4 skyIrradiance;
    vec4 upwellingIrradiance;
    vec4 overcastIrradiance;  // Below a closed layer.
};

// The inputs of the passes that blend two keyframes.
struct BlendConstants {
    vec3 airglow;
    float blend;
    uvec2 layers;
    uvec2 inScatterSliceSize;
    vec3 mieExtinction;
    float overcast;
    vec3 rayleighExtinction;
    float keyLightVisibility;
    vec3 padding;
    uint radianceFaceSize;
};

struct SkyConstantsInput {
    vec4 rows[skyConstantsRowCount];  // A SkylumeSkyConstants, except for what the pass computes.
    vec4 cloudShiftsAndLayers[2];
    vec4 cloudMappings[2];
    vec3 terrainMapping;
    float blend;
    float planetRadius;
    float padding0;
    vec2 padding1;
};

struct CubemapConstants {
    vec2 discWeights;
    uint faceSize;
    float scale;  // Of the pre-exposed radiance.
};

struct CelestialTableConstants {
    uvec2 lutSize;
    uint firstLayer;
    uint texelCount;
};

#endif
