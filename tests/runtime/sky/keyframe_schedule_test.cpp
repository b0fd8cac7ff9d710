#include "runtime/sky/keyframe_schedule.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace skylume::runtime {
namespace {

/// Runs a schedule as SkylumeSky does, and checks that only complete keyframes are displayed or kept.
class KeyframeScheduleTest : public testing::Test {
protected:
    void restartSchedule(const SkyState& rate) {
        schedule.restartSchedule(state, rate);
        for (const Keyframe& keyframe : {schedule.getPrevious(), schedule.getNext()}) {
            layers.at(keyframe.layer) = {keyframe, 0, 1};
        }
    }

    void advanceFrame(const SkyState& change) {
        const SkyState displayed = getDisplayedState();
        state = state + change;
        if (const auto rate = schedule.detectJump(state)) {
            ++jumpCount;
            return restartSchedule(*rate);
        }
        if (const auto work = schedule.advanceFrame(state)) {
            KeyframeWork& layer = layers.at(work->keyframe.layer);
            ASSERT_TRUE(work->begin == 0 ||
                        (work->begin == layer.end && work->keyframe.state == layer.keyframe.state));
            layer = *work;
            totalWork += work->end - work->begin;
        }
        for (const Keyframe& keyframe : {schedule.getPrevious(), schedule.getNext()}) {
            ASSERT_TRUE(layers.at(keyframe.layer).end == 1 &&
                        layers.at(keyframe.layer).keyframe.state == keyframe.state);
        }
        maxLag = std::max(maxLag, measureLag());
        maxDisplayedChange =
            std::max(maxDisplayedChange, measureKeyframeDistance(getDisplayedState() - displayed));
    }

    void advanceFrames(int frameCount, const SkyState& change) {
        for (int frame = 0; frame < frameCount; ++frame) {
            advanceFrame(change);
        }
    }

    [[nodiscard]] SkyState getDisplayedState() const {
        return schedule.getPrevious().state +
               (schedule.getNext().state - schedule.getPrevious().state) * schedule.getBlend();
    }
    [[nodiscard]] double measureLag() const { return measureKeyframeDistance(getDisplayedState() - state); }

    KeyframeSchedule schedule{16, 128};
    SkyState state{.time = 1.78e9};
    std::array<KeyframeWork, KeyframeSchedule::layerCount> layers;
    int jumpCount = 0;
    double totalWork = 0;
    double maxLag = 0;
    double maxDisplayedChange = 0;
};

TEST_F(KeyframeScheduleTest, SteadyClockIsExactAtTheLeastWork) {
    restartSchedule({.time = 1});
    advanceFrames(1280, {.time = 1});
    EXPECT_LT(maxLag, 1e-6);
    EXPECT_NEAR(totalWork, 10, 1e-6);
    EXPECT_EQ(jumpCount, 0);
}

TEST_F(KeyframeScheduleTest, FasterClockGetsMoreKeyframesUpToTheLimit) {
    restartSchedule({.time = 4.5});
    advanceFrames(320, {.time = 4.5});
    EXPECT_NEAR(totalWork, 10, 1e-6);
    restartSchedule({.time = 100});
    advanceFrames(320, {.time = 100});
    EXPECT_NEAR(totalWork, 30, 1e-6);
    EXPECT_LT(maxLag, 1e-6);
}

TEST_F(KeyframeScheduleTest, CatchesUpWithoutRate) {
    restartSchedule({});
    advanceFrames(600, {.time = 1});
    EXPECT_LT(measureLag(), 1e-6);
    EXPECT_EQ(jumpCount, 0);
    EXPECT_LT(maxLag, 2);
}

TEST_F(KeyframeScheduleTest, PauseCostsNothingAndResumesExactly) {
    restartSchedule({.time = 1});
    advanceFrames(200, {.time = 1});
    totalWork = 0;
    advanceFrames(500, {});
    EXPECT_EQ(totalWork, 0);
    advanceFrames(500, {.time = 1});
    EXPECT_LT(maxLag, 1e-6);
}

TEST_F(KeyframeScheduleTest, FollowsAStormWithoutAJump) {
    restartSchedule({.time = 1});
    advanceFrames(140, {.time = 1});
    advanceFrames(600, {.time = 1, .clouds = {{{.coverage = 0.001}}}});
    EXPECT_LT(measureLag(), 1e-6);
    advanceFrames(600, {.time = 1});
    EXPECT_LT(measureLag(), 1e-6);
    EXPECT_EQ(jumpCount, 0);
    EXPECT_LT(maxDisplayedChange, 0.15);
}

TEST_F(KeyframeScheduleTest, EndOfAWeatherChangeOvershootsByAtMostOneKeyframe) {
    for (int frameCount = 600; frameCount < 700; frameCount += 7) {
        restartSchedule({.time = 1, .clouds = {{{.coverage = 0.0004}}}});
        advanceFrames(frameCount, {.time = 1, .clouds = {{{.coverage = 0.0004}}}});
        advanceFrames(400, {.time = 1});
    }
    EXPECT_LT(maxLag, 1.15);
}

TEST_F(KeyframeScheduleTest, FastForwardStartsAndEndsWithoutAJump) {
    for (int frameCount = 100; frameCount < 230; frameCount += 13) {
        restartSchedule({.time = 1});
        advanceFrames(frameCount, {.time = 1});
        advanceFrames(frameCount, {.time = 30});
        advanceFrames(400, {.time = 1});
    }
    EXPECT_EQ(jumpCount, 0);
}

TEST_F(KeyframeScheduleTest, CutConvergesOnceAndKeepsTheRate) {
    restartSchedule({.time = 1});
    advanceFrames(50, {.time = 1});
    advanceFrame({.time = 20000});
    advanceFrames(300, {.time = 1});
    EXPECT_EQ(jumpCount, 1);
    EXPECT_LT(maxLag, 1e-6);
}

TEST_F(KeyframeScheduleTest, SmallStepDoesNotOvershoot) {
    restartSchedule({.time = 1});
    advanceFrames(50, {.time = 1});
    advanceFrame({.time = 150});
    advanceFrames(400, {.time = 1});
    EXPECT_LT(maxLag, 1.1);
    EXPECT_LT(measureLag(), 1e-6);
}

TEST_F(KeyframeScheduleTest, ToleratesVaryingFrameTimes) {
    std::mt19937 random(1);
    restartSchedule({.time = 1});
    for (int frame = 0; frame < 5000; ++frame) {
        advanceFrame({.time = std::uniform_real_distribution(0.5, 1.5)(random)});
    }
    EXPECT_EQ(jumpCount, 0);
    EXPECT_LT(maxLag, 0.2);
}

TEST_F(KeyframeScheduleTest, SettlesAfterRandomInput) {
    std::mt19937 random(2);
    const auto drawChange = [&] {
        return std::uniform_real_distribution(-1.0, 1.0)(random) * std::pow(0.1, random() % 4);
    };
    restartSchedule({});
    for (int trial = 0; trial < 50; ++trial) {
        for (int segment = 0; segment < 5; ++segment) {
            advanceFrames(static_cast<int>(random() % 200),
                          {.time = 400 * drawChange(), .cameraPosition = {0.05 * drawChange(), 0, 0}});
        }
        advanceFrames(600, {});
        totalWork = 0;
        advanceFrames(100, {});
        ASSERT_TRUE(measureLag() < 0.25 && totalWork == 0) << trial << ' ' << measureLag();
    }
    EXPECT_GT(jumpCount, 0);
}

TEST(SkyState, AnglesDoNotJumpWhereTheyWrap) {
    const SkyState state =
        unwrapAngles({.longitude = -179.9, .northAngle = 0.1}, {.longitude = 179.9, .northAngle = 719.9});
    EXPECT_NEAR(state.longitude, 180.1, 1e-9);
    EXPECT_NEAR(state.northAngle, 720.1, 1e-9);
}

}  // namespace
}  // namespace skylume::runtime
