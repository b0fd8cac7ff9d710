#pragma once

#include <filesystem>
#include <optional>
#include <span>

#include "skylume/runtime.h"
#include "skylume/types.hpp"

namespace skylume::bench {

/// options.cpp describes the members in the usage text.
struct RuntimeOptions {
    bool printsUsage = false;
    bool printsJson = false;
    SkylumeQuality quality = SKYLUME_QUALITY_DEFAULT;
    std::optional<std::uint32_t> frameCount;
    double startHour = 12;
    double timeScale = 60;
    double windSpeed = 10;
    std::filesystem::path scene;
    std::filesystem::path traceFile;

    bool checksQuality = false;
    std::uint32_t checkInterval = 47;  ///< A prime, so that the checks fall on all phases of the keyframes.
    Extent extent{1280, 720};
    float yaw = 0;
    float pitch = 15;
    std::filesystem::path pngDirectory;
    std::optional<std::uint32_t> pngInterval;
};

extern const char* const runtimeUsage;

/// Throws Error for an unknown option or an invalid value.
[[nodiscard]] RuntimeOptions parseRuntimeOptions(std::span<char* const> arguments);

}  // namespace skylume::bench
