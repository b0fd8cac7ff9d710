#include "scenarios/scenarios.hpp"

#include <cstring>

#include "vulkan_fixture.hpp"

namespace skylume::harness {
namespace {

class VulkanScenario : public VulkanTest, public test::ScenarioHost {
public:
    VulkanScenario() {
        static_assert(framesInFlight == FrameQueue::framesInFlight);
        // With the default, ALL_COMMANDS, a barrier that lacks the transfer stage would go unnoticed.
        desc.applicationStages = VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT;
        context = createContext(desc);
    }

    SkylumeContext& getContext() override { return *context; }

    SkylumeResult importBuffer(std::size_t byteOffset, std::size_t byteCount,
                               const SkylumeResource** buffer) override {
        return skylumeImportBufferVulkan(context.get(), buffer_.handle.get(), byteOffset, byteCount, buffer);
    }

    // Synchronization validation sees hazards only within a command buffer, so the frames share one.
    void executeFrames(const std::vector<test::ScenarioFrame>& frames) override {
        queue.executeCommands([&](VkCommandBuffer commandBuffer) {
            for (const auto& [bytes, addPasses] : frames) {
                if (!bytes.empty()) {
                    recordBarrierBeforeTransfer(commandBuffer, buffer_.handle.get());
                    vkCmdUpdateBuffer(commandBuffer, buffer_.handle.get(), bufferByteOffset, bytes.size(),
                                      bytes.data());
                }
                const std::uint64_t allocationCount = getHeapAllocationCount();
                requireSuccess(skylumeBeginFrameVulkan(context.get(), commandBuffer));
                addPasses();
                requireSuccess(skylumeEndFrame(context.get()));
                EXPECT_EQ(getHeapAllocationCount(), allocationCount);
            }
        });
    }

    std::vector<glm::vec4> readBuffer(const SkylumeResource& buffer) override {
        EXPECT_NE(skylumeGetBufferViewVulkan(&buffer), nullptr);
        std::vector<glm::vec4> texels(buffer.desc.width);
        const VkBufferCopy region{.size = texels.size() * sizeof(glm::vec4)};
        const HostBuffer copy = device->createHostBuffer(region.size);
        queue.executeCommands([&](VkCommandBuffer commandBuffer) {
            recordBarrierBeforeTransfer(commandBuffer, skylumeGetBufferVulkan(&buffer));
            vkCmdCopyBuffer(commandBuffer, skylumeGetBufferVulkan(&buffer), copy.handle.get(), 1, &region);
        });
        std::memcpy(texels.data(), copy.bytes.data(), region.size);
        return texels;
    }

private:
    static void recordBarrierBeforeTransfer(VkCommandBuffer commandBuffer, VkBuffer buffer) {
        const VkBufferMemoryBarrier barrier{
            .sType = VK_STRUCTURE_TYPE_BUFFER_MEMORY_BARRIER,
            .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
            .dstAccessMask = VK_ACCESS_TRANSFER_READ_BIT | VK_ACCESS_TRANSFER_WRITE_BIT,
            .buffer = buffer,
            .size = VK_WHOLE_SIZE};
        vkCmdPipelineBarrier(commandBuffer, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                             VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, nullptr, 1, &barrier, 0, nullptr);
    }

    HostBuffer buffer_ = device->createHostBuffer(bufferByteCount);
};

TEST_F(VulkanScenario, TexelBuffers) {
    checkTexelBuffers(*this);
}

TEST_F(VulkanScenario, LightsAndShadows) {
    checkLightsAndShadows(*this);
}

TEST_F(VulkanScenario, BufferErrors) {
    loaderOverrides.editProperties = [](VkPhysicalDeviceProperties& properties) {
        properties.limits.maxTexelBufferElements = 65536;
    };
    context = createContext(desc);
    checkBufferErrors(*this);
    const SkylumeResource* buffer = nullptr;
    EXPECT_EQ(skylumeImportBufferVulkan(context.get(), VK_NULL_HANDLE, 0, 16, &buffer),
              SKYLUME_ERROR_INVALID_ARGUMENT);
}

}  // namespace
}  // namespace skylume::harness
