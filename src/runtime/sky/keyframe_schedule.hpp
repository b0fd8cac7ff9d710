#pragma once

#include <cstdint>
#include <optional>

#include "runtime/sky/sky_state.hpp"

namespace skylume::runtime {

struct Keyframe {
    SkyState state;
    std::uint32_t layer = 0;  ///< Keyframes with the same state share a layer.
    /// The frames that the blend from the preceding keyframe takes.
    std::uint32_t interval = 1;
    bool operator==(const Keyframe&) const = default;
};

/// The part of a keyframe to build in one frame, as fractions of the whole.
struct KeyframeWork {
    Keyframe keyframe;
    double begin = 0;
    double end = 1;
};

/// Decides which states get a keyframe. The display blends from the previous keyframe to the next, and in the
/// same frames a third is built, for the state that is predicted for the frame in which it is fully
/// displayed.
class KeyframeSchedule {
public:
    static constexpr std::uint32_t layerCount = 3;

    /// Intervals are in frames. The longest is used unless keyframes would differ too much.
    KeyframeSchedule(std::uint32_t minInterval, std::uint32_t maxInterval);

    /// Displays `state` at once. `rate` is the expected change per frame. The caller must build
    /// getPrevious(), and getNext() if its layer differs.
    void restartSchedule(const SkyState& state, const SkyState& rate);
    /// If `state` is too far from the displayed sky to blend to, returns the rate for restartSchedule.
    [[nodiscard]] std::optional<SkyState> detectJump(const SkyState& state);
    /// Moves to the next frame, whose state is `state`.
    [[nodiscard]] std::optional<KeyframeWork> advanceFrame(const SkyState& state);

    [[nodiscard]] const Keyframe& getPrevious() const { return previous_; }
    [[nodiscard]] const Keyframe& getNext() const { return next_; }
    [[nodiscard]] double getBlend() const { return previous_.layer == next_.layer ? 0 : progress_; }
    [[nodiscard]] const SkyState& getLastState() const { return lastState_; }

private:
    struct MeanChange {
        SkyState sum;
        std::uint32_t frameCount = 0;

        void addFrame(const SkyState& change) { *this = {sum + change, frameCount + 1}; }
        [[nodiscard]] SkyState getMean() const { return sum * (1.0 / frameCount); }
    };

    [[nodiscard]] double measureDistance(const SkyState& difference) const {
        return measureKeyframeDistance(difference, lastState_.cameraPosition.y);
    }
    /// The distance from `state` to what is displayed `framesAhead` frames after the last.
    [[nodiscard]] double measureLag(const SkyState& state, double framesAhead) const;
    [[nodiscard]] std::uint32_t chooseInterval() const;
    /// The keyframe that follows `last`, which is displayed in `framesToLast` frames.
    [[nodiscard]] Keyframe predictKeyframe(const Keyframe& last, std::uint32_t framesToLast) const;
    void startInterval();
    /// Measures the rate, and predicts the pending keyframe again if the rate has changed for several frames.
    void trackRate(const SkyState& change);

    std::uint32_t minInterval_;
    std::uint32_t maxInterval_;
    Keyframe previous_;
    Keyframe next_;
    Keyframe pending_;
    double progress_ = 0;
    SkyState lastState_;
    SkyState rate_;
    MeanChange intervalChange_;
    MeanChange deviatingChange_;  ///< Of the consecutive frames that contradict the prediction.
    /// The progress at which the pending keyframe was predicted again.
    std::optional<double> repredictionProgress_;
    bool didLastFrameJump_ = false;
};

}  // namespace skylume::runtime
