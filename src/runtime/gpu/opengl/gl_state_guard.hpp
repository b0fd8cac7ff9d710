#pragma once

#include <algorithm>
#include <array>
#include <optional>

#include "runtime/gpu/opengl/gl_functions.hpp"
#include "skylume/runtime_backend.h"

namespace skylume::runtime::gl {

struct TextureTarget {
    Enum target;
    Enum bindingQuery;
    Enum maxSizeQuery;
};

/// Indexed by getTargetIndex.
inline constexpr std::array<TextureTarget, 5> textureTargets{{
    {texture2D, textureBinding2D, maxTextureSize},
    {texture2DArray, textureBinding2DArray, maxTextureSize},
    {texture3D, textureBinding3D, max3DTextureSize},
    {textureCubeMap, textureBindingCubeMap, maxCubeMapTextureSize},
    {textureBuffer, textureBindingBuffer, maxTextureBufferSize},
}};

/// All buffer types share the last target.
[[nodiscard]] constexpr std::size_t getTargetIndex(SkylumeResourceType type) {
    return std::min(type, SKYLUME_RESOURCE_CONSTANT_BUFFER);
}

struct ImageBinding {
    Uint texture;
    Uint level;
    bool isLayered;
    Uint layer;
    Enum access;
    Enum format;
};

struct BufferBinding {
    Uint buffer;
    Intptr offset;
    Intptr byteCount;  ///< 0 binds the whole buffer.
};

/// Sets context state and restores it when destroyed. A query synchronizes with a threaded driver, so each
/// binding is queried only before its first change. Units and indices are below SKYLUME_SLOT_COUNT.
class StateGuard {
public:
    /// Enables seamless cubemap filtering.
    explicit StateGuard(const Functions& api);
    StateGuard(const StateGuard&) = delete;
    StateGuard& operator=(const StateGuard&) = delete;
    ~StateGuard();

    void useProgram(Uint program);
    /// Also makes `unit` active.
    void bindTexture(Uint unit, SkylumeResourceType type, Uint texture, Uint sampler);
    void bindImage(Uint unit, const ImageBinding& binding);
    void bindUniformBuffer(Uint index, const BufferBinding& binding);

private:
    struct SavedSlot {
        std::array<std::optional<Uint>, textureTargets.size()> textures;
        std::optional<Uint> sampler;
        std::optional<ImageBinding> image;
        std::optional<BufferBinding> uniformBuffer;
    };

    void restoreSlot(Uint index) const;

    const Functions& api_;
    Enum activeUnit_;
    bool wasSeamless_;
    std::optional<Uint> program_;
    std::array<SavedSlot, SKYLUME_SLOT_COUNT> slots_;
};

/// Unlike glBindBufferRange, it keeps the generic GL_UNIFORM_BUFFER binding.
void setUniformBuffer(const Functions& api, Uint index, const BufferBinding& binding);

}  // namespace skylume::runtime::gl
