// The Skylume runtime on the application's Direct3D 11 device, at feature level 11_0 or higher. Only the
// Windows build has these functions.
#ifndef SKYLUME_RUNTIME_D3D11_H
#define SKYLUME_RUNTIME_D3D11_H

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this header is C.
#include <d3d11.h>

#include "runtime.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct SkylumeD3D11Desc {
    ID3D11Device* device;  ///< The context holds a reference to it.
    SkylumeHostCallbacks host;
} SkylumeD3D11Desc;

SKYLUME_API SkylumeResult skylumeCreateContextD3D11(const SkylumeD3D11Desc* desc, SkylumeContext** context);

/// skylumeEndFrame records to `deviceContext`, which is the immediate or a deferred context of the device.
/// Command lists must execute once each, in the order of their frames.
///
/// All state of `deviceContext` is preserved, so the runtime's resources may stay bound in any stage. An
/// imported cubemap may still be bound as a render target, but not as a UAV of the output-merger stage.
SKYLUME_API SkylumeResult skylumeBeginFrameD3D11(SkylumeContext* context, ID3D11DeviceContext* deviceContext);

// These take a resource of a Direct3D 11 context, and add no reference. They return null for null or another
// resource type.

/// All levels and layers of a texture, or all elements of a texel buffer.
SKYLUME_API ID3D11ShaderResourceView* skylumeGetShaderResourceViewD3D11(const SkylumeResource* resource);
/// An ID3D11Texture3D for a 3D texture, else an ID3D11Texture2D.
SKYLUME_API ID3D11Resource* skylumeGetTextureD3D11(const SkylumeResource* texture);
SKYLUME_API ID3D11Buffer* skylumeGetConstantBufferD3D11(const SkylumeResource* constantBuffer);

/// The sampler for SKYLUME_SAMPLER_BINDING of sky.hlsli: trilinear, repeating U and clamping V and W. The
/// context owns it. Null unless `context` is a Direct3D 11 context.
SKYLUME_API ID3D11SamplerState* skylumeGetSamplerD3D11(SkylumeContext* context);

/// Wraps the application's cubemap for skylumePrefilterCubemap. `view` must be a
/// D3D11_SRV_DIMENSION_TEXTURECUBE view with a filterable format; the runtime reads its most detailed level,
/// and holds a reference until skylumeDestroyCubemap.
SKYLUME_API SkylumeResult skylumeImportCubemapD3D11(SkylumeContext* context, ID3D11ShaderResourceView* view,
                                                    const SkylumeResource** cubemap);

/// Wraps a range of the application's buffer for SkylumeLightGridDesc::lightBuffer, and holds a reference
/// until skylumeReleaseBuffer. It needs D3D11_BIND_SHADER_RESOURCE and must not be structured, so a compute
/// shader writes it through a typed or raw view. `byteOffset` and `byteCount` are multiples of 16.
SKYLUME_API SkylumeResult skylumeImportBufferD3D11(SkylumeContext* context, ID3D11Buffer* source,
                                                   UINT byteOffset, UINT byteCount,
                                                   const SkylumeResource** buffer);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-use-using, readability-identifier-naming)

#endif
