#include "render/gpu/runtime_context.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <utility>

#include "base/fail.hpp"

namespace skylume::gpu {
namespace {

const Buffer& getBuffer(const SkylumeResource& resource) {
    return *static_cast<const Buffer*>(resource.backendData);
}

bool isBuffer(const SkylumeResourceDesc& desc) {
    return desc.type >= SKYLUME_RESOURCE_CONSTANT_BUFFER;
}

BufferDesc toBufferDesc(const SkylumeResourceDesc& desc) {
    if (desc.format == SKYLUME_FORMAT_R32_UINT) {
        return {BufferUsage::storageR32ui, desc.width * sizeof(std::uint32_t)};
    }
    constexpr std::array usages{BufferUsage::uniformRgba32f, BufferUsage::storageRgba32f,
                                BufferUsage::texelRgba32f, BufferUsage::texelRgba32f};
    return {usages.at(desc.type - SKYLUME_RESOURCE_CONSTANT_BUFFER), desc.width * sizeof(Rgba)};
}

TextureDesc toTextureDesc(const SkylumeResourceDesc& desc) {
    constexpr std::array formats{Format::rgba16f, Format::rgba32f, Format::rgba8, Format::r32ui};
    constexpr std::array dimensions{TextureDimension::texture2d, TextureDimension::texture2dArray,
                                    TextureDimension::texture3d, TextureDimension::cube};
    return {.extent = {desc.width, desc.height},
            .format = formats.at(desc.format),
            .dimension = dimensions.at(desc.type),
            .usage = TextureUsage::storage,
            .depth = desc.type == SKYLUME_RESOURCE_TEXTURE_CUBE ? 1 : desc.depth,
            .levelCount = desc.levelCount};
}

SamplerDesc toSamplerDesc(SkylumeSampler sampler) {
    return {.addressU = sampler == SKYLUME_SAMPLER_CLAMP ? AddressMode::clamp : AddressMode::repeat,
            .addressV = sampler == SKYLUME_SAMPLER_REPEAT ? AddressMode::repeat : AddressMode::clamp};
}

/// A device caches pipelines by the address of their Shader and may outlive a context, so these are static.
Shader& internShader(const SkylumePipelineDesc& desc) {
    static std::mutex mutex;
    static std::map<const void*, Shader> shaders;
    const Shader shader{.name = desc.name,
                        .spv = {static_cast<const std::uint8_t*>(desc.spirv), desc.spirvByteCount},
                        .dxbc = {static_cast<const std::uint8_t*>(desc.dxbc), desc.dxbcByteCount}};
    const std::scoped_lock lock(mutex);
    return shaders.try_emplace(desc.spirv, shader).first->second;
}

Binding toBinding(const SkylumeBindingLayout& layout, const SkylumeBinding& binding) {
    const SkylumeResource& resource = *binding.resource;
    switch (layout.type) {
        case SKYLUME_BINDING_SAMPLED_TEXTURE:
            return {layout.slot,
                    SampledTexture{&RuntimeContext::getTexture(resource), toSamplerDesc(layout.sampler)}};
        case SKYLUME_BINDING_STORAGE_TEXTURE:
            return {layout.slot, StorageTexture{&RuntimeContext::getTexture(resource), binding.level}};
        case SKYLUME_BINDING_CONSTANT_BUFFER:
            return {layout.slot, UniformBuffer{&getBuffer(resource)}};
        case SKYLUME_BINDING_STORAGE_BUFFER:
            return {layout.slot, StorageBuffer{&getBuffer(resource)}};
        case SKYLUME_BINDING_SAMPLED_BUFFER:
            return {layout.slot, SampledBuffer{&getBuffer(resource)}};
    }
    std::unreachable();
}

ComputePass toComputePass(const SkylumeDispatch& dispatch) {
    ComputePass pass{.shader = static_cast<const Shader*>(dispatch.pipeline->backendData),
                     .groupCounts = std::to_array(dispatch.groupCounts)};
    const SkylumePipelineDesc& pipeline = dispatch.pipeline->desc;
    pass.bindings.reserve(pipeline.bindingCount + 1);
    pass.bindings.push_back(
        {0, UniformData{{static_cast<const std::byte*>(dispatch.constants), dispatch.constantByteCount}}});
    for (std::uint32_t index = 0; index < pipeline.bindingCount; ++index) {
        pass.bindings.push_back(toBinding(pipeline.bindings[index], dispatch.bindings[index]));
    }
    return pass;
}

}  // namespace

template <typename Body>
SkylumeResult RuntimeContext::runCallback(void* userData, Body body) noexcept {
    auto& self = *static_cast<RuntimeContext*>(userData);
    try {
        body(self);
        return SKYLUME_SUCCESS;
    } catch (...) {
        self.deviceException_ = std::current_exception();
        return SKYLUME_ERROR_DEVICE;
    }
}

void* RuntimeContext::createResource(const SkylumeResourceDesc& desc) {
    std::shared_ptr<void> resource;
    if (isBuffer(desc)) {
        resource = device_.createBuffer(toBufferDesc(desc));
    } else {
        resource = device_.createTexture(toTextureDesc(desc));
    }
    resources_.push_back(resource);
    return resource.get();
}

RuntimeContext::RuntimeContext(Device& device, std::optional<bool> isSoftwareDevice) : device_(device) {
    const SkylumeBackendDesc desc{
        .createResource =
            [](void* userData, const SkylumeResourceDesc* resource, void** backendData) {
                return runCallback(
                    userData, [&](RuntimeContext& self) { *backendData = self.createResource(*resource); });
            },
        .destroyResource =
            [](void* userData, void* backendData) {
                std::erase_if(
                    static_cast<RuntimeContext*>(userData)->resources_,
                    [&](const std::shared_ptr<void>& resource) { return resource.get() == backendData; });
            },
        .createPipeline =
            [](void* userData, const SkylumePipelineDesc* pipeline, void** backendData) {
                return runCallback(
                    userData, [&](RuntimeContext& /*self*/) { *backendData = &internShader(*pipeline); });
            },
        .destroyPipeline = [](void* /*userData*/, void* /*backendData*/) {},
        .recordDispatches =
            [](void* userData, const SkylumeDispatch* dispatches, std::uint32_t dispatchCount) {
                return runCallback(userData, [&](RuntimeContext& self) {
                    for (const SkylumeDispatch& dispatch : std::span(dispatches, dispatchCount)) {
                        self.device_.executePass(toComputePass(dispatch));
                    }
                });
            },
        .userData = this,
        .isSoftwareDevice = isSoftwareDevice.value_or(device.getInfo().software),
        .uploadBuffer =
            [](void* userData, void* backendData, const void* bytes, std::size_t byteCount) {
                return runCallback(userData, [&](RuntimeContext& self) {
                    self.device_.writeResource(*static_cast<const Buffer*>(backendData), byteCount,
                                               [&](std::span<std::byte> mappedBytes) {
                                                   std::copy_n(static_cast<const std::byte*>(bytes),
                                                               byteCount, mappedBytes.begin());
                                               });
                });
            }};
    check(skylumeCreateContext(&desc, &context_));
}

RuntimeContext::~RuntimeContext() {
    skylumeDestroyContext(context_);
}

void RuntimeContext::check(SkylumeResult result) {
    const std::exception_ptr exception = std::exchange(deviceException_, nullptr);
    if (result == SKYLUME_SUCCESS) {
        return;
    }
    if (exception) {
        std::rethrow_exception(exception);
    }
    fail("{}", skylumeGetErrorMessage());
}

void RuntimeContext::executeFrame(const std::function<SkylumeResult()>& record) {
    check(skylumeBeginFrame(context_));
    try {
        check(record());
    } catch (...) {
        skylumeEndFrame(context_);
        deviceException_ = nullptr;
        throw;
    }
    check(skylumeEndFrame(context_));
}

const Texture& RuntimeContext::getTexture(const SkylumeResource& resource) {
    return *static_cast<const Texture*>(resource.backendData);
}

Binding RuntimeContext::bindResource(std::uint32_t slot, const SkylumeResource& resource) {
    const SkylumeBindingType sampledType =
        isBuffer(resource.desc) ? SKYLUME_BINDING_SAMPLED_BUFFER : SKYLUME_BINDING_SAMPLED_TEXTURE;
    const bool isConstantBuffer = resource.desc.type == SKYLUME_RESOURCE_CONSTANT_BUFFER;
    return toBinding(
        {slot, isConstantBuffer ? SKYLUME_BINDING_CONSTANT_BUFFER : sampledType, SKYLUME_SAMPLER_REPEAT_U},
        {&resource});
}

void RuntimeContext::readConstants(const SkylumeResource& resource, std::span<std::byte> bytes) {
    device_.readBuffer(getBuffer(resource), bytes);
}

const SkylumeResource* RuntimeContext::importCubemap(const Texture& cubemap) {
    const SkylumeResource* resource = nullptr;
    // The runtime only passes `backendData` back to the callbacks, which do not modify it.
    check(skylumeImportCubemap(context_, const_cast<Texture*>(&cubemap), cubemap.getDesc().extent.width,
                               &resource));
    return resource;
}

RuntimeBuffer RuntimeContext::importBuffer(const Buffer& buffer) {
    const SkylumeResource* resource = nullptr;
    check(skylumeImportBuffer(context_, const_cast<Buffer*>(&buffer),
                              static_cast<std::uint32_t>(buffer.getDesc().byteCount / sizeof(Rgba)),
                              &resource));
    return {resource, {context_}};
}

}  // namespace skylume::gpu
