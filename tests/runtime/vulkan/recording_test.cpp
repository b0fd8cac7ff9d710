#include <vector>

#include "accumulate_pass.hpp"
#include "vulkan_fixture.hpp"

namespace skylume::harness {
namespace {

class VulkanRecording : public VulkanTest {
protected:
    Rgba readTexel(const runtime::UniqueResource& accumulator) {
        return readCubemap(queue, *accumulator).face(Face::nz).pixel(0, 0);
    }
};

// Synchronization validation sees hazards only within a command buffer, so the frames share one.
TEST_F(VulkanRecording, FullFramesInFlightKeepTheirConstantsAndDescriptors) {
    const std::array accumulators{createAccumulator(*context), createAccumulator(*context)};
    executeFrame(
        [&] { return dispatchAccumulate(*context, accumulators[1], accumulators[0], {0, 0, 0, 0}); });
    constexpr std::uint32_t count = SKYLUME_MAX_DISPATCHES_PER_FRAME;
    queue.executeCommands([&](VkCommandBuffer commandBuffer) {
        for (const float frameValue : {1.0F, 10.0F, 100.0F}) {
            recordFrame(*context, commandBuffer, [&] {
                for (std::uint32_t index = 0; index < count; ++index) {
                    dispatchAccumulate(*context, accumulators[index % 2], accumulators[1 - index % 2],
                                       {frameValue, static_cast<float>(index), 0, 1});
                }
                return SKYLUME_SUCCESS;
            });
        }
    });
    EXPECT_EQ(readTexel(accumulators[0]), (Rgba{111 * count, 1.5F * count * (count - 1), 0, 3 * count}));
}

TEST_F(VulkanRecording, RingIsReusedWithoutWaitingForTheLatestFrames) {
    desc.applicationStages = VK_PIPELINE_STAGE_TRANSFER_BIT;
    desc.useDebugUtils = true;
    context = createContext(desc);
    const std::array accumulators{createAccumulator(*context), createAccumulator(*context)};
    for (std::uint32_t frame = 0; frame <= 10; ++frame) {
        queue.submitCommands([&](VkCommandBuffer commandBuffer) {
            recordFrame(*context, commandBuffer, [&] {
                return dispatchAccumulate(*context, accumulators[1 - frame % 2], accumulators[frame % 2],
                                          {static_cast<float>(frame), 0, 0, frame == 0 ? 0.0F : 1.0F});
            });
        });
    }
    EXPECT_EQ(readTexel(accumulators[0]), (Rgba{55, 0, 0, 10}));
}

TEST_F(VulkanRecording, TransitionsMoreImagesThanOneBarrierHolds) {
    std::vector<runtime::UniqueResource> accumulators(70);
    std::ranges::generate(accumulators, [&] { return createAccumulator(*context); });
    executeFrame([&] {
        for (std::size_t index = 1; index < accumulators.size(); ++index) {
            dispatchAccumulate(*context, accumulators[index - 1], accumulators[index],
                               {2, 0, 0, index == 1 ? 0.0F : 1.0F});
        }
        return SKYLUME_SUCCESS;
    });
    EXPECT_EQ(readTexel(accumulators.back()), (Rgba{138, 0, 0, 68}));
}

TEST_F(VulkanRecording, LabelsTheFrameAndEachDispatch) {
    std::string labels;
    loaderOverrides.onLabel = [&](VkCommandBuffer, const char* name) {
        labels += name != nullptr ? std::string(name) + "(" : ")";
    };
    desc.useDebugUtils = true;
    context = createContext(desc);
    const std::array accumulators{createAccumulator(*context), createAccumulator(*context)};
    executeFrame(
        [&] { return dispatchAccumulate(*context, accumulators[0], accumulators[1], {0, 0, 0, 0}); });
    EXPECT_EQ(labels, "Skylume(test_accumulate_comp())");
}

TEST_F(VulkanRecording, GettersReturnNullForAnotherResourceType) {
    const auto cubemap = createCubemap(*context, 4);
    const auto buffer =
        context->createResource({"buffer", SKYLUME_RESOURCE_CONSTANT_BUFFER, SKYLUME_FORMAT_RGBA32_FLOAT, 2});
    EXPECT_NE(skylumeGetImageViewVulkan(cubemap.get()), nullptr);
    EXPECT_NE(skylumeGetBufferVulkan(buffer.get()), nullptr);
    EXPECT_EQ(skylumeGetBufferVulkan(cubemap.get()), nullptr);
    EXPECT_EQ(skylumeGetImageViewVulkan(buffer.get()), nullptr);
    EXPECT_EQ(skylumeGetImageVulkan(buffer.get()), nullptr);
    EXPECT_EQ(skylumeGetImageVulkan(nullptr), nullptr);
    EXPECT_EQ(skylumeGetSamplerVulkan(nullptr), nullptr);
}

}  // namespace
}  // namespace skylume::harness
