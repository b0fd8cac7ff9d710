#pragma once

#include <functional>

#include "skylume/diagnose.hpp"

namespace skylume {

/// Diagnoses several screenshots of one engine together. Calls `getScreenshot` once for each index in
/// [0, screenshotCount), so that only one image is in memory at a time.
/// Throws Error if `screenshotCount` exceeds limits::screenshots.
[[nodiscard]] std::vector<Diagnosis> diagnoseBatch(std::size_t screenshotCount,
                                                   const std::function<Image(std::size_t)>& getScreenshot,
                                                   const Observer& observer);

}  // namespace skylume
