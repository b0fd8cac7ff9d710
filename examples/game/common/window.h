// A GLFW window and its input.
#ifndef GAME_WINDOW_H
#define GAME_WINDOW_H

#include <GLFW/glfw3.h>

#include "game.h"

typedef struct GameWindow {
    GLFWwindow* handle;
    uint32_t width, height;         ///< Of the framebuffer.
    double time, cursorX, cursorY;  ///< At the last poll.
} GameWindow;

/// Initializes GLFW; set the graphics API's window hints between this and createWindow.
void initializeWindowSystem(void);
/// The window is hidden with --screenshot.
GameWindow createWindow(const Options* options, const char* title);

/// Processes events and updates the size. Blocks while the window is minimized. Returns false once it closes.
bool pollWindow(GameWindow* window, GameInput* input);

#endif
