#include "viewer/viewer.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "skylume/error.hpp"
#include "viewer/camera_motion.hpp"
#include "viewer/clock.hpp"
#include "viewer/ui/keyboard.hpp"
#include "viewer/ui/panel.hpp"
#include "viewer/ui/viewport_overlay.hpp"

namespace skylume::viewer {
namespace {

/// Interval for polling files and updating the frame time display.
constexpr double tickSeconds = 0.2;
constexpr double messageSeconds = 4;

Extent addPanelWidth(Extent viewportSize) {
    return {viewportSize.width + static_cast<std::uint32_t>(panelWidth), viewportSize.height};
}

}  // namespace

Viewer::Viewer(Session& session, Backend backend, const Observer& observer)
    : session_(session),
      window_(addPanelWidth(session.getScene().output.size)),
      device_(gpu::createDevice({backend, window_.makeDeviceHooks(backend)})),
      viewport_(*device_, observer) {}

Extent Viewer::getViewportSize() const {
    const auto panelPixels = static_cast<std::uint32_t>(std::round(panelWidth * window_.getContentScale()));
    const bool hasPanel = state_.panelVisible && windowSize_.width > panelPixels;
    return {windowSize_.width - (hasPanel ? panelPixels : 0), windowSize_.height};
}

bool Viewer::isInteracting() const {
    return ImGui::IsAnyMouseDown() || lastMotionTime_.has_value();
}

double Viewer::getEventTimeout() const {
    if (windowSize_ == Extent{}) {
        return tickSeconds;
    }
    const double timeUntilUpdate = viewport_.getTimeUntilUpdate(isInteracting()).value_or(tickSeconds);
    return lastMotionTime_ || clockStep_ != 0 ? 0 : std::min(timeUntilUpdate, tickSeconds);
}

const ImDrawData& Viewer::buildUi() {
    gui_.beginFrame(windowSize_, window_.getContentScale(), getTimeSeconds());
    const Extent size = getViewportSize();
    drawViewportOverlay(state_, size);
    if (size != windowSize_) {
        drawPanel(state_, static_cast<float>(size.width));
    }
    const ImDrawData& drawData = Gui::endFrame();
    session_.commitDraft();
    return drawData;
}

/// Runs the UI once per event, so that no click or key press is lost at a low frame rate.
void Viewer::handleEvent(const Event& event) {
    gui_.handleEvent(event);
    if (const auto* dropped = std::get_if<FileDropped>(&event)) {
        state_.openSource(dropped->file);
    } else if (const auto* key = std::get_if<KeyChanged>(&event); key != nullptr && key->down) {
        handleKeyPress(state_, gui_, key->key);
    }
    if (windowSize_ != Extent{}) {
        buildUi();
        // A popup or text field that the event opened receives input only from the next UI pass.
        buildUi();
        runPendingTasks();
    }
}

bool Viewer::applyKeyboardMotion() {
    const glm::vec3 velocity = getCameraVelocity(gui_);
    if (velocity == glm::vec3(0)) {
        lastMotionTime_.reset();
        return false;
    }
    const double now = getTimeSeconds();
    const auto seconds =
        static_cast<float>(lastMotionTime_ ? std::min(now - *lastMotionTime_, 0.25) : 1.0 / 60);
    session_.getDraft().camera = translateCamera(session_.getDraft().camera, velocity * seconds);
    session_.commitDraft();
    lastMotionTime_ = now;
    return true;
}

bool Viewer::advanceSkyClock() {
    clockStep_ = state_.playback.advanceClock(session_.getDraft(), getTimeSeconds(), ImGui::IsAnyMouseDown());
    if (clockStep_ != 0) {
        session_.commitDraft();
    }
    return clockStep_ != 0;
}

void Viewer::showStatusMessage(std::string message) {
    state_.statusMessage = std::move(message);
    messageExpiryTime_ = getTimeSeconds() + messageSeconds;
}

/// Polls files, expires the status message and updates the frame times. Returns whether anything changed.
bool Viewer::runPeriodicTasks() {
    if (getTimeSeconds() < lastTickTime_ + 0.9 * tickSeconds) {
        return false;
    }
    lastTickTime_ = getTimeSeconds();
    const bool reloaded = session_.reloadChangedFiles();
    if (reloaded) {
        showStatusMessage(session_.getError().empty() ? "Reloaded" : "");
    }
    const bool expired = !state_.statusMessage.empty() && getTimeSeconds() > messageExpiryTime_;
    if (expired) {
        state_.statusMessage.clear();
    }
    return state_.frameTimeHistory.updateSnapshot() || reloaded || expired;
}

void Viewer::runPendingTasks() {
    for (const BlockingTask& task : std::exchange(state_.pendingTasks, {})) {
        showStatusMessage(task.label);
        // The task may take a screenshot, which must include all edits.
        renderFrame(true, false);
        showStatusMessage(task.run());
    }
}

ViewportUpdate Viewer::updateViewport(bool changed, bool moving) {
    try {
        if (changed) {
            viewport_.setScene(session_, getViewportSize(), state_.overlays, clockStep_);
        }
        const ViewportUpdate update = viewport_.update(moving);
        session_.markDrawn();
        return update;
    } catch (const Error& error) {
        if (!session_.restoreLastDrawn(error.what())) {
            throw;
        }
        updateViewport(true, moving);
        return ViewportUpdate::completed;
    }
}

void Viewer::presentFrame() {
    state_.readout = state_.hoveredPixel ? viewport_.inspectPixel(*state_.hoveredPixel, state_.splitFraction)
                                         : std::nullopt;
    const ImDrawData& gui = buildUi();
    device_->presentTexture(
        compositor_.composeFrame(windowSize_, viewport_.getQuads(state_.splitFraction), &gui));
    window_.setTitle(state_.getTitle() + " - Skylume");
}

void Viewer::renderFrame(bool changed, bool moving) {
    const double start = getTimeSeconds();
    const ViewportUpdate update = updateViewport(changed, moving);
    if (changed || update != ViewportUpdate::none) {
        presentFrame();
    }
    if (update == ViewportUpdate::drawn) {
        state_.frameTimeHistory.addFrame(getElapsedMilliseconds(start), viewport_.getDrawTimes().scale);
    }
}

void Viewer::runEventLoop() {
    for (bool isFirstFrame = true; !window_.shouldClose() && !state_.quitRequested; isFirstFrame = false) {
        const std::vector<Event> events = window_.waitForEvents(isFirstFrame ? 0 : getEventTimeout());
        if (isFirstFrame || !events.empty()) {
            windowSize_ = window_.getExtent();
        }
        for (const Event& event : events) {
            handleEvent(event);
        }
        if (windowSize_ == Extent{}) {
            continue;
        }
        const bool cameraMoved = applyKeyboardMotion();
        const bool periodicChange = runPeriodicTasks();
        const bool clockAdvanced = advanceSkyClock();
        const bool changed =
            isFirstFrame || cameraMoved || periodicChange || clockAdvanced || !events.empty();
        renderFrame(changed, isInteracting());
    }
}

MotionTimes Viewer::measureMotion(Motion motion, std::uint32_t frameCount) {
    // Warm-up frames let dynamic resolution converge and the driver compile its shaders.
    constexpr std::uint32_t warmUpFrameCount = 12;
    std::vector<double> times;
    for (std::uint32_t i = 0; i < warmUpFrameCount + frameCount; ++i) {
        static_cast<void>(window_.waitForEvents(0));
        windowSize_ = window_.getExtent();
        if (windowSize_ == Extent{} || window_.shouldClose()) {
            throw Error("the window was minimised or closed during the measurement");
        }
        const double start = getTimeSeconds();
        Scene& scene = session_.getDraft();
        if (motion == Motion::camera) {
            scene.camera = orbitCamera(scene.camera, {3, 0});
        } else {
            const auto step = static_cast<float>(i);
            scene.sun.direction = toVec3(makeDirection({2 * step, 25 + 20 * std::sin(step / 10)}));
        }
        session_.commitDraft();
        runPeriodicTasks();
        if (motion == Motion::camera) {
            advanceSkyClock();
        }
        renderFrame(true, true);
        if (i >= warmUpFrameCount) {
            times.push_back(getElapsedMilliseconds(start));
        }
    }
    std::ranges::sort(times);
    return {times.at(times.size() / 2), std::reduce(times.begin(), times.end()) / frameCount, times.back(),
            viewport_.getDrawTimes()};
}

}  // namespace skylume::viewer
