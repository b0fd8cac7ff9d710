#include "core/diagnose/camera/viewport_detection.hpp"

#include <glm/trigonometric.hpp>

#include "core/diagnose/camera/screen_lines.hpp"

namespace skylume::probe {
namespace {

/// Fraction of the sky's extent with a colour edge at column (`axis` 0) or row (`axis` 1) `position`.
float measureEdgeFraction(const ReprojectedSamples& reprojected, int axis, int position) {
    constexpr int sampleCount = 100;
    int edgeCount = 0;
    for (int sample = 0; sample < sampleCount; ++sample) {
        glm::vec2 before = glm::mix(reprojected.skyMin, reprojected.skyMax,
                                    (static_cast<float>(sample) + 0.5F) / sampleCount);
        glm::vec2 after = before;
        before[axis] = static_cast<float>(position) - 0.5F;
        after[axis] = static_cast<float>(position) + 0.5F;
        const float distance = computeColorDistance(reprojected.image.sampleBilinear(before),
                                                    reprojected.image.sampleBilinear(after));
        edgeCount += distance > 8 ? 1 : 0;
    }
    return static_cast<float>(edgeCount) / sampleCount;
}

/// The strongest axis-aligned edge near the outermost markers in `direction`, or else the image border.
double findSkyBoundary(const ReprojectedSamples& reprojected, int axis, int direction) {
    // Exceeds the score of a row of markers, which has gaps.
    constexpr float imageBorderScore = 0.85F;
    const double pixelsPerUnit = reprojected.camera.focalLength / faceHalfSize;
    const auto lastMarkerPosition =
        static_cast<int>((direction < 0 ? reprojected.skyMin : reprojected.skyMax)[axis]);
    const int size = reprojected.image.size()[axis];
    int boundary = lastMarkerPosition;
    float maxScore = 0;
    for (auto step = static_cast<int>(-4 * pixelsPerUnit); step < cellPitch * pixelsPerUnit; ++step) {
        const int position = std::clamp(lastMarkerPosition + direction * step, 0, size);
        const bool isBorder = position == (direction < 0 ? 0 : size);
        const float score = isBorder ? imageBorderScore : measureEdgeFraction(reprojected, axis, position);
        if (score > maxScore) {
            maxScore = score;
            boundary = position;
        }
    }
    return boundary;
}

bool isBlackLine(const ImageViewRgba8& image, int axis, int position) {
    constexpr int sampleCount = 100;
    float sum = 0;
    for (int sample = 0; sample < sampleCount; ++sample) {
        glm::ivec2 pixel = image.size() * sample / sampleCount;
        pixel[axis] = position;
        sum += computeLuma(image.getPixel(pixel.x, pixel.y));
    }
    return sum < 4 * sampleCount;
}

/// Width in pixels of two equal black bars at the ends of `axis`, or 0 if there are none.
double measureLetterboxWidth(const ReprojectedSamples& reprojected, int axis) {
    const int size = reprojected.image.size()[axis];
    const auto countBlackLines = [&](int first, int direction) {
        int width = 0;
        while (2 * width < size && isBlackLine(reprojected.image, axis, first + direction * width)) {
            ++width;
        }
        return width;
    };
    const int leadingWidth = countBlackLines(0, 1);
    const int trailingWidth = countBlackLines(size - 1, -1);
    // In a dark image the gaps between marker rows are black too.
    const bool isLetterbox =
        reprojected.lumaLevels.background > 10 && std::abs(leadingWidth - trailingWidth) <= 2 + size / 200;
    return isLetterbox ? (leadingWidth + trailingWidth) / 2.0 : 0;
}

}  // namespace

void ViewportRect::clipLines(std::vector<ScreenLine>& lines) const {
    std::vector<ScreenLine> clipped;
    for (const ScreenLine& line : lines) {
        const glm::dvec2 from(line.fromX, line.fromY);
        const glm::dvec2 direction = glm::dvec2(line.toX, line.toY) - from + 1e-9;
        const glm::dvec2 tNear = glm::min((minCorner - from) / direction, (maxCorner - from) / direction);
        const glm::dvec2 tFar = glm::max((minCorner - from) / direction, (maxCorner - from) / direction);
        const double tEnter = std::max({tNear.x, tNear.y, 0.0});
        const double tExit = std::min({tFar.x, tFar.y, 1.0});
        if (tEnter < tExit) {
            appendLine(clipped, from + tEnter * direction, from + tExit * direction);
        }
    }
    lines = std::move(clipped);
}

ViewportRect detectViewport(const ReprojectedSamples& reprojected) {
    const glm::dvec2 size = reprojected.image.size();
    const glm::dvec2 center = reprojected.camera.principalPoint;
    ViewportRect viewport{{0, 0}, size};
    for (const int axis : {0, 1}) {
        // Use the larger half extent, as terrain may occlude one side. If it exceeds the image, the
        // screenshot was cropped.
        const double halfExtent = center == size / 2.0
                                      ? center[axis] - measureLetterboxWidth(reprojected, axis)
                                      : std::max(center[axis] - findSkyBoundary(reprojected, axis, -1),
                                                 findSkyBoundary(reprojected, axis, 1) - center[axis]);
        if (halfExtent < std::min(center[axis], size[axis] - center[axis]) + 0.01 * size[axis]) {
            viewport.minCorner[axis] = center[axis] - halfExtent;
            viewport.maxCorner[axis] = center[axis] + halfExtent;
        }
    }
    return viewport;
}

glm::vec2 computeFieldOfView(const ViewportRect& viewport, const SkyCamera& camera) {
    const glm::dvec2 focalLength(camera.focalLength * camera.aspectScale, camera.focalLength);
    return glm::degrees(glm::atan((camera.principalPoint - viewport.minCorner) / focalLength) +
                        glm::atan((viewport.maxCorner - camera.principalPoint) / focalLength));
}

}  // namespace skylume::probe
