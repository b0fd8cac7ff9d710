#include "viewer/ui/keyboard.hpp"

#include <cctype>

#include "viewer/glfw.hpp"

namespace skylume::viewer {
namespace {

/// GLFW key codes are physical positions on a US layout. That suits WASD, but shortcuts follow the active
/// layout.
int mapKeyToLayout(int key) {
    const char* name = glfwGetKeyName(key, 0);
    return name != nullptr && name[0] >= 'a' && name[0] <= 'z' ? std::toupper(name[0]) : key;
}

void handleControlShortcut(ViewerState& state, int key) {
    if (key == GLFW_KEY_S) {
        state.saveScene();
    } else if (key == GLFW_KEY_R) {
        state.reloadSource();
    } else if (key == GLFW_KEY_Q) {
        state.quitRequested = true;
    }
}

void handlePlainShortcut(ViewerState& state, int key) {
    const auto toggleFlag = [](bool& flag) { flag = !flag; };
    switch (key) {
        case GLFW_KEY_TAB:
            return toggleFlag(state.panelVisible);
        case GLFW_KEY_SPACE:
            return state.playback.togglePlayback(state.session.getDraft());
        case GLFW_KEY_G:
            return toggleFlag(state.overlays.cubeEdges);
        case GLFW_KEY_X:
            return toggleFlag(state.overlays.clippedPixels);
        case GLFW_KEY_L:
            return toggleFlag(state.overlays.lightCounts);
        case GLFW_KEY_C:
            return state.session.toggleComparison();
        case GLFW_KEY_P:
            return state.saveScreenshot();
        case GLFW_KEY_HOME:
            return state.session.resetCamera();
        case GLFW_KEY_ESCAPE:
            state.statusMessage.clear();
            return state.session.dismissError();
        case GLFW_KEY_F:
            state.cameraMode = state.cameraMode == CameraMode::fly ? CameraMode::orbit : CameraMode::fly;
            return;
        default:
            if (const auto pitfallIndex = static_cast<std::size_t>(key - GLFW_KEY_1);
                pitfallIndex < pitfallToggles.size()) {
                toggleFlag(state.session.getDraft().pitfalls.*pitfallToggles[pitfallIndex].flag);
            }
    }
}

}  // namespace

void handleKeyPress(ViewerState& state, const Gui& gui, int key) {
    if (Gui::isTextInputActive() || gui.isKeyDown(GLFW_KEY_LEFT_ALT)) {
        return;
    }
    if (gui.isControlDown()) {
        handleControlShortcut(state, mapKeyToLayout(key));
    } else {
        handlePlainShortcut(state, mapKeyToLayout(key));
    }
}

glm::vec3 getCameraVelocity(const Gui& gui) {
    if (Gui::isTextInputActive()) {
        return {};
    }
    const auto readAxis = [&gui](int negativeKey, int positiveKey) {
        return static_cast<float>(gui.isKeyDown(positiveKey)) -
               static_cast<float>(gui.isKeyDown(negativeKey));
    };
    const glm::vec3 direction(readAxis(GLFW_KEY_A, GLFW_KEY_D), readAxis(GLFW_KEY_Q, GLFW_KEY_E),
                              readAxis(GLFW_KEY_S, GLFW_KEY_W));
    return direction * (gui.isShiftDown() ? 2.0F : 0.5F);
}

}  // namespace skylume::viewer
