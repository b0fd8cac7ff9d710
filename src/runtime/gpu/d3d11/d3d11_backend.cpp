// The backend and the C API of runtime_d3d11.h.
#include <algorithm>
#include <cstring>

#include "runtime/context.hpp"
#include "runtime/gpu/d3d11/d3d11_resource.hpp"
#include "runtime/gpu/d3d11/d3d11_state_guard.hpp"
#include "skylume/runtime_d3d11.h"

namespace skylume::runtime::d3d11 {
namespace {

constexpr std::string_view apiName = "Direct3D 11";

/// Encloses commands in a named event, if `annotation` is not null.
class ScopedEvent {
public:
    ScopedEvent(ID3DUserDefinedAnnotation* annotation, std::string_view asciiName) : annotation_(annotation) {
        if (annotation_ != nullptr) {
            std::array<wchar_t, 64> name{};
            std::ranges::copy(asciiName.substr(0, name.size() - 1), name.begin());
            annotation_->BeginEvent(name.data());
        }
    }
    ScopedEvent(const ScopedEvent&) = delete;
    ScopedEvent& operator=(const ScopedEvent&) = delete;
    ~ScopedEvent() {
        if (annotation_ != nullptr) {
            annotation_->EndEvent();
        }
    }

private:
    ID3DUserDefinedAnnotation* annotation_;
};

std::span<const SkylumeBinding> getBindings(const SkylumeDispatch& dispatch) {
    return {dispatch.bindings, dispatch.pipeline->desc.bindingCount};
}

bool readsImportedTexture(const SkylumeDispatch& dispatch) {
    return std::ranges::any_of(getBindings(dispatch), [](const SkylumeBinding& binding) {
        return getResource(*binding.resource).isImportedTexture;
    });
}

class D3D11Backend final : public Backend {
public:
    D3D11Backend(HostAllocator& allocator, const SkylumeD3D11Desc& desc)
        : allocator_(allocator), device_(requireNonNull(desc.device, "desc.device")) {
        requireFeatureLevel(getDevice());
        isSoftwareDevice_ = hasSoftwareAdapter(getDevice());
        createSampler(SKYLUME_SAMPLER_CLAMP, D3D11_TEXTURE_ADDRESS_CLAMP, D3D11_TEXTURE_ADDRESS_CLAMP);
        createSampler(SKYLUME_SAMPLER_REPEAT_U, D3D11_TEXTURE_ADDRESS_WRAP, D3D11_TEXTURE_ADDRESS_CLAMP);
        createSampler(SKYLUME_SAMPLER_REPEAT, D3D11_TEXTURE_ADDRESS_WRAP, D3D11_TEXTURE_ADDRESS_WRAP);
        createDispatchConstants();
    }

    [[nodiscard]] ID3D11Device& getDevice() const { return *device_.Get(); }
    [[nodiscard]] ID3D11SamplerState* getSampler(SkylumeSampler sampler) const {
        return samplers_[sampler].Get();
    }
    void setDeviceContext(ID3D11DeviceContext* deviceContext) { deviceContext_ = deviceContext; }

    [[nodiscard]] bool isSoftwareDevice() const override { return isSoftwareDevice_; }
    [[nodiscard]] bool needsCommandTarget() const override { return true; }

    void* createResource(const SkylumeResourceDesc& desc) override {
        return allocator_.createObject<Resource>(d3d11::createResource(getDevice(), desc));
    }
    void destroyResource(void* backendData) noexcept override {
        allocator_.destroyObject(static_cast<Resource*>(backendData));
    }
    void releaseImportedResource(void* backendData) noexcept override { destroyResource(backendData); }

    void* createPipeline(const SkylumePipelineDesc& desc) override {
        ID3D11ComputeShader* shader = nullptr;
        checkResult(device_->CreateComputeShader(desc.dxbc, desc.dxbcByteCount, nullptr, &shader),
                    "CreateComputeShader", desc.name);
        setDebugName(*shader, desc.name);
        return shader;
    }
    void destroyPipeline(void* backendData) noexcept override {
        static_cast<ID3D11ComputeShader*>(backendData)->Release();
    }

    void recordFrame(std::span<const BufferUpload> uploads,
                     std::span<const SkylumeDispatch> dispatches) override {
        ComPtr<ID3DUserDefinedAnnotation> annotation;
        if (SUCCEEDED(deviceContext_->QueryInterface(IID_PPV_ARGS(&annotation))) &&
            !annotation->GetStatus()) {
            annotation.Reset();  // No tool is capturing.
        }
        const ScopedEvent frameEvent(annotation.Get(), "Skylume");
        const StateGuard stateGuard(*deviceContext_, device_->GetFeatureLevel(),
                                    std::ranges::any_of(dispatches, readsImportedTexture));
        for (const BufferUpload& upload : uploads) {
            uploadBuffer(upload);
        }
        for (const SkylumeDispatch& dispatch : dispatches) {
            const ScopedEvent passEvent(annotation.Get(), dispatch.pipeline->desc.name);
            uploadConstants(dispatch);
            bindPipelineAndResources(dispatch);
            deviceContext_->Dispatch(dispatch.groupCounts[0], dispatch.groupCounts[1],
                                     dispatch.groupCounts[2]);
            publishOutputs(dispatch);
        }
    }

private:
    /// Direct3D shares equal samplers with the application, so they get no debug name.
    void createSampler(SkylumeSampler sampler, D3D11_TEXTURE_ADDRESS_MODE addressU,
                       D3D11_TEXTURE_ADDRESS_MODE addressVW) {
        D3D11_SAMPLER_DESC desc{};
        desc.Filter = D3D11_FILTER_MIN_MAG_MIP_LINEAR;
        desc.AddressU = addressU;
        desc.AddressV = desc.AddressW = addressVW;
        desc.MaxAnisotropy = 1;
        desc.ComparisonFunc = D3D11_COMPARISON_NEVER;
        desc.MaxLOD = D3D11_FLOAT32_MAX;
        checkResult(device_->CreateSamplerState(&desc, &samplers_[sampler]), "CreateSamplerState", "sampler");
    }

    void createDispatchConstants() {
        D3D11_BUFFER_DESC desc{};
        desc.ByteWidth = SKYLUME_MAX_CONSTANT_BYTES;
        desc.Usage = D3D11_USAGE_DYNAMIC;
        desc.BindFlags = D3D11_BIND_CONSTANT_BUFFER;
        desc.CPUAccessFlags = D3D11_CPU_ACCESS_WRITE;
        checkResult(device_->CreateBuffer(&desc, nullptr, &dispatchConstants_), "CreateBuffer",
                    dispatchConstantsName);
        setDebugName(*dispatchConstants_.Get(), dispatchConstantsName);
    }

    /// Not Map with D3D11_MAP_WRITE_DISCARD, which renames the whole buffer however few bytes change, and may
    /// leave it in host memory. The box starts at 0, so deferred contexts need no workaround for its offset.
    void uploadBuffer(const BufferUpload& upload) {
        const D3D11_BOX box{.right = static_cast<UINT>(upload.bytes.size()), .bottom = 1, .back = 1};
        deviceContext_->UpdateSubresource(getResource(*upload.buffer).storage.Get(), 0, &box,
                                          upload.bytes.data(), 0, 0);
    }

    void uploadConstants(const SkylumeDispatch& dispatch) {
        D3D11_MAPPED_SUBRESOURCE mapped{};
        checkResult(deviceContext_->Map(dispatchConstants_.Get(), 0, D3D11_MAP_WRITE_DISCARD, 0, &mapped),
                    "Map", dispatchConstantsName);
        std::memcpy(mapped.pData, dispatch.constants, dispatch.constantByteCount);
        deviceContext_->Unmap(dispatchConstants_.Get(), 0);
    }

    void bindPipelineAndResources(const SkylumeDispatch& dispatch) {
        std::array<ID3D11ShaderResourceView*, SKYLUME_SLOT_COUNT> shaderResourceViews{};
        std::array<ID3D11SamplerState*, SKYLUME_SLOT_COUNT> samplers{};
        std::array<ID3D11UnorderedAccessView*, bufferSlotCount> unorderedAccessViews{};
        std::array<ID3D11Buffer*, bufferSlotCount> constantBuffers{dispatchConstants_.Get()};
        const SkylumePipelineDesc& pipeline = dispatch.pipeline->desc;
        for (std::uint32_t index = 0; index < pipeline.bindingCount; ++index) {
            const SkylumeBindingLayout& layout = pipeline.bindings[index];
            const SkylumeBinding& binding = dispatch.bindings[index];
            const Resource& resource = getResource(*binding.resource);
            if (isStorageBinding(layout)) {
                unorderedAccessViews[layout.slot] = resource.unorderedAccessViews[binding.level].Get();
            } else if (layout.type == SKYLUME_BINDING_CONSTANT_BUFFER) {
                constantBuffers[layout.slot] = resource.constantBuffer.Get();
            } else {
                shaderResourceViews[layout.slot] = resource.shaderResourceView.Get();
                samplers[layout.slot] = getSampler(layout.sampler);
            }
        }
        deviceContext_->CSSetShader(static_cast<ID3D11ComputeShader*>(dispatch.pipeline->backendData),
                                    nullptr, 0);
        deviceContext_->CSSetConstantBuffers(0, bufferSlotCount, constantBuffers.data());
        deviceContext_->CSSetSamplers(0, SKYLUME_SLOT_COUNT, samplers.data());
        // The previous inputs are replaced first, because one of them may be an output now.
        deviceContext_->CSSetShaderResources(0, SKYLUME_SLOT_COUNT, shaderResourceViews.data());
        deviceContext_->CSSetUnorderedAccessViews(0, bufferSlotCount, unorderedAccessViews.data(), nullptr);
    }

    /// Makes the outputs of `dispatch` readable: unbinds them, and copies those that stand for a
    /// constant buffer to it.
    void publishOutputs(const SkylumeDispatch& dispatch) {
        constexpr std::array<ID3D11UnorderedAccessView*, bufferSlotCount> nullViews{};
        deviceContext_->CSSetUnorderedAccessViews(0, bufferSlotCount, nullViews.data(), nullptr);
        const SkylumePipelineDesc& pipeline = dispatch.pipeline->desc;
        for (std::uint32_t index = 0; index < pipeline.bindingCount; ++index) {
            const Resource& resource = getResource(*dispatch.bindings[index].resource);
            if (isStorageBinding(pipeline.bindings[index]) && resource.constantBuffer.Get() != nullptr) {
                deviceContext_->CopyResource(resource.constantBuffer.Get(), resource.storage.Get());
            }
        }
    }

    static constexpr std::string_view dispatchConstantsName = "dispatch constants";

    HostAllocator& allocator_;
    ComPtr<ID3D11Device> device_;
    std::array<ComPtr<ID3D11SamplerState>, 3> samplers_;  ///< Indexed by SkylumeSampler.
    ComPtr<ID3D11Buffer> dispatchConstants_;
    ID3D11DeviceContext* deviceContext_ = nullptr;  ///< Borrowed for the current frame.
    bool isSoftwareDevice_ = false;
};

}  // namespace
}  // namespace skylume::runtime::d3d11

SkylumeResult skylumeCreateContextD3D11(const SkylumeD3D11Desc* desc, SkylumeContext** context) {
    return skylume::runtime::createContext<skylume::runtime::d3d11::D3D11Backend>(desc, context);
}

SkylumeResult skylumeBeginFrameD3D11(SkylumeContext* context, ID3D11DeviceContext* deviceContext) {
    using namespace skylume::runtime::d3d11;
    return skylume::runtime::runOnContext(context, [&](SkylumeContext& self) {
        auto& backend = self.requireBackend<D3D11Backend>(apiName);
        requireDeviceChild(backend.getDevice(), deviceContext, "deviceContext");
        self.beginFrame();
        backend.setDeviceContext(deviceContext);
    });
}

ID3D11ShaderResourceView* skylumeGetShaderResourceViewD3D11(const SkylumeResource* resource) {
    return resource != nullptr ? skylume::runtime::d3d11::getResource(*resource).shaderResourceView.Get()
                               : nullptr;
}

ID3D11Resource* skylumeGetTextureD3D11(const SkylumeResource* texture) {
    const bool isTexture = texture != nullptr && !skylume::runtime::isBuffer(texture->desc);
    return isTexture ? skylume::runtime::d3d11::getResource(*texture).storage.Get() : nullptr;
}

ID3D11Buffer* skylumeGetConstantBufferD3D11(const SkylumeResource* constantBuffer) {
    return constantBuffer != nullptr
               ? skylume::runtime::d3d11::getResource(*constantBuffer).constantBuffer.Get()
               : nullptr;
}

ID3D11SamplerState* skylumeGetSamplerD3D11(SkylumeContext* context) {
    using namespace skylume::runtime::d3d11;
    ID3D11SamplerState* sampler = nullptr;
    skylume::runtime::runOnContext(context, [&](SkylumeContext& self) {
        sampler = self.requireBackend<D3D11Backend>(apiName).getSampler(SKYLUME_SAMPLER_REPEAT_U);
    });
    return sampler;
}

SkylumeResult skylumeImportCubemapD3D11(SkylumeContext* context, ID3D11ShaderResourceView* view,
                                        const SkylumeResource** cubemap) {
    using namespace skylume::runtime::d3d11;
    return skylume::runtime::runOnContext(context, [&](SkylumeContext& self) {
        *skylume::runtime::requireNonNull(cubemap, "cubemap") = nullptr;
        ImportedCubemap imported =
            importCubemap(self.requireBackend<D3D11Backend>(apiName).getDevice(), view);
        Resource* const resource = self.getAllocator().createObject<Resource>(std::move(imported.resource));
        *cubemap = self.importCubemap(resource, imported.faceSize).release();
    });
}

SkylumeResult skylumeImportBufferD3D11(SkylumeContext* context, ID3D11Buffer* source, UINT byteOffset,
                                       UINT byteCount, const SkylumeResource** buffer) {
    using namespace skylume::runtime::d3d11;
    return skylume::runtime::runOnContext(context, [&](SkylumeContext& self) {
        *skylume::runtime::requireNonNull(buffer, "buffer") = nullptr;
        const skylume::runtime::BufferRange range{byteOffset, byteCount};
        Resource* const resource = self.getAllocator().createObject<Resource>(
            importBuffer(self.requireBackend<D3D11Backend>(apiName).getDevice(), source, range));
        *buffer = self.importBuffer(resource, range.getElementCount()).release();
    });
}
