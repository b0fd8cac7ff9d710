#include "runtime/gpu/opengl/opengl_backend.hpp"

#include <algorithm>
#include <utility>

#include "runtime/failure.hpp"
#include "runtime/gpu/dispatch_list.hpp"

namespace skylume::runtime {
namespace {

/// Indexed by SkylumeFormat.
constexpr std::array<gl::Enum, 4> internalFormats{gl::rgba16f, gl::rgba32f, gl::rgba8, gl::r32ui};

bool isSoftwareRenderer(std::string_view renderer) {
    return std::ranges::any_of(std::array{"llvmpipe", "softpipe", "SwiftShader", "Basic Render Driver"},
                               [renderer](const char* name) { return renderer.contains(name); });
}

gl::Intptr alignOffset(gl::Intptr offset, gl::Intptr alignment) {
    return (offset + alignment - 1) / alignment * alignment;
}

/// `setParameter` is glSamplerParameteri or glTextureParameteri.
void setSampling(gl::Function<void, gl::Uint, gl::Enum, gl::Int> setParameter, gl::Uint object,
                 SkylumeSampler addressing, gl::Enum minFilter) {
    const gl::Enum wrapVW = addressing == SKYLUME_SAMPLER_REPEAT ? gl::repeat : gl::clampToEdge;
    for (const auto& [parameter, value] :
         {std::pair(gl::textureMinFilter, minFilter),
          {gl::textureMagFilter, minFilter == gl::nearest ? gl::nearest : gl::linear},
          {gl::textureWrapS, addressing == SKYLUME_SAMPLER_CLAMP ? gl::clampToEdge : gl::repeat},
          {gl::textureWrapT, wrapVW},
          {gl::textureWrapR, wrapVW}}) {
        setParameter(object, parameter, static_cast<gl::Int>(value));
    }
}

void requireWithinLimits(const gl::Functions& api, const SkylumeResourceDesc& desc) {
    const gl::Uint maxSize = api.getInteger(gl::textureTargets[gl::getTargetIndex(desc.type)].maxSizeQuery);
    const gl::Uint maxDepth =
        desc.type == SKYLUME_RESOURCE_TEXTURE_3D ? maxSize : api.getInteger(gl::maxArrayTextureLayers);
    const auto requireExtent = [&desc](std::string_view dimension, gl::Uint extent, gl::Uint limit) {
        if (extent > limit) {
            throwFailure(SKYLUME_ERROR_UNSUPPORTED_DEVICE,
                         "the {} of the {} is {}, which exceeds the OpenGL limit of {}", dimension, desc.name,
                         extent, limit);
        }
    };
    requireExtent("width", desc.width, maxSize);
    requireExtent("height", desc.height, maxSize);
    requireExtent("depth", desc.depth, maxDepth);
}

[[noreturn]] void throwOutOfDeviceMemory(const char* name) {
    throwFailure(SKYLUME_ERROR_OUT_OF_MEMORY, "OpenGL is out of memory for the {}", name);
}

/// SkylumePipeline::backendData is the program's name.
gl::Uint getProgramName(const void* backendData) {
    return static_cast<gl::Uint>(reinterpret_cast<std::uintptr_t>(backendData));
}

/// Image stores are incoherent. These bits make those of `dispatch` visible to later shaders.
gl::Uint getShaderBarrierBits(const SkylumeDispatch& dispatch) {
    const SkylumePipelineDesc& pipeline = dispatch.pipeline->desc;
    gl::Uint bits = 0;
    for (const SkylumeBindingLayout& layout : std::span(pipeline.bindings, pipeline.bindingCount)) {
        bits |= isStorageBinding(layout) ? gl::textureFetchBarrierBit : 0;
        bits |= layout.type == SKYLUME_BINDING_STORAGE_BUFFER ? gl::uniformBarrierBit : 0;
    }
    return bits;
}

}  // namespace

OpenGLBackend::OpenGLBackend(HostAllocator& allocator, const SkylumeOpenGLDesc& desc)
    : allocator_(allocator),
      api_(desc.getProcAddress),
      isSoftwareDevice_(isSoftwareRenderer(api_.glGetString(gl::renderer))),
      constantAlignment_(static_cast<gl::Intptr>(api_.getInteger(gl::uniformBufferOffsetAlignment))),
      constantRingByteCount_(alignOffset(SKYLUME_MAX_CONSTANT_BYTES, constantAlignment_) *
                             SKYLUME_MAX_DISPATCHES_PER_FRAME),
      constantRing_(createBuffer(constantRingByteCount_, gl::dynamicStorageBit, "dispatch constants")) {
    api_.glCreateSamplers(static_cast<gl::Int>(samplers_.size()), samplers_.data());
    for (const SkylumeSampler sampler :
         {SKYLUME_SAMPLER_CLAMP, SKYLUME_SAMPLER_REPEAT_U, SKYLUME_SAMPLER_REPEAT}) {
        setSampling(api_.glSamplerParameteri, samplers_[sampler], sampler, gl::linearMipmapLinear);
    }
    setSampling(api_.glSamplerParameteri, samplers_[importedSamplerIndex], SKYLUME_SAMPLER_CLAMP, gl::linear);
    for (const gl::Uint sampler : samplers_) {
        api_.glObjectLabel(gl::samplerObject, sampler, -1, "Skylume sampler");
    }
}

OpenGLBackend::~OpenGLBackend() {
    api_.glDeleteSamplers(static_cast<gl::Int>(samplers_.size()), samplers_.data());
    api_.glDeleteBuffers(1, &constantRing_);
}

void OpenGLBackend::requireCurrentContext() const {
    if (api_.glIsSampler(samplers_.back()) == 0) {
        throwFailure(
            SKYLUME_ERROR_INVALID_STATE,
            "the OpenGL context of skylumeCreateContextOpenGL is lost or not current on this thread");
    }
}

gl::Uint OpenGLBackend::createBuffer(gl::Intptr byteCount, gl::Uint flags, const char* name) const {
    gl::Uint buffer = 0;
    api_.glCreateBuffers(1, &buffer);
    api_.glNamedBufferStorage(buffer, byteCount, nullptr, flags);
    if (std::cmp_not_equal(api_.getBufferSize(buffer), byteCount)) {
        api_.glDeleteBuffers(1, &buffer);
        throwOutOfDeviceMemory(name);
    }
    api_.glObjectLabel(gl::bufferObject, buffer, -1, name);
    return buffer;
}

gl::Uint OpenGLBackend::createBufferTexture(gl::Uint buffer, SkylumeFormat format, const BufferRange& range,
                                            const char* name) const {
    gl::Uint texture = 0;
    api_.glCreateTextures(gl::textureBuffer, 1, &texture);
    api_.glTextureBufferRange(texture, internalFormats[format], buffer,
                              static_cast<gl::Intptr>(range.byteOffset),
                              static_cast<gl::Intptr>(range.byteCount));
    api_.glObjectLabel(gl::textureObject, texture, -1, name);
    return texture;
}

void OpenGLBackend::createTexelBuffer(const SkylumeResourceDesc& desc, OpenGLResource& resource) const {
    const std::uint64_t byteCount = getBufferByteCount(desc);
    resource.buffer = createBuffer(static_cast<gl::Intptr>(byteCount),
                                   isUploadedBuffer(desc) ? gl::dynamicStorageBit : 0, desc.name);
    (desc.type == SKYLUME_RESOURCE_CONSTANT_BUFFER ? resource.storageView : resource.texture) =
        createBufferTexture(resource.buffer, desc.format, {0, byteCount}, desc.name);
}

OpenGLResource* OpenGLBackend::wrapBuffer(gl::Uint source, const BufferRange& range) {
    requireCurrentContext();
    if (api_.glIsBuffer(source) == 0) {
        throwFailure(SKYLUME_ERROR_INVALID_ARGUMENT, "source {} is not a buffer object", source);
    }
    range.validate(api_.getInteger(gl::textureBufferOffsetAlignment),
                   api_.getInteger(gl::maxTextureBufferSize), api_.getBufferSize(source));
    auto* const resource =
        allocator_.createObject<OpenGLResource>(OpenGLResource{.buffer = source, .isImported = true});
    resource->texture = createBufferTexture(source, SKYLUME_FORMAT_RGBA32_FLOAT, range, "imported buffer");
    return resource;
}

void OpenGLBackend::createTexture(const SkylumeResourceDesc& desc, OpenGLResource& resource) const {
    const gl::Enum format = internalFormats[desc.format];
    const auto levelCount = static_cast<gl::Int>(desc.levelCount);
    const auto width = static_cast<gl::Int>(desc.width);
    const auto height = static_cast<gl::Int>(desc.height);
    api_.glCreateTextures(gl::textureTargets[desc.type].target, 1, &resource.texture);
    if (desc.type == SKYLUME_RESOURCE_TEXTURE_2D || desc.type == SKYLUME_RESOURCE_TEXTURE_CUBE) {
        api_.glTextureStorage2D(resource.texture, levelCount, format, width, height);
    } else {
        api_.glTextureStorage3D(resource.texture, levelCount, format, width, height,
                                static_cast<gl::Int>(desc.depth));
    }
    gl::Int hasStorage = 0;
    api_.glGetTextureParameteriv(resource.texture, gl::textureImmutableFormat, &hasStorage);
    if (hasStorage == 0) {
        throwOutOfDeviceMemory(desc.name);
    }
    api_.glObjectLabel(gl::textureObject, resource.texture, -1, desc.name);
    // An integer texture with a linear filter is incomplete, also in an image unit.
    setSampling(api_.glTextureParameteri, resource.texture, SKYLUME_SAMPLER_REPEAT_U,
                desc.format == SKYLUME_FORMAT_R32_UINT ? gl::nearest : gl::linearMipmapLinear);
    if (desc.type == SKYLUME_RESOURCE_TEXTURE_CUBE) {
        // A view needs a name that has no target yet, which glCreateTextures does not give.
        api_.glGenTextures(1, &resource.storageView);
        api_.glTextureView(resource.storageView, gl::texture2DArray, resource.texture, format, 0,
                           desc.levelCount, 0, desc.depth);
        api_.glObjectLabel(gl::textureObject, resource.storageView, -1, desc.name);
    }
}

void* OpenGLBackend::createResource(const SkylumeResourceDesc& desc) {
    requireCurrentContext();
    requireWithinLimits(api_, desc);
    auto* const resource = allocator_.createObject<OpenGLResource>();
    try {
        if (isBuffer(desc)) {
            createTexelBuffer(desc, *resource);
        } else {
            createTexture(desc, *resource);
        }
    } catch (...) {
        destroyResource(resource);
        throw;
    }
    return resource;
}

void OpenGLBackend::destroyResource(void* backendData) noexcept {
    const auto* const resource = static_cast<const OpenGLResource*>(backendData);
    api_.glDeleteTextures(1, &resource->storageView);
    api_.glDeleteTextures(1, &resource->texture);
    api_.glDeleteBuffers(1, &resource->buffer);
    allocator_.destroyObject(resource);
}

void OpenGLBackend::releaseImportedResource(void* backendData) noexcept {
    const auto* const resource = static_cast<const OpenGLResource*>(backendData);
    if (resource->buffer != 0) {
        api_.glDeleteTextures(1, &resource->texture);
    }
    allocator_.destroyObject(resource);
}

void* OpenGLBackend::createPipeline(const SkylumePipelineDesc& desc) {
    requireCurrentContext();
    const gl::Uint shader = api_.glCreateShader(gl::computeShader);
    const gl::Uint program = api_.glCreateProgram();
    const auto sourceLength = static_cast<gl::Int>(desc.glslByteCount);
    api_.glShaderSource(shader, 1, &desc.glsl, &sourceLength);
    api_.glCompileShader(shader);

    Failure::Message log{};
    gl::Int isSuccessful = 0;
    api_.glGetShaderiv(shader, gl::compileStatus, &isSuccessful);
    if (isSuccessful == 0) {
        api_.glGetShaderInfoLog(shader, static_cast<gl::Int>(log.size()), nullptr, log.data());
    } else {
        api_.glAttachShader(program, shader);
        api_.glLinkProgram(program);
        api_.glDetachShader(program, shader);
        api_.glGetProgramiv(program, gl::linkStatus, &isSuccessful);
        api_.glGetProgramInfoLog(program, static_cast<gl::Int>(log.size()), nullptr, log.data());
    }
    api_.glDeleteShader(shader);
    if (isSuccessful == 0) {
        api_.glDeleteProgram(program);
        throwFailure(SKYLUME_ERROR_DEVICE, "OpenGL failed to build the shader {}: {}", desc.name, log.data());
    }
    api_.glObjectLabel(gl::programObject, program, -1, desc.name);
    return reinterpret_cast<void*>(std::uintptr_t{program});  // NOLINT(performance-no-int-to-ptr): a handle.
}

void OpenGLBackend::destroyPipeline(void* backendData) noexcept {
    api_.glDeleteProgram(getProgramName(backendData));
}

gl::Intptr OpenGLBackend::getConstantStride(const SkylumeDispatch& dispatch) const {
    return alignOffset(static_cast<gl::Intptr>(dispatch.constantByteCount), constantAlignment_);
}

gl::Intptr OpenGLBackend::uploadConstants(std::span<const SkylumeDispatch> dispatches) {
    gl::Intptr byteCount = 0;
    for (const SkylumeDispatch& dispatch : dispatches) {
        byteCount += getConstantStride(dispatch);
    }
    // No range is written twice between invalidations, so the driver need not wait for frames in flight.
    if (constantRingOffset_ + byteCount > constantRingByteCount_) {
        api_.glInvalidateBufferData(constantRing_);
        constantRingOffset_ = 0;
    }
    for (const SkylumeDispatch& dispatch : dispatches) {
        api_.glNamedBufferSubData(constantRing_, constantRingOffset_,
                                  static_cast<gl::Intptr>(dispatch.constantByteCount), dispatch.constants);
        constantRingOffset_ += getConstantStride(dispatch);
    }
    return constantRingOffset_ - byteCount;
}

void OpenGLBackend::bindResource(gl::StateGuard& state, const SkylumeBindingLayout& layout,
                                 const SkylumeBinding& binding) const {
    const SkylumeResourceDesc& desc = binding.resource->desc;
    const OpenGLResource& resource = getOpenGLResource(*binding.resource);
    switch (layout.type) {
        case SKYLUME_BINDING_SAMPLED_TEXTURE:
            state.bindTexture(
                layout.slot, desc.type, resource.texture,
                resource.isImported ? samplers_[importedSamplerIndex] : getSampler(layout.sampler));
            break;
        case SKYLUME_BINDING_SAMPLED_BUFFER:
            state.bindTexture(layout.slot, desc.type, resource.texture, 0);
            break;
        case SKYLUME_BINDING_STORAGE_TEXTURE:
        case SKYLUME_BINDING_STORAGE_BUFFER:
            state.bindImage(layout.slot,
                            {.texture = resource.storageView != 0 ? resource.storageView : resource.texture,
                             .level = binding.level,
                             .isLayered = !isBuffer(desc),
                             .access = desc.format == SKYLUME_FORMAT_R32_UINT ? gl::readWrite : gl::writeOnly,
                             .format = internalFormats[desc.format]});
            break;
        case SKYLUME_BINDING_CONSTANT_BUFFER:
            state.bindUniformBuffer(layout.slot, {.buffer = resource.buffer});
            break;
    }
}

void OpenGLBackend::recordFrame(std::span<const BufferUpload> uploads,
                                std::span<const SkylumeDispatch> dispatches) {
    requireCurrentContext();
    api_.glPushDebugGroup(gl::debugSourceThirdParty, 0, -1, "Skylume");
    for (const auto& [resource, bytes] : uploads) {
        const gl::Uint buffer = getOpenGLResource(*resource).buffer;
        // After the invalidation, the driver need not wait for the frames that read the previous contents.
        api_.glInvalidateBufferData(buffer);
        api_.glNamedBufferSubData(buffer, 0, static_cast<gl::Intptr>(bytes.size()), bytes.data());
    }
    if (!dispatches.empty()) {
        recordDispatches(dispatches);
    }
    api_.glPopDebugGroup();
}

void OpenGLBackend::recordDispatches(std::span<const SkylumeDispatch> dispatches) {
    gl::Intptr constantOffset = uploadConstants(dispatches);
    gl::StateGuard state(api_);
    // The image access bit orders stores after all earlier reads and stores, here those of previous frames.
    // The texture fetch bit makes the application's shader writes to imported resources visible.
    api_.glMemoryBarrier(gl::shaderImageAccessBarrierBit | gl::textureFetchBarrierBit);
    gl::Uint pendingBits = 0;
    for (const SkylumeDispatch& dispatch : dispatches) {
        const SkylumePipelineDesc& pipeline = dispatch.pipeline->desc;
        api_.glPushDebugGroup(gl::debugSourceThirdParty, 0, -1, pipeline.name);
        if (dispatch.needsBarrier) {
            api_.glMemoryBarrier(gl::shaderImageAccessBarrierBit | std::exchange(pendingBits, 0));
        }
        state.useProgram(getProgramName(dispatch.pipeline->backendData));
        state.bindUniformBuffer(
            0, {constantRing_, constantOffset, static_cast<gl::Intptr>(dispatch.constantByteCount)});
        for (std::uint32_t i = 0; i < pipeline.bindingCount; ++i) {
            bindResource(state, pipeline.bindings[i], dispatch.bindings[i]);
        }
        api_.glDispatchCompute(dispatch.groupCounts[0], dispatch.groupCounts[1], dispatch.groupCounts[2]);
        api_.glPopDebugGroup();
        constantOffset += getConstantStride(dispatch);
        pendingBits |= getShaderBarrierBits(dispatch);
    }
    // The application may also copy, blit or read back the results.
    api_.glMemoryBarrier(pendingBits | gl::textureUpdateBarrierBit | gl::bufferUpdateBarrierBit |
                         gl::framebufferBarrierBit);
}

}  // namespace skylume::runtime
