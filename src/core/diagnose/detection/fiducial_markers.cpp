#include "core/diagnose/detection/fiducial_markers.hpp"

#include <ranges>

#include "base/parallel.hpp"
#include "core/diagnose/detection/disjoint_sets.hpp"
#include "core/diagnose/detection/edge_profile.hpp"
#include "core/diagnose/detection/quad_detection.hpp"

namespace skylume::probe {
namespace {

/// One edge of a quad as the line offset + slope * t, for t in [-1, 1] clockwise along the edge.
struct QuadEdge {
    float offset = 0, slope = 0, contrast = 0;
};

/// Least-squares line through seven subpixel edge locations. The positions t sum to 0, so the offset is the
/// mean and the slope is sum(t offset) / sum(t^2). Returns nullopt if the edge is missing or not straight.
std::optional<QuadEdge> fitQuadEdge(const LumaPlane& plane, const AffineQuad& quad, int quarterTurns) {
    constexpr std::array samplePositions{-0.6F, -0.4F, -0.2F, 0.0F, 0.2F, 0.4F, 0.6F};
    constexpr float positionSquareSum = 1.12F;
    const glm::vec2 outward = quad.axes * orientOffset({0, -1}, {quarterTurns});
    const glm::vec2 tangent = quad.axes * orientOffset({1, 0}, {quarterTurns});
    std::array<float, samplePositions.size()> offsets{};
    QuadEdge edge;
    for (std::size_t index = 0; index < samplePositions.size(); ++index) {
        const auto location = locateMarkerEdge([&](float offset) {
            return plane.sampleBilinear(quad.center + tangent * samplePositions[index] + outward * offset);
        });
        if (!location) {
            return std::nullopt;
        }
        offsets[index] = location->offset;
        edge.offset += location->offset / samplePositions.size();
        edge.slope += location->offset * samplePositions[index] / positionSquareSum;
        edge.contrast += location->contrast / samplePositions.size();
    }
    const float tolerance = 0.04F + 0.6F / glm::length(outward);
    for (std::size_t index = 0; index < samplePositions.size(); ++index) {
        if (std::abs(offsets[index] - edge.offset - edge.slope * samplePositions[index]) > tolerance) {
            return std::nullopt;
        }
    }
    return edge;
}

/// Codes have 8 or 10 dark bits, so sorting the bits by luma decodes them under any monotonic transfer
/// function, without a threshold.
std::optional<std::uint16_t> sampleMarkerCode(const LumaPlane& plane, const FiducialMarker& unoriented,
                                              float contrast) {
    std::array<std::pair<float, int>, bitsPerMarker> bits{};
    for (int bit = 0; bit < bitsPerMarker; ++bit) {
        float sum = 0;
        for (const glm::vec2 sign : cornerSigns) {
            sum += plane.sampleBilinear(unoriented.mapToPixel(getBitOffset(bit) + 0.15F * sign));
        }
        bits[bit] = {sum / 4, bit};
    }
    std::ranges::sort(bits);
    const auto getGapAfter = [&](int count) { return bits[count].first - bits[count - 1].first; };
    const int darkBitCount = getGapAfter(8) > getGapAfter(10) ? 8 : 10;
    if (getGapAfter(darkBitCount) < 0.1F * contrast) {
        return std::nullopt;
    }
    unsigned code = 0;
    for (int rank = 0; rank < darkBitCount; ++rank) {
        code |= 1U << bits[rank].second;
    }
    return static_cast<std::uint16_t>(code);
}

std::optional<FiducialMarker> decodeMarker(const LumaPlane& plane, const AffineQuad& quad) {
    std::array<QuadEdge, 4> edges;
    float contrast = 0;
    for (int quarterTurns = 0; quarterTurns < 4; ++quarterTurns) {
        const auto edge = fitQuadEdge(plane, quad, quarterTurns);
        if (!edge) {
            return std::nullopt;
        }
        edges[quarterTurns] = *edge;
        contrast += edge->contrast / 4;
    }
    FiducialMarker unoriented;
    for (int quarterTurns = 0; quarterTurns < 4; ++quarterTurns) {
        const QuadEdge& top = edges[quarterTurns];
        const QuadEdge& left = edges[(quarterTurns + 3) % 4];
        // Intersects v = top.offset + top.slope u with -u = left.offset + left.slope v (u right, v up).
        const float topOffset = (top.offset - top.slope * left.offset) / (1 + top.slope * left.slope);
        unoriented.corners[quarterTurns] =
            quad.center +
            quad.axes * orientOffset({-left.offset - left.slope * topOffset, -topOffset}, {quarterTurns});
    }
    const auto code = sampleMarkerCode(plane, unoriented, contrast);
    const auto decoded = code ? decodeMarkerCode(*code) : std::nullopt;
    if (!decoded) {
        return std::nullopt;
    }
    FiducialMarker marker{decoded->cell, {}};
    for (std::size_t corner = 0; corner < 4; ++corner) {
        marker.corners[corner] =
            unoriented.mapToPixel(markerHalfSize * orientOffset(cornerSigns[corner], decoded->orientation));
    }
    return marker;
}

bool areAdjacent(const FiducialMarker& a, const FiducialMarker& b) {
    const glm::vec2 delta = b.cell.getCenter() - a.cell.getCenter();
    const float distance = glm::length(delta);
    if (a.cell.face != b.cell.face || distance == 0 || distance > 2.3F * cellPitch) {
        return false;
    }
    // Both markers' local axes must predict the same midpoint, and their orientations must agree.
    const float pixelsPerUnit = std::min(a.getPixelsPerUnit(), b.getPixelsPerUnit());
    const auto mapOffset = [](const FiducialMarker& marker, glm::vec2 offset) {
        return (marker.mapToPixel(offset) - marker.mapToPixel(-offset)) / 2.0F;
    };
    const glm::vec2 expected = mapOffset(a, delta / 2.0F) + mapOffset(b, delta / 2.0F);
    const glm::vec2 perpendicular(-delta.y / distance, delta.x / distance);
    return glm::distance(b.mapToPixel({0, 0}) - a.mapToPixel({0, 0}), expected) <
               0.15F * distance * pixelsPerUnit &&
           glm::distance(mapOffset(a, perpendicular), mapOffset(b, perpendicular)) < 0.6F * pixelsPerUnit;
}

}  // namespace

glm::vec2 FiducialMarker::mapToPixel(glm::vec2 offset) const {
    const glm::vec2 uv = offset / (2 * markerHalfSize) + 0.5F;
    return glm::mix(glm::mix(corners[0], corners[1], uv.x), glm::mix(corners[3], corners[2], uv.x), uv.y);
}

float FiducialMarker::getSignedArea() const {
    return cross2d(corners[2] - corners[0], corners[3] - corners[1]) / 2;
}

std::vector<FiducialMarker> detectMarkers(const ImageViewRgba8& image, int downsampleFactor) {
    const LumaPlane plane(image, downsampleFactor);
    std::array<std::vector<FiducialMarker>, binarizationThresholds.size()> detections;
    parallelFor(binarizationThresholds.size(), 1, [&](std::size_t level, std::size_t) {
        for (const AffineQuad& quad : detectQuads(plane, binarizationThresholds[level])) {
            if (const auto marker = decodeMarker(plane, quad)) {
                detections[level].push_back(*marker);
            }
        }
    });

    // Bounds the quadratic cost of clustering. One probe has 480 markers.
    constexpr std::size_t maxMarkerCount = 1000;
    std::vector<FiducialMarker> markers;
    for (FiducialMarker& marker : std::views::join(detections)) {
        for (glm::vec2& corner : marker.corners) {
            corner *= static_cast<float>(downsampleFactor);
        }
        const auto isDuplicate = [&](const FiducialMarker& other) {
            return other.cell == marker.cell && glm::distance(other.corners[0], marker.corners[0]) <
                                                    markerHalfSize * marker.getPixelsPerUnit();
        };
        if (markers.size() < maxMarkerCount && std::ranges::none_of(markers, isDuplicate)) {
            markers.push_back(marker);
        }
    }
    return markers;
}

float computeClusterArea(const MarkerCluster& cluster) {
    float area = 0;
    for (const FiducialMarker& marker : cluster) {
        area += std::abs(marker.getSignedArea());
    }
    return area;
}

std::vector<MarkerCluster> clusterMarkers(const std::vector<FiducialMarker>& markers) {
    DisjointSets sets(markers.size());
    for (std::size_t a = 0; a < markers.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            if (markers[a].cell.face == markers[b].cell.face && areAdjacent(markers[a], markers[b])) {
                sets.mergeSets(a, b);
            }
        }
    }
    std::vector<MarkerCluster> clusters;
    for (const std::vector<std::size_t>& members : sets.collectSets(1)) {
        MarkerCluster& cluster = clusters.emplace_back();
        for (const std::size_t member : members) {
            cluster.push_back(markers[member]);
        }
    }
    std::ranges::stable_sort(clusters, std::greater(), [](const auto& cluster) {
        return std::pair(cluster.size() > 1, computeClusterArea(cluster));
    });
    return clusters;
}

}  // namespace skylume::probe
