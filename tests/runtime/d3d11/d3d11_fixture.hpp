#pragma once

#include <d3d11_1.h>
#include <gtest/gtest.h>
#include <wrl/client.h>

#include <cstring>
#include <glm/gtc/packing.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#include <vector>

#include "skylume/runtime_d3d11.h"

#define ASSERT_SUCCESS(call) ASSERT_EQ(call, SKYLUME_SUCCESS) << skylumeGetErrorMessage()

namespace skylume::test {

using Microsoft::WRL::ComPtr;

inline ComPtr<ID3D11Device> createD3D11Device(D3D_FEATURE_LEVEL level) {
    ComPtr<ID3D11Device> device;
    for (const D3D_DRIVER_TYPE driver : {D3D_DRIVER_TYPE_HARDWARE, D3D_DRIVER_TYPE_WARP}) {
        if (SUCCEEDED(D3D11CreateDevice(nullptr, driver, nullptr, 0, &level, 1, D3D11_SDK_VERSION, &device,
                                        nullptr, nullptr))) {
            break;
        }
    }
    return device;
}

inline ULONG countReferences(IUnknown* object) {
    object->AddRef();
    return object->Release();
}

/// The unit direction of a cubemap's texel. `index` counts texels by face, row and column.
inline glm::vec3 computeTexelDirection(std::size_t index, std::size_t faceSize) {
    const float u = (2 * static_cast<float>(index % faceSize) + 1) / static_cast<float>(faceSize) - 1;
    const float v =
        (2 * static_cast<float>(index / faceSize % faceSize) + 1) / static_cast<float>(faceSize) - 1;
    const glm::vec3 directions[] = {{1, -v, -u}, {-1, -v, u}, {u, 1, v},
                                    {u, -1, -v}, {u, -v, 1},  {-u, -v, -1}};
    return glm::normalize(directions[index / (faceSize * faceSize)]);
}

/// A device and a context. It fails a test that leaks a Direct3D object, each of which references the device.
class D3D11Runtime : public testing::Test {
protected:
    void SetUp() override {
        ASSERT_NE(device.Get(), nullptr);
        device->GetImmediateContext(&immediateContext);
        initialReferenceCount_ = countReferences(device.Get());
        const SkylumeD3D11Desc desc{.device = device.Get()};
        ASSERT_SUCCESS(skylumeCreateContextD3D11(&desc, &context));
    }
    void TearDown() override {
        skylumeDestroySky(sky);
        skylumeDestroyPrefilter(prefilter);
        skylumeDestroyContext(context);
        if (immediateContext.Get() != nullptr) {
            immediateContext->ClearState();
            EXPECT_EQ(countReferences(device.Get()), initialReferenceCount_);
        }
    }

    /// An RGBA32_FLOAT cubemap with two levels.
    ComPtr<ID3D11Texture2D> createCubeTexture(UINT faceSize) {
        const D3D11_TEXTURE2D_DESC desc{
            .Width = faceSize,
            .Height = faceSize,
            .MipLevels = 2,
            .ArraySize = 6,
            .Format = DXGI_FORMAT_R32G32B32A32_FLOAT,
            .SampleDesc = {1, 0},
            .BindFlags = D3D11_BIND_SHADER_RESOURCE | D3D11_BIND_RENDER_TARGET | D3D11_BIND_UNORDERED_ACCESS,
            .MiscFlags = D3D11_RESOURCE_MISC_TEXTURECUBE};
        ComPtr<ID3D11Texture2D> texture;
        EXPECT_EQ(device->CreateTexture2D(&desc, nullptr, &texture), S_OK);
        return texture;
    }

    ComPtr<ID3D11ShaderResourceView> createCubeView(ID3D11Texture2D* texture, UINT level) {
        D3D11_SHADER_RESOURCE_VIEW_DESC desc{.ViewDimension = D3D11_SRV_DIMENSION_TEXTURECUBE};
        desc.TextureCube = {level, 1};
        ComPtr<ID3D11ShaderResourceView> view;
        EXPECT_EQ(device->CreateShaderResourceView(texture, &desc, &view), S_OK);
        return view;
    }

    /// One level of an RGBA16_FLOAT cubemap, in the order of computeTexelDirection.
    std::vector<glm::vec3> readCubemap(const SkylumeResource* cubemap, UINT level) {
        ComPtr<ID3D11Texture2D> texture;
        EXPECT_EQ(skylumeGetTextureD3D11(cubemap)->QueryInterface(IID_PPV_ARGS(&texture)), S_OK);
        D3D11_TEXTURE2D_DESC desc{};
        texture->GetDesc(&desc);
        desc.Usage = D3D11_USAGE_STAGING;
        desc.BindFlags = 0;
        desc.CPUAccessFlags = D3D11_CPU_ACCESS_READ;
        ComPtr<ID3D11Texture2D> staging;
        EXPECT_EQ(device->CreateTexture2D(&desc, nullptr, &staging), S_OK);
        immediateContext->CopyResource(staging.Get(), texture.Get());

        const UINT faceSize = desc.Width >> level;
        std::vector<glm::vec3> texels;
        for (UINT subresource = level; subresource < 6 * desc.MipLevels; subresource += desc.MipLevels) {
            D3D11_MAPPED_SUBRESOURCE mapped{};
            EXPECT_EQ(immediateContext->Map(staging.Get(), subresource, D3D11_MAP_READ, 0, &mapped), S_OK);
            for (UINT index = 0; index < faceSize * faceSize; ++index) {
                const UINT rowStart = index / faceSize * mapped.RowPitch / sizeof(std::uint64_t);
                texels.emplace_back(glm::unpackHalf4x16(
                    static_cast<const std::uint64_t*>(mapped.pData)[rowStart + index % faceSize]));
            }
            immediateContext->Unmap(staging.Get(), subresource);
        }
        return texels;
    }

    std::vector<glm::vec4> readConstantBuffer(const SkylumeResource* constantBuffer) {
        return readRows(skylumeGetConstantBufferD3D11(constantBuffer), constantBuffer->desc.width);
    }

    std::vector<glm::vec4> readRows(ID3D11Resource* buffer, std::size_t rowCount) {
        std::vector<glm::vec4> rows(rowCount);
        const D3D11_BUFFER_DESC desc{.ByteWidth = static_cast<UINT>(rows.size() * sizeof(glm::vec4)),
                                     .Usage = D3D11_USAGE_STAGING,
                                     .CPUAccessFlags = D3D11_CPU_ACCESS_READ};
        ComPtr<ID3D11Buffer> staging;
        EXPECT_EQ(device->CreateBuffer(&desc, nullptr, &staging), S_OK);
        immediateContext->CopyResource(staging.Get(), buffer);
        D3D11_MAPPED_SUBRESOURCE mapped{};
        EXPECT_EQ(immediateContext->Map(staging.Get(), 0, D3D11_MAP_READ, 0, &mapped), S_OK);
        std::memcpy(rows.data(), mapped.pData, desc.ByteWidth);
        immediateContext->Unmap(staging.Get(), 0);
        return rows;
    }

    ComPtr<ID3D11Device> device = createD3D11Device(D3D_FEATURE_LEVEL_11_0);
    ComPtr<ID3D11DeviceContext> immediateContext;
    SkylumeContext* context = nullptr;
    SkylumeSky* sky = nullptr;
    SkylumePrefilter* prefilter = nullptr;

private:
    ULONG initialReferenceCount_ = 0;
};

}  // namespace skylume::test
