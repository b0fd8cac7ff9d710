#pragma once

#include <cstdint>
#include <string>

#include "skylume/image.hpp"

namespace skylume {

class NegativeDeficits;

/// Counts of channel values that are not valid radiance.
struct InvalidValueCounts {
    std::uint64_t nan = 0;
    std::uint64_t infinite = 0;
    std::uint64_t negative = 0;
    /// The lowest finite negative value, or 0.
    float minValue = 0;

    [[nodiscard]] std::uint64_t getTotal() const { return nan + infinite + negative; }
    InvalidValueCounts& operator+=(const InvalidValueCounts& other);
};

/// An upper bound of the values in row `y`, computed without decoding it. Infinite if a value may be invalid.
[[nodiscard]] float getRowUpperBound(const Image& image, std::uint32_t y);

/// Makes `image` finite and non-negative, and returns the replacement counts. NaN becomes the mean of its 3x3
/// neighborhood, and infinity the maximum of it. A negative value becomes 0, and the highlight next to it is
/// lowered by as much; see NegativeDeficits. No-op for formats without such values.
InvalidValueCounts replaceInvalidValues(Image& image);

/// The same, but only records the negative values in `deficits`, and changes no other pixel.
InvalidValueCounts replaceInvalidValues(Image& image, NegativeDeficits& deficits);

/// For example, "2 NaN and 1818 negative values"
[[nodiscard]] std::string formatInvalidValueCounts(const InvalidValueCounts& counts);

/// Counts the values that conversion to `targetFormat` would clamp.
class ClampStatistics {
public:
    explicit ClampStatistics(PixelFormat targetFormat) : targetFormat_(targetFormat) {}

    void addImage(const Image& image);

    /// For example, "3 pixels above 65504 (maximum 72704) were clamped". Empty if nothing is clamped.
    [[nodiscard]] std::string formatMessage() const;

private:
    PixelFormat targetFormat_;
    std::uint64_t clampedPixelCount_ = 0;
    float maxValue_ = 0;
    InvalidValueCounts invalidCounts_;
};

}  // namespace skylume
