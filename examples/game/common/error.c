#include "error.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

_Noreturn void exitWithError(const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

void checkSkylume(SkylumeResult result) {
    if (result != SKYLUME_SUCCESS) {
        exitWithError("%s", skylumeGetErrorMessage());
    }
}
