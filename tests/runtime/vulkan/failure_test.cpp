#include "accumulate_pass.hpp"
#include "vulkan_fixture.hpp"

namespace skylume::harness {
namespace {

void expectError(SkylumeResult result, SkylumeResult expectedResult, std::string_view expectedText) {
    EXPECT_EQ(result, expectedResult) << expectedText;
    EXPECT_TRUE(std::string_view(skylumeGetErrorMessage()).contains(expectedText))
        << skylumeGetErrorMessage();
}

/// Makes `create` fail at each of its fallible Vulkan calls in turn, and returns their count. Pipelines stay
/// in the context after a failure, so only memory is compared here; the fixture finds other leaks.
template <typename Create>
std::uint32_t sweepDriverFailures(Create create) {
    const std::uint64_t initialByteCount = loaderCounters.liveMemoryByteCount;
    for (std::uint32_t callCount = 0;; ++callCount) {
        loaderOverrides.callsUntilFailure = callCount;
        const SkylumeResult result = create();
        loaderOverrides.callsUntilFailure.reset();
        if (result == SKYLUME_SUCCESS) {
            return callCount;
        }
        expectError(result, SKYLUME_ERROR_OUT_OF_MEMORY, "out of device memory");
        EXPECT_EQ(loaderCounters.liveMemoryByteCount, initialByteCount) << callCount;
        if (testing::Test::HasFailure()) {
            return callCount;
        }
    }
}

using VulkanFailure = VulkanTest;

TEST_F(VulkanFailure, ContextCreationLeaksNothing) {
    SkylumeContext* created = nullptr;
    EXPECT_GT(sweepDriverFailures([&] { return skylumeCreateContextVulkan(&desc, &created); }), 5U);
    skylumeDestroyContext(created);
}

TEST_F(VulkanFailure, PipelineCreationLeaksNothing) {
    const auto preparePass = [](SkylumeContext& self) { self.preparePass(accumulatePass); };
    EXPECT_EQ(sweepDriverFailures([&] { return runtime::runOnContext(context.get(), preparePass); }), 4U);
}

TEST_F(VulkanFailure, SkyCreationLeaksNothing) {
    // With the pipelines in place, no call is skipped by a later iteration of the sweep.
    createSky(*context, SKYLUME_QUALITY_PREVIEW).reset();
    const SkylumeSkyDesc skyDesc{.quality = SKYLUME_QUALITY_PREVIEW};
    SkylumeSky* sky = nullptr;
    EXPECT_GT(sweepDriverFailures([&] { return skylumeCreateSky(context.get(), &skyDesc, &sky); }), 30U);
    skylumeDestroySky(sky);
}

TEST_F(VulkanFailure, FailedFrameRecordsNothingAndLeavesTheContextUsable) {
    const std::array accumulators{createAccumulator(*context), createAccumulator(*context)};
    queue.executeCommands([&](VkCommandBuffer commandBuffer) {
        const auto recordAttempt = [&] {
            requireSuccess(skylumeBeginFrameVulkan(context.get(), commandBuffer));
            dispatchAccumulate(*context, accumulators[0], accumulators[1], {1, 2, 3, 0});
            return skylumeEndFrame(context.get());
        };
        EXPECT_EQ(sweepDriverFailures(recordAttempt), 1U);
    });
    EXPECT_EQ(readCubemap(queue, *accumulators[1]).face(Face::py).pixel(0, 0), (Rgba{1, 2, 3, 0}));
}

TEST_F(VulkanFailure, MissingFormatFeatureIsNamed) {
    const SkylumeResource* cubemap = nullptr;
    loaderOverrides.hiddenFormatFeatures = VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT;
    expectError(skylumeCreateCubemap(context.get(), 4, &cubemap), SKYLUME_ERROR_UNSUPPORTED_DEVICE,
                "VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT for VK_FORMAT_R16G16B16A16_SFLOAT");
    SkylumePrefilter* prefilter = nullptr;
    loaderOverrides.hiddenFormatFeatures = VK_FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_BIT;
    expectError(skylumeCreatePrefilter(context.get(), nullptr, &prefilter), SKYLUME_ERROR_UNSUPPORTED_DEVICE,
                "STORAGE_TEXEL_BUFFER");
    EXPECT_EQ(skylumeGetDeviceMemoryUsage(context.get()), 0U);
    EXPECT_NO_THROW(createCubemap(*context, 4));
}

TEST_F(VulkanFailure, InsufficientVersionOrLimitIsNamed) {
    SkylumeContext* created = nullptr;
    loaderOverrides.editProperties = [](auto& properties) { properties.apiVersion = VK_API_VERSION_1_0; };
    expectError(skylumeCreateContextVulkan(&desc, &created), SKYLUME_ERROR_UNSUPPORTED_DEVICE, "Vulkan 1.1");

    loaderOverrides.editProperties = [](auto& properties) {
        properties.limits.maxComputeWorkGroupInvocations = 8;
    };
    context = createContext(desc);
    SkylumePrefilter* prefilter = nullptr;
    expectError(skylumeCreatePrefilter(context.get(), nullptr, &prefilter), SKYLUME_ERROR_UNSUPPORTED_DEVICE,
                "maxComputeWorkGroupInvocations");
}

TEST_F(VulkanFailure, InvalidArgumentIsNamed) {
    constexpr SkylumeResult invalid = SKYLUME_ERROR_INVALID_ARGUMENT;
    SkylumeContext* created = nullptr;
    desc.framesInFlight = 17;
    expectError(skylumeCreateContextVulkan(&desc, &created), invalid, "desc.framesInFlight");
    desc.device = VK_NULL_HANDLE;
    expectError(skylumeCreateContextVulkan(&desc, &created), invalid, "desc.device");
    expectError(skylumeBeginFrameVulkan(context.get(), VK_NULL_HANDLE), invalid, "commandBuffer");
    expectError(skylumeBeginFrame(context.get()), invalid, "skylumeBeginFrameVulkan");

    const auto cubemap = createCubemap(*context, 4);
    const auto importView = [&](VkImageView view, VkImageLayout layout, std::uint32_t faceSize) {
        const SkylumeResource* imported = nullptr;
        return skylumeImportCubemapVulkan(context.get(), view, layout, faceSize, &imported);
    };
    VkImageView view = skylumeGetImageViewVulkan(cubemap.get());
    expectError(importView(VK_NULL_HANDLE, VK_IMAGE_LAYOUT_GENERAL, 4), invalid, "view");
    expectError(importView(view, VK_IMAGE_LAYOUT_UNDEFINED, 4), invalid, "layout");
    expectError(importView(view, VK_IMAGE_LAYOUT_GENERAL, 0), invalid, "faceSize");
}

}  // namespace
}  // namespace skylume::harness
