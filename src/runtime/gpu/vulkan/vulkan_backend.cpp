// The backend of runtime_vulkan.h.
#include "runtime/context.hpp"
#include "runtime/gpu/vulkan/barriers.hpp"
#include "runtime/gpu/vulkan/frame_ring.hpp"
#include "runtime/gpu/vulkan/pipeline.hpp"

namespace skylume::runtime::vulkan {
namespace {

std::uint32_t getFramesInFlight(const SkylumeVulkanDesc& desc) {
    requireInRange(desc.framesInFlight, 0, FrameRing::maxFrameCount, "desc.framesInFlight");
    return desc.framesInFlight != 0 ? desc.framesInFlight : 4;
}

class VulkanBackend final : public Backend {
public:
    VulkanBackend(HostAllocator& allocator, const SkylumeVulkanDesc& desc)
        : allocator_(allocator),
          device_(desc),
          pipelineCache_(desc.pipelineCache),
          outerStages_(desc.applicationStages != 0
                           ? desc.applicationStages | VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT
                           : VkPipelineStageFlags{VK_PIPELINE_STAGE_ALL_COMMANDS_BIT}),
          frameRing_(device_, getFramesInFlight(desc)),
          samplers_(createSamplers(device_)) {}

    [[nodiscard]] bool isSoftwareDevice() const override {
        return device_.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
    }

    void* createResource(const SkylumeResourceDesc& desc) override {
        return allocator_.createObject<Resource>(device_, desc, frameRing_.getFrameCount());
    }
    void destroyResource(void* backendData) noexcept override {
        allocator_.destroyObject(static_cast<Resource*>(backendData));
    }
    void releaseImportedResource(void* backendData) noexcept override { destroyResource(backendData); }

    void* createPipeline(const SkylumePipelineDesc& desc) override {
        return allocator_.createObject<Pipeline>(device_, desc, samplers_, pipelineCache_);
    }
    void destroyPipeline(void* backendData) noexcept override {
        allocator_.destroyObject(static_cast<Pipeline*>(backendData));
    }

    [[nodiscard]] const Device& getDevice() const { return device_; }
    [[nodiscard]] VkSampler getSampler(SkylumeSampler sampler) const { return samplers_[sampler].get(); }

    [[nodiscard]] bool needsCommandTarget() const override { return true; }
    void setCommandBuffer(VkCommandBuffer commandBuffer) { commandBuffer_ = commandBuffer; }

    void recordFrame(std::span<const BufferUpload> uploads,
                     std::span<const SkylumeDispatch> dispatches) override {
        if (!dispatches.empty()) {
            frameRing_.advanceFrame(dispatches);
        }
        device_.beginLabel(commandBuffer_, "Skylume");
        if (!uploads.empty()) {
            recordUploads(uploads);
        }
        if (!dispatches.empty()) {
            recordDispatches(dispatches);
        }
        device_.endLabel(commandBuffer_);
    }

private:
    void recordUploads(std::span<const BufferUpload> uploads) {
        recordUploadStartBarrier(device_, commandBuffer_, outerStages_);
        for (const auto& [buffer, bytes] : uploads) {
            getNativeResource(*buffer).recordUpload(device_, commandBuffer_, bytes);
        }
        recordUploadEndBarrier(device_, commandBuffer_, outerStages_);
    }

    void recordDispatches(std::span<const SkylumeDispatch> dispatches) {
        recordFrameStartBarrier(device_, commandBuffer_, dispatches, outerStages_);
        for (std::size_t index = 0; index < dispatches.size(); ++index) {
            const SkylumeDispatch& dispatch = dispatches[index];
            const Pipeline& pipeline = getNativePipeline(dispatch);
            const VkDescriptorSet set = frameRing_.writeDescriptorSet(index, dispatch);
            if (dispatch.needsBarrier) {
                recordDispatchBarrier(device_, commandBuffer_);
            }
            device_.beginLabel(commandBuffer_, dispatch.pipeline->desc.name);
            if (index == 0 || dispatch.pipeline != dispatches[index - 1].pipeline) {
                device_.vkCmdBindPipeline(commandBuffer_, VK_PIPELINE_BIND_POINT_COMPUTE,
                                          pipeline.handle.get());
            }
            device_.vkCmdBindDescriptorSets(commandBuffer_, VK_PIPELINE_BIND_POINT_COMPUTE,
                                            pipeline.layout.get(), 0, 1, &set, 0, nullptr);
            device_.vkCmdDispatch(commandBuffer_, dispatch.groupCounts[0], dispatch.groupCounts[1],
                                  dispatch.groupCounts[2]);
            device_.endLabel(commandBuffer_);
        }
        recordFrameEndBarrier(device_, commandBuffer_, dispatches, outerStages_);
    }

    HostAllocator& allocator_;
    Device device_;
    VkPipelineCache pipelineCache_;
    VkPipelineStageFlags outerStages_;
    FrameRing frameRing_;
    Samplers samplers_;
    VkCommandBuffer commandBuffer_ = VK_NULL_HANDLE;
};

VulkanBackend& requireVulkanBackend(SkylumeContext& context) {
    return context.requireBackend<VulkanBackend>("Vulkan");
}

}  // namespace
}  // namespace skylume::runtime::vulkan

namespace runtime = skylume::runtime;
namespace vulkan = skylume::runtime::vulkan;

SkylumeResult skylumeCreateContextVulkan(const SkylumeVulkanDesc* desc, SkylumeContext** context) {
    return runtime::createContext<vulkan::VulkanBackend>(desc, context);
}

SkylumeResult skylumeBeginFrameVulkan(SkylumeContext* context, VkCommandBuffer commandBuffer) {
    return runtime::runOnContext(context, [&](SkylumeContext& self) {
        vulkan::VulkanBackend& backend = vulkan::requireVulkanBackend(self);
        runtime::requireNonNull(commandBuffer, "commandBuffer");
        self.beginFrame();
        backend.setCommandBuffer(commandBuffer);
    });
}

VkImageView skylumeGetImageViewVulkan(const SkylumeResource* texture) {
    return texture != nullptr ? vulkan::getNativeResource(*texture).getSampledView() : VK_NULL_HANDLE;
}

VkImage skylumeGetImageVulkan(const SkylumeResource* texture) {
    return texture != nullptr ? vulkan::getNativeResource(*texture).getImage() : VK_NULL_HANDLE;
}

VkBuffer skylumeGetBufferVulkan(const SkylumeResource* buffer) {
    return buffer != nullptr ? vulkan::getNativeResource(*buffer).getBuffer() : VK_NULL_HANDLE;
}

VkBufferView skylumeGetBufferViewVulkan(const SkylumeResource* buffer) {
    return buffer != nullptr ? vulkan::getNativeResource(*buffer).getBufferView() : VK_NULL_HANDLE;
}

VkSampler skylumeGetSamplerVulkan(SkylumeContext* context) {
    VkSampler sampler = VK_NULL_HANDLE;
    runtime::runOnContext(context, [&](SkylumeContext& self) {
        sampler = vulkan::requireVulkanBackend(self).getSampler(SKYLUME_SAMPLER_REPEAT_U);
    });
    return sampler;
}

SkylumeResult skylumeImportCubemapVulkan(SkylumeContext* context, VkImageView view, VkImageLayout layout,
                                         uint32_t faceSize, const SkylumeResource** cubemap) {
    return runtime::runOnContext(context, [&](SkylumeContext& self) {
        *runtime::requireNonNull(cubemap, "cubemap") = nullptr;
        vulkan::requireVulkanBackend(self);
        if (view == VK_NULL_HANDLE) {
            runtime::throwFailure(SKYLUME_ERROR_INVALID_ARGUMENT, "view must not be VK_NULL_HANDLE");
        }
        if (layout != VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL && layout != VK_IMAGE_LAYOUT_GENERAL) {
            runtime::throwFailure(SKYLUME_ERROR_INVALID_ARGUMENT,
                                  "layout must be VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL or "
                                  "VK_IMAGE_LAYOUT_GENERAL, not {}",
                                  layout);
        }
        auto* const resource = self.getAllocator().createObject<vulkan::Resource>(view, layout);
        *cubemap = self.importCubemap(resource, faceSize).release();
    });
}

SkylumeResult skylumeImportBufferVulkan(SkylumeContext* context, VkBuffer source, VkDeviceSize byteOffset,
                                        VkDeviceSize byteCount, const SkylumeResource** buffer) {
    return runtime::runOnContext(context, [&](SkylumeContext& self) {
        *runtime::requireNonNull(buffer, "buffer") = nullptr;
        const vulkan::Device& device = vulkan::requireVulkanBackend(self).getDevice();
        if (source == VK_NULL_HANDLE) {
            runtime::throwFailure(SKYLUME_ERROR_INVALID_ARGUMENT, "source must not be VK_NULL_HANDLE");
        }
        const runtime::BufferRange range{byteOffset, byteCount};
        auto* const resource = self.getAllocator().createObject<vulkan::Resource>(device, source, range);
        *buffer = self.importBuffer(resource, range.getElementCount()).release();
    });
}
