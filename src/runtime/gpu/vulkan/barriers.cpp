#include "runtime/gpu/vulkan/barriers.hpp"

#include <array>

#include "runtime/gpu/vulkan/resource.hpp"

namespace skylume::runtime::vulkan {
namespace {

constexpr VkPipelineStageFlags computeStage = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;
constexpr VkPipelineStageFlags transferStage = VK_PIPELINE_STAGE_TRANSFER_BIT;
constexpr VkAccessFlags shaderReadAccess = VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_UNIFORM_READ_BIT;
constexpr VkAccessFlags dispatchAccess = shaderReadAccess | VK_ACCESS_SHADER_WRITE_BIT;

/// A global memory barrier and layout transitions in one command, or in several if the storage fills.
class BarrierBatch {
public:
    BarrierBatch(const Device& device, VkCommandBuffer commandBuffer, VkPipelineStageFlags sourceStages,
                 VkPipelineStageFlags destinationStages, VkAccessFlags destinationAccess)
        : device_(device),
          commandBuffer_(commandBuffer),
          sourceStages_(sourceStages),
          destinationStages_(destinationStages),
          memoryBarrier_{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                         .srcAccessMask = VK_ACCESS_SHADER_WRITE_BIT,
                         .dstAccessMask = destinationAccess} {}

    /// Includes all writes of the application to an imported resource, also those of transfer commands.
    void addImportedWrites() {
        sourceStages_ |= transferStage;
        memoryBarrier_.srcAccessMask |= VK_ACCESS_MEMORY_WRITE_BIT;
    }

    /// Does nothing for a buffer, an imported image, or an image that is in `layout`.
    void addTransition(Resource& resource, VkImageLayout layout) {
        if (resource.getImage() == VK_NULL_HANDLE || resource.layout == layout) {
            return;
        }
        if (transitionCount_ == transitions_.size()) {
            recordCommand();
        }
        transitions_[transitionCount_++] = {
            .sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
            .srcAccessMask =
                resource.layout == VK_IMAGE_LAYOUT_GENERAL ? VkFlags{VK_ACCESS_SHADER_WRITE_BIT} : 0,
            .dstAccessMask = memoryBarrier_.dstAccessMask & ~VkAccessFlags{VK_ACCESS_UNIFORM_READ_BIT},
            .oldLayout = std::exchange(resource.layout, layout),
            .newLayout = layout,
            .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
            .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
            .image = resource.getImage(),
            .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, VK_REMAINING_MIP_LEVELS, 0,
                                 VK_REMAINING_ARRAY_LAYERS}};
    }

    void recordCommand() {
        device_.vkCmdPipelineBarrier(commandBuffer_, sourceStages_, destinationStages_, 0, 1, &memoryBarrier_,
                                     0, nullptr, std::exchange(transitionCount_, 0), transitions_.data());
    }

private:
    const Device& device_;
    VkCommandBuffer commandBuffer_;
    VkPipelineStageFlags sourceStages_;
    VkPipelineStageFlags destinationStages_;
    VkMemoryBarrier memoryBarrier_;
    std::array<VkImageMemoryBarrier, 32> transitions_;
    std::uint32_t transitionCount_ = 0;
};

template <typename Visitor>
void visitBindings(std::span<const SkylumeDispatch> dispatches, SkylumeBindingType type, Visitor visitor) {
    for (const SkylumeDispatch& dispatch : dispatches) {
        for (std::uint32_t index = 0; index < dispatch.pipeline->desc.bindingCount; ++index) {
            if (dispatch.pipeline->desc.bindings[index].type == type) {
                visitor(getNativeResource(*dispatch.bindings[index].resource));
            }
        }
    }
}

/// How the application reads the results in `outerStages`.
VkAccessFlags getOuterReadAccess(VkPipelineStageFlags outerStages) {
    const bool hasTransfers = (outerStages & (VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | transferStage)) != 0;
    return shaderReadAccess | (hasTransfers ? VkFlags{VK_ACCESS_TRANSFER_READ_BIT} : 0);
}

void recordTransferWriteBarrier(const Device& device, VkCommandBuffer commandBuffer,
                                VkPipelineStageFlags sourceStages, VkPipelineStageFlags destinationStages,
                                VkAccessFlags destinationAccess) {
    const VkMemoryBarrier barrier{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                  .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                  .dstAccessMask = destinationAccess};
    device.vkCmdPipelineBarrier(commandBuffer, sourceStages, destinationStages, 0, 1, &barrier, 0, nullptr, 0,
                                nullptr);
}

}  // namespace

void recordUploadStartBarrier(const Device& device, VkCommandBuffer commandBuffer,
                              VkPipelineStageFlags outerStages) {
    recordTransferWriteBarrier(device, commandBuffer, outerStages | transferStage, transferStage,
                               VK_ACCESS_TRANSFER_WRITE_BIT);
}

void recordUploadEndBarrier(const Device& device, VkCommandBuffer commandBuffer,
                            VkPipelineStageFlags outerStages) {
    recordTransferWriteBarrier(device, commandBuffer, transferStage, outerStages,
                               getOuterReadAccess(outerStages));
}

void recordFrameStartBarrier(const Device& device, VkCommandBuffer commandBuffer,
                             std::span<const SkylumeDispatch> dispatches, VkPipelineStageFlags outerStages) {
    BarrierBatch batch(device, commandBuffer, outerStages, computeStage, dispatchAccess);
    visitBindings(dispatches, SKYLUME_BINDING_STORAGE_TEXTURE,
                  [&](Resource& resource) { batch.addTransition(resource, VK_IMAGE_LAYOUT_GENERAL); });
    visitBindings(dispatches, SKYLUME_BINDING_SAMPLED_TEXTURE, [&](Resource& resource) {
        if (resource.isImported()) {
            batch.addImportedWrites();
        } else if (resource.layout == VK_IMAGE_LAYOUT_UNDEFINED) {
            batch.addTransition(resource, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
        }
    });
    visitBindings(dispatches, SKYLUME_BINDING_SAMPLED_BUFFER, [&](const Resource& resource) {
        if (resource.isImported()) {
            batch.addImportedWrites();
        }
    });
    batch.recordCommand();
}

void recordDispatchBarrier(const Device& device, VkCommandBuffer commandBuffer) {
    BarrierBatch(device, commandBuffer, computeStage, computeStage, dispatchAccess).recordCommand();
}

void recordFrameEndBarrier(const Device& device, VkCommandBuffer commandBuffer,
                           std::span<const SkylumeDispatch> dispatches, VkPipelineStageFlags outerStages) {
    BarrierBatch batch(device, commandBuffer, computeStage, outerStages, getOuterReadAccess(outerStages));
    visitBindings(dispatches, SKYLUME_BINDING_STORAGE_TEXTURE, [&](Resource& resource) {
        batch.addTransition(resource, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    });
    batch.recordCommand();
}

}  // namespace skylume::runtime::vulkan
