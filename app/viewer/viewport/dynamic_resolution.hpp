#pragma once

#include <vector>

#include "skylume/scene.hpp"

namespace skylume::viewer {

/// Dynamic resolution scaling that targets 30 frames per second. It disables MSAA first and then lowers the
/// resolution.
class DynamicResolution {
public:
    /// Time budget for drawing the scene. The rest of the frame is left for compositing and presentation.
    static constexpr double budgetMs = 16;

    /// Scale factor for the viewport's width and height, 0.25 to 1.
    [[nodiscard]] float getScale() const;
    [[nodiscard]] Output scaleOutput(Output output) const;

    /// Records the duration of a frame that was drawn with the settings of `scaleOutput`.
    void recordFrameTime(double milliseconds);

private:
    std::size_t level_ = 0;
    std::vector<double> frameTimes_;
};

}  // namespace skylume::viewer
