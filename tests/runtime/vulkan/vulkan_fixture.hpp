#pragma once

#include <gtest/gtest.h>

#include "harness/instrumented_loader.hpp"
#include "harness/readback.hpp"
#include "harness/runtime_objects.hpp"

namespace skylume::harness {

/// Fails a test that causes a validation message or leaks a Vulkan object.
class VulkanTest : public testing::Test {
protected:
    static void SetUpTestSuite() { device = std::make_unique<HeadlessDevice>(/*isValidated=*/true); }
    static void TearDownTestSuite() { device.reset(); }

    VulkanTest() {
        desc.framesInFlight = FrameQueue::framesInFlight;
        context = createContext(desc);
    }

    void TearDown() override {
        queue.waitIdle();
        context.reset();
        loaderOverrides = {};
        EXPECT_EQ(loaderCounters.liveObjectCount, 0);
        EXPECT_EQ(loaderCounters.liveMemoryByteCount, 0U);
        EXPECT_EQ(device->takeValidationMessages(), "");
    }

    template <typename AddPasses>
    void executeFrame(AddPasses addPasses) {
        queue.executeCommands(
            [&](VkCommandBuffer commandBuffer) { recordFrame(*context, commandBuffer, addPasses); });
    }

    static inline std::unique_ptr<HeadlessDevice> device;
    SkylumeVulkanDesc desc = device->makeContextDesc();
    std::shared_ptr<SkylumeContext> context;
    FrameQueue queue{*device};
};

}  // namespace skylume::harness
