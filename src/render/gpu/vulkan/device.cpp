#include <cstring>

#include "base/fail.hpp"
#include "render/gpu/backends.hpp"
#include "render/gpu/vulkan/pipeline_cache.hpp"
#include "render/gpu/vulkan/swap_chain.hpp"

namespace skylume::gpu {
namespace vulkan {
namespace {

std::size_t computeStagingBytes(const std::vector<Binding>& bindings) {
    std::size_t byteCount = 0;
    for (const Binding& binding : bindings) {
        if (const auto* constants = std::get_if<UniformData>(&binding.resource)) {
            byteCount += constants->bytes.size() + CommandBatch::stagingAlignment;
        }
    }
    return byteCount;
}

VkBufferImageCopy makeCopyRegion(const TextureDesc& desc, Subresource subresource,
                                 const StagingRange& staging) {
    const Extent extent = desc.getLevelExtent(subresource.level);
    const HostLayout layout = computeHostLayout(desc, subresource.level);
    if (staging.bytes.size() != layout.getByteCount()) {
        fail("texture transfer size mismatch: expected {} bytes, got {}", layout.getByteCount(),
             staging.bytes.size());
    }
    return {.bufferOffset = staging.offset,
            .imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, subresource.level, subresource.layer, 1},
            .imageExtent = {extent.width, extent.height, layout.sliceCount}};
}

VkRect2D toVkRect(const Rect& rect) {
    return {{static_cast<std::int32_t>(rect.x), static_cast<std::int32_t>(rect.y)},
            {rect.extent.width, rect.extent.height}};
}

/// Between commands every image is in defaultLayout. A command that needs another layout transitions back
/// afterwards, so there is no layout tracking.
class VulkanDevice final : public Device {
public:
    explicit VulkanDevice(const std::optional<WindowHooks>& window) : context_(window) {
        if (window) {
            swapChain_.emplace(context_);
        }
    }

    [[nodiscard]] const DeviceInfo& getInfo() const override { return info_; }

    std::unique_ptr<Texture> createTexture(const TextureDesc& desc) override {
        auto texture = std::make_unique<VulkanTexture>(desc, createImage(context_, desc));
        batch_.beginCommand();
        transitionLayout(texture.get(), VK_IMAGE_LAYOUT_UNDEFINED, defaultLayout);
        return texture;
    }

    std::unique_ptr<Buffer> createBuffer(const BufferDesc& desc) override {
        return std::make_unique<VulkanBuffer>(desc, createDeviceBuffer(context_, desc));
    }

    void writeResource(const Buffer& buffer, std::size_t byteCount, const FillCallback& fill) override {
        if (byteCount == 0) {
            return;
        }
        VkCommandBuffer commandBuffer = batch_.beginCommand(byteCount);
        const StagingRange staging = batch_.allocateStaging(byteCount);
        fill(staging.bytes);
        const VkBufferCopy region{staging.offset, 0, byteCount};
        context_.vkCmdCopyBuffer(commandBuffer, staging.buffer, batch_.retainResource(buffer).buffer.get(), 1,
                                 &region);
    }

    void writeResource(const Texture& texture, Subresource subresource,
                       std::span<const std::byte> bytes) override {
        VkCommandBuffer commandBuffer = batch_.beginCommand(bytes.size());
        const StagingRange staging = batch_.allocateStaging(bytes.size());
        std::memcpy(staging.bytes.data(), bytes.data(), bytes.size());
        const VkBufferImageCopy region = makeCopyRegion(texture.getDesc(), subresource, staging);
        transitionLayout(&texture, defaultLayout, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL);
        context_.vkCmdCopyBufferToImage(commandBuffer, staging.buffer,
                                        batch_.retainResource(texture).image.get(),
                                        VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region);
        transitionLayout(&texture, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, defaultLayout);
    }

    void executePass(const RenderPass& pass) override {
        std::size_t stagingBytes = 0;
        for (const DrawCall& draw : pass.draws) {
            stagingBytes += computeStagingBytes(draw.bindings);
            // Create pipelines first, so that a compile failure cannot leave the pass partly recorded.
            pipelines_.getPipeline(draw, pass);
        }
        VkCommandBuffer commandBuffer = batch_.beginCommand(stagingBytes);
        batch_.recordOrInvalidate([&] { recordRenderPass(commandBuffer, pass); });
    }

    void executePass(const ComputePass& dispatch) override {
        const auto& pipeline = pipelines_.getPipeline(dispatch);
        VkCommandBuffer commandBuffer = batch_.beginCommand(computeStagingBytes(dispatch.bindings));
        batch_.recordOrInvalidate(
            [&] { bindPipelineAndResources(commandBuffer, pipeline, dispatch.bindings); });
        transitionStorageLayouts(dispatch, defaultLayout, VK_IMAGE_LAYOUT_GENERAL);
        context_.vkCmdDispatch(commandBuffer, dispatch.groupCounts[0], dispatch.groupCounts[1],
                               dispatch.groupCounts[2]);
        transitionStorageLayouts(dispatch, VK_IMAGE_LAYOUT_GENERAL, defaultLayout);
    }

    void submitCommands() override { batch_.submitCommands(); }

    void readTexture(const Texture& texture, Subresource subresource, std::span<std::byte> bytes) override {
        VkCommandBuffer commandBuffer = batch_.beginCommand(bytes.size());
        const StagingRange staging = batch_.allocateStaging(bytes.size());
        const VkBufferImageCopy region = makeCopyRegion(texture.getDesc(), subresource, staging);
        transitionLayout(&texture, defaultLayout, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
        context_.vkCmdCopyImageToBuffer(commandBuffer, batch_.retainResource(texture).image.get(),
                                        VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, staging.buffer, 1, &region);
        transitionLayout(&texture, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, defaultLayout);
        waitIdle();
        std::memcpy(bytes.data(), staging.bytes.data(), bytes.size());
    }

    void readBuffer(const Buffer& buffer, std::span<std::byte> bytes) override {
        VkCommandBuffer commandBuffer = batch_.beginCommand(bytes.size());
        const StagingRange staging = batch_.allocateStaging(bytes.size());
        const VkBufferCopy region{0, staging.offset, bytes.size()};
        context_.vkCmdCopyBuffer(commandBuffer, batch_.retainResource(buffer).buffer.get(), staging.buffer, 1,
                                 &region);
        batch_.submitCommands();
        std::memcpy(bytes.data(), staging.bytes.data(), bytes.size());
    }

    double waitIdle() override {
        batch_.submitCommands();
        return batch_.consumeGpuMilliseconds();
    }

    void presentTexture(const Texture& frame) override {
        if (!swapChain_) {
            fail("cannot present: the device was created without DeviceOptions::window");
        }
        batch_.recordOrInvalidate([&] { swapChain_->presentTexture(batch_, frame); });
        waitIdle();
    }

private:
    static constexpr VkImageLayout colorLayout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL;
    static constexpr VkImageLayout depthLayout = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL;

    void recordRenderPass(VkCommandBuffer commandBuffer, const RenderPass& pass) {
        const Rect renderArea{
            0, 0, (pass.colorTarget != nullptr ? pass.colorTarget : pass.depthTarget)->getDesc().extent};
        transitionLayout(pass.colorTarget, defaultLayout, colorLayout);
        transitionLayout(pass.depthTarget, defaultLayout, depthLayout);
        beginRendering(commandBuffer, pass, renderArea);
        for (const DrawCall& draw : pass.draws) {
            bindPipelineAndResources(commandBuffer, pipelines_.getPipeline(draw, pass), draw.bindings);
            const VkRect2D scissor = toVkRect(draw.scissor.value_or(renderArea));
            context_.vkCmdSetScissor(commandBuffer, 0, 1, &scissor);
            if (draw.indexBuffer != nullptr) {
                context_.vkCmdBindIndexBuffer(commandBuffer,
                                              batch_.retainResource(*draw.indexBuffer).buffer.get(), 0,
                                              VK_INDEX_TYPE_UINT32);
                context_.vkCmdDrawIndexed(commandBuffer, draw.vertexCount, draw.instanceCount,
                                          draw.firstIndex, 0, 0);
            } else {
                context_.vkCmdDraw(commandBuffer, draw.vertexCount, draw.instanceCount, 0, 0);
            }
        }
        context_.vkCmdEndRendering(commandBuffer);
        transitionLayout(pass.colorTarget, colorLayout, defaultLayout);
        transitionLayout(pass.depthTarget, depthLayout, defaultLayout);
    }

    void transitionLayout(const Texture* texture, VkImageLayout oldLayout, VkImageLayout newLayout) {
        if (texture != nullptr) {
            batch_.transitionLayout(batch_.retainResource(*texture).image.get(),
                                    getFullSubresourceRange(texture->getDesc()), oldLayout, newLayout);
        }
    }

    void transitionStorageLayouts(const ComputePass& dispatch, VkImageLayout oldLayout,
                                  VkImageLayout newLayout) {
        for (const Binding& binding : dispatch.bindings) {
            if (const auto* storage = std::get_if<StorageTexture>(&binding.resource)) {
                VkImageSubresourceRange range = getFullSubresourceRange(storage->texture->getDesc());
                range.baseMipLevel = storage->level;
                range.levelCount = 1;
                batch_.transitionLayout(batch_.retainResource(*storage->texture).image.get(), range,
                                        oldLayout, newLayout);
            }
        }
    }

    VkRenderingAttachmentInfo makeAttachmentInfo(const Texture* target, VkImageLayout layout,
                                                 std::optional<VkClearValue> clearValue) {
        return {.sType = VK_STRUCTURE_TYPE_RENDERING_ATTACHMENT_INFO,
                .imageView = target != nullptr ? batch_.retainResource(*target).view.get() : VK_NULL_HANDLE,
                .imageLayout = layout,
                .loadOp = clearValue ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_LOAD,
                .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                .clearValue = clearValue.value_or(VkClearValue{})};
    }

    void beginRendering(VkCommandBuffer commandBuffer, const RenderPass& pass, const Rect& renderArea) {
        std::optional<VkClearValue> clearColor;
        if (const auto& c = pass.clearColor) {
            clearColor = VkClearValue{.color = {.float32 = {c->r, c->g, c->b, c->a}}};
        }
        const auto color = makeAttachmentInfo(pass.colorTarget, colorLayout, clearColor);
        const auto depth =
            makeAttachmentInfo(pass.depthTarget, depthLayout, VkClearValue{.depthStencil = {0, 0}});
        const VkRenderingInfo renderingInfo{
            .sType = VK_STRUCTURE_TYPE_RENDERING_INFO,
            .renderArea = toVkRect(renderArea),
            .layerCount = 1,
            .colorAttachmentCount = pass.colorTarget != nullptr ? 1U : 0U,
            .pColorAttachments = &color,
            .pDepthAttachment = pass.depthTarget != nullptr ? &depth : nullptr};
        context_.vkCmdBeginRendering(commandBuffer, &renderingInfo);

        // A negative viewport height flips Y to match Direct3D's clip space.
        const auto height = static_cast<float>(renderArea.extent.height);
        const VkViewport viewport{0, height, static_cast<float>(renderArea.extent.width), -height, 0, 1};
        context_.vkCmdSetViewport(commandBuffer, 0, 1, &viewport);
    }

    struct Descriptor {
        VkDescriptorImageInfo image{.imageLayout = defaultLayout};
        VkDescriptorBufferInfo buffer{};
        VkBufferView texelBufferView = VK_NULL_HANDLE;
    };

    void fillDescriptor(const UniformData& constants, Descriptor& descriptor) {
        const StagingRange staging = batch_.allocateStaging(constants.bytes.size());
        std::memcpy(staging.bytes.data(), constants.bytes.data(), constants.bytes.size());
        descriptor.buffer = {staging.buffer, staging.offset, staging.bytes.size()};
    }
    void fillDescriptor(const SampledTexture& sampled, Descriptor& descriptor) {
        descriptor.image.sampler = pipelines_.getSampler(sampled.sampler);
        descriptor.image.imageView = batch_.retainResource(*sampled.texture).view.get();
    }
    void fillDescriptor(const StorageTexture& storage, Descriptor& descriptor) {
        descriptor.image.imageView =
            batch_.retainResource(*storage.texture).storageViews.at(storage.level).get();
        descriptor.image.imageLayout = VK_IMAGE_LAYOUT_GENERAL;
    }
    void fillDescriptor(const UniformBuffer& uniform, Descriptor& descriptor) {
        descriptor.buffer = {batch_.retainResource(*uniform.buffer).buffer.get(), 0, VK_WHOLE_SIZE};
    }
    template <typename BufferBinding>
    void fillDescriptor(const BufferBinding& binding, Descriptor& descriptor) {
        descriptor.texelBufferView = batch_.retainResource(*binding.buffer).view.get();
    }

    void bindPipelineAndResources(VkCommandBuffer commandBuffer, const Pipeline& pipeline,
                                  const std::vector<Binding>& bindings) {
        VkDescriptorSet set = batch_.allocateDescriptorSet(pipeline.setLayout.get());
        std::array<Descriptor, slotCount> descriptors;
        std::vector<VkWriteDescriptorSet> writes;
        writes.reserve(bindings.size());
        for (const Binding& binding : bindings) {
            Descriptor& descriptor = descriptors.at(binding.slot);
            std::visit([&](const auto& resource) { this->fillDescriptor(resource, descriptor); },
                       binding.resource);
            writes.push_back({.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                              .dstSet = set,
                              .dstBinding = binding.slot,
                              .descriptorCount = 1,
                              .descriptorType = descriptorTypes.at(binding.resource.index()),
                              .pImageInfo = &descriptor.image,
                              .pBufferInfo = &descriptor.buffer,
                              .pTexelBufferView = &descriptor.texelBufferView});
        }
        context_.vkUpdateDescriptorSets(context_.device.get(), getCount32(writes), writes.data(), 0, nullptr);
        context_.vkCmdBindPipeline(commandBuffer, pipeline.bindPoint, pipeline.handle.get());
        context_.vkCmdBindDescriptorSets(commandBuffer, pipeline.bindPoint, pipeline.layout.get(), 0, 1, &set,
                                         0, nullptr);
    }

    Context context_;
    DeviceInfo info_{Backend::vulkan, context_.properties.deviceName,
                     context_.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU};
    PipelineCache pipelines_{context_};
    CommandBatch batch_{context_};
    std::optional<SwapChain> swapChain_;
};

}  // namespace
}  // namespace vulkan

std::unique_ptr<Device> createVulkanDevice(const DeviceOptions& options) {
    return std::make_unique<vulkan::VulkanDevice>(options.window);
}

}  // namespace skylume::gpu
