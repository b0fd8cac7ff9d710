// The Skylume runtime: a physical sky, image-based lighting (IBL) and shadowed lights, as compute passes that
// are recorded on the application's own device. docs/runtime.md and docs/lights.md are the manual.
//
// A context comes from runtime_vulkan.h, runtime_d3d11.h, runtime_opengl.h or runtime_backend.h. The runtime
// never submits, waits, reads back, starts a thread or opens a file, and allocates only in skylumeCreate* and
// skylumeImport*. A context and its objects must be used by one thread at a time. Colors are linear Rec. 709.
#ifndef SKYLUME_RUNTIME_H
#define SKYLUME_RUNTIME_H

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this header is C.
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The DLL exports through a .def file, so the static and the shared library need no different macros.
#if defined(__GNUC__) && !defined(_WIN32)
#define SKYLUME_API __attribute__((visibility("default")))
#else
#define SKYLUME_API
#endif

// C allows any int in an enumeration. C++ does only if the type is fixed, which validating an argument needs.
#ifdef __cplusplus
#define SKYLUME_ENUM_BASE : int
extern "C" {
#else
#define SKYLUME_ENUM_BASE
#endif

// Errors and memory

/// After any error the context and its objects remain usable.
typedef enum SkylumeResult SKYLUME_ENUM_BASE {
    SKYLUME_SUCCESS = 0,
    SKYLUME_ERROR_INVALID_ARGUMENT,
    SKYLUME_ERROR_INVALID_STATE,  ///< A call outside a frame, a nested frame, or too many passes in a frame.
    SKYLUME_ERROR_UNSUPPORTED_DEVICE,
    SKYLUME_ERROR_OUT_OF_MEMORY,  ///< Host or device memory.
    SKYLUME_ERROR_DEVICE,         ///< Any other failure of the graphics API.
} SkylumeResult;

/// The message of the calling thread's last error, valid until its next error. Never null.
SKYLUME_API const char* skylumeGetErrorMessage(void);

/// All members are optional, but `allocate` and `deallocate` must be set together.
typedef struct SkylumeHostCallbacks {
    void (*onError)(void* userData, SkylumeResult result, const char* message);
    void* (*allocate)(void* userData, size_t byteCount, size_t alignment);  ///< Returns null on failure.
    void (*deallocate)(void* userData, void* address);
    void* userData;
} SkylumeHostCallbacks;

// Contexts and frames

typedef struct SkylumeContext SkylumeContext;

/// Destroy the context's objects first. Like every skylumeDestroy* function, it accepts null and requires
/// that the device has finished all frames that use the object.
SKYLUME_API void skylumeDestroyContext(SkylumeContext* context);

/// Starts collecting passes. Vulkan and Direct3D 11 contexts use their own skylumeBeginFrame* instead.
SKYLUME_API SkylumeResult skylumeBeginFrame(SkylumeContext* context);
/// Records the collected passes. Their results are visible to all later commands.
SKYLUME_API SkylumeResult skylumeEndFrame(SkylumeContext* context);

/// The bytes of texel data in all resources that the context created, without the driver's padding.
SKYLUME_API uint64_t skylumeGetDeviceMemoryUsage(const SkylumeContext* context);

// Resources

typedef enum SkylumeResourceType {
    SKYLUME_RESOURCE_TEXTURE_2D = 0,
    SKYLUME_RESOURCE_TEXTURE_2D_ARRAY,
    SKYLUME_RESOURCE_TEXTURE_3D,
    SKYLUME_RESOURCE_TEXTURE_CUBE,
    SKYLUME_RESOURCE_CONSTANT_BUFFER,  ///< `width` RGBA32_FLOAT elements, which a pass writes.
    // Texel buffers of `width` elements.
    SKYLUME_RESOURCE_STORAGE_BUFFER,  ///< RGBA32_FLOAT or R32_UINT; passes write it.
    SKYLUME_RESOURCE_DYNAMIC_BUFFER,  ///< RGBA32_FLOAT; any frame may upload it.
    SKYLUME_RESOURCE_STATIC_BUFFER,   ///< RGBA32_FLOAT; one frame uploads it.
} SkylumeResourceType;

typedef enum SkylumeFormat {
    SKYLUME_FORMAT_RGBA16_FLOAT = 0,
    SKYLUME_FORMAT_RGBA32_FLOAT,
    SKYLUME_FORMAT_RGBA8_UNORM,
    SKYLUME_FORMAT_R32_UINT,
} SkylumeFormat;

typedef struct SkylumeResourceDesc {
    const char* name;  ///< A string literal, for debug labels.
    SkylumeResourceType type;
    SkylumeFormat format;  ///< Meaningless for an imported texture.
    uint32_t width;
    uint32_t height;
    uint32_t depth;  ///< Slices of a 3D texture or layers of an array; 6 for a cube.
    uint32_t levelCount;
} SkylumeResourceDesc;

/// A texture or buffer. Each graphics API's header has functions that return its native handles.
typedef struct SkylumeResource {
    SkylumeResourceDesc desc;
    void* backendData;
} SkylumeResource;

/// Creates an RGBA16_FLOAT cubemap with one level, for skylumeRenderSkyCubemap. `faceSize` is 1 to 16384.
SKYLUME_API SkylumeResult skylumeCreateCubemap(SkylumeContext* context, uint32_t faceSize,
                                               const SkylumeResource** cubemap);
/// For the results of skylumeCreateCubemap and skylumeImportCubemap*. An imported texture is not destroyed.
SKYLUME_API void skylumeDestroyCubemap(SkylumeContext* context, const SkylumeResource* cubemap);
/// For the results of skylumeImportBuffer*. The application's buffer is not destroyed.
SKYLUME_API void skylumeReleaseBuffer(SkylumeContext* context, const SkylumeResource* buffer);

// World conventions

/// East is +X in all of them.
typedef enum SkylumeAxes SKYLUME_ENUM_BASE {
    SKYLUME_AXES_LEFT_HANDED_Y_UP = 0,  ///< North is +Z.
    SKYLUME_AXES_RIGHT_HANDED_Y_UP,     ///< North is -Z.
    SKYLUME_AXES_RIGHT_HANDED_Z_UP,     ///< North is +Y.
    SKYLUME_AXES_LEFT_HANDED_Z_UP,      ///< North is -Y.
} SkylumeAxes;

/// Every position and direction of the API and its shader functions is in this world space.
typedef struct SkylumeWorld {
    SkylumeAxes axes;
    float unitsPerMeter;   ///< 0 means 1.
    float originAltitude;  ///< Height of the world's origin above sea level, in meters.
    /// False: colors are pre-exposed by the sun's elevation. True: the shader functions return cd/m^2, and
    /// light colors are lux / pi.
    bool physicalUnits;
} SkylumeWorld;

// The sky

typedef enum SkylumeCloudType SKYLUME_ENUM_BASE {
    SKYLUME_CLOUD_CUMULUS = 0,
    SKYLUME_CLOUD_STRATOCUMULUS,
    SKYLUME_CLOUD_STRATUS,
    SKYLUME_CLOUD_ALTOCUMULUS,
    SKYLUME_CLOUD_CUMULONIMBUS,
    SKYLUME_CLOUD_TYPE_COUNT,
} SkylumeCloudType;

typedef struct SkylumeCloudLayer {
    float coverage;   ///< In [0, 1]. At 0 the layer is absent and costs nothing; 1 is overcast.
    float altitude;   ///< Of the base, in meters above sea level, in [0, 20000].
    float thickness;  ///< In meters, in [50, 16000].
    float density;    ///< Relative to the type's typical one, in [0.01, 10].
} SkylumeCloudLayer;

typedef struct SkylumeWeather {
    SkylumeCloudLayer clouds[SKYLUME_CLOUD_TYPE_COUNT];  ///< Indexed by SkylumeCloudType.
    float cirrus;                                        ///< In [0, 1].
    float haze;  ///< Aerosol density relative to SkylumeAtmosphere::mieExtinction, in [0, 1000].
} SkylumeWeather;

/// `from` at a `fraction` of 0 and `to` at 1. Layers of different types dissolve and form in place.
SKYLUME_API SkylumeWeather skylumeBlendWeather(SkylumeWeather from, SkylumeWeather to, float fraction);

/// Coefficients are per kilometer, for red, green and blue, in [0, 1].
typedef struct SkylumeAtmosphere {
    float rayleighScattering[3];  ///< At sea level.
    float mieExtinction[3];       ///< At sea level, for a `haze` of 1.
    float mieAlbedo[3];           ///< The scattered fraction of `mieExtinction`.
    float mieAnisotropy[3];       ///< The g of the wide lobe of the Mie phase function, in [0, 0.85].
    float ozoneAbsorption[3];     ///< At the peak of the ozone layer.
    float rayleighScaleHeight;    ///< In meters, in [1000, 30000].
    float mieScaleHeight;         ///< In meters, in [100, 30000].
    float planetRadius;           ///< In meters, in [1e6, 1e8].
    float sunColor[3];            ///< Relative to our sun's, in [0, 100].
} SkylumeAtmosphere;

/// The sky is a function of these parameters and the view, which may all change every frame. Start from
/// skylumeGetDefaultSkyParameters.
typedef struct SkylumeSkyParameters {
    double time;       ///< Seconds since 1970-01-01 00:00 UTC, within the years 1 to 9999.
    double latitude;   ///< Degrees north, in [-90, 90].
    double longitude;  ///< Degrees east.
    /// Displacement of the clouds in world units; add wind velocity times the frame's duration. The vertical
    /// component is ignored.
    double cloudOffset[3];
    /// Seconds for which the clouds have changed shape; add the frame's duration for a natural rate.
    double cloudAge;
    SkylumeWeather weather;
    SkylumeAtmosphere atmosphere;
    float groundAlbedo[3];  ///< In [0, 1].
    float waves;            ///< The sea's roughness, from 0 for a calm to 1 for a strong breeze.
    /// In [0, 1]. 1 removes clouds between the camera and the sun or moon, up to a coverage of 0.7.
    float sunClearing;
    float northAngle;  ///< Rotates the sun, moon and stars about the up axis, in degrees from north to east.
    float sunDirection[3];  ///< Towards the sun, before `northAngle`. If zero, it follows from `time`.
    bool fullMoon;          ///< Puts the moon opposite the sun instead of at its position for `time`.
    float moonSize;         ///< Multiplies the moon's diameter but not its light, in [0, 20]. 0 is no moon.
    // These two grade the sky and all of its lighting.
    float tint[3];     ///< In [0, 10].
    float saturation;  ///< In [0, 3].
    // A change of these four regenerates the whole sky in one frame.
    bool terrain;     ///< False leaves a plain of `groundAlbedo`, or the open sea.
    bool sea;         ///< Covers the ground at sea level with water.
    float mountains;  ///< Height scale of the terrain, in [0, 100].
    uint32_t seed;    ///< Of the clouds and the terrain.
} SkylumeSkyParameters;

/// Noon on Earth on 2026-06-21 at 45 degrees north, with fair-weather cumulus over a flat green plain. Every
/// other cloud type has its typical altitude and thickness, and a coverage of 0.
SKYLUME_API SkylumeSkyParameters skylumeGetDefaultSkyParameters(void);

/// SkylumeSkyParameters::time for a Gregorian date and `utcHours` after its midnight. NaN for an invalid
/// date.
SKYLUME_API double skylumeComputeTime(int32_t year, int32_t month, int32_t day, double utcHours);

/// The results cover all directions, so the camera's orientation, projection and depth range do not matter.
typedef struct SkylumeView {
    double position[3];
    /// Radians that one pixel spans, 2 tan(fovY / 2) / height; it antialiases the discs and stars. 0 means
    /// 0.001.
    float pixelAngle;
} SkylumeView;

typedef struct SkylumeEphemeris {
    float sunDirection[3];
    float moonDirection[3];
    float moonIlluminatedFraction;
    /// The key light: the sun, or the moon once the sun is 6 degrees below the horizon.
    float lightDirection[3];
    /// Irradiance / pi at the camera, after the atmosphere and the planet's shadow but before clouds and the
    /// backdrop terrain. A white matte surface that faces the light has this color.
    float lightColor[3];
    float lightIlluminance;  ///< The same in lux.
    float exposure;          ///< Pre-exposed color is `exposure` times luminance in cd/m^2.
} SkylumeEphemeris;

/// Runs on the CPU and needs no context. `world` and `view` may be null, for zeroed structs.
SKYLUME_API SkylumeResult skylumeComputeEphemeris(const SkylumeSkyParameters* parameters,
                                                  const SkylumeWorld* world, const SkylumeView* view,
                                                  SkylumeEphemeris* ephemeris);

typedef enum SkylumeQuality SKYLUME_ENUM_BASE {
    SKYLUME_QUALITY_DEFAULT = 0,
    SKYLUME_QUALITY_LOW,      ///< Half the resolution.
    SKYLUME_QUALITY_HIGH,     ///< For 4k displays.
    SKYLUME_QUALITY_PREVIEW,  ///< Blurred, but converges at interactive rates on a software driver.
} SkylumeQuality;

typedef struct SkylumeSkyDesc {
    SkylumeWorld world;
    SkylumeQuality quality;
    /// If not 0, overrides the resolution of `quality` with the one that a cubemap of this face size needs.
    uint32_t faceSize;
    /// Limits how far the work per frame may rise when parameters change quickly: a keyframe takes at least
    /// this many frames, from 1 to 128. 0 means 16.
    uint32_t minKeyframeInterval;
    /// Stores one keyframe instead of three, in less than half the memory. Every change then converges.
    bool isStill;
    /// Includes the sun and moon in the IBL, for an application that has no directional light.
    bool discsInLighting;
    /// Saves the work for `radiance`, `cloudShadowMap` and the constants' `ambient`. No shader may use them.
    bool skipLighting;
} SkylumeSkyDesc;

typedef struct SkylumeSky SkylumeSky;

/// `desc` may be null, for a zeroed struct.
SKYLUME_API SkylumeResult skylumeCreateSky(SkylumeContext* context, const SkylumeSkyDesc* desc,
                                           SkylumeSky** sky);
SKYLUME_API void skylumeDestroySky(SkylumeSky* sky);

/// Advances the sky by one frame, with a small, constant amount of work. It converges instead on the first
/// call and after a jump of the parameters. `view` may be null, for a zeroed struct.
SKYLUME_API SkylumeResult skylumeUpdateSky(SkylumeSky* sky, const SkylumeSkyParameters* parameters,
                                           const SkylumeView* view);

/// Computes the exact sky in this frame, after a cut or a time jump. If `nextParameters` gives the values
/// expected in the next frame, the lighting moves from the start, for twice the work; if null, it catches up
/// within a few seconds.
SKYLUME_API SkylumeResult skylumeConvergeSky(SkylumeSky* sky, const SkylumeSkyParameters* parameters,
                                             const SkylumeSkyParameters* nextParameters,
                                             const SkylumeView* view);

/// Spreads skylumeConvergeSky over several frames, as for a loading screen. Each call does about
/// `workFraction` of the work, in (0, 1], and sets `*progress`. The resources are valid once that is 1.
/// Different parameters or another position restart the work.
SKYLUME_API SkylumeResult skylumeConvergeSkyIncrementally(SkylumeSky* sky,
                                                          const SkylumeSkyParameters* parameters,
                                                          const SkylumeView* view, float workFraction,
                                                          float* progress);

/// What the shader functions of sky.hlsli read. The pointers and their native handles never change.
typedef struct SkylumeSkyResources {
    const SkylumeResource* constants;             ///< A SkylumeSkyConstants.
    const SkylumeResource* skyViewLut;            ///< 2D array.
    const SkylumeResource* cloudMap;              ///< 2D array.
    const SkylumeResource* terrainMap;            ///< 2D array.
    const SkylumeResource* aerialPerspectiveLut;  ///< 3D.
    const SkylumeResource* cloudShadowMap;        ///< 2D array.
    const SkylumeResource* radiance;              ///< GGX-prefiltered cube; roughness is linear in the level.
} SkylumeSkyResources;

SKYLUME_API SkylumeResult skylumeGetSkyResources(const SkylumeSky* sky, SkylumeSkyResources* resources);

typedef enum SkylumeDiscs SKYLUME_ENUM_BASE {
    SKYLUME_DISCS_ALL = 0,
    SKYLUME_DISCS_WITHOUT_KEY_LIGHT,
    SKYLUME_DISCS_NONE,
} SkylumeDiscs;

/// Renders the sky of the last update to a cubemap from skylumeCreateCubemap. It is indexed by world
/// direction, and always pre-exposed.
SKYLUME_API SkylumeResult skylumeRenderSkyCubemap(SkylumeSky* sky, const SkylumeResource* cubemap,
                                                  SkylumeDiscs discs);

// IBL from any cubemap

typedef struct SkylumePrefilterDesc {
    uint32_t faceSize;    ///< Of level 0: a power of two from 16 to 512. 0 means 128.
    uint32_t levelCount;  ///< At least 2. 0 means as many as `skylume bake` writes for `faceSize`.
    SkylumeAxes axes;     ///< Gives the up axis of the hemisphere colors.
} SkylumePrefilterDesc;

typedef struct SkylumePrefilter SkylumePrefilter;

/// `desc` may be null, for a zeroed struct.
SKYLUME_API SkylumeResult skylumeCreatePrefilter(SkylumeContext* context, const SkylumePrefilterDesc* desc,
                                                 SkylumePrefilter** prefilter);
SKYLUME_API void skylumeDestroyPrefilter(SkylumePrefilter* prefilter);

/// Computes all resources from level 0 of `cubemap`, which may have any size and may contain a sun.
SKYLUME_API SkylumeResult skylumePrefilterCubemap(SkylumePrefilter* prefilter,
                                                  const SkylumeResource* cubemap);

typedef struct SkylumePrefilterResources {
    const SkylumeResource* constants;  ///< A SkylumeAmbient: spherical harmonics and hemisphere colors.
    const SkylumeResource* radiance;   ///< GGX-prefiltered cube; roughness is linear in the level.
} SkylumePrefilterResources;

SKYLUME_API SkylumeResult skylumeGetPrefilterResources(const SkylumePrefilter* prefilter,
                                                       SkylumePrefilterResources* resources);

// Occluders

/// Triangles that cast shadows. They are two-sided, and should not protrude from the surface that is drawn.
typedef struct SkylumeOccluderMesh {
    const float* positions;   ///< x, y and z of each vertex.
    uint32_t positionStride;  ///< In bytes, a multiple of 4. 0 means 12.
    uint32_t vertexCount;
    const uint32_t* indices;  ///< A triangle list.
    uint32_t indexCount;
} SkylumeOccluderMesh;

typedef struct SkylumeOccludersDesc {
    const SkylumeOccluderMesh* meshes;  ///< Read only during skylumeCreateOccluders.
    uint32_t meshCount;
    uint32_t maxInstanceCount;  ///< From 1 to 2^21.
} SkylumeOccludersDesc;

/// All but the mesh are analytic, span [-0.5, 0.5] and cost a fraction of its time.
typedef enum SkylumeOccluderShape SKYLUME_ENUM_BASE {
    SKYLUME_OCCLUDER_MESH = 0,
    SKYLUME_OCCLUDER_BOX,
    SKYLUME_OCCLUDER_SPHERE,
    SKYLUME_OCCLUDER_QUAD,  ///< In the plane y = 0.
} SkylumeOccluderShape;

typedef struct SkylumeOccluderInstance {
    /// The rows of an affine matrix from object space to world space. A singular one hides the instance.
    float transform[3][4];
    SkylumeOccluderShape shape;
    uint32_t meshIndex;
    /// Point and spot lights shine through it, as through a lampshade. It still blocks skylumeTraceOccluders.
    bool transmitsLights;
} SkylumeOccluderInstance;

typedef struct SkylumeOccluders SkylumeOccluders;

/// Builds a bounding volume hierarchy (BVH) for each mesh. There are no instances yet.
SKYLUME_API SkylumeResult skylumeCreateOccluders(SkylumeContext* context, const SkylumeOccludersDesc* desc,
                                                 SkylumeOccluders** occluders);
SKYLUME_API void skylumeDestroyOccluders(SkylumeOccluders* occluders);

/// Replaces all instances. Call it in a frame in which one has changed, before skylumeUpdateLights. It is
/// fastest if the instances keep their order.
SKYLUME_API SkylumeResult skylumeUpdateOccluders(SkylumeOccluders* occluders,
                                                 const SkylumeOccluderInstance* instances,
                                                 uint32_t instanceCount);

/// What occluders.hlsli reads. The pointers and their native handles never change.
typedef struct SkylumeOccluderResources {
    const SkylumeResource* instances;  ///< RGBA32_FLOAT texel buffer.
    const SkylumeResource* meshes;     ///< RGBA32_FLOAT texel buffer.
} SkylumeOccluderResources;

SKYLUME_API SkylumeResult skylumeGetOccluderResources(const SkylumeOccluders* occluders,
                                                      SkylumeOccluderResources* resources);

// Point and spot lights

/// The functions of falloff.hlsli.
typedef enum SkylumeFalloff SKYLUME_ENUM_BASE {
    SKYLUME_FALLOFF_WINDOWED = 0,
    SKYLUME_FALLOFF_LINEAR,
    SKYLUME_FALLOFF_INVERSE_SQUARE,  ///< Ignores the range.
    SKYLUME_FALLOFF_QUADRATIC,       ///< Ignores the range.
    SKYLUME_FALLOFF_GLTF,
} SkylumeFalloff;

typedef struct SkylumeLight {
    float position[3];
    float range;     ///< Positive; may be infinite.
    float color[3];  ///< Times the intensity; not negative.
    SkylumeFalloff falloff;
    float direction[3];  ///< A spot light's axis, away from the light. Of any length but 0.
    float innerAngle;    ///< Degrees from the axis where attenuation starts, in [0, outerAngle].
    float outerAngle;    ///< Degrees from the axis where it reaches zero, at most 180. 0 for a point light.
    bool skipShadows;
} SkylumeLight;

enum { SKYLUME_LIGHT_SKIPS_SHADOWS = 8 };

/// A light in a GPU buffer.
typedef struct SkylumePackedLight {
    float position[3];
    float range;  ///< 1e18 for a falloff that ignores it. If 0, the light is culled.
    float color[3];
    float type;  ///< The SkylumeFalloff, and optionally plus SKYLUME_LIGHT_SKIPS_SHADOWS.
    /// The unit axis times `scale`, then `offset`, of skylumeSpotCone. (0, 0, 0, 1) for a point light.
    float cone[4];
} SkylumePackedLight;

/// Runs on the CPU and needs no context.
SKYLUME_API SkylumeResult skylumePackLights(const SkylumeLight* lights, uint32_t lightCount,
                                            SkylumePackedLight* packedLights);

typedef struct SkylumeLightGridDesc {
    uint32_t maxLightCount;  ///< From 1 to SKYLUME_MAX_LIGHT_COUNT.
    bool skipShadows;        ///< Saves 128 bytes a light. No update may then have occluders.
    /// The application's own lights, from skylumeImportBuffer*; it must outlive the grid. If null, the lights
    /// come from the CPU.
    const SkylumeResource* lightBuffer;
    /// Bytes from one SkylumePackedLight in `lightBuffer` to the next, a multiple of 16. 0 means 48. With 32
    /// there is no `cone`, and all are point lights.
    uint32_t lightStride;
} SkylumeLightGridDesc;

enum { SKYLUME_MAX_LIGHT_COUNT = 65535 * 64 };

typedef struct SkylumeLightGrid SkylumeLightGrid;

SKYLUME_API SkylumeResult skylumeCreateLightGrid(SkylumeContext* context, const SkylumeLightGridDesc* desc,
                                                 SkylumeLightGrid** lightGrid);
SKYLUME_API void skylumeDestroyLightGrid(SkylumeLightGrid* lightGrid);

/// The points that will be shaded. Lights, occluders and shaders share one space, which may be relative to
/// the camera.
typedef struct SkylumeLightView {
    float position[3];  ///< Of the camera; rounding errors of shaded points grow with their distance from it.
    /// Column-major, for column vectors. Lights outside its side planes are culled, so its handedness and
    /// depth range do not matter. If zero, the grid serves all directions.
    float viewProjection[16];
    /// A box around all shaded points, which shortens cones and excludes occluders. Zero means all of space.
    float boundsMin[3];
    float boundsMax[3];
    uint32_t pixelCount;  ///< More pixels justify smaller cells. 0 means 1920 x 1080.
} SkylumeLightView;

/// Culls the lights, and finds the occluders near each. Call it in every frame in which they, the occluders
/// or the view have changed. `lights` must be null if the grid has a `lightBuffer`. `occluders` may be null,
/// for no shadows, and `view`, for a zeroed struct.
SKYLUME_API SkylumeResult skylumeUpdateLights(SkylumeLightGrid* lightGrid, const SkylumeLight* lights,
                                              uint32_t lightCount, const SkylumeOccluders* occluders,
                                              const SkylumeLightView* view);

/// What lights.hlsli reads. The pointers and their native handles never change.
typedef struct SkylumeLightResources {
    const SkylumeResource* constants;  ///< A SkylumeLightConstants.
    const SkylumeResource* lights;     ///< RGBA32_FLOAT texel buffer; the `lightBuffer`, if there is one.
    const SkylumeResource* grid;       ///< R32_UINT texel buffer.
    const SkylumeResource* occluderRanges;  ///< RGBA32_FLOAT texel buffer.
} SkylumeLightResources;

SKYLUME_API SkylumeResult skylumeGetLightResources(const SkylumeLightGrid* lightGrid,
                                                   SkylumeLightResources* resources);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-use-using, readability-identifier-naming)

#endif
