#pragma once

#include <cstddef>
#include <cstdint>

/// The OpenGL types and constants that the backend uses, so that it needs no OpenGL header.
namespace skylume::runtime::gl {

using Boolean = std::uint8_t;
using Enum = std::uint32_t;
using Int = std::int32_t;
using Uint = std::uint32_t;
using Intptr = std::ptrdiff_t;

// Implementation queries
inline constexpr Enum version = 0x1F02;
inline constexpr Enum renderer = 0x1F01;
inline constexpr Enum maxTextureSize = 0x0D33;
inline constexpr Enum max3DTextureSize = 0x8073;
inline constexpr Enum maxCubeMapTextureSize = 0x851C;
inline constexpr Enum maxTextureBufferSize = 0x8C2B;
inline constexpr Enum maxArrayTextureLayers = 0x88FF;
inline constexpr Enum maxCombinedTextureImageUnits = 0x8B4D;
inline constexpr Enum maxUniformBufferBindings = 0x8A2F;
inline constexpr Enum textureBufferOffsetAlignment = 0x919F;
inline constexpr Enum uniformBufferOffsetAlignment = 0x8A34;

// Context state
inline constexpr Enum currentProgram = 0x8B8D;
inline constexpr Enum activeTexture = 0x84E0;
inline constexpr Enum texture0 = 0x84C0;
inline constexpr Enum samplerBinding = 0x8919;
inline constexpr Enum textureBinding2D = 0x8069;
inline constexpr Enum textureBinding2DArray = 0x8C1D;
inline constexpr Enum textureBinding3D = 0x806A;
inline constexpr Enum textureBindingCubeMap = 0x8514;
inline constexpr Enum textureBindingBuffer = 0x8C2C;
inline constexpr Enum textureCubeMapSeamless = 0x884F;
inline constexpr Enum imageBindingName = 0x8F3A;
inline constexpr Enum imageBindingLevel = 0x8F3B;
inline constexpr Enum imageBindingLayered = 0x8F3C;
inline constexpr Enum imageBindingLayer = 0x8F3D;
inline constexpr Enum imageBindingAccess = 0x8F3E;
inline constexpr Enum imageBindingFormat = 0x906E;
inline constexpr Enum uniformBufferBinding = 0x8A28;
inline constexpr Enum uniformBufferStart = 0x8A29;
inline constexpr Enum uniformBufferSize = 0x8A2A;

// Targets
inline constexpr Enum texture2D = 0x0DE1;
inline constexpr Enum texture2DArray = 0x8C1A;
inline constexpr Enum texture3D = 0x806F;
inline constexpr Enum textureCubeMap = 0x8513;
inline constexpr Enum textureCubeMapPositiveX = 0x8515;
inline constexpr Enum textureBuffer = 0x8C2A;
inline constexpr Enum uniformBuffer = 0x8A11;

// Formats and component types
inline constexpr Enum rgba16f = 0x881A;
inline constexpr Enum rgba32f = 0x8814;
inline constexpr Enum rgba8 = 0x8058;
inline constexpr Enum r32ui = 0x8236;
inline constexpr Enum floatType = 0x1406;
inline constexpr Enum unsignedNormalized = 0x8C17;
inline constexpr Enum signedNormalized = 0x8F9C;

// Texture and sampler parameters
inline constexpr Enum textureImmutableFormat = 0x912F;
inline constexpr Enum textureBaseLevel = 0x813C;
inline constexpr Enum textureWidth = 0x1000;
inline constexpr Enum textureInternalFormat = 0x1003;
inline constexpr Enum textureRedType = 0x8C10;
inline constexpr Enum textureMinFilter = 0x2801;
inline constexpr Enum textureMagFilter = 0x2800;
inline constexpr Enum textureWrapS = 0x2802;
inline constexpr Enum textureWrapT = 0x2803;
inline constexpr Enum textureWrapR = 0x8072;
inline constexpr Enum nearest = 0x2600;
inline constexpr Enum linear = 0x2601;
inline constexpr Enum linearMipmapLinear = 0x2703;
inline constexpr Enum repeat = 0x2901;
inline constexpr Enum clampToEdge = 0x812F;

// Buffers, images and shaders
inline constexpr Enum bufferSize = 0x8764;
inline constexpr Enum dynamicStorageBit = 0x0100;
inline constexpr Enum writeOnly = 0x88B9;
inline constexpr Enum readWrite = 0x88BA;
inline constexpr Enum computeShader = 0x91B9;
inline constexpr Enum compileStatus = 0x8B81;
inline constexpr Enum linkStatus = 0x8B82;

// Memory barriers
inline constexpr Enum uniformBarrierBit = 0x0004;
inline constexpr Enum textureFetchBarrierBit = 0x0008;
inline constexpr Enum shaderImageAccessBarrierBit = 0x0020;
inline constexpr Enum textureUpdateBarrierBit = 0x0100;
inline constexpr Enum bufferUpdateBarrierBit = 0x0200;
inline constexpr Enum framebufferBarrierBit = 0x0400;

// Debug labels
inline constexpr Enum textureObject = 0x1702;
inline constexpr Enum bufferObject = 0x82E0;
inline constexpr Enum programObject = 0x82E2;
inline constexpr Enum samplerObject = 0x82E6;
inline constexpr Enum debugSourceThirdParty = 0x8249;

}  // namespace skylume::runtime::gl
