#include "runtime/gpu/opengl/gl_state_guard.hpp"

namespace skylume::runtime::gl {
namespace {

void setImage(const Functions& api, Uint unit, const ImageBinding& binding) {
    api.glBindImageTexture(unit, binding.texture, static_cast<Int>(binding.level), binding.isLayered,
                           static_cast<Int>(binding.layer), binding.access, binding.format);
}

Intptr getIndexedOffset(const Functions& api, Enum parameter, Uint index) {
    std::int64_t value = 0;
    api.glGetInteger64i_v(parameter, index, &value);
    return static_cast<Intptr>(value);
}

}  // namespace

void setUniformBuffer(const Functions& api, Uint index, const BufferBinding& binding) {
    if (binding.buffer == 0 || binding.byteCount == 0) {
        api.glBindBuffersBase(uniformBuffer, index, 1, &binding.buffer);
    } else {
        api.glBindBuffersRange(uniformBuffer, index, 1, &binding.buffer, &binding.offset, &binding.byteCount);
    }
}

StateGuard::StateGuard(const Functions& api)
    : api_(api),
      activeUnit_(api.getInteger(activeTexture)),
      wasSeamless_(api.glIsEnabled(textureCubeMapSeamless) != 0) {
    api_.glEnable(textureCubeMapSeamless);
}

StateGuard::~StateGuard() {
    for (Uint index = 0; index < slots_.size(); ++index) {
        restoreSlot(index);
    }
    api_.glActiveTexture(activeUnit_);
    if (program_) {
        api_.glUseProgram(*program_);
    }
    if (!wasSeamless_) {
        api_.glDisable(textureCubeMapSeamless);
    }
}

void StateGuard::restoreSlot(Uint index) const {
    const SavedSlot& saved = slots_[index];
    for (std::size_t type = 0; type < textureTargets.size(); ++type) {
        if (saved.textures[type]) {
            // Not glBindTextureUnit, for which texture 0 unbinds every target.
            api_.glActiveTexture(texture0 + index);
            api_.glBindTexture(textureTargets[type].target, *saved.textures[type]);
        }
    }
    if (saved.sampler) {
        api_.glBindSampler(index, *saved.sampler);
    }
    if (saved.image) {
        setImage(api_, index, *saved.image);
    }
    if (saved.uniformBuffer) {
        setUniformBuffer(api_, index, *saved.uniformBuffer);
    }
}

void StateGuard::useProgram(Uint program) {
    if (!program_) {
        program_ = api_.getInteger(currentProgram);
    }
    api_.glUseProgram(program);
}

void StateGuard::bindTexture(Uint unit, SkylumeResourceType type, Uint texture, Uint sampler) {
    SavedSlot& saved = slots_[unit];
    const std::size_t targetIndex = getTargetIndex(type);
    api_.glActiveTexture(texture0 + unit);
    if (!saved.textures[targetIndex]) {
        saved.textures[targetIndex] = api_.getInteger(textureTargets[targetIndex].bindingQuery);
    }
    if (!saved.sampler) {
        saved.sampler = api_.getInteger(samplerBinding);
    }
    api_.glBindTexture(textureTargets[targetIndex].target, texture);
    api_.glBindSampler(unit, sampler);
}

void StateGuard::bindImage(Uint unit, const ImageBinding& binding) {
    if (!slots_[unit].image) {
        slots_[unit].image = {.texture = api_.getIndexedInteger(imageBindingName, unit),
                              .level = api_.getIndexedInteger(imageBindingLevel, unit),
                              .isLayered = api_.getIndexedInteger(imageBindingLayered, unit) != 0,
                              .layer = api_.getIndexedInteger(imageBindingLayer, unit),
                              .access = api_.getIndexedInteger(imageBindingAccess, unit),
                              .format = api_.getIndexedInteger(imageBindingFormat, unit)};
    }
    setImage(api_, unit, binding);
}

void StateGuard::bindUniformBuffer(Uint index, const BufferBinding& binding) {
    if (!slots_[index].uniformBuffer) {
        slots_[index].uniformBuffer = {.buffer = api_.getIndexedInteger(uniformBufferBinding, index),
                                       .offset = getIndexedOffset(api_, uniformBufferStart, index),
                                       .byteCount = getIndexedOffset(api_, uniformBufferSize, index)};
    }
    setUniformBuffer(api_, index, binding);
}

}  // namespace skylume::runtime::gl
