#pragma once

#include <dxgi.h>

namespace skylume::runtime::d3d11 {

/// Whether the adapter runs on the CPU.
[[nodiscard]] inline bool isSoftwareAdapter(const DXGI_ADAPTER_DESC1& desc) {
    // WARP lacks DXGI_ADAPTER_FLAG_SOFTWARE when it serves as the display driver.
    const bool isWarp = desc.VendorId == 0x1414 && desc.DeviceId == 0x8c;
    // Wine reports an unknown driver, such as llvmpipe, as a GeForce GTX 470.
    const bool isWineFallback = desc.VendorId == 0x10de && desc.DeviceId == 0x06cd &&
                                GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "wine_get_version") != nullptr;
    return isWarp || isWineFallback || (desc.Flags & DXGI_ADAPTER_FLAG_SOFTWARE) != 0;
}

}  // namespace skylume::runtime::d3d11
