// The game's Direct3D 11 device and render targets. Nothing here is specific to Skylume.
#ifndef GAME_DEVICE_H
#define GAME_DEVICE_H

#include <d3d11.h>

#include "../common/options.h"

typedef struct Device {
    ID3D11Device* handle;
    ID3D11DeviceContext* context;
    IDXGISwapChain* swapChain;  ///< Null without a window.
    ID3D11InfoQueue* messages;  ///< Null without --validate.

    uint32_t width, height;
    ID3D11Texture2D* colorTexture;  ///< Multisampled.
    ID3D11RenderTargetView* colorView;
    ID3D11DepthStencilView* depthView;
    ID3D11Texture2D* resolvedTexture;  ///< The back buffer, if there is a window.
} Device;

/// Exits if `call` returns a failed HRESULT.
#define CHECK_HRESULT(call) checkHresult(call, #call)
void checkHresult(HRESULT result, const char* call);

/// `window` may be null.
Device createDevice(const Options* options, HWND window);
void destroyDevice(Device* device);

/// Resizes the render targets if necessary, then binds and clears them.
void beginRenderPass(Device* device, uint32_t width, uint32_t height);
/// Presents the frame, or writes it if a screenshot is due.
void finishFrame(const Device* device, const Options* options, uint32_t frameNumber);

#endif
