#pragma once

#include "viewer/ui/gui.hpp"
#include "viewer/viewer_state.hpp"
#include "viewer/window.hpp"

namespace skylume::viewer {

/// What changes in each frame of a measurement, simulating a drag.
enum class Motion : std::uint8_t { camera, sun };

/// Latency in milliseconds from a change until its frame is submitted for presentation.
struct MotionTimes {
    double median = 0;
    double mean = 0;
    double worst = 0;
    DrawTimes lastFrame;
};

/// The event loop that connects a Session to a window and a device.
class Viewer {
public:
    Viewer(Session& session, Backend backend, const Observer& observer);

    /// Returns when the window is closed.
    void runEventLoop();

    [[nodiscard]] MotionTimes measureMotion(Motion motion, std::uint32_t frameCount);

    [[nodiscard]] const Viewport& getViewport() const { return viewport_; }

private:
    [[nodiscard]] Extent getViewportSize() const;
    [[nodiscard]] bool isInteracting() const;
    [[nodiscard]] double getEventTimeout() const;

    void handleEvent(const Event& event);
    bool applyKeyboardMotion();
    bool advanceSkyClock();
    bool runPeriodicTasks();
    void runPendingTasks();
    void showStatusMessage(std::string message);

    const ImDrawData& buildUi();
    void renderFrame(bool changed, bool moving);
    ViewportUpdate updateViewport(bool changed, bool moving);
    void presentFrame();

    Session& session_;
    Window window_;
    std::unique_ptr<gpu::Device> device_;
    Compositor compositor_{*device_};
    Gui gui_{compositor_};
    Viewport viewport_;
    ViewerState state_{session_, viewport_};
    Extent windowSize_;
    std::optional<double> lastMotionTime_;
    double clockStep_ = 0;
    double lastTickTime_ = 0;
    double messageExpiryTime_ = 0;
};

}  // namespace skylume::viewer
