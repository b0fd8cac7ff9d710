#pragma once

#include <bitset>

#include "viewer/events.hpp"
#include "viewer/viewport/compositor.hpp"

namespace skylume::viewer {

/// Owns the Dear ImGui context and forwards window events to it.
class Gui {
public:
    explicit Gui(Compositor& compositor);
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;
    ~Gui();

    void handleEvent(const Event& event);
    void beginFrame(Extent windowSize, float scale, double timeSeconds);
    static const ImDrawData& endFrame();

    [[nodiscard]] bool isKeyDown(int key) const { return keysDown_[key]; }
    [[nodiscard]] bool isControlDown() const;
    [[nodiscard]] bool isShiftDown() const;
    /// Whether a text field has the keyboard focus.
    [[nodiscard]] static bool isTextInputActive();

private:
    void handleKey(KeyChanged change);

    Compositor& compositor_;
    std::bitset<512> keysDown_;
    float displayScale_ = 0;
    double lastFrameTime_ = 0;
};

}  // namespace skylume::viewer
