#include <algorithm>
#include <cstdlib>

#include "app/viewer/virtual_display.hpp"
#include "failing_driver.hpp"
#include "io/files/paths.hpp"
#include "render/gpu/backends.hpp"
#include "skylume/renderer.hpp"
#include "skylume/scene_io.hpp"
#include "support/cli.hpp"
#include "support/files.hpp"

namespace skylume::test {
namespace {

constexpr std::string_view litSphereScene = R"(
sky.source = "debug"
output = {size = [16, 16], samples = 1}
object = [{position = [0, 0, 0], size = 6}]
light = [{position = [0, 5, -5]}]
)";

bool hasSamePixels(const Image& a, const Image& b) {
    return std::ranges::equal(a.bytes(), b.bytes());
}

TEST(LostDevice, FailsEveryLaterCallButNotANewRenderer) {
    const Scene scene = parseScene(litSphereScene);
    const Image expected = Renderer().render(scene);
    for (const char* function : {"vkQueueSubmit", "vkQueueWaitIdle"}) {
        const DriverFault fault(function, VK_ERROR_DEVICE_LOST, 1);
        Renderer renderer;
        EXPECT_CONTAINS(captureErrorMessage([&] { return renderer.render(scene); }), "the device was lost");
        EXPECT_CONTAINS(captureErrorMessage([&] { return renderer.measure(scene, 1); }),
                        "the device was lost");
    }
    EXPECT_TRUE(hasSamePixels(Renderer().render(scene), expected));
}

TEST(LostDevice, FailsACommandAndPreservesExistingOutput) {
    const TempDirectory directory;
    const std::string imagePath = toText(directory.writeFile("a.png", "old"));
    for (const std::vector<std::string>& arguments :
         std::vector<std::vector<std::string>>{{"render", "debug", "--size", "8x8", "-o", imagePath},
                                               {"verify", "debug", "--size", "8x8", "-o", imagePath},
                                               {"convert", "classic", "--size", "8", "-o", imagePath},
                                               {"lab", "culling", "-o", toText(directory / "lab")}}) {
        const DriverFault fault("vkQueueWaitIdle", VK_ERROR_DEVICE_LOST);
        const CliResult result = runCli(arguments);
        EXPECT_EQ(result.status, 2);
        EXPECT_CONTAINS(result.err, "the device was lost");
    }
    EXPECT_EQ(readFile(toPath(imagePath)).getText(), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(directory.getPath()), {}), 1);
}

TEST(LostDevice, ClosesTheViewerWithAMessage) {
    if (!isInstalled("Xvfb")) {
        GTEST_SKIP() << "Xvfb is not installed";
    }
    const TempDirectory directory;
    const VirtualDisplay screen;
    setenv("DISPLAY", screen.getName().c_str(), 1);
    const std::string scene = toText(directory.writeFile("a.toml", litSphereScene));
    for (const auto& [function, successfulCallCount] :
         {std::pair{"vkQueueSubmit", 8}, {"vkQueuePresentKHR", 1}}) {
        const DriverFault fault(function, VK_ERROR_DEVICE_LOST, successfulCallCount);
        const CliResult result = runCli({"view", scene, "--frames", "1"});
        EXPECT_EQ(result.status, 2);
        EXPECT_CONTAINS(result.err, "the device was lost");
    }
}

// The failed batch's uploads are lost, so continuing would render a wrong image.
TEST(FailedCommands, InvalidateTheRenderer) {
    const Scene scene = parseScene(litSphereScene);
    for (const char* function : {"vkQueueSubmit", "vkAllocateDescriptorSets"}) {
        Renderer renderer;
        const DriverFault fault(function, VK_ERROR_OUT_OF_DEVICE_MEMORY);
        EXPECT_CONTAINS(captureErrorMessage([&] { return renderer.render(scene); }),
                        "not enough device memory");
        EXPECT_CONTAINS(captureErrorMessage([&] { return renderer.render(scene); }),
                        "unusable after an earlier error");
    }
}

TEST(DeviceMemory, AllocationFailureIsARecoverableError) {
    const Scene scene = parseScene(litSphereScene);
    const Image expected = Renderer().render(scene);
    Renderer renderer;
    int failureCount = 0;
    // Each attempt keeps its successful allocations, so the next one fails at a later allocation.
    for (bool failed = true; failed && failureCount < 100; failureCount += failed ? 1 : 0) {
        const DriverFault fault("vkAllocateMemory", VK_ERROR_OUT_OF_DEVICE_MEMORY, 1 + failureCount / 8);
        const std::string error = captureErrorMessage([&] { return renderer.render(scene); });
        failed = fault.hasTriggered();
        EXPECT_EQ(error.contains("not enough device memory to allocate"), failed) << error;
    }
    EXPECT_GT(failureCount, 3);
    {
        const DriverFault fault("vkCreateGraphicsPipelines", VK_ERROR_OUT_OF_HOST_MEMORY);
        EXPECT_CONTAINS(captureErrorMessage([&] { return renderer.render(scene, {.linear = true}); }),
                        "not enough memory");
    }
    EXPECT_TRUE(hasSamePixels(renderer.render(scene), expected));
}

TEST(DeviceMemory, RejectsResourcesThatExceedDeviceLimits) {
    const auto device = gpu::createDevice();
    EXPECT_CONTAINS(captureErrorMessage([&] { return device->createTexture({.extent = {1U << 20U, 1}}); }),
                    "a 1048576x1 texture exceeds the limit");
    for (const gpu::BufferUsage usage :
         {gpu::BufferUsage::texelRgba32f, gpu::BufferUsage::storageR32ui, gpu::BufferUsage::index32}) {
        EXPECT_CONTAINS(
            captureErrorMessage([&] { return device->createBuffer({usage, std::size_t{1} << 45U}); }),
            "35184373 MB");
    }
    EXPECT_EQ(captureErrorMessage([&] { return device->createTexture({.extent = {1, 1}}); }), "");
    device->waitIdle();
}

// Negative control: the other tests' lack of hazard reports is evidence only if a real hazard is reported.
TEST(SynchronizationValidation, ReportsAMissingBarrier) {
    if (!gpu::isValidationRequested()) {
        GTEST_SKIP() << "SKYLUME_VALIDATE is not set";
    }
    const auto device = gpu::createDevice();
    const auto buffer = device->createBuffer({gpu::BufferUsage::texelRgba32f, 16});
    const auto clearBufferTwice = [&] {
        for (int iteration = 0; iteration < 2; ++iteration) {
            device->writeResource(*buffer, 16, [](auto bytes) { std::ranges::fill(bytes, std::byte{}); });
        }
        return device->waitIdle();
    };
    EXPECT_EQ(captureErrorMessage(clearBufferTwice), "");
    const ScopedBarrierRemoval barrierRemoval;
    EXPECT_CONTAINS(captureErrorMessage(clearBufferTwice), "WRITE_AFTER_WRITE");
}

}  // namespace
}  // namespace skylume::test
