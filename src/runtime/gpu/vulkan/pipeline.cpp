#include "runtime/gpu/vulkan/pipeline.hpp"

#include <span>

#include "runtime/gpu/dispatch_list.hpp"

namespace skylume::runtime::vulkan {
namespace {

/// Vulkan guarantees only 128 invocations, and the size is declared nowhere but in the SPIR-V.
void requireWorkgroupLimits(const VkPhysicalDeviceLimits& limits, const SkylumePipelineDesc& desc) {
    constexpr std::size_t headerWordCount = 5;
    constexpr std::uint32_t opExecutionMode = 16;
    constexpr std::uint32_t localSizeMode = 17;
    const std::span words(static_cast<const std::uint32_t*>(desc.spirv), desc.spirvByteCount / 4);
    for (std::size_t index = headerWordCount; index < words.size(); index += words[index] >> 16U) {
        if ((words[index] & 0xFFFFU) == opExecutionMode && words[index + 2] == localSizeMode) {
            const auto size = words.subspan(index + 3, 3);
            requireLimit(size[0] * size[1] * size[2], limits.maxComputeWorkGroupInvocations,
                         "maxComputeWorkGroupInvocations", desc.name);
            for (std::size_t axis = 0; axis < size.size(); ++axis) {
                requireLimit(size[axis], limits.maxComputeWorkGroupSize[axis], "maxComputeWorkGroupSize",
                             desc.name);
            }
            return;
        }
    }
}

UniqueHandle<VkDescriptorSetLayout> createSetLayout(const Device& device, const SkylumePipelineDesc& desc,
                                                    const Samplers& samplers) {
    std::array<VkDescriptorSetLayoutBinding, SKYLUME_SLOT_COUNT> bindings{};
    bindings[0] = {0, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1, VK_SHADER_STAGE_COMPUTE_BIT};
    std::uint32_t storageCount = 0;
    for (std::uint32_t index = 0; index < desc.bindingCount; ++index) {
        const SkylumeBindingLayout& layout = desc.bindings[index];
        const bool isSampled = layout.type == SKYLUME_BINDING_SAMPLED_TEXTURE;
        bindings[index + 1] = {layout.slot, descriptorTypes[layout.type], 1, VK_SHADER_STAGE_COMPUTE_BIT,
                               isSampled ? &samplers[layout.sampler].get() : nullptr};
        storageCount += isStorageBinding(layout) ? 1 : 0;
    }
    // The slot ranges keep the other descriptor types within the minimum limits of Vulkan.
    requireLimit(storageCount, device.properties.limits.maxPerStageDescriptorStorageImages,
                 "maxPerStageDescriptorStorageImages", desc.name);
    const VkDescriptorSetLayoutCreateInfo createInfo{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = desc.bindingCount + 1,
        .pBindings = bindings.data()};
    return device.createObject(device.vkCreateDescriptorSetLayout, device.vkDestroyDescriptorSetLayout,
                               createInfo, desc.name);
}

}  // namespace

Samplers createSamplers(const Device& device) {
    const auto createSampler = [&](VkSamplerAddressMode modeU, VkSamplerAddressMode modeVW) {
        const VkSamplerCreateInfo createInfo{.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                             .magFilter = VK_FILTER_LINEAR,
                                             .minFilter = VK_FILTER_LINEAR,
                                             .mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR,
                                             .addressModeU = modeU,
                                             .addressModeV = modeVW,
                                             .addressModeW = modeVW,
                                             .maxLod = VK_LOD_CLAMP_NONE};
        return device.createObject(device.vkCreateSampler, device.vkDestroySampler, createInfo, "a sampler");
    };
    constexpr VkSamplerAddressMode clamp = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    constexpr VkSamplerAddressMode repeat = VK_SAMPLER_ADDRESS_MODE_REPEAT;
    return {createSampler(clamp, clamp), createSampler(repeat, clamp), createSampler(repeat, repeat)};
}

Pipeline::Pipeline(const Device& device, const SkylumePipelineDesc& desc, const Samplers& samplers,
                   VkPipelineCache cache)
    : setLayout(createSetLayout(device, desc, samplers)) {
    requireWorkgroupLimits(device.properties.limits, desc);
    const VkPipelineLayoutCreateInfo layoutInfo{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                                .setLayoutCount = 1,
                                                .pSetLayouts = &setLayout.get()};
    layout = device.createObject(device.vkCreatePipelineLayout, device.vkDestroyPipelineLayout, layoutInfo,
                                 desc.name);
    const VkShaderModuleCreateInfo moduleInfo{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                              .codeSize = desc.spirvByteCount,
                                              .pCode = static_cast<const std::uint32_t*>(desc.spirv)};
    const UniqueHandle<VkShaderModule> shaderModule =
        device.createObject(device.vkCreateShaderModule, device.vkDestroyShaderModule, moduleInfo, desc.name);
    const VkComputePipelineCreateInfo pipelineInfo{
        .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
        .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                  .module = shaderModule.get(),
                  .pName = "main"},
        .layout = layout.get()};
    VkPipeline pipeline = VK_NULL_HANDLE;
    checkResult(device.vkCreateComputePipelines(device.handle, cache, 1, &pipelineInfo,
                                                device.getAllocationCallbacks(), &pipeline),
                "create the pipeline", desc.name);
    handle = {device, pipeline, device.vkDestroyPipeline};
    device.setObjectName(VK_OBJECT_TYPE_PIPELINE, pipeline, desc.name);
}

}  // namespace skylume::runtime::vulkan
