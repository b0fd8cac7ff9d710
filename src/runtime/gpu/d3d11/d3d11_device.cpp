#include "runtime/gpu/d3d11/d3d11_device.hpp"

#include <array>
#include <charconv>

#include "runtime/failure.hpp"
#include "runtime/gpu/d3d11/d3d11_adapter.hpp"

namespace skylume::runtime::d3d11 {
namespace {

/// COM guarantees equal pointers for one object only through IUnknown.
ComPtr<IUnknown> queryIdentity(IUnknown& object) {
    ComPtr<IUnknown> identity;
    object.QueryInterface(IID_PPV_ARGS(&identity));
    return identity;
}

}  // namespace

void checkResult(HRESULT result, std::string_view method, std::string_view name) {
    if (SUCCEEDED(result)) {
        return;
    }
    if (result == E_OUTOFMEMORY) {
        throwFailure(SKYLUME_ERROR_OUT_OF_MEMORY, "{} ran out of memory for the {}", method, name);
    }
    // The sign bit of an error is set, so it fills all 8 digits.
    std::array<char, 8> digits{};
    std::to_chars(digits.data(), digits.data() + digits.size(), static_cast<std::uint32_t>(result), 16);
    throwFailure(SKYLUME_ERROR_DEVICE, "{} failed for the {} with HRESULT 0x{}", method, name,
                 std::string_view(digits.data(), digits.size()));
}

void requireFeatureLevel(ID3D11Device& device) {
    const auto level = static_cast<std::uint32_t>(device.GetFeatureLevel());
    if (level < D3D_FEATURE_LEVEL_11_0) {
        throwFailure(SKYLUME_ERROR_UNSUPPORTED_DEVICE,
                     "desc.device has feature level {}_{}; the runtime needs 11_0", level >> 12,
                     (level >> 8) & 0xf);
    }
}

void requireDeviceChild(ID3D11Device& device, ID3D11DeviceChild* child, std::string_view name) {
    ComPtr<ID3D11Device> parent;
    requireNonNull(child, name)->GetDevice(&parent);
    if (queryIdentity(*parent.Get()).Get() != queryIdentity(device).Get()) {
        throwFailure(SKYLUME_ERROR_INVALID_ARGUMENT, "{} does not belong to the context's device", name);
    }
}

bool hasSoftwareAdapter(ID3D11Device& device) {
    ComPtr<IDXGIDevice> dxgiDevice;
    ComPtr<IDXGIAdapter1> adapter;
    DXGI_ADAPTER_DESC1 desc{};
    return SUCCEEDED(device.QueryInterface(IID_PPV_ARGS(&dxgiDevice))) &&
           SUCCEEDED(dxgiDevice->GetParent(IID_PPV_ARGS(&adapter))) && SUCCEEDED(adapter->GetDesc1(&desc)) &&
           isSoftwareAdapter(desc);
}

void setDebugName(ID3D11DeviceChild& object, std::string_view name) {
    // WKPDID_D3DDebugObjectName, which would need dxguid.lib.
    constexpr GUID debugNameKey{0x429b8c22, 0x9188, 0x4b0c, {0x87, 0x42, 0xac, 0xb0, 0xbf, 0x85, 0xc2, 0x00}};
    constexpr std::string_view prefix = "Skylume ";
    std::array<char, 96> text{};
    const std::size_t prefixLength = prefix.copy(text.data(), text.size());
    const std::size_t nameLength = name.copy(text.data() + prefixLength, text.size() - prefixLength);
    object.SetPrivateData(debugNameKey, static_cast<UINT>(prefixLength + nameLength), text.data());
}

}  // namespace skylume::runtime::d3d11
