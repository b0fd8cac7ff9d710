#pragma once

#include <d3d11.h>
#include <wrl/client.h>

#include <string_view>

#include "skylume/backend.hpp"

namespace skylume::gpu::d3d11 {

using Microsoft::WRL::ComPtr;

/// Throws an Error if `result` is a failure. `action` completes "Direct3D 11 failed to ...".
void checkResult(HRESULT result, std::string_view action);

/// The device and its immediate context: a hardware device if there is one, otherwise WARP.
struct Context {
    Context();

    [[nodiscard]] DeviceInfo queryDeviceInfo() const;
    [[nodiscard]] ComPtr<IDXGIAdapter1> getAdapter() const;
    /// Throws an Error if the device is lost or the debug layer has reported an error.
    void checkDeviceStatus() const;

    ComPtr<ID3D11Device> device;
    ComPtr<ID3D11DeviceContext> immediateContext;
};

/// Maps a subresource for the lifetime of this object.
class ScopedMapping {
public:
    ScopedMapping(const Context& context, ID3D11Resource* resource, D3D11_MAP access, UINT subresource = 0);
    ScopedMapping(const ScopedMapping&) = delete;
    ScopedMapping& operator=(const ScopedMapping&) = delete;
    ~ScopedMapping() { immediateContext_->Unmap(resource_, subresource_); }

    [[nodiscard]] std::byte* getRowPointer(std::size_t y = 0, std::size_t slice = 0) const {
        return static_cast<std::byte*>(mapped_.pData) + slice * mapped_.DepthPitch + y * mapped_.RowPitch;
    }

private:
    ID3D11DeviceContext* immediateContext_;
    ID3D11Resource* resource_;
    UINT subresource_;
    D3D11_MAPPED_SUBRESOURCE mapped_{};
};

}  // namespace skylume::gpu::d3d11
