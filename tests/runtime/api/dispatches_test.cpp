// MockBackend checks each frame of these tests against the contract of runtime_backend.h.
#include <gtest/gtest.h>

#include <bit>
#include <utility>

#include "mock_backend.hpp"

namespace skylume::test {
namespace {

/// Four keyframe intervals: the current one, one that measures the new rate, and one each to build and to
/// blend to the final keyframe.
constexpr int settlingFrameCount = 4 * 128;

TEST(RuntimeDispatches, EverySkyConfigurationObeysTheContract) {
    for (const SkylumeSkyDesc& desc :
         std::initializer_list<SkylumeSkyDesc>{{.quality = SKYLUME_QUALITY_DEFAULT},
                                               {.quality = SKYLUME_QUALITY_LOW, .minKeyframeInterval = 1},
                                               {.quality = SKYLUME_QUALITY_HIGH, .discsInLighting = true},
                                               {.quality = SKYLUME_QUALITY_PREVIEW},
                                               {.faceSize = 1, .skipLighting = true},
                                               {.faceSize = 4096, .isStill = true}}) {
        for (const bool isSoftwareDevice : {false, true}) {
            SCOPED_TRACE(testing::Message() << "quality " << desc.quality << ", faceSize " << desc.faceSize
                                            << ", isSoftwareDevice " << isSoftwareDevice);
            MockScene scene;
            scene.skyDesc = desc;
            scene.backend.isSoftwareDevice = isSoftwareDevice;
            scene.parameters.mountains = 1;
            ASSERT_EQ(scene.createObjects(), SKYLUME_SUCCESS) << skylumeGetErrorMessage();
            EXPECT_GT(scene.runCompleteFrame(), 0U);
            for (int frame = 0; frame < (desc.isStill ? 1 : 140); ++frame) {
                scene.advanceClock();
                EXPECT_GT(scene.runUpdateFrame(), 0U);
            }
            scene.parameters.weather.cirrus =
                scene.parameters.weather.clouds[SKYLUME_CLOUD_CUMULUS].coverage = 0;
            SkylumeSkyParameters next = scene.parameters;
            next.time += 1;
            EXPECT_GT(scene.runFrame(
                          [&] { return skylumeConvergeSky(scene.sky, &scene.parameters, &next, nullptr); }),
                      0U);
        }
    }
}

TEST(RuntimeDispatches, EveryPrefilterSizeObeysTheContract) {
    for (std::uint32_t faceSize = 16; faceSize <= 512; faceSize *= 2) {
        for (const std::uint32_t levelCount : {0, 2, std::bit_width(faceSize)}) {
            SCOPED_TRACE(testing::Message() << "faceSize " << faceSize << ", levelCount " << levelCount);
            MockScene scene;
            scene.prefilterDesc = {.faceSize = faceSize, .levelCount = levelCount};
            ASSERT_EQ(scene.createObjects(), SKYLUME_SUCCESS) << skylumeGetErrorMessage();
            EXPECT_GT(scene.runFrame(
                          [&] { return skylumePrefilterCubemap(scene.prefilter, scene.importedCubemap); }),
                      0U);
        }
    }
}

class RuntimeFrames : public testing::Test, protected MockScene {
protected:
    void SetUp() override {
        ASSERT_EQ(createObjects(), SKYLUME_SUCCESS);
        convergenceDispatchCount = runUpdateFrame();
    }

    std::size_t convergenceDispatchCount = 0;
};

TEST_F(RuntimeFrames, ConvergedSkyAtRestDispatchesNothing) {
    for (int frame = 0; frame < settlingFrameCount; ++frame) {
        ASSERT_EQ(runUpdateFrame(), 0U) << frame;
    }
    EXPECT_EQ(backend.recordings.callCount, 1U);
}

TEST_F(RuntimeFrames, SkyThatStopsMovingStopsDispatching) {
    for (int frame = 0; frame < 50; ++frame) {
        advanceClock();
        runUpdateFrame();
    }
    for (int frame = 0; frame < settlingFrameCount; ++frame) {
        runUpdateFrame();
    }
    EXPECT_EQ(runUpdateFrame(), 0U);
}

TEST_F(RuntimeFrames, FailedRecordingMakesTheSkyConvergeAgain) {
    advanceClock();
    backend.recordings.failingCall = backend.recordings.callCount + 1;
    expectSuccess(skylumeBeginFrame(context));
    expectSuccess(skylumeUpdateSky(sky, &parameters, &view));
    EXPECT_EQ(skylumeEndFrame(context), SKYLUME_ERROR_DEVICE);
    EXPECT_TRUE(std::string_view(skylumeGetErrorMessage()).contains("recordDispatches"));
    EXPECT_EQ(runUpdateFrame(), convergenceDispatchCount);
}

TEST_F(RuntimeFrames, DestroyingAnObjectInUseDiscardsTheFrame) {
    const auto expectDiscardedFrame = [this](auto destroyObject) {
        const std::size_t initialCount = backend.dispatchCount;
        advanceClock();
        expectSuccess(skylumeBeginFrame(context));
        expectSuccess(skylumeUpdateSky(sky, &parameters, &view));
        expectSuccess(skylumeRenderSkyCubemap(sky, cubemap, SKYLUME_DISCS_NONE));
        expectSuccess(skylumePrefilterCubemap(prefilter, importedCubemap));
        destroyObject();
        EXPECT_EQ(skylumeEndFrame(context), SKYLUME_ERROR_INVALID_STATE);
        EXPECT_TRUE(std::string_view(skylumeGetErrorMessage()).contains("destroyed"));
        EXPECT_EQ(backend.dispatchCount, initialCount);
        expectSuccess(createObjects());
        EXPECT_EQ(runUpdateFrame(), convergenceDispatchCount);
    };
    expectDiscardedFrame([this] { skylumeDestroySky(std::exchange(sky, nullptr)); });
    expectDiscardedFrame([this] { skylumeDestroyPrefilter(std::exchange(prefilter, nullptr)); });
    expectDiscardedFrame([this] { skylumeDestroyCubemap(context, std::exchange(cubemap, nullptr)); });
    expectDiscardedFrame([this] { skylumeDestroyCubemap(context, std::exchange(importedCubemap, nullptr)); });
}

TEST_F(RuntimeFrames, DestroyingAnUnusedObjectKeepsTheFrame) {
    const std::size_t dispatchCount = runFrame([this] {
        const SkylumeResult result = skylumePrefilterCubemap(prefilter, importedCubemap);
        skylumeDestroySky(std::exchange(sky, nullptr));
        return result;
    });
    EXPECT_GT(dispatchCount, 0U);
}

TEST_F(RuntimeFrames, UpdateThatExceedsTheDispatchLimitIsRepeatedInTheNextFrame) {
    parameters.time += 6 * 3600;
    const std::size_t dispatchCount = runFrame([this] {
        for (int i = 0; i < SKYLUME_MAX_DISPATCHES_PER_FRAME - 2; ++i) {
            expectSuccess(skylumeRenderSkyCubemap(sky, cubemap, SKYLUME_DISCS_NONE));
        }
        EXPECT_EQ(skylumeConvergeSky(sky, &parameters, nullptr, &view), SKYLUME_ERROR_INVALID_STATE);
        EXPECT_TRUE(std::string_view(skylumeGetErrorMessage()).contains("512 dispatches"));
        return SKYLUME_SUCCESS;
    });
    EXPECT_LE(dispatchCount, std::size_t{SKYLUME_MAX_DISPATCHES_PER_FRAME});
    EXPECT_GT(runUpdateFrame(), convergenceDispatchCount / 2);
    EXPECT_EQ(runUpdateFrame(), 0U);
}

TEST_F(RuntimeFrames, IncrementalConvergenceProgressesToOne) {
    parameters.seed += 1;
    float progress = 0;
    int frameCount = 0;
    for (; progress < 1 && frameCount < 100; ++frameCount) {
        const float previousProgress = progress;
        runFrame([&] { return skylumeConvergeSkyIncrementally(sky, &parameters, &view, 0.1F, &progress); });
        ASSERT_GT(progress, previousProgress);
    }
    EXPECT_EQ(progress, 1);
    EXPECT_GT(frameCount, 3);
    EXPECT_EQ(runUpdateFrame(), 0U);
}

}  // namespace
}  // namespace skylume::test
