#include "viewer/ui/gui.hpp"

#include <imgui.h>

#include <algorithm>
#include <array>
#include <cfloat>

#include "viewer/glfw.hpp"
#include "viewer/ui/theme.hpp"

namespace skylume::viewer {
namespace {

struct EditingKey {
    int glfw;
    decltype(ImGuiKey_Tab) imgui;
};

constexpr std::array<EditingKey, 16> editingKeys{{
    {GLFW_KEY_TAB, ImGuiKey_Tab},
    {GLFW_KEY_LEFT, ImGuiKey_LeftArrow},
    {GLFW_KEY_RIGHT, ImGuiKey_RightArrow},
    {GLFW_KEY_HOME, ImGuiKey_Home},
    {GLFW_KEY_END, ImGuiKey_End},
    {GLFW_KEY_DELETE, ImGuiKey_Delete},
    {GLFW_KEY_BACKSPACE, ImGuiKey_Backspace},
    {GLFW_KEY_ENTER, ImGuiKey_Enter},
    {GLFW_KEY_KP_ENTER, ImGuiKey_Enter},
    {GLFW_KEY_ESCAPE, ImGuiKey_Escape},
    {GLFW_KEY_A, ImGuiKey_A},
    {GLFW_KEY_C, ImGuiKey_C},
    {GLFW_KEY_V, ImGuiKey_V},
    {GLFW_KEY_X, ImGuiKey_X},
    {GLFW_KEY_Y, ImGuiKey_Y},
    {GLFW_KEY_Z, ImGuiKey_Z},
}};

// Dear ImGui 1.87 replaced its input fields with events, and later removed the fields.
#if IMGUI_VERSION_NUM >= 18700
void sendPointer(ImGuiIO& io, glm::vec2 position) {
    io.AddMousePosEvent(position.x, position.y);
}
void sendButton(ImGuiIO& io, ButtonChanged change) {
    io.AddMouseButtonEvent(change.button, change.down);
}
void sendWheel(ImGuiIO& io, float steps) {
    io.AddMouseWheelEvent(0, steps);
}
void sendKey(ImGuiIO& io, EditingKey key, bool down) {
    io.AddKeyEvent(key.imgui, down);
}
void sendModifiers(ImGuiIO& io, bool control, bool shift) {
    io.AddKeyEvent(ImGuiMod_Ctrl, control);
    io.AddKeyEvent(ImGuiMod_Shift, shift);
}
#else
void sendPointer(ImGuiIO& io, glm::vec2 position) {
    io.MousePos = {position.x, position.y};
}
void sendButton(ImGuiIO& io, ButtonChanged change) {
    io.MouseDown[change.button] = change.down;
}
void sendWheel(ImGuiIO& io, float steps) {
    io.MouseWheel += steps;
}
void sendKey(ImGuiIO& io, EditingKey key, bool down) {
    io.KeyMap[key.imgui] = key.imgui;
    io.KeysDown[key.imgui] = down;
}
void sendModifiers(ImGuiIO& io, bool control, bool shift) {
    io.KeyCtrl = control;
    io.KeyShift = shift;
}
#endif

}  // namespace

Gui::Gui(Compositor& compositor) : compositor_(compositor) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    // A blinking cursor would require redraws while idle.
    io.ConfigInputTextCursorBlink = false;
    io.ConfigDragClickToInputText = true;
    io.GetClipboardTextFn = [](void*) { return glfwGetClipboardString(nullptr); };
    io.SetClipboardTextFn = [](void*, const char* text) { glfwSetClipboardString(nullptr, text); };
}

Gui::~Gui() {
    ImGui::DestroyContext();
}

void Gui::handleEvent(const Event& event) {
    ImGuiIO& io = ImGui::GetIO();
    if (const auto* moved = std::get_if<PointerMoved>(&event)) {
        sendPointer(io, moved->position);
    } else if (std::holds_alternative<PointerLeft>(event) && !ImGui::IsAnyMouseDown()) {
        sendPointer(io, glm::vec2(-FLT_MAX));
    } else if (const auto* button = std::get_if<ButtonChanged>(&event)) {
        sendButton(io, *button);
    } else if (const auto* scrolled = std::get_if<WheelScrolled>(&event)) {
        sendWheel(io, scrolled->steps);
    } else if (const auto* key = std::get_if<KeyChanged>(&event)) {
        handleKey(*key);
    } else if (const auto* typed = std::get_if<CharacterTyped>(&event)) {
        io.AddInputCharacter(typed->codePoint);
    }
}

void Gui::handleKey(KeyChanged change) {
    // The S of Ctrl+S must not move the camera if Ctrl is released first.
    const bool inShortcut = isControlDown() && change.key <= GLFW_KEY_Z;
    keysDown_[change.key] = change.down && !inShortcut;
    sendModifiers(ImGui::GetIO(), isControlDown(), isShiftDown());
    for (const EditingKey& key : editingKeys) {
        if (key.glfw == change.key) {
            sendKey(ImGui::GetIO(), key, change.down && isTextInputActive());
        }
    }
}

void Gui::beginFrame(Extent windowSize, float scale, double timeSeconds) {
    ImGuiIO& io = ImGui::GetIO();
    if (scale != displayScale_) {
        displayScale_ = scale;
        applyTheme(scale);
        unsigned char* pixels = nullptr;
        int width = 0;
        int height = 0;
        io.Fonts->GetTexDataAsRGBA32(&pixels, &width, &height);
        const Extent extent{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
        compositor_.setFontAtlas(
            extent, std::as_bytes(std::span(pixels, std::size_t{4} * extent.width * extent.height)));
    }
    io.DisplaySize = {static_cast<float>(windowSize.width), static_cast<float>(windowSize.height)};
    // Clamp the time step, so that a slow frame does not trigger key repeat.
    io.DeltaTime = std::clamp(static_cast<float>(timeSeconds - lastFrameTime_), 1e-5F,
                              isTextInputActive() ? 0.1F : 1.0F);
    lastFrameTime_ = timeSeconds;
    ImGui::NewFrame();
}

const ImDrawData& Gui::endFrame() {
    ImGui::Render();
    return *ImGui::GetDrawData();
}

bool Gui::isControlDown() const {
    return isKeyDown(GLFW_KEY_LEFT_CONTROL) || isKeyDown(GLFW_KEY_RIGHT_CONTROL);
}

bool Gui::isShiftDown() const {
    return isKeyDown(GLFW_KEY_LEFT_SHIFT) || isKeyDown(GLFW_KEY_RIGHT_SHIFT);
}

bool Gui::isTextInputActive() {
    return ImGui::GetIO().WantTextInput;
}

}  // namespace skylume::viewer
