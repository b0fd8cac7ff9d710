// A plain Win32 and Direct3D 11 program that shows a sky, and spheres lit by it. skylume::core loads the sky
// and bakes its light, engine.cpp uploads both, and sky.hlsl shades with the drop-in functions.
//   d3d11_sky SKY [SCREENSHOT.png]

#include <chrono>
#include <iostream>

#include "engine.hpp"

namespace {

HWND openWindow() {
    const WNDCLASSW windowClass{.lpfnWndProc = DefWindowProcW,
                                .hCursor = LoadCursor(nullptr, IDC_ARROW),
                                .lpszClassName = L"d3d11_sky"};
    RegisterClassW(&windowClass);
    const DWORD style = WS_CAPTION | WS_SYSMENU | WS_VISIBLE;
    RECT bounds{0, 0, Engine::width, Engine::height};
    AdjustWindowRect(&bounds, style, FALSE);
    return CreateWindowExW(0, windowClass.lpszClassName, L"Skylume", style, CW_USEDEFAULT, CW_USEDEFAULT,
                           bounds.right - bounds.left, bounds.bottom - bounds.top, nullptr, nullptr, nullptr,
                           nullptr);
}

/// Dispatches pending messages. Returns false once the window has been closed.
bool pumpMessages(HWND window) {
    for (MSG message; PeekMessageW(&message, nullptr, 0, 0, PM_REMOVE) != 0;) {
        DispatchMessageW(&message);
    }
    return IsWindow(window) != 0;
}

}  // namespace

int wmain(int argc, wchar_t** argv) try {
    // If two files are dropped on the executable, the second must not be overwritten as the screenshot.
    if (argc < 2 || argc > 3 || (argc == 3 && std::filesystem::exists(argv[2]))) {
        std::cerr << "usage: d3d11_sky SKY [SCREENSHOT.png]\n"
                     "SKY is a panorama such as sky.hdr, a DDS or KTX cubemap, or a directory of six faces.\n"
                     "SCREENSHOT.png must not exist yet.\n";
        return 2;
    }
    const skylume::Observer observer{.onNote = [](std::string_view note) { std::cerr << note << '\n'; }};
    const skylume::Cubemap sky = skylume::loadSky(argv[1], {}, observer);
    // Extract the sun as a directional light, as a game would for shadow casting.
    const skylume::BakedLighting lighting = skylume::bake(sky, {.size = 128, .extractSun = true}, observer);

    HWND window = openWindow();
    Engine engine(window);
    engine.setSky(sky, lighting);
    if (argc > 2) {
        engine.drawFrame(0);
        skylume::writeImage(argv[2], engine.captureScreenshot());
        return 0;
    }
    const auto start = std::chrono::steady_clock::now();
    while (pumpMessages(window)) {
        engine.drawFrame(0.15F *
                         std::chrono::duration<float>(std::chrono::steady_clock::now() - start).count());
        engine.present();
    }
    return 0;
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
