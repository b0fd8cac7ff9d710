#pragma once

#include <d3d11.h>
#include <wrl/client.h>

#include <string_view>

namespace skylume::runtime::d3d11 {

using Microsoft::WRL::ComPtr;

/// Throws a Failure if `result`, which the Direct3D `method` returned for the object `name`, is an error.
void checkResult(HRESULT result, std::string_view method, std::string_view name);

/// Throws SKYLUME_ERROR_UNSUPPORTED_DEVICE if `device` is below feature level 11_0.
void requireFeatureLevel(ID3D11Device& device);

/// Throws SKYLUME_ERROR_INVALID_ARGUMENT with the parameter's `name` unless `device` created `child`.
void requireDeviceChild(ID3D11Device& device, ID3D11DeviceChild* child, std::string_view name);

[[nodiscard]] bool hasSoftwareAdapter(ID3D11Device& device);

/// Names `object` for the debug layer and for graphics debuggers.
void setDebugName(ID3D11DeviceChild& object, std::string_view name);

}  // namespace skylume::runtime::d3d11
