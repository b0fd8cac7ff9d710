#include <algorithm>

#include "core/cubemap/fill.hpp"
#include "harness/sky_camera.hpp"
#include "vulkan_fixture.hpp"

namespace skylume::harness {
namespace {

/// A cubemap that the application owns, in VK_IMAGE_LAYOUT_GENERAL.
class ApplicationCubemap {
public:
    ApplicationCubemap(const HeadlessDevice& device, const Cubemap& texels) : size_(texels.size()) {
        image_ = device.createObject(vkCreateImage, vkDestroyImage,
                                     {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                      .flags = VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT,
                                      .imageType = VK_IMAGE_TYPE_2D,
                                      .format = VK_FORMAT_R16G16B16A16_SFLOAT,
                                      .extent = {size_, size_, 1},
                                      .mipLevels = 1,
                                      .arrayLayers = 6,
                                      .samples = VK_SAMPLE_COUNT_1_BIT,
                                      .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT});
        VkMemoryRequirements requirements{};
        vkGetImageMemoryRequirements(device.getHandle(), image_.get(), &requirements);
        memory_ = device.allocateMemory(requirements, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
        requireSuccess(vkBindImageMemory(device.getHandle(), image_.get(), memory_.get(), 0));
        view_ = device.createObject(vkCreateImageView, vkDestroyImageView,
                                    {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                     .image = image_.get(),
                                     .viewType = VK_IMAGE_VIEW_TYPE_CUBE,
                                     .format = VK_FORMAT_R16G16B16A16_SFLOAT,
                                     .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 6}});
        staging_ = device.createHostBuffer(6 * texels.face(Face::px).bytes().size());
        for (auto output = staging_.bytes.begin(); const Face face : allFaces) {
            output = std::ranges::copy(texels.face(face).bytes(), output).out;
        }
    }

    [[nodiscard]] VkImageView getView() const { return view_.get(); }

    /// Records no barrier after the copy.
    void recordUpload(VkCommandBuffer commandBuffer) const {
        recordLayoutTransition(commandBuffer, image_.get(), VK_IMAGE_LAYOUT_UNDEFINED,
                               VK_IMAGE_LAYOUT_GENERAL);
        const VkBufferImageCopy region{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 6},
                                       .imageExtent = {size_, size_, 1}};
        vkCmdCopyBufferToImage(commandBuffer, staging_.handle.get(), image_.get(), VK_IMAGE_LAYOUT_GENERAL, 1,
                               &region);
    }

private:
    std::uint32_t size_;
    Owned<VkDeviceMemory> memory_;
    Owned<VkImage> image_;
    Owned<VkImageView> view_;
    HostBuffer staging_;
};

using VulkanLighting = VulkanTest;

TEST_F(VulkanLighting, PrefilterOfAnImportedCubemapMatchesBake) {
    Cubemap source(32, PixelFormat::rgba16f);
    fillCubemap(source, [](glm::vec3 direction) {
        return Rgba{1 + direction.x, 1 + direction.y * direction.z, std::exp(2 * direction.z)};
    });
    const ApplicationCubemap cubemap(*device, source);
    const SkylumeResource* imported = nullptr;
    requireSuccess(skylumeImportCubemapVulkan(context.get(), cubemap.getView(), VK_IMAGE_LAYOUT_GENERAL,
                                              source.size(), &imported));
    const auto prefilter = createPrefilter(*context, source.size());
    queue.executeCommands([&](VkCommandBuffer commandBuffer) {
        cubemap.recordUpload(commandBuffer);
        recordFrame(*context, commandBuffer,
                    [&] { return skylumePrefilterCubemap(prefilter.get(), imported); });
    });
    // The upload's layout causes a performance warning, which is not the runtime's.
    const std::string messages = device->takeValidationMessages();
    EXPECT_FALSE(messages.contains("Validation Error")) << messages;
    EXPECT_LT(measurePrefilterError(queue, *prefilter, source), 0.01);
    skylumeDestroyCubemap(context.get(), imported);
}

TEST_F(VulkanLighting, SkyAnimatesWithoutHazardsOrHeapAllocations) {
    const std::uint64_t countBeforeCreation = getHeapAllocationCount();
    const auto sky = createSky(*context, SKYLUME_QUALITY_PREVIEW);
    EXPECT_GT(getHeapAllocationCount(), countBeforeCreation);
    const auto cubemap = createCubemap(*context, 16);
    const SkyCamera camera(*device, *context, *sky, {.extent = {16, 16}});

    SkylumeSkyParameters parameters = skylumeGetDefaultSkyParameters();
    parameters.weather.clouds[SKYLUME_CLOUD_CUMULUS].coverage = 0.1F;
    // The frames of one command buffer and the camera's reads are all checked against each other for hazards.
    const auto recordFramesInFlight = [&](VkCommandBuffer commandBuffer) {
        for (std::uint32_t frame = 0; frame < FrameQueue::framesInFlight; ++frame) {
            parameters.time += 1;
            const std::uint64_t countBeforeFrame = getHeapAllocationCount();
            recordFrame(*context, commandBuffer, [&] {
                requireSuccess(skylumeUpdateSky(sky.get(), &parameters, nullptr));
                return skylumeRenderSkyCubemap(sky.get(), cubemap.get(), SKYLUME_DISCS_NONE);
            });
            EXPECT_EQ(getHeapAllocationCount(), countBeforeFrame);
            camera.recordDispatch(commandBuffer);
        }
    };
    queue.executeCommands(recordFramesInFlight);
    queue.executeCommands(recordFramesInFlight);

    const Cubemap texels = readCubemap(queue, *cubemap);
    for (const Rgba& zenith : {texels.face(Face::py).pixel(8, 8), camera.getPixels().front()}) {
        EXPECT_GT(zenith.r, 0.01);
        EXPECT_GT(zenith.b, 1.2 * zenith.r);
    }
    for (const Rgba& ground : {texels.face(Face::ny).pixel(8, 8), camera.getPixels().back()}) {
        EXPECT_GT(ground.g, ground.b);
        EXPECT_GT(ground.g, ground.r);
    }
}

}  // namespace
}  // namespace skylume::harness
