// The command line.
#ifndef GAME_OPTIONS_H
#define GAME_OPTIONS_H

#include <skylume/runtime.h>

typedef struct Options {
    double hour;
    double timeScale;
    float cloudCoverage;
    uint32_t frameCount;  ///< 0 runs in real time until the window closes.
    uint32_t width;
    uint32_t height;
    SkylumeQuality quality;
    const char* screenshotPath;  ///< If not null, the game shows no window.
    uint32_t screenshotInterval;
    bool validate;
} Options;

/// Exits after --help or an invalid argument.
Options parseOptions(int argumentCount, char** arguments);

#endif
