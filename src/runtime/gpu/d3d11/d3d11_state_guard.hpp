#pragma once

#include <d3d11_1.h>

#include <array>

#include "runtime/gpu/d3d11/d3d11_device.hpp"
#include "skylume/runtime_backend.h"

namespace skylume::runtime::d3d11 {

/// The runtime binds constant buffers and UAVs only below this slot.
inline constexpr UINT bufferSlotCount = 8;

/// An array for a Get method of ID3D11DeviceContext to fill. It releases the references that those add.
template <typename Interface, UINT Capacity>
struct SavedSlots {
    static constexpr UINT capacity = Capacity;

    SavedSlots() = default;
    SavedSlots(const SavedSlots&) = delete;
    SavedSlots& operator=(const SavedSlots&) = delete;
    ~SavedSlots() {
        for (Interface* object : objects) {
            if (object != nullptr) {
                object->Release();
            }
        }
    }

    /// The index after the last bound slot.
    [[nodiscard]] UINT countUsedSlots() const {
        UINT count = capacity;
        while (count > 0 && objects[count - 1] == nullptr) {
            --count;
        }
        return count;
    }

    std::array<Interface*, Capacity> objects{};
};

/// Saves the application's state, unbinds what would conflict with the runtime's dispatches, and restores
/// everything on destruction. Direct3D resolves a conflict by silently unbinding the input view, so the
/// shader resources of all stages are included. SwapDeviceContextState cannot do this on a deferred context.
class StateGuard {
public:
    /// `unbindsRenderTargets` is for a frame that reads a texture of the application.
    StateGuard(ID3D11DeviceContext& deviceContext, D3D_FEATURE_LEVEL featureLevel, bool unbindsRenderTargets);
    StateGuard(const StateGuard&) = delete;
    StateGuard& operator=(const StateGuard&) = delete;
    ~StateGuard();

private:
    void saveConstantBuffers();
    void restoreConstantBuffers();
    void setRenderTargets(UINT count, ID3D11DepthStencilView* depthStencilView);

    ID3D11DeviceContext& deviceContext_;
    ComPtr<ID3D11DeviceContext1> deviceContext1_;  ///< Null before Direct3D 11.1.
    UINT unorderedAccessSlotCount_;
    bool unbindsRenderTargets_;

    ComPtr<ID3D11ComputeShader> shader_;
    SavedSlots<ID3D11ClassInstance, D3D11_SHADER_MAX_INTERFACES> classInstances_;
    SavedSlots<ID3D11SamplerState, SKYLUME_SLOT_COUNT> samplers_;
    SavedSlots<ID3D11UnorderedAccessView, D3D11_1_UAV_SLOT_COUNT> unorderedAccessViews_;
    SavedSlots<ID3D11Buffer, bufferSlotCount> constantBuffers_;
    std::array<UINT, bufferSlotCount> firstConstants_{};
    std::array<UINT, bufferSlotCount> constantCounts_{};
    /// By shader stage.
    std::array<SavedSlots<ID3D11ShaderResourceView, D3D11_COMMONSHADER_INPUT_RESOURCE_SLOT_COUNT>, 6>
        shaderResourceViews_;
    SavedSlots<ID3D11RenderTargetView, D3D11_SIMULTANEOUS_RENDER_TARGET_COUNT> renderTargetViews_;
    ComPtr<ID3D11DepthStencilView> depthStencilView_;
    ComPtr<ID3D11Predicate> predicate_;
    BOOL predicateValue_ = FALSE;
};

}  // namespace skylume::runtime::d3d11
