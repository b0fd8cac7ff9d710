#include "runtime/sky/keyframe_schedule.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace skylume::runtime {
namespace {

// Thresholds, in the unit of measureKeyframeDistance.
/// A larger unexpected change in one frame is a discontinuity, and does not count towards the rate.
constexpr double maxContinuousChange = 0.5;
/// A larger unexpected change in one frame is a cut.
constexpr double maxBlendedChange = 2;
/// While the display is further from the true state, it catches up with short intervals.
constexpr double maxRelaxedLag = 1.5;
constexpr double maxLag = 8;
/// A sky whose inputs stop changing holds its blend if that is this close.
constexpr double maxPausedLag = 0.2;
constexpr double maxPredictionError = 0.6;

constexpr std::uint32_t catchUpInterval = 32;
constexpr std::uint32_t minDeviatingFrameCount = 6;

}  // namespace

KeyframeSchedule::KeyframeSchedule(std::uint32_t minInterval, std::uint32_t maxInterval)
    : minInterval_(minInterval), maxInterval_(std::max(minInterval, maxInterval)) {}

void KeyframeSchedule::restartSchedule(const SkyState& state, const SkyState& rate) {
    lastState_ = state;
    // At a higher rate no prediction is useful, and every frame is a jump.
    rate_ = measureDistance(rate) <= maxBlendedChange ? rate : SkyState();
    previous_ = next_ = {state};
    next_ = predictKeyframe(previous_, 0);
    startInterval();
}

std::optional<SkyState> KeyframeSchedule::detectJump(const SkyState& state) {
    const SkyState change = state - lastState_;
    const bool isCut = measureDistance(change - rate_) > maxBlendedChange;
    // Keyframes that are far apart magnify the variation of frame times.
    const double lagLimit = std::max(maxLag, 0.25 * measureDistance(next_.state - previous_.state));
    const bool isJump = isCut || measureLag(state, 1) > lagLimit;
    const bool isRepeated = std::exchange(didLastFrameJump_, isJump);
    if (!isJump) {
        return std::nullopt;
    }
    // A single cut says nothing about the rate.
    return isCut && !isRepeated ? rate_ : change;
}

std::optional<KeyframeWork> KeyframeSchedule::advanceFrame(const SkyState& state) {
    const SkyState change = state - std::exchange(lastState_, state);
    // Without this, a pause would overshoot to the predicted keyframes and then return.
    if (change == SkyState() && rate_ != SkyState() && measureLag(state, 0) <= maxPausedLag) {
        return std::nullopt;
    }
    if (previous_.layer == next_.layer && next_.layer == pending_.layer) {
        rate_ = {};
        if (state == next_.state) {
            return std::nullopt;
        }
        next_.interval = maxInterval_;
        startInterval();
    }
    trackRate(measureDistance(change - rate_) <= maxContinuousChange ? change : rate_);
    const double keyframeSpacing = measureDistance(next_.state - previous_.state);
    if (!repredictionProgress_ && measureLag(state, 1) > maxRelaxedLag + 0.25 * keyframeSpacing) {
        for (Keyframe* keyframe : {&next_, &pending_}) {
            keyframe->interval = std::clamp(catchUpInterval, minInterval_, keyframe->interval);
        }
    }

    const auto getBuildProgress = [this, start = repredictionProgress_.value_or(0)] {
        return (progress_ - start) / (1 - start);
    };
    KeyframeWork work{pending_, getBuildProgress()};
    const bool needsWork = pending_.layer != next_.layer;
    progress_ += 1.0 / next_.interval;
    if (progress_ <= 1 - 1e-9) {
        work.end = getBuildProgress();
    } else {
        previous_ = std::exchange(next_, pending_);
        rate_ = intervalChange_.getMean();
        startInterval();
    }
    return needsWork ? std::optional(work) : std::nullopt;
}

void KeyframeSchedule::trackRate(const SkyState& change) {
    const double remainingFrames = (1 - progress_) * next_.interval;
    const auto isDeviating = [&](const SkyState& rate) {
        const double deviation = measureDistance(rate - rate_);
        return deviation * (remainingFrames + pending_.interval) > maxPredictionError &&
               deviation > 0.4 * measureDistance(rate_);
    };
    intervalChange_.addFrame(change);
    if (!isDeviating(change)) {
        deviatingChange_ = {};
        return;
    }
    deviatingChange_.addFrame(change);
    const SkyState rate = deviatingChange_.getMean();
    if (repredictionProgress_ || deviatingChange_.frameCount < minDeviatingFrameCount || !isDeviating(rate)) {
        return;
    }
    // The next keyframe is stale too, so the display passes it before the error grows large.
    const double framesToError = maxPredictionError / measureDistance(rate - rate_);
    const auto frameCount =
        std::max(static_cast<std::uint32_t>(std::min(framesToError, remainingFrames)), minInterval_);
    next_.interval = static_cast<std::uint32_t>(std::ceil(frameCount / (1 - progress_)));
    rate_ = rate;
    intervalChange_ = std::exchange(deviatingChange_, {});
    pending_ = predictKeyframe(next_, frameCount - 1);
    repredictionProgress_ = progress_;
}

double KeyframeSchedule::measureLag(const SkyState& state, double framesAhead) const {
    const double blend = progress_ + framesAhead / next_.interval;
    return measureDistance(previous_.state + (next_.state - previous_.state) * blend - state);
}

std::uint32_t KeyframeSchedule::chooseInterval() const {
    const double frameCount = 1 / std::max(measureDistance(rate_), 1.0 / maxInterval_);
    return std::clamp(static_cast<std::uint32_t>(std::lround(frameCount)), minInterval_, maxInterval_);
}

Keyframe KeyframeSchedule::predictKeyframe(const Keyframe& last, std::uint32_t framesToLast) const {
    Keyframe keyframe{.layer = last.layer, .interval = chooseInterval()};
    keyframe.state = lastState_ + rate_ * (framesToLast + keyframe.interval);
    if (keyframe.state != last.state) {
        keyframe.layer = 0;
        while (keyframe.layer == previous_.layer || keyframe.layer == next_.layer) {
            ++keyframe.layer;
        }
    }
    return keyframe;
}

void KeyframeSchedule::startInterval() {
    pending_ = predictKeyframe(next_, next_.interval);
    progress_ = 0;
    intervalChange_ = deviatingChange_ = {};
    repredictionProgress_.reset();
}

}  // namespace skylume::runtime
