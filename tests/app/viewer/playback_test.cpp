#include "viewer/playback.hpp"

#include <gtest/gtest.h>

namespace skylume::viewer {
namespace {

/// Plays `frameCount` frames of 20 ms from the real time `start`, and returns the seconds on the sky's clock.
double playFrames(Playback& playback, Scene& scene, double start, int frameCount, bool isDragging = false) {
    double seconds = 0;
    for (int frame = 0; frame < frameCount; ++frame) {
        seconds += playback.advanceClock(scene, start + 0.02 * frame, isDragging);
    }
    return seconds;
}

TEST(Playback, FollowsRealTimeAndPauses) {
    Playback playback;
    Scene scene{.sky = {.time = SkyTime{.hours = 6}, .timeScale = 360}};
    const double seconds = playFrames(playback, scene, 0, 500);
    EXPECT_NEAR(seconds, 3600, 20);
    EXPECT_NEAR(scene.sky.time.value().hours, 6 + seconds / 3600, 1e-9);

    playback.togglePlayback(scene);
    EXPECT_EQ(playFrames(playback, scene, 10, 5), 0);
    EXPECT_EQ(scene.sky.timeScale, 360);
    playback.togglePlayback(scene);
    EXPECT_NEAR(playFrames(playback, scene, 100, 5), 36, 0.1);
}

TEST(Playback, StartsAStillSceneButNotASkyFile) {
    Playback playback;
    Scene scene{.sun = {.direction = Vec3{0, 1, 0}}};
    EXPECT_EQ(playFrames(playback, scene, 0, 5), 0);
    playback.togglePlayback(scene);
    EXPECT_GT(playFrames(playback, scene, 1, 5), 0);
    EXPECT_FALSE(scene.sun.direction);
    scene.sky.source = BuiltinSky::debug;
    EXPECT_EQ(playFrames(playback, scene, 2, 5), 0);
}

TEST(Playback, WaitsForADragOfTheSkyButNotOfTheCamera) {
    Playback playback;
    Scene scene{.sky = {.timeScale = 60}};
    playFrames(playback, scene, 0, 5);
    scene.camera.fov = 30;
    EXPECT_GT(playFrames(playback, scene, 0.1, 5, true), 0);
    scene.sky.clouds = 0.9F;
    EXPECT_EQ(playFrames(playback, scene, 0.2, 5, true), 0);
    EXPECT_GT(playFrames(playback, scene, 0.3, 5), 0);
}

}  // namespace
}  // namespace skylume::viewer
