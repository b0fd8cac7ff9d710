#pragma once

#include <array>
#include <glm/vec3.hpp>
#include <span>

#include "skylume/runtime_backend.h"

namespace skylume::runtime {

/// The dispatches of one frame, in fixed storage, with the barriers that their bindings require.
class DispatchList {
public:
    [[nodiscard]] std::span<const SkylumeDispatch> getDispatches() const {
        return {dispatches_.data(), count_};
    }
    void clear() { count_ = firstAfterBarrier_ = 0; }

    /// Copies its arguments. Throws SKYLUME_ERROR_INVALID_STATE if the list is full.
    void appendDispatch(const SkylumePipeline& pipeline, std::span<const SkylumeBinding> bindings,
                        std::span<const std::byte> constants, glm::uvec3 groupCounts);

private:
    struct Arguments {
        std::array<SkylumeBinding, SKYLUME_SLOT_COUNT> bindings;
        alignas(16) std::array<std::byte, SKYLUME_MAX_CONSTANT_BYTES> constants;
    };

    std::array<SkylumeDispatch, SKYLUME_MAX_DISPATCHES_PER_FRAME> dispatches_;
    std::array<Arguments, SKYLUME_MAX_DISPATCHES_PER_FRAME> arguments_;
    std::size_t count_ = 0;
    std::size_t firstAfterBarrier_ = 0;
};

[[nodiscard]] inline bool isStorageBinding(const SkylumeBindingLayout& layout) {
    return layout.type == SKYLUME_BINDING_STORAGE_TEXTURE || layout.type == SKYLUME_BINDING_STORAGE_BUFFER;
}

}  // namespace skylume::runtime
