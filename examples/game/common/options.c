#include "options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "error.h"

static const char usage[] =
    "Options:\n"
    "  --hour H                 local time at the start, 0 to 24 (18)\n"
    "  --time-scale S           game seconds per real second (240)\n"
    "  --clouds C               cloud coverage, 0 to 1 (0.4)\n"
    "  --size WxH               in pixels (1280x720)\n"
    "  --quality Q              preview, low, default or high\n"
    "  --frames N               run N steps of 1/60 s, then exit\n"
    "  --screenshot FILE        show no window and write the last frame as a PPM image;\n"
    "                           a name such as day###.ppm writes a numbered sequence\n"
    "  --screenshot-interval K  the sequence contains every Kth frame (1)\n"
    "  --validate               enable the graphics API's debug messages; exit on a warning or error\n"
    "Controls:\n"
    "  drag or arrow keys       look around\n"
    "  W, S                     climb, descend\n"
    "  A, D                     slower, faster time\n"
    "  Q, E                     fewer, more clouds\n"
    "  Escape                   exit\n";

/// Parses `text` up to the character `terminator`.
static double parseNumber(const char* name, const char* text, char terminator, double min, double max) {
    char* end = NULL;
    const double value = strtod(text, &end);
    if (end == text || *end != terminator || !(value >= min && value <= max)) {
        exitWithError("%s: expected a number in [%g, %g], got \"%s\"", name, min, max, text);
    }
    return value;
}

static SkylumeQuality parseQuality(const char* text) {
    const char* const names[] = {[SKYLUME_QUALITY_DEFAULT] = "default",
                                 [SKYLUME_QUALITY_LOW] = "low",
                                 [SKYLUME_QUALITY_HIGH] = "high",
                                 [SKYLUME_QUALITY_PREVIEW] = "preview"};
    for (size_t i = 0; i < sizeof names / sizeof *names; ++i) {
        if (strcmp(text, names[i]) == 0) {
            return (SkylumeQuality)i;
        }
    }
    exitWithError("--quality: expected preview, low, default or high, got \"%s\"", text);
}

static void parseOption(Options* options, const char* name, const char* value) {
    if (strcmp(name, "--hour") == 0) {
        options->hour = parseNumber(name, value, '\0', 0, 24);
    } else if (strcmp(name, "--time-scale") == 0) {
        options->timeScale = parseNumber(name, value, '\0', 0, 1e6);
    } else if (strcmp(name, "--clouds") == 0) {
        options->cloudCoverage = (float)parseNumber(name, value, '\0', 0, 1);
    } else if (strcmp(name, "--size") == 0) {
        const char* separator = strchr(value, 'x');
        if (!separator) {
            exitWithError("--size: expected WIDTHxHEIGHT, got \"%s\"", value);
        }
        options->width = (uint32_t)parseNumber(name, value, 'x', 1, 4096);
        options->height = (uint32_t)parseNumber(name, separator + 1, '\0', 1, 4096);
    } else if (strcmp(name, "--quality") == 0) {
        options->quality = parseQuality(value);
    } else if (strcmp(name, "--frames") == 0) {
        options->frameCount = (uint32_t)parseNumber(name, value, '\0', 1, 1e9);
    } else if (strcmp(name, "--screenshot") == 0 && *value) {
        options->screenshotPath = value;
    } else if (strcmp(name, "--screenshot-interval") == 0) {
        options->screenshotInterval = (uint32_t)parseNumber(name, value, '\0', 1, 1e9);
    } else {
        exitWithError("unknown option or missing value: %s; see --help", name);
    }
}

Options parseOptions(int argumentCount, char** arguments) {
    Options options = {.hour = 18,
                       .timeScale = 240,
                       .cloudCoverage = 0.4F,
                       .width = 1280,
                       .height = 720,
                       .screenshotInterval = 1};
    for (int i = 1; i < argumentCount; ++i) {
        const char* name = arguments[i];
        if (strcmp(name, "--help") == 0) {
            fputs(usage, stdout);
            exit(EXIT_SUCCESS);
        } else if (strcmp(name, "--validate") == 0) {
            options.validate = true;
        } else {
            ++i;
            parseOption(&options, name, i < argumentCount ? arguments[i] : "");
        }
    }
    if (options.screenshotPath && options.frameCount == 0) {
        options.frameCount = 1;
    }
    return options;
}
