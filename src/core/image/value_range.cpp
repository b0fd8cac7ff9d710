#include "core/image/value_range.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <mutex>
#include <vector>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "core/image/negative_deficits.hpp"
#include "core/image/pixel_format.hpp"
#include "core/image/reductions.hpp"

namespace skylume {

namespace {

constexpr std::array colorChannels{&Rgba::r, &Rgba::g, &Rgba::b};

/// Sets `hasInvalidValue` for each row. Decodes only the rows whose upper bound is not finite.
std::vector<ValueRange> computeRowRanges(const Image& image) {
    std::vector<ValueRange> ranges(image.height(), {.maximum = std::numeric_limits<float>::max()});
    parallelFor(image.height(), getRowsPerTask(image.width()), [&](std::size_t begin, std::size_t end) {
        constexpr std::uint32_t segmentSize = 512;
        std::array<Rgba, segmentSize> linear;
        for (auto y = static_cast<std::uint32_t>(begin); y < end; ++y) {
            if (std::isfinite(getRowUpperBound(image, y))) {
                continue;
            }
            for (std::uint32_t x = 0; x < image.width(); x += segmentSize) {
                const std::span segment(linear.data(), std::min(segmentSize, image.width() - x));
                image.read(x, y, segment);
                extendValueRange(ranges[y], segment);
            }
        }
    });
    return ranges;
}

/// Rows y - 1 to y + 1, decoded, with clamp-to-edge addressing.
class RowNeighborhood {
public:
    RowNeighborhood(const Image& image, std::uint32_t y) : width_(image.width()), pixels_(3 * width_) {
        const std::array rows{y > 0 ? y - 1 : y, y, std::min(y + 1, image.height() - 1)};
        for (std::size_t index = 0; index < rows.size(); ++index) {
            image.read(0, rows.at(index), std::span(pixels_).subspan(index * width_, width_));
        }
    }

    std::span<Rgba> getCenterRow() { return std::span(pixels_).subspan(width_, width_); }

    // Infinity is usually an overflowed sun, so it takes the maximum of its neighbors instead of their mean.
    [[nodiscard]] float computeReplacement(std::size_t x, float Rgba::* channel, bool useMaximum) const {
        double sum = 0;
        float maximum = 0;
        int count = 0;
        for (std::size_t row = 0; row < 3; ++row) {
            for (std::size_t column = x > 0 ? x - 1 : 0; column < std::min(x + 2, width_); ++column) {
                if (const float value = pixels_[row * width_ + column].*channel; std::isfinite(value)) {
                    sum += std::max(value, 0.0F);
                    maximum = std::max(maximum, value);
                    ++count;
                }
            }
        }
        return useMaximum ? maximum : static_cast<float>(sum / std::max(count, 1));
    }

private:
    std::size_t width_;
    std::vector<Rgba> pixels_;
};

/// Returns whether `value` is invalid, and if so adds it to `counts`.
bool countIfInvalid(float value, InvalidValueCounts& counts) {
    if (value >= 0 && std::isfinite(value)) {
        return false;
    }
    ++(std::isnan(value) ? counts.nan : std::isinf(value) ? counts.infinite : counts.negative);
    counts.minValue = std::isfinite(value) ? std::min(counts.minValue, value) : counts.minValue;
    return true;
}

void countInvalidValues(std::span<const Rgba> row, InvalidValueCounts& counts) {
    for (const Rgba& pixel : row) {
        for (const auto channel : colorChannels) {
            countIfInvalid(pixel.*channel, counts);
        }
    }
}

bool isSignedFormat(PixelFormat format) {
    return format == PixelFormat::rgba16f || format == PixelFormat::rgba32f;
}

void replaceInvalidValuesInRow(Image& image, std::uint32_t y, InvalidValueCounts& counts,
                               NegativeDeficits& deficits) {
    RowNeighborhood neighborhood(image, y);
    const std::span row = neighborhood.getCenterRow();
    for (std::size_t x = 0; x < row.size(); ++x) {
        for (int index = 0; index < 3; ++index) {
            const auto channel = colorChannels.at(index);
            if (float& value = row[x].*channel; countIfInvalid(value, counts)) {
                if (std::isfinite(value)) {
                    deficits.addDeficit(x, y, index, -value);
                }
                value = value < 0 ? 0 : neighborhood.computeReplacement(x, channel, std::isinf(value));
            }
        }
        if (countIfInvalid(row[x].a, counts)) {
            row[x].a = row[x].a < 0 ? 0.0F : 1.0F;
        }
    }
    image.write(0, y, row);
}

}  // namespace

InvalidValueCounts& InvalidValueCounts::operator+=(const InvalidValueCounts& other) {
    nan += other.nan;
    infinite += other.infinite;
    negative += other.negative;
    minValue = std::min(minValue, other.minValue);
    return *this;
}

// Read as unsigned integers, non-negative finite floats keep their order, and all other floats are larger.
float getRowUpperBound(const Image& image, std::uint32_t y) {
    constexpr float unbounded = std::numeric_limits<float>::infinity();
    switch (image.format()) {
        case PixelFormat::rgba16f: {
            const std::uint64_t bits = findMaxWord(image.row(y), 2);
            Rgba pixel;
            decodePixels(PixelFormat::rgba16f, reinterpret_cast<const std::byte*>(&bits), {&pixel, 1});
            return bits < 0x7C00 ? pixel.r : unbounded;
        }
        case PixelFormat::rgba32f:
            return std::bit_cast<float>(
                std::min(findMaxWord(image.row(y), 4), std::bit_cast<std::uint32_t>(unbounded)));
        case PixelFormat::rgbe8:
            return std::ldexp(255.0F, static_cast<int>(findMaxWord(image.row(y), 4) >> 24U) - 136);
        case PixelFormat::r11g11b10f:
            return unbounded;
        default:
            return getMaxValue(image.format());
    }
}

InvalidValueCounts replaceInvalidValues(Image& image) {
    NegativeDeficits deficits(image.extent());
    const InvalidValueCounts counts = replaceInvalidValues(image, deficits);
    deficits.subtractFrom(image);
    return counts;
}

InvalidValueCounts replaceInvalidValues(Image& image, NegativeDeficits& deficits) {
    InvalidValueCounts counts;
    if (!isSignedFormat(image.format()) && image.format() != PixelFormat::r11g11b10f) {
        return counts;
    }
    const std::vector<ValueRange> ranges = computeRowRanges(image);
    for (std::uint32_t y = 0; y < image.height(); ++y) {
        if (ranges[y].hasInvalidValue) {
            replaceInvalidValuesInRow(image, y, counts, deficits);
        }
    }
    return counts;
}

std::string formatInvalidValueCounts(const InvalidValueCounts& counts) {
    std::vector<std::string> parts;
    for (const auto& [count, kind] : {std::pair{counts.nan, "NaN"}, std::pair{counts.infinite, "infinite"},
                                      std::pair{counts.negative, "negative"}}) {
        if (count > 0) {
            parts.push_back(formatText("{} {}", count, kind));
        }
    }
    std::string text = parts.empty() ? "no invalid" : parts.front();
    for (std::size_t index = 1; index < parts.size(); ++index) {
        text += (index + 1 == parts.size() ? " and " : ", ") + parts[index];
    }
    return text + (counts.getTotal() == 1 ? " value" : " values");
}

void ClampStatistics::addImage(const Image& image) {
    const float targetMax = getMaxValue(targetFormat_);
    const bool clampsNegatives = isSignedFormat(image.format()) && !isSignedFormat(targetFormat_);
    if (getMaxValue(image.format()) <= targetMax && !clampsNegatives) {
        return;
    }
    // Values within rounding error of the maximum do not count as clamped.
    const float threshold = targetMax * (1 + 1.0F / 1024);
    std::mutex mutex;
    parallelFor(image.height(), getRowsPerTask(image.width()), [&](std::size_t begin, std::size_t end) {
        std::vector<Rgba> row(image.width());
        for (auto y = static_cast<std::uint32_t>(begin); y < end; ++y) {
            if (getRowUpperBound(image, y) <= threshold) {
                continue;
            }
            image.read(0, y, row);
            ValueRange range{.maximum = threshold};
            extendValueRange(range, row);
            if (range.maximum == threshold && !(range.hasInvalidValue && clampsNegatives)) {
                continue;
            }
            InvalidValueCounts invalidCounts;
            const auto count = std::ranges::count_if(
                row, [&](const Rgba& pixel) { return std::max({pixel.r, pixel.g, pixel.b}) > threshold; });
            if (range.hasInvalidValue && clampsNegatives) {
                countInvalidValues(row, invalidCounts);
            }
            const std::lock_guard lock(mutex);
            clampedPixelCount_ += range.maximum > threshold ? count : 0;
            maxValue_ = std::max(maxValue_, range.maximum);
            invalidCounts_ += invalidCounts;
        }
    });
}

std::string ClampStatistics::formatMessage() const {
    const std::uint64_t totalCount = clampedPixelCount_ + invalidCounts_.getTotal();
    std::string text;
    if (clampedPixelCount_ > 0) {
        text = formatText("{} pixel{} above {:g} (maximum {:g})", clampedPixelCount_,
                          clampedPixelCount_ == 1 ? "" : "s", getMaxValue(targetFormat_), maxValue_);
    }
    if (invalidCounts_.getTotal() > 0) {
        text += (text.empty() ? "" : " and ") + formatInvalidValueCounts(invalidCounts_);
    }
    return text.empty() ? text : text + (totalCount == 1 ? " was clamped" : " were clamped");
}

}  // namespace skylume
