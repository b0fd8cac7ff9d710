#include "viewer/window.hpp"

#include "viewer/glfw.hpp"
#ifdef _WIN32
#define GLFW_EXPOSE_NATIVE_WIN32
#include <GLFW/glfw3native.h>
#endif

#include <bit>
#include <utility>

#include "base/fail.hpp"
#include "io/files/paths.hpp"

namespace skylume::viewer {
namespace {

[[noreturn]] void throwWindowError() {
    const char* cause = nullptr;
    glfwGetError(&cause);
    fail("cannot open a window ({}); `skylume render` renders a scene without one",
         cause != nullptr ? cause : "unknown cause");
}

Extent clampToWorkArea(Extent size) {
    GLFWmonitor* monitor = glfwGetPrimaryMonitor();
    if (monitor == nullptr) {
        return size;
    }
    glm::ivec2 area{};
    float scale = 1;
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &area.x, &area.y);
    glfwGetMonitorContentScale(monitor, &scale, nullptr);
    constexpr float titleBarHeight = 40;
    const auto clampSide = [](std::uint32_t requested, float available) {
        return available >= 1 ? std::min(requested, static_cast<std::uint32_t>(available)) : requested;
    };
    return {clampSide(size.width, static_cast<float>(area.x) / scale),
            clampSide(size.height, static_cast<float>(area.y) / scale - titleBarHeight)};
}

glm::vec2 convertToFramebufferPixels(GLFWwindow* handle, double x, double y) {
    int windowWidth = 0;
    int framebufferWidth = 0;
    glfwGetWindowSize(handle, &windowWidth, nullptr);
    glfwGetFramebufferSize(handle, &framebufferWidth, nullptr);
    return glm::dvec2(x, y) * (windowWidth > 0 ? static_cast<double>(framebufferWidth) / windowWidth : 1.0);
}

}  // namespace

Window::GlfwLibrary::GlfwLibrary() {
    if (glfwInit() != GLFW_TRUE) {
        throwWindowError();
    }
}

Window::GlfwLibrary::~GlfwLibrary() {
    glfwTerminate();
}

Window::Window(Extent size) {
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    size = clampToWorkArea(size);
    handle_ = glfwCreateWindow(static_cast<int>(size.width), static_cast<int>(size.height), "Skylume",
                               nullptr, nullptr);
    if (handle_ == nullptr) {
        throwWindowError();
    }
    installCallbacks();
}

void Window::pushEvent(GLFWwindow* handle, Event event) {
    std::vector<Event>& events = static_cast<Window*>(glfwGetWindowUserPointer(handle))->events_;
    if (!events.empty() && std::holds_alternative<PointerMoved>(event) &&
        std::holds_alternative<PointerMoved>(events.back())) {
        events.pop_back();
    }
    events.push_back(std::move(event));
}

void Window::installCallbacks() {
    glfwSetWindowUserPointer(handle_, this);
    glfwSetCursorPosCallback(handle_, [](GLFWwindow* handle, double x, double y) {
        pushEvent(handle, PointerMoved{convertToFramebufferPixels(handle, x, y)});
    });
    glfwSetCursorEnterCallback(handle_, [](GLFWwindow* handle, int entered) {
        if (entered == GLFW_FALSE) {
            pushEvent(handle, PointerLeft{});
        }
    });
    glfwSetMouseButtonCallback(handle_, [](GLFWwindow* handle, int button, int action, int) {
        if (button <= GLFW_MOUSE_BUTTON_MIDDLE) {
            pushEvent(handle, ButtonChanged{button, action == GLFW_PRESS});
        }
    });
    glfwSetScrollCallback(handle_, [](GLFWwindow* handle, double, double y) {
        pushEvent(handle, WheelScrolled{static_cast<float>(y)});
    });
    glfwSetKeyCallback(handle_, [](GLFWwindow* handle, int key, int, int action, int) {
        if (key != GLFW_KEY_UNKNOWN && action != GLFW_REPEAT) {
            pushEvent(handle, KeyChanged{key, action == GLFW_PRESS});
        }
    });
    glfwSetCharCallback(handle_, [](GLFWwindow* handle, unsigned character) {
        pushEvent(handle, CharacterTyped{character});
    });
    glfwSetDropCallback(handle_, [](GLFWwindow* handle, int count, const char** paths) {
        // Only the first path is needed: one face file identifies its set of six.
        if (count > 0) {
            pushEvent(handle, FileDropped{toPath(paths[0])});
        }
    });
    const auto pushExposed = [](GLFWwindow* handle, auto...) { pushEvent(handle, WindowExposed{}); };
    glfwSetWindowRefreshCallback(handle_, pushExposed);
    glfwSetWindowIconifyCallback(handle_, pushExposed);
    glfwSetFramebufferSizeCallback(handle_, pushExposed);
    glfwSetWindowContentScaleCallback(handle_, pushExposed);
}

gpu::WindowHooks Window::makeDeviceHooks(Backend backend) const {
    gpu::WindowHooks windowHooks;
#ifdef _WIN32
    windowHooks.nativeHandle = glfwGetWin32Window(handle_);
#endif
    if (backend == Backend::vulkan) {
        std::uint32_t count = 0;
        const char** names = glfwGetRequiredInstanceExtensions(&count);
        windowHooks.vulkanExtensions.assign(names, names + count);
        windowHooks.createVulkanSurface = [handle = handle_](void* instance) {
            VkSurfaceKHR surface = VK_NULL_HANDLE;
            glfwCreateWindowSurface(static_cast<VkInstance>(instance), handle, nullptr, &surface);
            return std::bit_cast<std::uint64_t>(surface);
        };
    }
    return windowHooks;
}

std::vector<Event> Window::waitForEvents(double timeoutSeconds) {
    if (timeoutSeconds > 0 && events_.empty()) {
        glfwWaitEventsTimeout(timeoutSeconds);
    } else {
        glfwPollEvents();
    }
    return std::exchange(events_, {});
}

Extent Window::getExtent() const {
    int width = 0;
    int height = 0;
    glfwGetFramebufferSize(handle_, &width, &height);
    if (width <= 0 || height <= 0 || glfwGetWindowAttrib(handle_, GLFW_ICONIFIED) == GLFW_TRUE) {
        return {};
    }
    return {static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
}

float Window::getContentScale() const {
    float scale = 1;
    glfwGetWindowContentScale(handle_, &scale, nullptr);
    return scale;
}

bool Window::shouldClose() const {
    return glfwWindowShouldClose(handle_) == GLFW_TRUE;
}

void Window::setTitle(const std::string& title) {
    if (title != title_) {
        title_ = title;
        glfwSetWindowTitle(handle_, title.c_str());
    }
}

}  // namespace skylume::viewer
