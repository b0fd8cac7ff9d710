#pragma once

#include <string>
#include <vector>

#include "render/gpu/device.hpp"
#include "viewer/events.hpp"

struct GLFWwindow;

namespace skylume::viewer {

/// The program's only window. It has no graphics context; a gpu::Device presents to it.
class Window {
public:
    /// `size` is in pixels at a display scale of 1, and is clamped to the monitor's work area.
    explicit Window(Extent size);

    [[nodiscard]] gpu::WindowHooks makeDeviceHooks(Backend backend) const;

    /// Blocks until an event arrives or `timeoutSeconds` elapse, and returns the pending events in order.
    [[nodiscard]] std::vector<Event> waitForEvents(double timeoutSeconds);

    /// Framebuffer size in pixels; 0 by 0 while the window is minimised.
    [[nodiscard]] Extent getExtent() const;
    [[nodiscard]] float getContentScale() const;
    [[nodiscard]] bool shouldClose() const;

    void setTitle(const std::string& title);

private:
    /// Initialises GLFW and terminates it on destruction, which also destroys the window.
    struct GlfwLibrary {
        GlfwLibrary();
        GlfwLibrary(const GlfwLibrary&) = delete;
        GlfwLibrary& operator=(const GlfwLibrary&) = delete;
        ~GlfwLibrary();
    };

    static void pushEvent(GLFWwindow* handle, Event event);
    void installCallbacks();

    GlfwLibrary library_;
    GLFWwindow* handle_ = nullptr;
    std::vector<Event> events_;
    std::string title_;
};

}  // namespace skylume::viewer
