#include "engine.hpp"

#include <cmath>
#include <cstring>
#include <stdexcept>

#include "skyPixel.h"
#include "skyVertex.h"
#include "spherePixel.h"
#include "sphereVertex.h"

namespace {

using Microsoft::WRL::ComPtr;

constexpr DXGI_FORMAT targetFormat = DXGI_FORMAT_R8G8B8A8_UNORM_SRGB;

void checkResult(HRESULT result) {
    if (FAILED(result)) {
        throw std::runtime_error("Direct3D failed with code " + std::to_string(result));
    }
}

/// Uploads one 2D image, or six cube faces that are each followed by their mip levels.
ComPtr<ID3D11ShaderResourceView> uploadTexture(ID3D11Device& device,
                                               const std::vector<const skylume::Image*>& images) {
    std::vector<skylume::Image> fp16Images;
    std::vector<D3D11_SUBRESOURCE_DATA> data;
    for (const skylume::Image* image : images) {
        const auto& fp16Image = fp16Images.emplace_back(image->converted(skylume::PixelFormat::rgba16f));
        data.push_back({fp16Image.bytes().data(), static_cast<UINT>(fp16Image.row(0).size())});
    }
    const bool isCube = images.size() > 1;
    const UINT layerCount = isCube ? 6 : 1;
    const D3D11_TEXTURE2D_DESC desc{.Width = fp16Images[0].width(),
                                    .Height = fp16Images[0].height(),
                                    .MipLevels = static_cast<UINT>(images.size()) / layerCount,
                                    .ArraySize = layerCount,
                                    .Format = DXGI_FORMAT_R16G16B16A16_FLOAT,
                                    .SampleDesc = {1, 0},
                                    .BindFlags = D3D11_BIND_SHADER_RESOURCE,
                                    .MiscFlags = isCube ? UINT{D3D11_RESOURCE_MISC_TEXTURECUBE} : 0};
    ComPtr<ID3D11Texture2D> texture;
    checkResult(device.CreateTexture2D(&desc, data.data(), &texture));
    ComPtr<ID3D11ShaderResourceView> view;
    checkResult(device.CreateShaderResourceView(texture.Get(), nullptr, &view));
    return view;
}

/// A Cubemap's faces are already in Direct3D's order and orientation.
ComPtr<ID3D11ShaderResourceView> uploadCubemap(ID3D11Device& device, const skylume::Cubemap& cube) {
    std::vector<const skylume::Image*> images;
    for (const skylume::Face face : skylume::allFaces) {
        for (std::uint32_t level = 0; level < cube.levels(); ++level) {
            images.push_back(&cube.face(face, level));
        }
    }
    return uploadTexture(device, images);
}

}  // namespace

Engine::Engine(HWND window) {
    const DXGI_SWAP_CHAIN_DESC swapChainDesc{.BufferDesc = {width, height, {}, targetFormat},
                                             .SampleDesc = {1, 0},
                                             .BufferUsage = DXGI_USAGE_RENDER_TARGET_OUTPUT,
                                             .BufferCount = 1,
                                             .OutputWindow = window,
                                             .Windowed = TRUE};
    const auto createDevice = [&](D3D_DRIVER_TYPE driver) {
        return D3D11CreateDeviceAndSwapChain(nullptr, driver, nullptr, 0, nullptr, 0, D3D11_SDK_VERSION,
                                             &swapChainDesc, &swapChain_, &device_, nullptr, &context_);
    };
    if (FAILED(createDevice(D3D_DRIVER_TYPE_HARDWARE))) {
        checkResult(createDevice(D3D_DRIVER_TYPE_WARP));
    }
    checkResult(swapChain_->GetBuffer(0, IID_PPV_ARGS(&backBuffer_)));
    const D3D11_TEXTURE2D_DESC msaaDesc{
        width, height, 1, 1, targetFormat, {4, 0}, D3D11_USAGE_DEFAULT, D3D11_BIND_RENDER_TARGET};
    checkResult(device_->CreateTexture2D(&msaaDesc, nullptr, &msaaTexture_));
    checkResult(device_->CreateRenderTargetView(msaaTexture_.Get(), nullptr, &msaaTargetView_));

    checkResult(device_->CreateVertexShader(skyVertex, sizeof(skyVertex), nullptr, &skyVertex_));
    checkResult(device_->CreatePixelShader(skyPixel, sizeof(skyPixel), nullptr, &skyPixel_));
    checkResult(device_->CreateVertexShader(sphereVertex, sizeof(sphereVertex), nullptr, &sphereVertex_));
    checkResult(device_->CreatePixelShader(spherePixel, sizeof(spherePixel), nullptr, &spherePixel_));

    const D3D11_BUFFER_DESC constantBufferDesc{sizeof(FrameConstants), D3D11_USAGE_DEFAULT,
                                               D3D11_BIND_CONSTANT_BUFFER};
    checkResult(device_->CreateBuffer(&constantBufferDesc, nullptr, &constantBuffer_));
    const D3D11_RASTERIZER_DESC rasterizerDesc{
        .FillMode = D3D11_FILL_SOLID, .CullMode = D3D11_CULL_FRONT, .MultisampleEnable = TRUE};
    checkResult(device_->CreateRasterizerState(&rasterizerDesc, &cullFront_));
}

void Engine::setSky(const skylume::Cubemap& sky, const skylume::BakedLighting& lighting) {
    const skylume::Image brdfLut = skylume::brdfTable(64);
    sky_ = uploadCubemap(*device_.Get(), sky);
    specular_ = uploadCubemap(*device_.Get(), lighting.specular);
    irradiance_ = uploadCubemap(*device_.Get(), lighting.irradiance);
    brdfLut_ = uploadTexture(*device_.Get(), {&brdfLut});

    const skylume::SunLight sun = lighting.sun.value_or(skylume::SunLight{.intensity = 0});
    frameConstants_.towardsSun = sun.direction;
    frameConstants_.sunLight = {sun.color.r * sun.intensity, sun.color.g * sun.intensity,
                                sun.color.b * sun.intensity};
    frameConstants_.specularLevelCount = static_cast<float>(lighting.specular.levels());
    frameConstants_.useFilmic = skylume::isHighDynamicRange(sky.format()) ? 1.0F : 0.0F;
}

/// Orbits the origin at 5 m. The projection has a vertical field of view of 48 degrees (focalY = 1 / tan(24
/// degrees)), a near plane at 0.1 m and an infinite far plane, so clip z is the view depth minus 0.1.
void Engine::updateCamera(float heading) {
    const float s = std::sin(heading);
    const float c = std::cos(heading);
    const float focalY = 2.25F;
    const float focalX = focalY * height / width;
    frameConstants_.eye = {-5 * s, 0, -5 * c};
    frameConstants_.right = {c, 0, -s};
    frameConstants_.viewProjection = {
        focalX * c, 0,      -focalX * s, 0,     // clip x
        0,          focalY, 0,           0,     // clip y
        s,          0,      c,           4.9F,  // clip z
        s,          0,      c,           5,     // clip w
    };
}

/// The sky is drawn first and the spheres do not overlap, so no depth buffer is needed. Direct3D's default
/// sampler state is used: trilinear filtering with clamped addressing.
void Engine::drawFrame(float heading) {
    updateCamera(heading);
    const D3D11_VIEWPORT viewport{0, 0, width, height, 0, 1};
    const std::array textures{sky_.Get(), specular_.Get(), irradiance_.Get(), brdfLut_.Get()};
    context_->RSSetViewports(1, &viewport);
    context_->OMSetRenderTargets(1, msaaTargetView_.GetAddressOf(), nullptr);
    context_->IASetPrimitiveTopology(D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    context_->UpdateSubresource(constantBuffer_.Get(), 0, nullptr, &frameConstants_, 0, 0);
    context_->VSSetConstantBuffers(0, 1, constantBuffer_.GetAddressOf());
    context_->PSSetConstantBuffers(0, 1, constantBuffer_.GetAddressOf());
    context_->PSSetShaderResources(0, static_cast<UINT>(textures.size()), textures.data());

    context_->RSSetState(cullFront_.Get());  // The camera is inside the sky's cube.
    context_->VSSetShader(skyVertex_.Get(), nullptr, 0);
    context_->PSSetShader(skyPixel_.Get(), nullptr, 0);
    context_->Draw(36, 0);

    // Cube face coordinates are defined as seen from inside, so the spheres' visible triangles are also
    // back-facing.
    context_->VSSetShader(sphereVertex_.Get(), nullptr, 0);
    context_->PSSetShader(spherePixel_.Get(), nullptr, 0);
    context_->DrawInstanced(6 * 16 * 16 * 6, 10, 0, 0);
    context_->ResolveSubresource(backBuffer_.Get(), 0, msaaTexture_.Get(), 0, targetFormat);
}

void Engine::present() {
    checkResult(swapChain_->Present(1, 0));
}

skylume::Image Engine::captureScreenshot() {
    D3D11_TEXTURE2D_DESC desc;
    backBuffer_->GetDesc(&desc);
    desc.Usage = D3D11_USAGE_STAGING;
    desc.BindFlags = 0;
    desc.CPUAccessFlags = D3D11_CPU_ACCESS_READ;
    ComPtr<ID3D11Texture2D> staging;
    checkResult(device_->CreateTexture2D(&desc, nullptr, &staging));
    context_->CopyResource(staging.Get(), backBuffer_.Get());

    D3D11_MAPPED_SUBRESOURCE mapped;
    checkResult(context_->Map(staging.Get(), 0, D3D11_MAP_READ, 0, &mapped));
    skylume::Image image({width, height}, skylume::PixelFormat::srgb8);
    for (UINT y = 0; y < height; ++y) {
        std::memcpy(image.row(y).data(), static_cast<char*>(mapped.pData) + y * mapped.RowPitch, 4 * width);
    }
    context_->Unmap(staging.Get(), 0);
    return image;
}
