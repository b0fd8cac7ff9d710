#include "core/diagnose/detection/partial_markers.hpp"

#include <optional>

#include "base/median.hpp"
#include "base/parallel.hpp"
#include "core/diagnose/detection/contour_tracing.hpp"
#include "core/diagnose/pattern/pattern_layout.hpp"

namespace skylume::probe {
namespace {

struct FittedLine {
    glm::vec2 midpoint, direction;
    float deviation = 0;  ///< Largest distance of the contour from the line, in marker widths.

    [[nodiscard]] glm::vec2 intersectLine(const FittedLine& other) const {
        return midpoint + direction * cross2d(other.midpoint - midpoint, other.direction) /
                              cross2d(direction, other.direction);
    }
};

/// A window of a contour, hypothesised to be centred on a side of a marker `width` pixels wide.
struct ContourWindow {
    const Contour* contour;
    std::size_t centerIndex = 0;
    float width = 0;

    /// `position` is the arc length from the window's centre, in marker widths.
    [[nodiscard]] glm::vec2 getPoint(float position) const {
        const auto index = static_cast<float>(centerIndex + contour->size()) + position * width;
        return (*contour)[static_cast<std::size_t>(index) % contour->size()];
    }

    [[nodiscard]] std::optional<FittedLine> fitLine(float first, float last) const {
        const glm::vec2 from = getPoint(first);
        const glm::vec2 to = getPoint(last);
        if (glm::distance(from, to) < 0.75F * (last - first) * width) {
            return std::nullopt;
        }
        FittedLine line{(from + to) / 2.0F, glm::normalize(to - from)};
        for (const float fraction : {0.5F, 0.25F, 0.75F}) {
            const float offset = cross2d(getPoint(glm::mix(first, last, fraction)) - from, line.direction);
            line.deviation = std::max(line.deviation, std::abs(offset) / width);
        }
        return line.deviation < 0.015F + 0.3F / width ? std::optional(line) : std::nullopt;
    }

    /// Smallest distance from `corner` to the contour near `position`, in marker widths.
    [[nodiscard]] float measureCornerRounding(glm::vec2 corner, float position) const {
        float minDistance = width;
        for (int step = -8; step <= 8; ++step) {
            minDistance = std::min(
                minDistance, glm::distance(corner, getPoint(position + 0.02F * static_cast<float>(step))));
        }
        return minDistance / width;
    }
};

struct PartialMarkerCandidate {
    PartialMarker partial;
    float cost = 0;
};

LumaLevels measureLumaLevels(const LumaPlane& plane, const PartialMarker& partial) {
    const glm::vec2 inwardStep =
        partial.inward * glm::distance(partial.from, partial.to) / (2 * markerHalfSize);
    std::vector<float> borderLumas;
    std::vector<float> backgroundLumas;
    for (const float fraction : {0.25F, 0.4F, 0.5F, 0.6F, 0.75F}) {
        const glm::vec2 edge = glm::mix(partial.from, partial.to, fraction);
        borderLumas.push_back(plane.sampleBilinear(edge + (markerHalfSize - borderOffset) * inwardStep));
        backgroundLumas.push_back(
            plane.sampleBilinear(edge + (markerHalfSize - backgroundOffset) * inwardStep));
    }
    return {computeMedian(borderLumas), computeMedian(backgroundLumas)};
}

std::optional<PartialMarkerCandidate> matchPartialMarker(const LumaPlane& plane, const ContourWindow& window,
                                                         int threshold) {
    const auto mainSide = window.fitLine(-0.28F, 0.28F);
    const auto previousSide = mainSide ? window.fitLine(-0.79F, -0.6F) : std::nullopt;
    const auto nextSide = previousSide ? window.fitLine(0.6F, 0.79F) : std::nullopt;
    if (!nextSide) {
        return std::nullopt;
    }
    const float divergence = glm::length(previousSide->direction + nextSide->direction);
    if (divergence > 0.25F || cross2d(mainSide->direction, nextSide->direction) < 0.7F) {
        return std::nullopt;
    }
    PartialMarker partial{mainSide->intersectLine(*previousSide), mainSide->intersectLine(*nextSide),
                          glm::normalize(nextSide->direction - previousSide->direction)};
    // Marker corners are rounded; those made by an occluder or the image border are sharp.
    if (std::min(window.measureCornerRounding(partial.from, -0.47F),
                 window.measureCornerRounding(partial.to, 0.47F)) < 0.03F) {
        return std::nullopt;
    }
    partial.lumaLevels = measureLumaLevels(plane, partial);
    // A blurred edge lies at half the linear intensity, which is about 0.7 of the range in sRGB codes.
    const float relativeThreshold =
        (static_cast<float>(threshold) - partial.lumaLevels.background) / partial.lumaLevels.getContrast();
    if (partial.lumaLevels.getContrast() < 20 || std::abs(relativeThreshold - 0.65F) > 0.25F) {
        return std::nullopt;
    }
    const float deviation = mainSide->deviation + previousSide->deviation + nextSide->deviation;
    // Prefer wide candidates: the strokes of codes and text have the same shape at a smaller scale.
    return PartialMarkerCandidate{partial, std::abs(relativeThreshold - 0.65F) + divergence + 10 * deviation -
                                               0.3F * std::log(window.width)};
}

std::vector<PartialMarkerCandidate> findPartialMarkerCandidates(const LumaPlane& plane, int threshold) {
    // Smaller markers are numerous enough for some to be unoccluded.
    const float minWidth = std::max(static_cast<float>(std::min(plane.size().x, plane.size().y)) / 20, 16.0F);
    std::vector<PartialMarkerCandidate> candidates;
    for (const Contour& contour : findContours(plane, threshold, static_cast<std::size_t>(2 * minWidth))) {
        const float maxWidth = std::min(static_cast<float>(contour.size()) / 2, 16 * minWidth);
        for (ContourWindow window{&contour, 0, minWidth}; window.width < maxWidth; window.width *= 1.12F) {
            const auto step = 1 + static_cast<std::size_t>(window.width / 20);
            for (window.centerIndex = 0; window.centerIndex < contour.size(); window.centerIndex += step) {
                if (const auto candidate = matchPartialMarker(plane, window, threshold)) {
                    candidates.push_back(*candidate);
                }
            }
        }
    }
    return candidates;
}

}  // namespace

std::vector<PartialMarker> detectPartialMarkers(const ImageViewRgba8& image, int downsampleFactor) {
    const LumaPlane plane(image, downsampleFactor);
    std::array<std::vector<PartialMarkerCandidate>, binarizationThresholds.size()> detections;
    parallelFor(detections.size(), 1, [&](std::size_t level, std::size_t) {
        detections[level] = findPartialMarkerCandidates(plane, binarizationThresholds[level]);
    });
    std::vector<PartialMarkerCandidate> candidates;
    for (const std::vector<PartialMarkerCandidate>& level : detections) {
        candidates.insert(candidates.end(), level.begin(), level.end());
    }
    std::ranges::stable_sort(candidates, {}, &PartialMarkerCandidate::cost);

    constexpr std::size_t maxPartialCount = 6;
    std::vector<PartialMarker> partials;
    for (auto [partial, cost] : candidates) {
        partial.from *= static_cast<float>(downsampleFactor);
        partial.to *= static_cast<float>(downsampleFactor);
        const auto isDuplicate = [from = partial.from, to = partial.to](const PartialMarker& other) {
            return glm::distance(other.from, from) + glm::distance(other.to, to) <
                   glm::distance(from, to) / 2;
        };
        if (partials.size() < maxPartialCount && std::ranges::none_of(partials, isDuplicate)) {
            partials.push_back(partial);
        }
    }
    return partials;
}

}  // namespace skylume::probe
