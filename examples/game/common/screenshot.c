#include "screenshot.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "error.h"

bool isScreenshotDue(const Options* options, uint32_t frameNumber) {
    if (!options->screenshotPath) {
        return false;
    }
    const bool isSequence = strchr(options->screenshotPath, '#') != NULL;
    return isSequence ? frameNumber % options->screenshotInterval == 0 : frameNumber == options->frameCount;
}

void writeScreenshot(const Options* options, uint32_t frameNumber, const uint8_t* pixels, size_t rowPitch) {
    // The first run of # becomes the image's number. A precision of 0 prints no digit for the number 0.
    const char* pattern = options->screenshotPath;
    const int prefixLength = (int)strcspn(pattern, "#");
    const int digitCount = (int)strspn(pattern + prefixLength, "#");
    const unsigned number = digitCount > 0 ? frameNumber / options->screenshotInterval : 0;
    char path[FILENAME_MAX];
    if (snprintf(path, sizeof path, "%.*s%.*u%s", prefixLength, pattern, digitCount, number,
                 pattern + prefixLength + digitCount) >= FILENAME_MAX) {
        exitWithError("--screenshot: the path exceeds %d bytes", FILENAME_MAX - 1);
    }

    FILE* file = fopen(path, "wb");
    if (!file) {
        exitWithError("cannot open %s: %s", path, strerror(errno));
    }
    fprintf(file, "P6\n%u %u\n255\n", options->width, options->height);
    for (size_t y = 0; y < options->height; ++y) {
        for (size_t x = 0; x < options->width; ++x) {
            fwrite(pixels + y * rowPitch + 4 * x, 3, 1, file);
        }
    }
    if (ferror(file) || fclose(file) != 0) {
        exitWithError("cannot write %s: %s", path, strerror(errno));
    }
}
