#include "window.h"

#include "error.h"

static void handleGlfwError(int code, const char* message) {
    exitWithError("GLFW error 0x%x: %s", code, message);
}

void initializeWindowSystem(void) {
    glfwSetErrorCallback(handleGlfwError);
    glfwInit();
}

GameWindow createWindow(const Options* options, const char* title) {
    glfwWindowHint(GLFW_VISIBLE, options->screenshotPath == NULL);
    GameWindow window = {
        .handle = glfwCreateWindow((int)options->width, (int)options->height, title, NULL, NULL),
        .width = options->width,
        .height = options->height};
    // A key that is pressed and released within one frame still counts.
    glfwSetInputMode(window.handle, GLFW_STICKY_KEYS, GLFW_TRUE);
    return window;
}

static int getKeyAxis(GLFWwindow* handle, int negativeKey, int positiveKey) {
    return (glfwGetKey(handle, positiveKey) == GLFW_PRESS) - (glfwGetKey(handle, negativeKey) == GLFW_PRESS);
}

bool pollWindow(GameWindow* window, GameInput* input) {
    GLFWwindow* handle = window->handle;
    int width = 0;
    int height = 0;
    glfwPollEvents();
    glfwGetFramebufferSize(handle, &width, &height);
    while ((width == 0 || height == 0) && !glfwWindowShouldClose(handle)) {
        glfwWaitEvents();
        glfwGetFramebufferSize(handle, &width, &height);
    }

    const GameWindow previous = *window;
    window->width = (uint32_t)width;
    window->height = (uint32_t)height;
    window->time = glfwGetTime();
    glfwGetCursorPos(handle, &window->cursorX, &window->cursorY);
    const bool isDragging = glfwGetMouseButton(handle, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS;
    *input = (GameInput){.elapsedSeconds = window->time - previous.time,
                         .dragX = isDragging ? window->cursorX - previous.cursorX : 0,
                         .dragY = isDragging ? window->cursorY - previous.cursorY : 0,
                         .turnRight = getKeyAxis(handle, GLFW_KEY_LEFT, GLFW_KEY_RIGHT),
                         .turnUp = getKeyAxis(handle, GLFW_KEY_DOWN, GLFW_KEY_UP),
                         .climb = getKeyAxis(handle, GLFW_KEY_S, GLFW_KEY_W),
                         .accelerateTime = getKeyAxis(handle, GLFW_KEY_A, GLFW_KEY_D),
                         .addClouds = getKeyAxis(handle, GLFW_KEY_Q, GLFW_KEY_E)};
    return !glfwWindowShouldClose(handle) && glfwGetKey(handle, GLFW_KEY_ESCAPE) != GLFW_PRESS;
}
