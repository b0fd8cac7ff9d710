#pragma once

#include <d3d11.h>
#include <wrl/client.h>

#include <array>
#include <skylume/skylume.hpp>

/// A stand-in for your engine: it owns the device and takes only pixel data and constants from Skylume.
class Engine {
public:
    static constexpr UINT width = 960;
    static constexpr UINT height = 540;

    explicit Engine(HWND window);

    void setSky(const skylume::Cubemap& sky, const skylume::BakedLighting& lighting);
    /// `heading` is in radians from +Z towards +X.
    void drawFrame(float heading);
    void present();
    [[nodiscard]] skylume::Image captureScreenshot();

private:
    template <typename Interface>
    using ComPtr = Microsoft::WRL::ComPtr<Interface>;

    /// The layout of the `FrameConstants` buffer in sky.hlsl.
    struct FrameConstants {
        std::array<float, 16> viewProjection;
        skylume::Vec3 eye;
        float specularLevelCount = 0;
        skylume::Vec3 right;
        float useFilmic = 0;
        alignas(16) skylume::Vec3 towardsSun;
        alignas(16) skylume::Rgb sunLight;
    };

    void updateCamera(float heading);

    FrameConstants frameConstants_{};
    ComPtr<ID3D11Device> device_;
    ComPtr<ID3D11DeviceContext> context_;
    ComPtr<IDXGISwapChain> swapChain_;
    ComPtr<ID3D11Texture2D> backBuffer_, msaaTexture_;
    ComPtr<ID3D11RenderTargetView> msaaTargetView_;
    ComPtr<ID3D11VertexShader> skyVertex_, sphereVertex_;
    ComPtr<ID3D11PixelShader> skyPixel_, spherePixel_;
    ComPtr<ID3D11Buffer> constantBuffer_;
    ComPtr<ID3D11RasterizerState> cullFront_;
    ComPtr<ID3D11ShaderResourceView> sky_, specular_, irradiance_, brdfLut_;
};
