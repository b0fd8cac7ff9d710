#include "core/diagnose/checks/clear_color_boundary.hpp"

namespace skylume::probe {
namespace {

/// The uniform colour may match either the markers or the background, so step along both paths.
std::optional<ClearColorBoundaryPoint> findBoundaryBetween(const ReprojectedSamples& reprojected,
                                                           const BorderSample& uniform,
                                                           const BorderSample& sky) {
    constexpr int stepCount = 40;
    for (int step = 1; step <= stepCount; ++step) {
        for (const auto path : {&BorderSample::position, &BorderSample::backgroundPosition}) {
            const glm::vec2 position =
                glm::mix(uniform.*path, sky.*path, static_cast<float>(step) / stepCount);
            const glm::vec2 pixel = reprojected.projectPosition({uniform.slot}, position);
            if (areColorsDistinct(reprojected.image.sampleBilinear(pixel), uniform.color)) {
                return ClearColorBoundaryPoint{uniform.slot, position, uniform.color};
            }
        }
    }
    return std::nullopt;
}

}  // namespace

std::vector<BorderSample> findConfidentSkySamples(const ReprojectedSamples& reprojected) {
    constexpr std::ptrdiff_t minRunLength = 4;
    const auto& samples = reprojected.samples;
    std::vector<BorderSample> skySamples;
    for (auto end = samples.begin(); end != samples.end();) {
        const auto begin = std::ranges::find_if(end, samples.end(), &BorderSample::isPattern);
        end = std::ranges::find_if_not(begin, samples.end(), &BorderSample::isPattern);
        if (end - begin >= minRunLength) {
            skySamples.insert(skySamples.end(), begin, end);
        }
    }
    return skySamples;
}

std::vector<ClearColorBoundaryPoint> findClearColorBoundary(const ReprojectedSamples& reprojected,
                                                            std::span<const BorderSample> skySamples) {
    constexpr float maxDistance = 7;
    std::vector<ClearColorBoundaryPoint> boundary;
    for (const BorderSample& uniform : reprojected.samples) {
        if (uniform.content != BorderSample::Content::uniformColor || skySamples.empty()) {
            continue;
        }
        const auto getDistanceSquared = [&](const auto& other) {
            const glm::vec2 delta = other.position - uniform.position;
            return other.slot == uniform.slot ? glm::dot(delta, delta) : faceHalfSize * faceHalfSize;
        };
        const BorderSample& nearest = *std::ranges::min_element(skySamples, {}, getDistanceSquared);
        const auto boundaryPoint = getDistanceSquared(nearest) < maxDistance * maxDistance
                                       ? findBoundaryBetween(reprojected, uniform, nearest)
                                       : std::nullopt;
        if (boundaryPoint && std::ranges::none_of(boundary, [&](const ClearColorBoundaryPoint& other) {
                return other.slot == boundaryPoint->slot &&
                       glm::distance(other.position, boundaryPoint->position) < 1;
            })) {
            boundary.push_back(*boundaryPoint);
        }
    }
    return boundary;
}

}  // namespace skylume::probe
