#include "render/gpu/d3d11/context.hpp"

#include <d3d11sdklayers.h>

#include <array>
#include <vector>

#include "base/fail.hpp"
#include "render/gpu/backends.hpp"
#include "runtime/gpu/d3d11/d3d11_adapter.hpp"

namespace skylume::gpu::d3d11 {
namespace {

std::string_view describeResult(HRESULT result) {
    switch (result) {
        case E_OUTOFMEMORY:
            return "not enough device memory";
        case E_INVALIDARG:
            return "a parameter exceeds the device's limits";
        case DXGI_ERROR_DEVICE_HUNG:
        case DXGI_ERROR_DEVICE_REMOVED:
        case DXGI_ERROR_DEVICE_RESET:
        case DXGI_ERROR_DRIVER_INTERNAL_ERROR:
            return "the device was lost; its driver may have reset it";
        case DXGI_ERROR_SDK_COMPONENT_MISSING:
            return "SKYLUME_VALIDATE requires the optional Windows feature Graphics Tools";
        default:
            return "driver error";
    }
}

void throwFirstDebugError(ID3D11InfoQueue& queue) {
    for (UINT64 index = 0; index < queue.GetNumStoredMessages(); ++index) {
        SIZE_T byteCount = 0;
        queue.GetMessage(index, nullptr, &byteCount);
        // The description is stored after the struct, in the same allocation.
        std::vector<D3D11_MESSAGE> messageStorage(byteCount / sizeof(D3D11_MESSAGE) + 1);
        if (SUCCEEDED(queue.GetMessage(index, messageStorage.data(), &byteCount)) &&
            messageStorage[0].Severity <= D3D11_MESSAGE_SEVERITY_ERROR) {
            queue.ClearStoredMessages();
            fail("Direct3D 11 debug layer: {}", messageStorage[0].pDescription);
        }
    }
    queue.ClearStoredMessages();
}

}  // namespace

void checkResult(HRESULT result, std::string_view action) {
    if (FAILED(result)) {
        fail("Direct3D 11 failed to {}: {} (0x{:08X})", action, describeResult(result),
             static_cast<std::uint32_t>(result));
    }
}

Context::Context() {
    const auto tryCreateDevice = [this](D3D_DRIVER_TYPE driver) {
        const D3D_FEATURE_LEVEL level = D3D_FEATURE_LEVEL_11_0;
        const UINT flags = isValidationRequested() ? UINT{D3D11_CREATE_DEVICE_DEBUG} : 0;
        return D3D11CreateDevice(nullptr, driver, nullptr, flags, &level, 1, D3D11_SDK_VERSION, &device,
                                 nullptr, &immediateContext);
    };
    if (FAILED(tryCreateDevice(D3D_DRIVER_TYPE_HARDWARE))) {
        checkResult(tryCreateDevice(D3D_DRIVER_TYPE_WARP), "create a device at feature level 11_0");
    }
}

ComPtr<IDXGIAdapter1> Context::getAdapter() const {
    ComPtr<IDXGIDevice> dxgi;
    ComPtr<IDXGIAdapter1> result;
    checkResult(device.As(&dxgi), "query the DXGI device");
    checkResult(dxgi->GetParent(IID_PPV_ARGS(&result)), "get the adapter");
    return result;
}

DeviceInfo Context::queryDeviceInfo() const {
    DXGI_ADAPTER_DESC1 desc{};
    checkResult(getAdapter()->GetDesc1(&desc), "get the adapter description");
    // One UTF-16 code unit takes at most 3 bytes of UTF-8.
    std::array<char, 3 * sizeof(desc.Description) / sizeof(WCHAR)> name{};
    WideCharToMultiByte(CP_UTF8, 0, desc.Description, -1, name.data(), static_cast<int>(name.size()), nullptr,
                        nullptr);
    return {
        .backend = Backend::d3d11, .name = name.data(), .software = runtime::d3d11::isSoftwareAdapter(desc)};
}

void Context::checkDeviceStatus() const {
    checkResult(device->GetDeviceRemovedReason(), "execute commands");
    ComPtr<ID3D11InfoQueue> queue;
    if (isValidationRequested() && SUCCEEDED(device.As(&queue))) {
        throwFirstDebugError(*queue.Get());
    }
}

ScopedMapping::ScopedMapping(const Context& context, ID3D11Resource* resource, D3D11_MAP access,
                             UINT subresource)
    : immediateContext_(context.immediateContext.Get()), resource_(resource), subresource_(subresource) {
    checkResult(immediateContext_->Map(resource_, subresource_, access, 0, &mapped_), "map a resource");
}

}  // namespace skylume::gpu::d3d11
