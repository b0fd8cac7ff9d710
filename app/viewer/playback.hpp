#pragma once

#include <optional>

#include "skylume/scene.hpp"

namespace skylume::viewer {

/// Advances the clock of a procedural sky in real time, by Sky::timeScale.
class Playback {
public:
    /// The time scale that `togglePlayback` gives a scene without one: a day in 12 minutes.
    static constexpr float defaultTimeScale = 120;

    /// Pauses or resumes. A scene that has no time scale gets one, and its sun then follows the clock.
    void togglePlayback(Scene& scene);
    [[nodiscard]] bool isPlaying(const Scene& scene) const;

    /// Advances the clock to the real time `now`, in seconds, and returns the step in seconds of the sky's
    /// clock. While a drag edits the sky, the step is 0, so that the edit is drawn as a preview.
    double advanceClock(Scene& scene, double now, bool isDragging);

private:
    struct Frame {
        double time = 0;
        Sky sky;
        std::optional<Vec3> sunDirection;
    };

    bool isPaused_ = false;
    double frameDuration_ = 1.0 / 60;
    std::optional<Frame> lastFrame_;
};

}  // namespace skylume::viewer
