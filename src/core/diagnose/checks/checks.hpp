#pragma once

#include "core/diagnose/camera/reprojected_samples.hpp"

// Each check appends a finding to `diagnosis.findings` if it detects its fault, or a reason to
// `diagnosis.unchecked` if the fault is not observable in the screenshot.
namespace skylume::probe {

void checkParallax(const ReprojectedSamples& reprojected, Diagnosis& diagnosis);
void checkAspect(const ReprojectedSamples& reprojected, Diagnosis& diagnosis);
void checkGamma(const ReprojectedSamples& reprojected, Diagnosis& diagnosis);
void checkChannels(const ReprojectedSamples& reprojected, Diagnosis& diagnosis);
void checkFarPlane(const ReprojectedSamples& reprojected, Diagnosis& diagnosis);
void checkSeams(const ReprojectedSamples& reprojected, Diagnosis& diagnosis);

/// Classifies an image in which no camera was estimated as FindingKind::noSky or FindingKind::notProbe.
[[nodiscard]] Finding classifyMissingPattern(const ImageViewRgba8& image, std::size_t detectedMarkerCount);

}  // namespace skylume::probe
