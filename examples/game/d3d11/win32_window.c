#include "win32_window.h"

#include "../common/error.h"

static LRESULT CALLBACK handleMessage(HWND handle, UINT message, WPARAM wParam, LPARAM lParam) {
    if (message == WM_CLOSE || (message == WM_KEYDOWN && wParam == VK_ESCAPE)) {
        PostQuitMessage(0);
        return 0;
    }
    if (message == WM_LBUTTONDOWN) {
        SetCapture(handle);
    } else if (message == WM_LBUTTONUP) {
        ReleaseCapture();
    }
    return DefWindowProcA(handle, message, wParam, lParam);
}

static double getTimeInSeconds(void) {
    LARGE_INTEGER counter;
    LARGE_INTEGER frequency;
    QueryPerformanceCounter(&counter);
    QueryPerformanceFrequency(&frequency);
    return (double)counter.QuadPart / (double)frequency.QuadPart;
}

Win32Window createWin32Window(const Options* options, const char* title) {
    SetProcessDPIAware();
    const WNDCLASSA windowClass = {.lpfnWndProc = handleMessage,
                                   .hInstance = GetModuleHandleA(NULL),
                                   .hCursor = LoadCursor(NULL, IDC_ARROW),
                                   .lpszClassName = "SkylumeGame"};
    RegisterClassA(&windowClass);
    RECT bounds = {0, 0, (LONG)options->width, (LONG)options->height};
    AdjustWindowRect(&bounds, WS_OVERLAPPEDWINDOW, FALSE);
    HWND handle = CreateWindowA(windowClass.lpszClassName, title, WS_OVERLAPPEDWINDOW | WS_VISIBLE,
                                CW_USEDEFAULT, CW_USEDEFAULT, bounds.right - bounds.left,
                                bounds.bottom - bounds.top, NULL, NULL, windowClass.hInstance, NULL);
    if (!handle) {
        exitWithError("CreateWindow failed with error %lu", GetLastError());
    }
    return (Win32Window){.handle = handle, .time = getTimeInSeconds()};
}

/// Returns false after WM_QUIT.
static bool dispatchMessages(void) {
    MSG message;
    while (PeekMessageA(&message, NULL, 0, 0, PM_REMOVE)) {
        if (message.message == WM_QUIT) {
            return false;
        }
        DispatchMessageA(&message);
    }
    return true;
}

static int getKeyAxis(int negativeKey, int positiveKey) {
    return (GetKeyState(positiveKey) < 0) - (GetKeyState(negativeKey) < 0);
}

bool pollWin32Window(Win32Window* window, GameInput* input) {
    RECT client = {0};
    do {
        if (!dispatchMessages()) {
            return false;
        }
        GetClientRect(window->handle, &client);
    } while (IsRectEmpty(&client) && WaitMessage());

    const Win32Window previous = *window;
    window->width = (uint32_t)client.right;
    window->height = (uint32_t)client.bottom;
    window->time = getTimeInSeconds();
    GetCursorPos(&window->cursor);
    const bool isDragging = GetCapture() == window->handle;
    *input = (GameInput){.elapsedSeconds = window->time - previous.time,
                         .dragX = isDragging ? window->cursor.x - previous.cursor.x : 0,
                         .dragY = isDragging ? window->cursor.y - previous.cursor.y : 0,
                         .turnRight = getKeyAxis(VK_LEFT, VK_RIGHT),
                         .turnUp = getKeyAxis(VK_DOWN, VK_UP),
                         .climb = getKeyAxis('S', 'W'),
                         .accelerateTime = getKeyAxis('A', 'D'),
                         .addClouds = getKeyAxis('Q', 'E')};
    return true;
}
