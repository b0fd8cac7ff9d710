#include "runtime/gpu/vulkan/frame_ring.hpp"

#include <algorithm>
#include <cstring>

#include "runtime/gpu/vulkan/pipeline.hpp"

namespace skylume::runtime::vulkan {
namespace {

constexpr std::uint32_t maxSetCount = SKYLUME_MAX_DISPATCHES_PER_FRAME;
constexpr VkDeviceSize constantBytesPerFrame = VkDeviceSize{maxSetCount} * SKYLUME_MAX_CONSTANT_BYTES;

/// The factors bound the mean descriptor count of a full frame's dispatches; one dispatch may have more.
constexpr std::array<VkDescriptorPoolSize, 5> poolSizes{
    {{VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, 8 * maxSetCount},
     {VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, 7 * maxSetCount},
     {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, 3 * maxSetCount},
     {VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER, 4 * maxSetCount},
     {VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER, 4 * maxSetCount}}};

}  // namespace

// Mapped memory needs no transfer command, and so no second barrier before a frame's first dispatch.
FrameRing::FrameRing(const Device& device, std::uint32_t frameCount)
    : device_(device),
      frameCount_(frameCount),
      constants_(device, frameCount * constantBytesPerFrame, VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT,
                 MemoryUsage::shaderConstants, "pass constants") {
    const VkDescriptorPoolCreateInfo poolInfo{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                              .maxSets = maxSetCount,
                                              .poolSizeCount = poolSizes.size(),
                                              .pPoolSizes = poolSizes.data()};
    for (UniqueHandle<VkDescriptorPool>& pool : std::span(pools_).first(frameCount)) {
        pool = device.createObject(device.vkCreateDescriptorPool, device.vkDestroyDescriptorPool, poolInfo,
                                   "a descriptor pool");
    }
}

void FrameRing::advanceFrame(std::span<const SkylumeDispatch> dispatches) {
    const std::uint32_t nextIndex = (frameIndex_ + 1) % frameCount_;
    std::array<VkDescriptorSetLayout, maxSetCount> layouts;
    std::ranges::transform(dispatches, layouts.begin(), [](const SkylumeDispatch& dispatch) {
        return getNativePipeline(dispatch).setLayout.get();
    });
    const VkDescriptorSetAllocateInfo allocateInfo{
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
        .descriptorPool = pools_[nextIndex].get(),
        .descriptorSetCount = static_cast<std::uint32_t>(dispatches.size()),
        .pSetLayouts = layouts.data()};
    device_.vkResetDescriptorPool(device_.handle, allocateInfo.descriptorPool, 0);
    checkResult(device_.vkAllocateDescriptorSets(device_.handle, &allocateInfo, sets_.data()), "allocate",
                "the frame's descriptor sets");
    frameIndex_ = nextIndex;
    constantsOffset_ = frameIndex_ * constantBytesPerFrame;
}

VkDescriptorSet FrameRing::writeDescriptorSet(std::size_t dispatchIndex, const SkylumeDispatch& dispatch) {
    std::array<VkWriteDescriptorSet, SKYLUME_SLOT_COUNT> writes;
    std::array<VkDescriptorImageInfo, SKYLUME_SLOT_COUNT> images;
    std::array<VkDescriptorBufferInfo, SKYLUME_SLOT_COUNT> buffers;
    // Vulkan reads only the one of the three pointers that matches the descriptor type.
    const auto setWrite = [&](std::uint32_t index, std::uint32_t slot, SkylumeBindingType type,
                              const VkBufferView* bufferView) {
        writes[index] = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                         .dstSet = sets_[dispatchIndex],
                         .dstBinding = slot,
                         .descriptorCount = 1,
                         .descriptorType = descriptorTypes[type],
                         .pImageInfo = &images[index],
                         .pBufferInfo = &buffers[index],
                         .pTexelBufferView = bufferView};
    };

    const SkylumePipelineDesc& desc = dispatch.pipeline->desc;
    for (std::uint32_t index = 0; index < desc.bindingCount; ++index) {
        const SkylumeBindingLayout& layout = desc.bindings[index];
        const SkylumeBinding& binding = dispatch.bindings[index];
        const Resource& resource = getNativeResource(*binding.resource);
        const bool isStorage = layout.type == SKYLUME_BINDING_STORAGE_TEXTURE;
        images[index] = {
            .imageView = isStorage ? resource.getStorageView(binding.level) : resource.getSampledView(),
            .imageLayout = resource.layout};
        buffers[index] = {resource.getBuffer(), 0, VK_WHOLE_SIZE};
        setWrite(index, layout.slot, layout.type, &resource.getBufferView());
    }

    std::memcpy(constants_.mappedBytes + constantsOffset_, dispatch.constants, dispatch.constantByteCount);
    buffers[desc.bindingCount] = {constants_.handle.get(), constantsOffset_, dispatch.constantByteCount};
    setWrite(desc.bindingCount, 0, SKYLUME_BINDING_CONSTANT_BUFFER, nullptr);
    // The alignment is a power of two of at most 256, so it divides SKYLUME_MAX_CONSTANT_BYTES.
    const VkDeviceSize alignment = device_.properties.limits.minUniformBufferOffsetAlignment;
    constantsOffset_ += (dispatch.constantByteCount + alignment - 1) & ~(alignment - 1);

    device_.vkUpdateDescriptorSets(device_.handle, desc.bindingCount + 1, writes.data(), 0, nullptr);
    return sets_[dispatchIndex];
}

}  // namespace skylume::runtime::vulkan
