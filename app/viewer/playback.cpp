#include "viewer/playback.hpp"

#include <algorithm>
#include <cmath>

#include "skylume/scene_sky.hpp"

namespace skylume::viewer {
namespace {

/// In real seconds. The upper limit keeps a blocking task from causing a jump.
constexpr double minFrameDuration = 1e-3;
constexpr double maxFrameDuration = 0.25;
/// The runtime predicts keyframes from the step per frame, so the step follows a moving average.
constexpr double frameDurationSmoothing = 0.1;

}  // namespace

void Playback::togglePlayback(Scene& scene) {
    isPaused_ = isPlaying(scene);
    if (isProceduralSky(scene.sky.source) && scene.sky.timeScale == 0) {
        scene.sky.timeScale = defaultTimeScale;
        scene.sun.direction.reset();
    }
}

bool Playback::isPlaying(const Scene& scene) const {
    return !isPaused_ && scene.sky.timeScale != 0 && isProceduralSky(scene.sky.source);
}

double Playback::advanceClock(Scene& scene, double now, bool isDragging) {
    if (!isPlaying(scene)) {
        lastFrame_.reset();
        return 0;
    }
    if (lastFrame_) {
        const double duration = std::clamp(now - lastFrame_->time, minFrameDuration, maxFrameDuration);
        frameDuration_ = std::lerp(frameDuration_, duration, frameDurationSmoothing);
        lastFrame_->time = now;
        lastFrame_->sky.timeScale = scene.sky.timeScale;
        if (isDragging && (scene.sky != lastFrame_->sky || scene.sun.direction != lastFrame_->sunDirection)) {
            return 0;
        }
    }
    const double clockStep = frameDuration_ * scene.sky.timeScale;
    scene.sky.time = advanceSkyTime(scene.sky.time.value_or(SkyTime{}), clockStep);
    lastFrame_ = {now, scene.sky, scene.sun.direction};
    return clockStep;
}

}  // namespace skylume::viewer
