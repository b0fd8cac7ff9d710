#include "viewer/viewport/dynamic_resolution.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace skylume::viewer {
namespace {

/// Few levels, because each size change recreates the render targets. Only level 0 keeps MSAA.
constexpr std::array resolutionScales{1.0F, 1.0F, 0.85F, 0.72F, 0.6F, 0.5F, 0.42F, 0.35F, 0.3F, 0.25F};

/// Cost model: proportional to the pixel count, with MSAA estimated at 2.5 times a single sample.
double estimateRelativeCost(std::size_t level) {
    return level == 0 ? 2.5 : static_cast<double>(resolutionScales[level] * resolutionScales[level]);
}

}  // namespace

float DynamicResolution::getScale() const {
    return resolutionScales[level_];
}

Output DynamicResolution::scaleOutput(Output output) const {
    const auto scaleSide = [this](std::uint32_t side) {
        return static_cast<std::uint32_t>(std::ceil(static_cast<float>(side) * getScale()));
    };
    output.size = {scaleSide(output.size.width), scaleSide(output.size.height)};
    output.samples = level_ == 0 ? output.samples : 1;
    return output;
}

void DynamicResolution::recordFrameTime(double milliseconds) {
    // Use the faster of two frames, because one may include shader compilation.
    frameTimes_.push_back(milliseconds);
    if (frameTimes_.size() < 2) {
        return;
    }
    const double msPerUnitCost = std::ranges::min(frameTimes_) / estimateRelativeCost(level_);
    frameTimes_.clear();
    // Hysteresis: raising the resolution requires 15% headroom, which prevents oscillation between two
    // levels.
    if (level_ > 0 && msPerUnitCost * estimateRelativeCost(level_ - 1) < 0.85 * budgetMs) {
        --level_;
    }
    while (level_ + 1 < resolutionScales.size() && msPerUnitCost * estimateRelativeCost(level_) > budgetMs) {
        ++level_;
    }
}

}  // namespace skylume::viewer
