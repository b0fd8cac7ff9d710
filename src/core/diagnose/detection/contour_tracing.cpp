#include "core/diagnose/detection/contour_tracing.hpp"

namespace skylume::probe {
namespace {

class ContourTracer {
public:
    ContourTracer(const LumaPlane& plane, int threshold) : plane_(&plane), threshold_(threshold) {}

    /// Whether an untraced contour runs along the left side of `pixel`.
    [[nodiscard]] bool isContourStart(glm::ivec2 pixel) const {
        return isBright(pixel) && !isBright(pixel - glm::ivec2(1, 0)) && !visited_[getPixelIndex(pixel)];
    }

    /// Follows the boundary of a 4-connected region, and interpolates one point between each bright pixel and
    /// each of its dark neighbours.
    Contour traceContour(glm::ivec2 start) {
        const glm::ivec2 left(-1, 0);
        Contour points;
        glm::ivec2 pixel = start;
        glm::ivec2 outward = left;
        do {
            if (outward == left) {
                visited_[getPixelIndex(pixel)] = true;
            }
            const auto insideLuma = static_cast<float>(getLuma(pixel));
            const float fraction = (insideLuma - static_cast<float>(threshold_) - 0.5F) /
                                   (insideLuma - static_cast<float>(getLuma(pixel + outward)));
            points.push_back(glm::vec2(pixel) + 0.5F + fraction * glm::vec2(outward));
            const glm::ivec2 tangent(-outward.y, outward.x);
            if (!isBright(pixel + tangent)) {
                outward = tangent;
            } else if (!isBright(pixel + tangent + outward)) {
                pixel += tangent;
            } else {
                pixel += tangent + outward;
                outward = -tangent;
            }
        } while (pixel != start || outward != left);
        return points;
    }

private:
    [[nodiscard]] std::size_t getPixelIndex(glm::ivec2 pixel) const {
        return static_cast<std::size_t>(plane_->size().x) * pixel.y + pixel.x;
    }
    /// 0 outside the image.
    [[nodiscard]] int getLuma(glm::ivec2 pixel) const {
        const glm::ivec2 size = plane_->size();
        const bool isInside = pixel.x >= 0 && pixel.y >= 0 && pixel.x < size.x && pixel.y < size.y;
        return isInside ? plane_->getRow(pixel.y)[pixel.x] : 0;
    }
    [[nodiscard]] bool isBright(glm::ivec2 pixel) const { return getLuma(pixel) > threshold_; }

    const LumaPlane* plane_;
    int threshold_;
    std::vector<bool> visited_ = std::vector<bool>(getPixelIndex({0, plane_->size().y}));
};

Contour resampleContour(const Contour& points) {
    Contour resampled;
    glm::vec2 from = points.back();
    float nextDistance = 0;
    for (const glm::vec2 to : points) {
        const float length = glm::distance(from, to);
        while (nextDistance < length) {
            resampled.push_back(glm::mix(from, to, nextDistance / length));
            nextDistance += 1;
        }
        nextDistance -= length;
        from = to;
    }
    return resampled;
}

}  // namespace

std::vector<Contour> findContours(const LumaPlane& plane, int threshold, std::size_t minPointCount) {
    ContourTracer tracer(plane, threshold);
    std::vector<Contour> contours;
    for (int y = 0; y < plane.size().y; ++y) {
        for (int x = 0; x < plane.size().x; ++x) {
            if (!tracer.isContourStart({x, y})) {
                continue;
            }
            if (const Contour points = tracer.traceContour({x, y}); points.size() >= minPointCount) {
                contours.push_back(resampleContour(points));
            }
        }
    }
    return contours;
}

}  // namespace skylume::probe
