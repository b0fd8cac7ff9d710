#pragma once

#include "skylume/diagnose.hpp"

namespace skylume::probe {

struct RemedyText {
    std::string_view direct3d, vulkan, opengl;
};

inline Remedy makeRemedy(const RemedyText& text) {
    return {std::string(text.direct3d), std::string(text.vulkan), std::string(text.opengl)};
}

/// One remedy for each cause of a finding.
namespace remedies {

inline constexpr RemedyText notProbe{
    "Run `skylume convert probe -o probe.dds` and draw that as the sky.",
    "Run `skylume convert probe -o probe.ktx2` and draw that as the sky.",
    "Run `skylume convert probe --layout faces -o probe.png` and draw those as the sky."};
inline constexpr RemedyText noSky{
    "Set CullMode = D3D11_CULL_NONE, output position.xyww, and test with D3D11_COMPARISON_LESS_EQUAL; "
    "with reversed Z, z = 0 and GREATER_EQUAL.",
    "Set cullMode = VK_CULL_MODE_NONE, output position.xyww, and test with VK_COMPARE_OP_LESS_OR_EQUAL; "
    "with reversed Z, z = 0 and GREATER_OR_EQUAL.",
    "Call glDisable(GL_CULL_FACE), output position.xyww, and call glDepthFunc(GL_LEQUAL)."};
inline constexpr RemedyText handedness{
    "Cubemaps are left-handed. With the ...RH view and projection matrices, sample at "
    "float3(d.x, d.y, -d.z); with ...LH, at d itself.",
    "Cubemaps are left-handed. In a right-handed world, sample at vec3(d.x, d.y, -d.z); in a left-handed "
    "one, at d itself.",
    "Cubemaps are left-handed, unlike OpenGL's usual world: sample at vec3(d.x, d.y, -d.z)."};
inline constexpr RemedyText facesMirrored{
    "Load each face unflipped. Six quads need their u to run left to right as seen from inside.",
    "Copy each face to its layer unflipped. Six quads need their u to run left to right as seen from "
    "inside.",
    "Upload each face unflipped. Six quads need their u to run left to right as seen from inside."};
inline constexpr RemedyText facesFlipped{
    "Load each face as it is stored, top row first.",
    "Copy each face to its layer as it is stored, top row first.",
    "Cube faces go top row first, unlike 2D textures: call stbi_set_flip_vertically_on_load(0) or its "
    "equivalent."};
inline constexpr RemedyText flippedY{
    "Clip-space y points up: remove a negated y that came from Vulkan. In a full-screen pass, y = 1 - 2 v.",
    "Clip-space y points down: negate projection[1][1], or give the viewport y = height and a negative "
    "height, but not both. Either reverses the winding.",
    "Do not negate the direction's y. If the whole image is flipped, reverse the rows that glReadPixels "
    "returns."};
inline constexpr RemedyText rolled{
    "Give XMMatrixLookAtLH an up vector of +Y, and do not negate the direction's y together with its x or "
    "z.",
    "Keep the up vector at +Y, since negating it rotates the image, and negate projection[1][1] instead.",
    "Give lookAt an up vector of +Y, and do not negate the direction's y: in a right-handed world, sample "
    "at vec3(d.x, d.y, -d.z)."};
inline constexpr RemedyText upAxis{
    "Cubemaps have +Y up. With +Z up, sample at d.yzx in a left-handed world and d.xzy in a right-handed "
    "one.",
    "Cubemaps have +Y up. With +Z up, sample at d.xzy in a right-handed world and d.yzx in a left-handed "
    "one.",
    "Cubemaps have +Y up. With +Z up, sample at d.xzy in a right-handed world and d.yzx in a left-handed "
    "one."};
inline constexpr RemedyText faceRotated{
    "Load this face as it is stored. The top of +Y touches -Z, and the top of -Y touches +Z.",
    "Copy this face to its layer as it is stored. The top of +Y touches -Z, and the top of -Y touches +Z.",
    "Upload this face as it is stored. The top of +Y touches -Z, and the top of -Y touches +Z."};
inline constexpr RemedyText faceOrder{
    "Fill array slices 0 to 5 with +X, -X, +Y, -Y, +Z, -Z; slice i starts at subresource i * MipLevels.",
    "Fill layers 0 to 5 (baseArrayLayer) with +X, -X, +Y, -Y, +Z, -Z.",
    "Upload +X, -X, +Y, -Y, +Z, -Z to GL_TEXTURE_CUBE_MAP_POSITIVE_X + 0 to 5."};
inline constexpr RemedyText translation{
    "Multiply float4(position, 0) by the view matrix, then set w back to 1 for the projection.",
    "Transform the sky's vertices by mat4(mat3(view)), which drops the translation.",
    "Transform the sky's vertices by mat4(mat3(view)), which drops the translation."};
inline constexpr RemedyText aspect{
    "Give XMMatrixPerspectiveFovLH float(width) / height of the viewport, and again after ResizeBuffers.",
    "Build the projection from float(extent.width) / extent.height, and again with each new swapchain.",
    "Build the projection from float(width) / height of glViewport, and again when the window is resized."};
inline constexpr RemedyText tooBright{
    "Load the sky as DXGI_FORMAT_R8G8B8A8_UNORM_SRGB. Encode once: an _SRGB render target view or the "
    "shader.",
    "Load the sky as VK_FORMAT_R8G8B8A8_SRGB. Encode once: an _SRGB swapchain or the shader.",
    "Load the sky as GL_SRGB8_ALPHA8. Encode once: GL_FRAMEBUFFER_SRGB or the shader."};
inline constexpr RemedyText tooDark{
    "Draw through an _SRGB render target view, and do not decode an _SRGB texture again in the shader.",
    "Choose a swapchain of VK_FORMAT_B8G8R8A8_SRGB, and do not decode an _SRGB texture again in the shader.",
    "Request an sRGB-capable framebuffer and call glEnable(GL_FRAMEBUFFER_SRGB), and do not decode a "
    "GL_SRGB8_ALPHA8 texture again in the shader."};
inline constexpr RemedyText redBlue{
    "Match DXGI_FORMAT_R8G8B8A8_* or B8G8R8A8_* to the bytes, both in the texture and when saving the "
    "screenshot.",
    "Match VK_FORMAT_R8G8B8A8_* or B8G8R8A8_* to the bytes, both in the texture and when reading the "
    "swapchain back.",
    "Match GL_RGBA or GL_BGRA to the bytes, both in glTexImage2D and in glReadPixels."};
inline constexpr RemedyText unpinnedDepth{
    "Output position.xyww and test with D3D11_COMPARISON_LESS_EQUAL; with reversed Z, z = 0 and "
    "GREATER_EQUAL.",
    "Output position.xyww and test with VK_COMPARE_OP_LESS_OR_EQUAL; with reversed Z, z = 0 and "
    "GREATER_OR_EQUAL.",
    "Output position.xyww and call glDepthFunc(GL_LEQUAL)."};
inline constexpr RemedyText seams{
    "Sample one TextureCube (D3D11_RESOURCE_MISC_TEXTURECUBE), not six 2D textures; it filters across "
    "faces.",
    "Sample one VK_IMAGE_VIEW_TYPE_CUBE view, without VK_SAMPLER_CREATE_NON_SEAMLESS_CUBE_MAP_BIT_EXT.",
    "Sample one cubemap, not six 2D textures, and call glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS); OpenGL ES 3 "
    "and WebGL 2 need no call."};

}  // namespace remedies
}  // namespace skylume::probe
