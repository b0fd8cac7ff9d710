#include "harness/sky_camera.hpp"

#include <array>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/vec3.hpp>

#include "shaders/sky_camera_comp.hpp"

namespace skylume::harness {
namespace {

struct CameraConstants {
    glm::vec3 forward;
    std::uint32_t width;
    glm::vec3 right;
    std::uint32_t height;
    glm::vec3 down;
};

/// Indexed by binding.
constexpr std::array<VkDescriptorPoolSize, 5> cameraDescriptors{
    {{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 1},
     {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1},
     {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1},
     {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 1},
     {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1}}};

}  // namespace

SkyCamera::SkyCamera(const HeadlessDevice& device, SkylumeContext& context, const SkylumeSky& sky,
                     const CameraDesc& desc)
    : desc_(desc), pixels_(device.createHostBuffer(sizeof(Rgba) * desc.extent.width * desc.extent.height)) {
    createPipeline(device);
    createDescriptorSet(device, skylumeGetSamplerVulkan(&context), sky);
}

void SkyCamera::createPipeline(const HeadlessDevice& device) {
    std::array<VkDescriptorSetLayoutBinding, cameraDescriptors.size()> bindings{};
    for (std::uint32_t index = 0; index < bindings.size(); ++index) {
        bindings[index] = {index, cameraDescriptors[index].type, 1, VK_SHADER_STAGE_COMPUTE_BIT};
    }
    setLayout_ = device.createObject(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                                     {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                      .bindingCount = bindings.size(),
                                      .pBindings = bindings.data()});
    VkDescriptorSetLayout setLayout = setLayout_.get();
    const VkPushConstantRange range{VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(CameraConstants)};
    layout_ = device.createObject(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                                  {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                   .setLayoutCount = 1,
                                   .pSetLayouts = &setLayout,
                                   .pushConstantRangeCount = 1,
                                   .pPushConstantRanges = &range});
    const std::span<const std::uint8_t> spirv = shaders::skyCameraComp.spv;
    const auto shaderModule =
        device.createObject(vkCreateShaderModule, vkDestroyShaderModule,
                            {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                             .codeSize = spirv.size(),
                             .pCode = reinterpret_cast<const std::uint32_t*>(spirv.data())});
    const auto createComputePipeline = +[](VkDevice handle, const VkComputePipelineCreateInfo* createInfo,
                                           const VkAllocationCallbacks* callbacks, VkPipeline* pipeline) {
        return vkCreateComputePipelines(handle, VK_NULL_HANDLE, 1, createInfo, callbacks, pipeline);
    };
    pipeline_ = device.createObject(createComputePipeline, vkDestroyPipeline,
                                    {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                     .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                                               .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                                               .module = shaderModule.get(),
                                               .pName = "main"},
                                     .layout = layout_.get()});
}

void SkyCamera::createDescriptorSet(const HeadlessDevice& device, VkSampler sampler, const SkylumeSky& sky) {
    pool_ = device.createObject(vkCreateDescriptorPool, vkDestroyDescriptorPool,
                                {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                 .maxSets = 1,
                                 .poolSizeCount = cameraDescriptors.size(),
                                 .pPoolSizes = cameraDescriptors.data()});
    VkDescriptorSetLayout setLayout = setLayout_.get();
    const VkDescriptorSetAllocateInfo allocateInfo{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                                   .descriptorPool = pool_.get(),
                                                   .descriptorSetCount = 1,
                                                   .pSetLayouts = &setLayout};
    requireSuccess(vkAllocateDescriptorSets(device.getHandle(), &allocateInfo, &set_));

    std::uint32_t binding = 0;
    const auto writeDescriptor = [&](VkBuffer buffer, VkImageView view) {
        const VkDescriptorImageInfo imageInfo{sampler, view, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
        const VkDescriptorBufferInfo bufferInfo{buffer, 0, VK_WHOLE_SIZE};
        const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                         .dstSet = set_,
                                         .dstBinding = binding,
                                         .descriptorCount = 1,
                                         .descriptorType = cameraDescriptors[binding].type,
                                         .pImageInfo = &imageInfo,
                                         .pBufferInfo = &bufferInfo};
        vkUpdateDescriptorSets(device.getHandle(), 1, &write, 0, nullptr);
        ++binding;
    };
    SkylumeSkyResources resources{};
    requireSuccess(skylumeGetSkyResources(&sky, &resources));
    for (const SkylumeResource* resource :
         {resources.constants, resources.skyViewLut, resources.cloudMap, resources.terrainMap}) {
        writeDescriptor(skylumeGetBufferVulkan(resource), skylumeGetImageViewVulkan(resource));
    }
    writeDescriptor(pixels_.handle.get(), VK_NULL_HANDLE);
}

void SkyCamera::recordDispatch(VkCommandBuffer commandBuffer) const {
    const glm::vec3 heading(std::sin(desc_.azimuth), 0, std::cos(desc_.azimuth));
    const glm::vec3 forward = heading * std::cos(desc_.pitch) + glm::vec3(0, std::sin(desc_.pitch), 0);
    const glm::vec3 right = glm::vec3(heading.z, 0, -heading.x) * desc_.getPixelAngle();
    const auto [width, height] = desc_.extent;
    const CameraConstants constants{forward, width, right, height, glm::cross(right, forward)};
    vkCmdBindPipeline(commandBuffer, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline_.get());
    vkCmdBindDescriptorSets(commandBuffer, VK_PIPELINE_BIND_POINT_COMPUTE, layout_.get(), 0, 1, &set_, 0,
                            nullptr);
    vkCmdPushConstants(commandBuffer, layout_.get(), VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(constants),
                       &constants);
    vkCmdDispatch(commandBuffer, (width + 15) / 16, (height + 7) / 8, 1);
}

}  // namespace skylume::harness
