// --screenshot. `frameNumber` is 1 for the first frame.
#ifndef GAME_SCREENSHOT_H
#define GAME_SCREENSHOT_H

#include "options.h"

bool isScreenshotDue(const Options* options, uint32_t frameNumber);

/// `pixels` holds `options->height` rows of RGBA8 from the top down, `rowPitch` bytes apart.
void writeScreenshot(const Options* options, uint32_t frameNumber, const uint8_t* pixels, size_t rowPitch);

#endif
