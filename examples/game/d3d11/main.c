// The game on Direct3D 11. Every call to Skylume's Direct3D 11 API is in this file.
#include <skylume/runtime_d3d11.h>

#include "../common/error.h"
#include "../common/lighting.h"
#include "device.h"
#include "runPixelShader.h"
#include "runVertexShader.h"
#include "win32_window.h"

/// Binds the shaders and the fixed-function state, which the device context then keeps alive.
static void bindPipeline(const Device* device) {
    ID3D11VertexShader* vertexShader = NULL;
    CHECK_HRESULT(ID3D11Device_CreateVertexShader(device->handle, runVertexShader, sizeof runVertexShader,
                                                  NULL, &vertexShader));
    ID3D11DeviceContext_VSSetShader(device->context, vertexShader, NULL, 0);
    ID3D11VertexShader_Release(vertexShader);

    ID3D11PixelShader* pixelShader = NULL;
    CHECK_HRESULT(ID3D11Device_CreatePixelShader(device->handle, runPixelShader, sizeof runPixelShader, NULL,
                                                 &pixelShader));
    ID3D11DeviceContext_PSSetShader(device->context, pixelShader, NULL, 0);
    ID3D11PixelShader_Release(pixelShader);

    const D3D11_RASTERIZER_DESC rasterizerDesc = {.FillMode = D3D11_FILL_SOLID,
                                                  .CullMode = D3D11_CULL_NONE,
                                                  .DepthClipEnable = TRUE,
                                                  .MultisampleEnable = TRUE};
    ID3D11RasterizerState* rasterizerState = NULL;
    CHECK_HRESULT(ID3D11Device_CreateRasterizerState(device->handle, &rasterizerDesc, &rasterizerState));
    ID3D11DeviceContext_RSSetState(device->context, rasterizerState);
    ID3D11RasterizerState_Release(rasterizerState);

    const D3D11_DEPTH_STENCIL_DESC depthDesc = {.DepthEnable = TRUE,
                                                .DepthWriteMask = D3D11_DEPTH_WRITE_MASK_ALL,
                                                .DepthFunc = D3D11_COMPARISON_GREATER};
    ID3D11DepthStencilState* depthState = NULL;
    CHECK_HRESULT(ID3D11Device_CreateDepthStencilState(device->handle, &depthDesc, &depthState));
    ID3D11DeviceContext_OMSetDepthStencilState(device->context, depthState, 0);
    ID3D11DepthStencilState_Release(depthState);

    ID3D11DeviceContext_IASetPrimitiveTopology(device->context, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP);
}

static ID3D11Buffer* createBuffer(const Device* device, UINT byteCount, UINT bindFlags) {
    const D3D11_BUFFER_DESC desc = {.ByteWidth = byteCount, .BindFlags = bindFlags};
    ID3D11Buffer* buffer = NULL;
    CHECK_HRESULT(ID3D11Device_CreateBuffer(device->handle, &desc, NULL, &buffer));
    return buffer;
}

/// Binds the registers of scene.hlsl. Once is enough: the handles never change, and the runtime preserves the
/// state of the device context.
static void bindResources(const Device* device, ID3D11Buffer* constantBuffer, ID3D11Buffer* objectBuffer,
                          SkylumeContext* context, const Lighting* lighting) {
    const D3D11_SHADER_RESOURCE_VIEW_DESC viewDesc = {
        .Format = DXGI_FORMAT_R32G32B32A32_FLOAT,
        .ViewDimension = D3D11_SRV_DIMENSION_BUFFER,
        .Buffer.NumElements = maxObjectCount * TEXELS_PER_OBJECT};
    ID3D11ShaderResourceView* objectView = NULL;
    CHECK_HRESULT(ID3D11Device_CreateShaderResourceView(device->handle, (ID3D11Resource*)objectBuffer,
                                                        &viewDesc, &objectView));
    ID3D11Buffer* const buffers[] = {constantBuffer,
                                     skylumeGetConstantBufferD3D11(lighting->skyResources.constants),
                                     skylumeGetConstantBufferD3D11(lighting->lightResources.constants)};
    ID3D11ShaderResourceView* const views[] = {
        skylumeGetShaderResourceViewD3D11(lighting->skyResources.skyViewLut),
        skylumeGetShaderResourceViewD3D11(lighting->skyResources.cloudMap),
        skylumeGetShaderResourceViewD3D11(lighting->skyResources.terrainMap),
        skylumeGetShaderResourceViewD3D11(lighting->skyResources.aerialPerspectiveLut),
        skylumeGetShaderResourceViewD3D11(lighting->skyResources.cloudShadowMap),
        skylumeGetShaderResourceViewD3D11(lighting->skyResources.radiance),
        skylumeGetShaderResourceViewD3D11(lighting->lightResources.lights),
        skylumeGetShaderResourceViewD3D11(lighting->lightResources.grid),
        skylumeGetShaderResourceViewD3D11(lighting->lightResources.occluderRanges),
        skylumeGetShaderResourceViewD3D11(lighting->occluderResources.instances),
        skylumeGetShaderResourceViewD3D11(lighting->occluderResources.meshes),
        objectView};
    ID3D11SamplerState* const sampler = skylumeGetSamplerD3D11(context);
    ID3D11DeviceContext_VSSetConstantBuffers(device->context, 0, ARRAYSIZE(buffers), buffers);
    ID3D11DeviceContext_PSSetConstantBuffers(device->context, 0, ARRAYSIZE(buffers), buffers);
    ID3D11DeviceContext_VSSetShaderResources(device->context, 0, ARRAYSIZE(views), views);
    ID3D11DeviceContext_PSSetShaderResources(device->context, 0, ARRAYSIZE(views), views);
    ID3D11DeviceContext_PSSetSamplers(device->context, 0, 1, &sampler);
    ID3D11ShaderResourceView_Release(objectView);
}

int main(int argumentCount, char** arguments) {
    Game game = createGame(parseOptions(argumentCount, arguments));
    Win32Window window = {.width = game.options.width, .height = game.options.height};
    if (!game.options.screenshotPath) {
        window = createWin32Window(&game.options, "Skylume on Direct3D 11");
    }
    Device device = createDevice(&game.options, window.handle);

    SkylumeContext* context = NULL;
    checkSkylume(skylumeCreateContextD3D11(&(SkylumeD3D11Desc){.device = device.handle}, &context));
    const Lighting lighting = createLighting(&game, context);
    ID3D11Buffer* constantBuffer =
        createBuffer(&device, sizeof game.scene->constants, D3D11_BIND_CONSTANT_BUFFER);
    ID3D11Buffer* objectBuffer =
        createBuffer(&device, sizeof game.scene->objects, D3D11_BIND_SHADER_RESOURCE);
    bindPipeline(&device);
    bindResources(&device, constantBuffer, objectBuffer, context, &lighting);

    GameInput input = {0};
    while (!isGameFinished(&game) && (!window.handle || pollWin32Window(&window, &input))) {
        updateGame(&game, input, window.width, window.height);

        checkSkylume(skylumeBeginFrameD3D11(context, device.context));
        updateLighting(&lighting, &game);
        checkSkylume(skylumeEndFrame(context));

        ID3D11DeviceContext_UpdateSubresource(device.context, (ID3D11Resource*)constantBuffer, 0, NULL,
                                              &game.scene->constants, 0, 0);
        ID3D11DeviceContext_UpdateSubresource(device.context, (ID3D11Resource*)objectBuffer, 0, NULL,
                                              game.scene->objects, 0, 0);
        beginRenderPass(&device, window.width, window.height);
        ID3D11DeviceContext_Draw(device.context, getVertexCount(game.scene), 0);
        finishFrame(&device, &game.options, game.frameNumber);
    }

    ID3D11DeviceContext_ClearState(device.context);
    ID3D11Buffer_Release(constantBuffer);
    ID3D11Buffer_Release(objectBuffer);
    destroyLighting(&lighting);
    skylumeDestroyContext(context);
    destroyDevice(&device);
    return 0;
}
