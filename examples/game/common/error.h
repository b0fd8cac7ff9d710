// The game treats every error as fatal.
#ifndef GAME_ERROR_H
#define GAME_ERROR_H

#include <skylume/runtime.h>

/// Prints a printf-style message and exits with status 1.
_Noreturn void exitWithError(const char* format, ...);

/// Exits with the runtime's message unless `result` is SKYLUME_SUCCESS.
void checkSkylume(SkylumeResult result);

#endif
