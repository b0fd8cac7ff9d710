#include "runtime/gpu/d3d11/d3d11_state_guard.hpp"

#include <algorithm>

namespace skylume::runtime::d3d11 {
namespace {

struct StageMethods {
    decltype(&ID3D11DeviceContext::CSGetShaderResources) getShaderResources;
    decltype(&ID3D11DeviceContext::CSSetShaderResources) setShaderResources;
};

constexpr std::size_t computeStageIndex = 0;
constexpr std::array<StageMethods, 6> stageMethods{{
    {&ID3D11DeviceContext::CSGetShaderResources, &ID3D11DeviceContext::CSSetShaderResources},
    {&ID3D11DeviceContext::VSGetShaderResources, &ID3D11DeviceContext::VSSetShaderResources},
    {&ID3D11DeviceContext::HSGetShaderResources, &ID3D11DeviceContext::HSSetShaderResources},
    {&ID3D11DeviceContext::DSGetShaderResources, &ID3D11DeviceContext::DSSetShaderResources},
    {&ID3D11DeviceContext::GSGetShaderResources, &ID3D11DeviceContext::GSSetShaderResources},
    {&ID3D11DeviceContext::PSGetShaderResources, &ID3D11DeviceContext::PSSetShaderResources},
}};

/// As a UAV's initial count, it keeps the counter of an append buffer.
constexpr UINT keepCounter = ~0U;

template <typename Interface, UINT Count>
constexpr std::array<Interface*, Count> nullSlots{};

}  // namespace

StateGuard::StateGuard(ID3D11DeviceContext& deviceContext, D3D_FEATURE_LEVEL featureLevel,
                       bool unbindsRenderTargets)
    : deviceContext_(deviceContext),
      unorderedAccessSlotCount_(featureLevel >= D3D_FEATURE_LEVEL_11_1 ? D3D11_1_UAV_SLOT_COUNT
                                                                       : D3D11_PS_CS_UAV_REGISTER_COUNT),
      unbindsRenderTargets_(unbindsRenderTargets) {
    UINT classInstanceCount = classInstances_.capacity;
    deviceContext_.CSGetShader(&shader_, classInstances_.objects.data(), &classInstanceCount);
    deviceContext_.CSGetSamplers(0, samplers_.capacity, samplers_.objects.data());
    saveConstantBuffers();

    deviceContext_.CSGetUnorderedAccessViews(0, unorderedAccessSlotCount_,
                                             unorderedAccessViews_.objects.data());
    deviceContext_.CSSetUnorderedAccessViews(
        0, unorderedAccessSlotCount_, nullSlots<ID3D11UnorderedAccessView, D3D11_1_UAV_SLOT_COUNT>.data(),
        nullptr);

    for (std::size_t stage = 0; stage < stageMethods.size(); ++stage) {
        auto& views = shaderResourceViews_[stage];
        (deviceContext_.*stageMethods[stage].getShaderResources)(0, views.capacity, views.objects.data());
        // Direct3D would unbind the conflicting views itself, but with a warning of the debug layer.
        if (const UINT count = views.countUsedSlots(); count > 0) {
            (deviceContext_.*stageMethods[stage].setShaderResources)(
                0, count,
                nullSlots<ID3D11ShaderResourceView, D3D11_COMMONSHADER_INPUT_RESOURCE_SLOT_COUNT>.data());
        }
    }

    if (unbindsRenderTargets_) {
        deviceContext_.OMGetRenderTargets(renderTargetViews_.capacity, renderTargetViews_.objects.data(),
                                          &depthStencilView_);
        setRenderTargets(0, nullptr);
    }
    // A predicate could skip the dispatches.
    deviceContext_.GetPredication(&predicate_, &predicateValue_);
    if (predicate_.Get() != nullptr) {
        deviceContext_.SetPredication(nullptr, FALSE);
    }
}

StateGuard::~StateGuard() {
    const UINT classInstanceCount = classInstances_.countUsedSlots();
    deviceContext_.CSSetShader(
        shader_.Get(), classInstanceCount > 0 ? classInstances_.objects.data() : nullptr, classInstanceCount);
    deviceContext_.CSSetSamplers(0, samplers_.capacity, samplers_.objects.data());
    restoreConstantBuffers();

    // Inputs precede outputs, so that no output conflicts with an input that the runtime bound.
    for (std::size_t stage = 0; stage < stageMethods.size(); ++stage) {
        const auto& views = shaderResourceViews_[stage];
        const UINT runtimeSlotCount = stage == computeStageIndex ? UINT{SKYLUME_SLOT_COUNT} : 0;
        if (const UINT count = std::max(views.countUsedSlots(), runtimeSlotCount); count > 0) {
            (deviceContext_.*stageMethods[stage].setShaderResources)(0, count, views.objects.data());
        }
    }
    std::array<UINT, D3D11_1_UAV_SLOT_COUNT> initialCounts{};
    initialCounts.fill(keepCounter);
    deviceContext_.CSSetUnorderedAccessViews(0, unorderedAccessSlotCount_,
                                             unorderedAccessViews_.objects.data(), initialCounts.data());
    if (unbindsRenderTargets_) {
        setRenderTargets(renderTargetViews_.countUsedSlots(), depthStencilView_.Get());
    }
    if (predicate_.Get() != nullptr) {
        deviceContext_.SetPredication(predicate_.Get(), predicateValue_);
    }
}

void StateGuard::saveConstantBuffers() {
    if (SUCCEEDED(deviceContext_.QueryInterface(IID_PPV_ARGS(&deviceContext1_)))) {
        deviceContext1_->CSGetConstantBuffers1(0, bufferSlotCount, constantBuffers_.objects.data(),
                                               firstConstants_.data(), constantCounts_.data());
    } else {
        deviceContext_.CSGetConstantBuffers(0, bufferSlotCount, constantBuffers_.objects.data());
    }
}

void StateGuard::restoreConstantBuffers() {
    for (UINT slot = 0; slot < bufferSlotCount; ++slot) {
        ID3D11Buffer* const buffer = constantBuffers_.objects[slot];
        // Not every driver supports ranges, so only a slot that had one gets one.
        const bool hasRange =
            buffer != nullptr && constantCounts_[slot] != 0 &&
            (firstConstants_[slot] != 0 || constantCounts_[slot] != D3D11_REQ_CONSTANT_BUFFER_ELEMENT_COUNT);
        if (hasRange) {
            deviceContext1_->CSSetConstantBuffers1(slot, 1, &buffer, &firstConstants_[slot],
                                                   &constantCounts_[slot]);
        } else {
            deviceContext_.CSSetConstantBuffers(slot, 1, &buffer);
        }
    }
}

void StateGuard::setRenderTargets(UINT count, ID3D11DepthStencilView* depthStencilView) {
    // OMSetRenderTargets would also unbind the pixel shader's UAVs.
    deviceContext_.OMSetRenderTargetsAndUnorderedAccessViews(
        count, renderTargetViews_.objects.data(), depthStencilView, 0, D3D11_KEEP_UNORDERED_ACCESS_VIEWS,
        nullptr, nullptr);
}

}  // namespace skylume::runtime::d3d11
