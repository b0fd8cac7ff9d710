// A Win32 window and its input.
#ifndef GAME_WIN32_WINDOW_H
#define GAME_WIN32_WINDOW_H

#include <windows.h>

#include "../common/game.h"

typedef struct Win32Window {
    HWND handle;
    uint32_t width, height;  ///< Of the client area.
    // At the last poll.
    double time;
    POINT cursor;
} Win32Window;

Win32Window createWin32Window(const Options* options, const char* title);

/// Processes messages and updates the size. Blocks while the window is minimized. Returns false once it
/// closes.
bool pollWin32Window(Win32Window* window, GameInput* input);

#endif
