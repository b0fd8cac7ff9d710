#pragma once

#include <array>

#include "runtime/gpu/vulkan/device.hpp"
#include "skylume/runtime_backend.h"

namespace skylume::runtime::vulkan {

/// Indexed by SkylumeBindingType.
inline constexpr std::array descriptorTypes{
    VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE,
    VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER,
    VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER};

/// Indexed by SkylumeSampler.
using Samplers = std::array<UniqueHandle<VkSampler>, 3>;

[[nodiscard]] Samplers createSamplers(const Device& device);

/// SkylumePipeline::backendData. The samplers are immutable in `setLayout`.
struct Pipeline {
    Pipeline(const Device& device, const SkylumePipelineDesc& desc, const Samplers& samplers,
             VkPipelineCache cache);

    UniqueHandle<VkDescriptorSetLayout> setLayout;
    UniqueHandle<VkPipelineLayout> layout;
    UniqueHandle<VkPipeline> handle;
};

[[nodiscard]] inline const Pipeline& getNativePipeline(const SkylumeDispatch& dispatch) {
    return *static_cast<const Pipeline*>(dispatch.pipeline->backendData);
}

}  // namespace skylume::runtime::vulkan
