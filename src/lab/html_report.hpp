#pragma once

#include "skylume/lab.hpp"

namespace skylume::lab {

/// A self-contained HTML page, with its style sheet and images inline.
[[nodiscard]] std::string generateHtmlReport(std::span<const ExperimentResult> results,
                                             const DeviceInfo& device);

/// An SVG plot of each curve's formula (line) and measured samples (dots).
[[nodiscard]] std::string generateFalloffPlot(std::span<const FalloffCurve> curves);

}  // namespace skylume::lab
