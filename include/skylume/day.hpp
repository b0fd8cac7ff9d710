#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "skylume/backend.hpp"
#include "skylume/engine.hpp"
#include "skylume/scene.hpp"

namespace skylume {

struct DayOptions {
    /// First frame, in hours on the sky's clock: 0 <= `from` <= `to` <= 24.
    double from = 0;
    /// Last frame, in hours. It is included unless it is 24 hours after `from`.
    double to = 24;
    /// Hours between frames, above 0. There may be at most `limits::dayFrames` frames.
    double step = 1;
    /// Face size of each skybox in texels, from 1 to `limits::faceSize`.
    std::uint32_t skyboxSize = 512;
    LightingOptions lighting;  ///< The angles, `extractSun` and `separateSun` are set from the sky.
    Backend backend = defaultBackend;
};

struct DayFrame {
    std::filesystem::path folder;  ///< The frame's directory.
    double hours = 0;              ///< Time of day on the sky's clock.
    SunLight light;  ///< The sun, or the moon at night. Its intensity is 0 while it is occluded.
    /// Illuminance in lux of a light of intensity 1. It varies with the sky's automatic exposure.
    double luxPerUnit = 0;
};

struct SavedDay {
    std::vector<DayFrame> frames;
    std::string instructions;  ///< Code that loads the first frame's lighting; empty without a target.
};

/// Renders `sky` at each time of `options` and writes numbered subdirectories of `outputDirectory`, each with
/// a skybox and the files of `saveLighting`, and day.json, which lists them. Writes all files or none.
///
/// Throws `Error` if `sky` is invalid, is not `BuiltinSky::physical` or has intensity 0, if an option is out
/// of range, if no device is available, or if a file cannot be written.
SavedDay saveDay(const std::filesystem::path& outputDirectory, const Sky& sky, const DayOptions& options = {},
                 const Observer& observer = {});

}  // namespace skylume
