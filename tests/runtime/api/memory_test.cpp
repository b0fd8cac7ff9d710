#include <gtest/gtest.h>

#include <cstdlib>
#include <new>

#include "mock_backend.hpp"

namespace {

std::size_t operatorNewCallCount = 0;

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t byteCount) {
    ++operatorNewCallCount;
    void* const address = std::malloc(byteCount != 0 ? byteCount : 1);
    return address != nullptr ? address : throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* address) noexcept {
    std::free(address);
}

[[gnu::noinline]] void operator delete(void* address, std::size_t /*byteCount*/) noexcept {
    std::free(address);
}

namespace skylume::test {
namespace {

/// Fails each call of one callback in a scene of its own. MockScene's destructor detects leaks.
void failEveryCall(FailureInjector MockBackend::* injector, std::string_view callbackName) {
    MockScene reference;
    ASSERT_EQ(reference.createObjects(), SKYLUME_SUCCESS);
    const std::size_t callCount = (reference.backend.*injector).callCount;
    const std::size_t expectedDispatchCount = reference.runCompleteFrame();
    ASSERT_GT(callCount, 5U);

    for (std::size_t call = 1; call <= callCount; ++call) {
        SCOPED_TRACE(call);
        MockScene scene;
        scene.backend.checksContract = false;
        (scene.backend.*injector).failingCall = call;
        EXPECT_EQ(scene.createObjects(), SKYLUME_ERROR_OUT_OF_MEMORY);
        ASSERT_EQ(scene.backend.errors.size(), 1U);
        EXPECT_TRUE(scene.backend.errors[0].second.contains(callbackName)) << scene.backend.errors[0].second;

        ASSERT_EQ(scene.createObjects(), SKYLUME_SUCCESS);
        EXPECT_EQ(skylumeGetDeviceMemoryUsage(scene.context), skylumeGetDeviceMemoryUsage(reference.context));
        EXPECT_EQ(scene.runCompleteFrame(), expectedDispatchCount);
    }
}

TEST(RuntimeMemory, RecoversFromEveryFailedHostAllocation) {
    failEveryCall(&MockBackend::allocations, "host.allocate");
}

TEST(RuntimeMemory, RecoversFromEveryFailedResource) {
    failEveryCall(&MockBackend::resourceCreations, "createResource");
}

TEST(RuntimeMemory, RecoversFromEveryFailedPipeline) {
    failEveryCall(&MockBackend::pipelineCreations, "createPipeline");
}

TEST(RuntimeMemory, FramesAllocateNothing) {
    MockScene scene;
    scene.backend.checksContract = false;
    ASSERT_EQ(scene.createObjects(), SKYLUME_SUCCESS);
    const auto countAllocations = [&backend = scene.backend] {
        return operatorNewCallCount + backend.allocations.callCount + backend.resourceCreations.callCount +
               backend.pipelineCreations.callCount;
    };
    const std::size_t initialCount = countAllocations();
    ASSERT_GT(operatorNewCallCount, 0U);

    for (int frame = 0; frame < 400; ++frame) {
        scene.advanceClock();
        scene.runCompleteFrame();
    }
    scene.parameters.seed += 1;
    scene.parameters.mountains = 1;
    scene.runFrame(
        [&] { return skylumeConvergeSky(scene.sky, &scene.parameters, &scene.parameters, nullptr); });
    float progress = 0;
    scene.runFrame([&] {
        return skylumeConvergeSkyIncrementally(scene.sky, &scene.parameters, nullptr, 0.5F, &progress);
    });
    SkylumeEphemeris ephemeris;
    EXPECT_EQ(skylumeComputeEphemeris(&scene.parameters, nullptr, nullptr, &ephemeris), SKYLUME_SUCCESS);
    EXPECT_EQ(countAllocations(), initialCount);
}

TEST(RuntimeMemory, SkyStaysWithinItsBudget) {
    for (const auto& [quality, budget] :
         {std::pair(SKYLUME_QUALITY_LOW, 40'000'000U), std::pair(SKYLUME_QUALITY_DEFAULT, 160'000'000U)}) {
        MockScene scene;
        ASSERT_EQ(scene.createObjects(), SKYLUME_SUCCESS);
        skylumeDestroySky(std::exchange(scene.sky, nullptr));
        const std::uint64_t otherByteCount = skylumeGetDeviceMemoryUsage(scene.context);
        scene.skyDesc.quality = quality;
        ASSERT_EQ(scene.createObjects(), SKYLUME_SUCCESS);
        EXPECT_LE(skylumeGetDeviceMemoryUsage(scene.context) - otherByteCount, budget);
    }
}

TEST(RuntimeMemory, DeviceMemoryUsageCountsCreatedButNotImportedCubemaps) {
    MockScene scene;
    ASSERT_EQ(scene.createObjects(), SKYLUME_SUCCESS);
    const std::uint64_t initialByteCount = skylumeGetDeviceMemoryUsage(scene.context);
    skylumeDestroyCubemap(scene.context, std::exchange(scene.importedCubemap, nullptr));
    EXPECT_EQ(skylumeGetDeviceMemoryUsage(scene.context), initialByteCount);
    skylumeDestroyCubemap(scene.context, std::exchange(scene.cubemap, nullptr));
    EXPECT_EQ(skylumeGetDeviceMemoryUsage(scene.context), initialByteCount - 6 * 32 * 32 * 8);
}

}  // namespace
}  // namespace skylume::test
