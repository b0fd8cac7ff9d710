#include "viewer/viewport/dynamic_resolution.hpp"

#include <gtest/gtest.h>

namespace skylume::viewer {
namespace {

/// Simulates a device that takes `fullResolutionMs` per 720p frame without MSAA. Returns the last frame time.
double simulateFrames(DynamicResolution& dynamicResolution, double fullResolutionMs, int frameCount) {
    double time = 0;
    for (int i = 0; i < frameCount; ++i) {
        const Output output = dynamicResolution.scaleOutput({});
        time = fullResolutionMs * output.size.width * output.size.height / (1280 * 720) *
               (output.samples > 1 ? 2 : 1);
        dynamicResolution.recordFrameTime(time);
    }
    return time;
}

TEST(DynamicResolution, IgnoresOneSlowFrame) {
    DynamicResolution dynamicResolution;
    dynamicResolution.recordFrameTime(500);
    simulateFrames(dynamicResolution, 1, 1);
    EXPECT_EQ(dynamicResolution.scaleOutput({}), Output{});
}

TEST(DynamicResolution, ConvergesWithinTheBudgetAndStaysStable) {
    for (const double cost : {12, 20, 35, 70, 150}) {
        DynamicResolution dynamicResolution;
        const double convergedMs = simulateFrames(dynamicResolution, cost, 8);
        EXPECT_LE(convergedMs, DynamicResolution::budgetMs);
        EXPECT_GT(convergedMs, DynamicResolution::budgetMs / 2);
        for (int i = 0; i < 10; ++i) {
            EXPECT_EQ(simulateFrames(dynamicResolution, cost, 1), convergedMs);
        }
    }
}

TEST(DynamicResolution, RestoresFullResolutionWhenFrameTimesDrop) {
    DynamicResolution dynamicResolution;
    simulateFrames(dynamicResolution, 5000, 10);
    EXPECT_EQ(dynamicResolution.scaleOutput({}).size, (Extent{320, 180}));
    simulateFrames(dynamicResolution, 1, 30);
    EXPECT_EQ(dynamicResolution.scaleOutput({}), Output{});
}

}  // namespace
}  // namespace skylume::viewer
