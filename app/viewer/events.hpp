#pragma once

#include <filesystem>
#include <glm/vec2.hpp>
#include <variant>

namespace skylume::viewer {

/// `position` is in framebuffer pixels, independent of the display scale.
struct PointerMoved {
    glm::vec2 position;
};
struct PointerLeft {};
struct ButtonChanged {
    int button = 0;  ///< 0 left, 1 right, 2 middle.
    bool down = false;
};
struct WheelScrolled {
    float steps = 0;
};
struct KeyChanged {
    int key = 0;  ///< A GLFW_KEY_* value.
    bool down = false;
};
struct CharacterTyped {
    unsigned codePoint = 0;
};
struct FileDropped {
    std::filesystem::path file;
};
/// The window was exposed, resized, minimised, restored or moved to another display.
struct WindowExposed {};

using Event = std::variant<PointerMoved, PointerLeft, ButtonChanged, WheelScrolled, KeyChanged,
                           CharacterTyped, FileDropped, WindowExposed>;

}  // namespace skylume::viewer
