#include "device.h"

#include <d3d11sdklayers.h>
#include <stdlib.h>

#include "../common/error.h"
#include "../common/game.h"
#include "../common/screenshot.h"

#define COLOR_FORMAT DXGI_FORMAT_R8G8B8A8_UNORM

void checkHresult(HRESULT result, const char* call) {
    if (FAILED(result)) {
        exitWithError("%s failed with HRESULT 0x%08lx", call, (unsigned long)result);
    }
}

static void releaseObject(void* object) {
    if (object) {
        IUnknown_Release((IUnknown*)object);
    }
}

static HRESULT createDeviceForDriver(Device* device, D3D_DRIVER_TYPE driver, bool validate, HWND window) {
    const DXGI_SWAP_CHAIN_DESC swapChainDesc = {.BufferDesc.Format = COLOR_FORMAT,
                                                .SampleDesc.Count = 1,
                                                .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
                                                .BufferCount = 2,
                                                .OutputWindow = window,
                                                .Windowed = TRUE,
                                                .SwapEffect = DXGI_SWAP_EFFECT_FLIP_DISCARD};
    const D3D_FEATURE_LEVEL level = D3D_FEATURE_LEVEL_11_0;
    return D3D11CreateDeviceAndSwapChain(NULL, driver, NULL, validate ? D3D11_CREATE_DEVICE_DEBUG : 0, &level,
                                         1, D3D11_SDK_VERSION, window ? &swapChainDesc : NULL,
                                         window ? &device->swapChain : NULL, &device->handle, NULL,
                                         &device->context);
}

Device createDevice(const Options* options, HWND window) {
    Device device = {0};
    if (FAILED(createDeviceForDriver(&device, D3D_DRIVER_TYPE_HARDWARE, options->validate, window))) {
        CHECK_HRESULT(createDeviceForDriver(&device, D3D_DRIVER_TYPE_WARP, options->validate, window));
    }
    if (options->validate) {
        // Wine has no debug layer, and leaves the pointer null.
        ID3D11Device_QueryInterface(device.handle, &IID_ID3D11InfoQueue, (void**)&device.messages);
    }
    return device;
}

static void destroyRenderTargets(const Device* device) {
    ID3D11DeviceContext_OMSetRenderTargets(device->context, 0, NULL, NULL);
    releaseObject(device->colorTexture);
    releaseObject(device->colorView);
    releaseObject(device->depthView);
    releaseObject(device->resolvedTexture);
}

void destroyDevice(Device* device) {
    destroyRenderTargets(device);
    if (device->swapChain) {
        // Alt+Enter enters full screen, in which a swap chain must not be released.
        IDXGISwapChain_SetFullscreenState(device->swapChain, FALSE, NULL);
    }
    releaseObject(device->swapChain);
    releaseObject(device->messages);
    releaseObject(device->context);
    releaseObject(device->handle);
}

/// The size, level count and array size of `desc` are ignored.
static ID3D11Texture2D* createScreenTexture(const Device* device, D3D11_TEXTURE2D_DESC desc) {
    desc.Width = device->width;
    desc.Height = device->height;
    desc.MipLevels = desc.ArraySize = 1;
    ID3D11Texture2D* texture = NULL;
    CHECK_HRESULT(ID3D11Device_CreateTexture2D(device->handle, &desc, NULL, &texture));
    return texture;
}

static void createRenderTargets(Device* device) {
    device->colorTexture =
        createScreenTexture(device, (D3D11_TEXTURE2D_DESC){.Format = COLOR_FORMAT,
                                                           .SampleDesc.Count = GAME_SAMPLE_COUNT,
                                                           .BindFlags = D3D11_BIND_RENDER_TARGET});
    CHECK_HRESULT(ID3D11Device_CreateRenderTargetView(device->handle, (ID3D11Resource*)device->colorTexture,
                                                      NULL, &device->colorView));
    ID3D11Texture2D* depthTexture =
        createScreenTexture(device, (D3D11_TEXTURE2D_DESC){.Format = DXGI_FORMAT_D32_FLOAT,
                                                           .SampleDesc.Count = GAME_SAMPLE_COUNT,
                                                           .BindFlags = D3D11_BIND_DEPTH_STENCIL});
    CHECK_HRESULT(ID3D11Device_CreateDepthStencilView(device->handle, (ID3D11Resource*)depthTexture, NULL,
                                                      &device->depthView));
    releaseObject(depthTexture);

    if (device->swapChain) {
        CHECK_HRESULT(IDXGISwapChain_ResizeBuffers(device->swapChain, 0, device->width, device->height,
                                                   DXGI_FORMAT_UNKNOWN, 0));
        CHECK_HRESULT(IDXGISwapChain_GetBuffer(device->swapChain, 0, &IID_ID3D11Texture2D,
                                               (void**)&device->resolvedTexture));
    } else {
        device->resolvedTexture =
            createScreenTexture(device, (D3D11_TEXTURE2D_DESC){.Format = COLOR_FORMAT,
                                                               .SampleDesc.Count = 1,
                                                               .BindFlags = D3D11_BIND_RENDER_TARGET});
    }
}

void beginRenderPass(Device* device, uint32_t width, uint32_t height) {
    if (width != device->width || height != device->height) {
        destroyRenderTargets(device);
        device->width = width;
        device->height = height;
        createRenderTargets(device);
    }
    const D3D11_VIEWPORT viewport = {.Width = (float)width, .Height = (float)height, .MaxDepth = 1};
    ID3D11DeviceContext_RSSetViewports(device->context, 1, &viewport);
    ID3D11DeviceContext_OMSetRenderTargets(device->context, 1, &device->colorView, device->depthView);
    ID3D11DeviceContext_ClearRenderTargetView(device->context, device->colorView,
                                              ((const float[]){0, 0, 0, 1}));
    ID3D11DeviceContext_ClearDepthStencilView(device->context, device->depthView, D3D11_CLEAR_DEPTH, 0, 0);
}

static void saveFrame(const Device* device, const Options* options, uint32_t frameNumber) {
    ID3D11Resource* staging = (ID3D11Resource*)createScreenTexture(
        device, (D3D11_TEXTURE2D_DESC){.Format = COLOR_FORMAT,
                                       .SampleDesc.Count = 1,
                                       .Usage = D3D11_USAGE_STAGING,
                                       .CPUAccessFlags = D3D11_CPU_ACCESS_READ});
    ID3D11DeviceContext_CopyResource(device->context, staging, (ID3D11Resource*)device->resolvedTexture);
    D3D11_MAPPED_SUBRESOURCE mapped;
    CHECK_HRESULT(ID3D11DeviceContext_Map(device->context, staging, 0, D3D11_MAP_READ, 0, &mapped));
    writeScreenshot(options, frameNumber, mapped.pData, mapped.RowPitch);
    ID3D11DeviceContext_Unmap(device->context, staging, 0);
    releaseObject(staging);
}

static void checkDebugMessages(ID3D11InfoQueue* messages) {
    for (UINT64 index = 0; index < ID3D11InfoQueue_GetNumStoredMessages(messages); ++index) {
        SIZE_T byteCount = 0;
        CHECK_HRESULT(ID3D11InfoQueue_GetMessage(messages, index, NULL, &byteCount));
        D3D11_MESSAGE* message = malloc(byteCount);
        if (message && SUCCEEDED(ID3D11InfoQueue_GetMessage(messages, index, message, &byteCount)) &&
            message->Severity <= D3D11_MESSAGE_SEVERITY_WARNING) {
            exitWithError("Direct3D 11 debug layer: %s", message->pDescription);
        }
        free(message);
    }
    ID3D11InfoQueue_ClearStoredMessages(messages);
}

void finishFrame(const Device* device, const Options* options, uint32_t frameNumber) {
    ID3D11DeviceContext_ResolveSubresource(device->context, (ID3D11Resource*)device->resolvedTexture, 0,
                                           (ID3D11Resource*)device->colorTexture, 0, COLOR_FORMAT);
    if (device->swapChain) {
        CHECK_HRESULT(IDXGISwapChain_Present(device->swapChain, 1, 0));
    } else if (isScreenshotDue(options, frameNumber)) {
        saveFrame(device, options, frameNumber);
    }
    if (device->messages) {
        checkDebugMessages(device->messages);
    }
}
