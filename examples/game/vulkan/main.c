// The example game on Vulkan 1.1. For brevity it has one frame in flight; the runtime allows 16.
#include <skylume/runtime_vulkan.h>
#include <stdlib.h>

#include "../common/error.h"
#include "../common/lighting.h"
#include "../common/screenshot.h"
#include "device.h"
#include "scene_pass.h"
#include "swapchain.h"

typedef struct Renderer {
    Device device;
    SkylumeContext* context;
    Lighting lighting;
    ScenePass scenePass;
} Renderer;

static Renderer createRenderer(const Game* game, GLFWwindow* window) {
    Renderer renderer = {.device = createDevice(window, game->options.validate)};
    const SkylumeVulkanDesc desc = {.instance = renderer.device.instance,
                                    .physicalDevice = renderer.device.physicalDevice,
                                    .device = renderer.device.handle,
                                    .getInstanceProcAddr = vkGetInstanceProcAddr,
                                    .framesInFlight = 1,
                                    .applicationStages = VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT,
                                    .useDebugUtils = game->options.validate};
    checkSkylume(skylumeCreateContextVulkan(&desc, &renderer.context));
    renderer.lighting = createLighting(game, renderer.context);
    renderer.scenePass = createScenePass(&renderer.device, renderer.context, &renderer.lighting);
    return renderer;
}

static void destroyRenderer(const Renderer* renderer) {
    destroyScenePass(&renderer->device, &renderer->scenePass);
    destroyLighting(&renderer->lighting);
    skylumeDestroyContext(renderer->context);
    destroyDevice(&renderer->device);
}

/// Begins the command buffer, and records Skylume's compute passes and the scene.
static void recordFrame(Renderer* renderer, const Game* game, VkExtent2D extent) {
    VkCommandBuffer commands = renderer->device.commandBuffer;
    const VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                           .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    CHECK(vkBeginCommandBuffer(commands, &info));

    checkSkylume(skylumeBeginFrameVulkan(renderer->context, commands));
    updateLighting(&renderer->lighting, game);
    checkSkylume(skylumeEndFrame(renderer->context));

    recordScenePass(&renderer->device, &renderer->scenePass, game->scene, extent);
}

/// `swapchain` may be null.
static void submitFrameAndWait(const Device* device, const Swapchain* swapchain) {
    CHECK(vkEndCommandBuffer(device->commandBuffer));
    VkSubmitInfo info = {.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                         .pWaitDstStageMask = &(VkPipelineStageFlags){VK_PIPELINE_STAGE_TRANSFER_BIT},
                         .commandBufferCount = 1,
                         .pCommandBuffers = &device->commandBuffer};
    if (swapchain) {
        info.waitSemaphoreCount = info.signalSemaphoreCount = 1;
        info.pWaitSemaphores = &swapchain->acquired;
        info.pSignalSemaphores = &swapchain->rendered[swapchain->imageIndex];
    }
    CHECK(vkQueueSubmit(device->queue, 1, &info, VK_NULL_HANDLE));
    CHECK(vkQueueWaitIdle(device->queue));
}

static void runInWindow(Game* game) {
    initializeWindowSystem();
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    GameWindow window = createWindow(&game->options, "Skylume on Vulkan");
    Renderer renderer = createRenderer(game, window.handle);
    const Device* device = &renderer.device;
    Swapchain swapchain = {0};
    GameInput input;
    while (!isGameFinished(game) && pollWindow(&window, &input)) {
        const VkExtent2D extent = {window.width, window.height};
        if (acquireSwapchainImage(device, &swapchain, extent)) {
            updateGame(game, input, extent.width, extent.height);
            recordFrame(&renderer, game, extent);
            recordBlitToSwapchain(device, &swapchain, renderer.scenePass.resolvedColor.handle);
            submitFrameAndWait(device, &swapchain);
            presentSwapchainImage(device, &swapchain);
        }
    }
    destroySwapchain(device, &swapchain);
    destroyRenderer(&renderer);
    glfwTerminate();
}

static void recordReadback(const Device* device, const ScenePass* pass, VkBuffer buffer) {
    const VkBufferImageCopy region = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                      .imageExtent = {pass->extent.width, pass->extent.height, 1}};
    vkCmdCopyImageToBuffer(device->commandBuffer, pass->resolvedColor.handle,
                           VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, buffer, 1, &region);
    const VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                                     .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                     .dstAccessMask = VK_ACCESS_HOST_READ_BIT};
    vkCmdPipelineBarrier(device->commandBuffer, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_PIPELINE_STAGE_HOST_BIT, 0,
                         1, &barrier, 0, NULL, 0, NULL);
}

static void runOffscreen(Game* game) {
    Renderer renderer = createRenderer(game, NULL);
    const Device* device = &renderer.device;
    const VkExtent2D extent = {game->options.width, game->options.height};
    const size_t rowPitch = 4 * (size_t)extent.width;
    const MappedBuffer pixels =
        createMappedBuffer(device, rowPitch * extent.height, VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    while (!isGameFinished(game)) {
        updateGame(game, (GameInput){0}, extent.width, extent.height);
        recordFrame(&renderer, game, extent);
        recordReadback(device, &renderer.scenePass, pixels.handle);
        submitFrameAndWait(device, NULL);
        if (isScreenshotDue(&game->options, game->frameNumber)) {
            writeScreenshot(&game->options, game->frameNumber, pixels.data, rowPitch);
        }
    }
    destroyMappedBuffer(device, &pixels);
    destroyRenderer(&renderer);
}

int main(int argumentCount, char** arguments) {
    Game game = createGame(parseOptions(argumentCount, arguments));
    if (game.options.screenshotPath) {
        runOffscreen(&game);
    } else {
        runInWindow(&game);
    }
    return EXIT_SUCCESS;
}
