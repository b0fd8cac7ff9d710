// The runtime's passes as data, for an engine that runs them through its own rendering hardware interface
// (RHI). The engine creates resources and compute pipelines on request, and receives each frame's dispatches.
#ifndef SKYLUME_RUNTIME_BACKEND_H
#define SKYLUME_RUNTIME_BACKEND_H

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this header is C.
#include "runtime.h"

#ifdef __cplusplus
extern "C" {
#endif

enum {
    SKYLUME_SLOT_COUNT = 16,
    SKYLUME_MAX_CONSTANT_BYTES = 2048,
    SKYLUME_MAX_DISPATCHES_PER_FRAME = 512,
};

typedef enum SkylumeBindingType {
    SKYLUME_BINDING_SAMPLED_TEXTURE = 0,  ///< All levels and layers, with the binding's sampler.
    SKYLUME_BINDING_STORAGE_TEXTURE,      ///< All layers of one level; a cube is a 2D array.
    SKYLUME_BINDING_CONSTANT_BUFFER,
    /// A storage buffer or a constant buffer, as a storage texel buffer. It is write-only unless the format
    /// is R32_UINT, which also has atomics.
    SKYLUME_BINDING_STORAGE_BUFFER,
    SKYLUME_BINDING_SAMPLED_BUFFER,  ///< A storage, dynamic or static buffer, as a read-only texel buffer.
} SkylumeBindingType;

/// All are trilinear.
typedef enum SkylumeSampler {
    SKYLUME_SAMPLER_CLAMP = 0,
    SKYLUME_SAMPLER_REPEAT_U,  ///< Clamps V and W.
    SKYLUME_SAMPLER_REPEAT,
} SkylumeSampler;

typedef struct SkylumeBindingLayout {
    /// The binding in descriptor set 0, the Direct3D register and the OpenGL unit. It is from 1 to 15, and
    /// below 8 unless the type is a sampled texture or buffer.
    uint32_t slot;
    SkylumeBindingType type;
    SkylumeSampler sampler;
} SkylumeBindingLayout;

/// A compute shader whose entry point is `main`. All pointers stay valid while the library is loaded.
typedef struct SkylumePipelineDesc {
    const char* name;
    const void* spirv;  ///< SPIR-V 1.3, for Vulkan 1.1.
    size_t spirvByteCount;
    const void* dxbc;  ///< cs_5_0; only in the Windows build.
    size_t dxbcByteCount;
    const char* glsl;  ///< GLSL 4.50 for OpenGL, not null-terminated.
    size_t glslByteCount;
    const SkylumeBindingLayout* bindings;
    uint32_t bindingCount;
} SkylumePipelineDesc;

typedef struct SkylumePipeline {
    SkylumePipelineDesc desc;
    void* backendData;
} SkylumePipeline;

typedef struct SkylumeBinding {
    const SkylumeResource* resource;
    uint32_t level;  ///< Of a storage texture.
} SkylumeBinding;

/// A dispatch never samples a resource that it also binds for storage. It reads a storage texture only if the
/// format is R32_UINT, and never samples a texture of that format.
typedef struct SkylumeDispatch {
    const SkylumePipeline* pipeline;
    const SkylumeBinding* bindings;  ///< One for each of the pipeline's binding layouts, in their order.
    const void* constants;           ///< The contents of the uniform block at slot 0.
    uint32_t constantByteCount;      ///< A multiple of 16, from 16 to SKYLUME_MAX_CONSTANT_BYTES.
    uint32_t groupCounts[3];
    /// Whether it has a hazard with a dispatch of this frame since the last one that needed a barrier.
    bool needsBarrier;
} SkylumeDispatch;

/// All callbacks are required, except `uploadBuffer` for a prefilter alone. None may throw.
typedef struct SkylumeBackendDesc {
    /// The resource must allow every binding type that fits it. Its initial contents do not matter.
    SkylumeResult (*createResource)(void* userData, const SkylumeResourceDesc* desc, void** backendData);
    void (*destroyResource)(void* userData, void* backendData);
    SkylumeResult (*createPipeline)(void* userData, const SkylumePipelineDesc* desc, void** backendData);
    void (*destroyPipeline)(void* userData, void* backendData);
    /// Called by skylumeEndFrame unless there are no dispatches. They are valid during the call.
    SkylumeResult (*recordDispatches)(void* userData, const SkylumeDispatch* dispatches,
                                      uint32_t dispatchCount);
    void* userData;
    bool isSoftwareDevice;  ///< Selects a division of work that suits a CPU.
    SkylumeHostCallbacks host;
    /// Called by skylumeEndFrame before `recordDispatches`, at most once for each dynamic or static buffer.
    /// Replaces the buffer's first `byteCount` bytes for this frame and later ones; the rest become
    /// undefined. `bytes` is valid during the call.
    SkylumeResult (*uploadBuffer)(void* userData, void* backendData, const void* bytes, size_t byteCount);
} SkylumeBackendDesc;

SKYLUME_API SkylumeResult skylumeCreateContext(const SkylumeBackendDesc* desc, SkylumeContext** context);

/// Wraps the engine's own cubemap for skylumePrefilterCubemap. `backendData` is never passed to
/// `destroyResource`.
SKYLUME_API SkylumeResult skylumeImportCubemap(SkylumeContext* context, void* backendData, uint32_t faceSize,
                                               const SkylumeResource** cubemap);
/// The same for a buffer of `elementCount` RGBA32_FLOAT texels, for SkylumeLightGridDesc::lightBuffer. Passes
/// bind it as a sampled buffer.
SKYLUME_API SkylumeResult skylumeImportBuffer(SkylumeContext* context, void* backendData,
                                              uint32_t elementCount, const SkylumeResource** buffer);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-use-using, readability-identifier-naming)

#endif
