#include "core/diagnose/detection/quad_detection.hpp"

#include <complex>
#include <optional>
#include <span>

#include "core/diagnose/detection/disjoint_sets.hpp"

namespace skylume::probe {
namespace {

/// The pixels [begin, end) of row y.
struct Run {
    int y = 0, begin = 0, end = 0;
};

std::vector<Run> findBrightRuns(const LumaPlane& plane, int threshold) {
    std::vector<Run> runs;
    const auto isBright = [threshold](std::uint8_t code) { return code > threshold; };
    for (int y = 0; y < plane.size().y; ++y) {
        const std::uint8_t* first = plane.getRow(y);
        const std::uint8_t* last = first + plane.size().x;
        for (const std::uint8_t* runBegin = std::find_if(first, last, isBright); runBegin != last;) {
            const std::uint8_t* runEnd = std::find_if_not(runBegin, last, isBright);
            runs.push_back({y, static_cast<int>(runBegin - first), static_cast<int>(runEnd - first)});
            runBegin = std::find_if(runEnd, last, isBright);
        }
    }
    return runs;
}

/// Run-based connected-component labelling with 4-connectivity. Each component is returned as one run per
/// row, which fills its holes.
std::vector<std::vector<Run>> labelConnectedComponents(const std::vector<Run>& runs) {
    DisjointSets sets(runs.size());
    std::size_t previousRowRun = 0;
    for (std::size_t index = 0; index < runs.size(); ++index) {
        const Run& run = runs[index];
        while (runs[previousRowRun].y < run.y - 1 ||
               (runs[previousRowRun].y < run.y && runs[previousRowRun].end <= run.begin)) {
            ++previousRowRun;
        }
        for (std::size_t other = previousRowRun; runs[other].y < run.y && runs[other].begin < run.end;
             ++other) {
            sets.mergeSets(other, index);
        }
    }
    constexpr std::size_t minRunCount = 7;
    std::vector<std::vector<Run>> components;
    for (const std::vector<std::size_t>& members : sets.collectSets(minRunCount)) {
        std::vector<Run>& rows = components.emplace_back();
        for (const std::size_t member : members) {
            if (rows.empty() || rows.back().y != runs[member].y) {
                rows.push_back(runs[member]);
            }
            rows.back().end = runs[member].end;
        }
    }
    return components;
}

/// Fits a parallelogram to a component from its image moments.
///
/// The square [-1, 1]^2 has covariance I / 3, so its image under a matrix A has 3 cov = A A^T. The triangular
/// factor {halfWidth, shear, halfHeight} gives A up to a rotation. In the coordinates z = x + iy that this
/// factor normalises, the mean of z^4 is -4/15 e^(4i theta) for a square rotated by theta.
std::optional<AffineQuad> fitQuadToMoments(std::span<const Run> rows) {
    double area = 0;
    glm::dvec2 centroid(0);
    glm::dvec3 moments(0);
    for (const Run& run : rows) {
        const double length = run.end - run.begin;
        const glm::dvec2 midpoint(0.5 * (run.begin + run.end), run.y + 0.5);
        area += length;
        centroid += length * midpoint;
        moments += length * glm::dvec3(midpoint.x * midpoint.x + length * length / 12,
                                       midpoint.x * midpoint.y, midpoint.y * midpoint.y + 1.0 / 12);
    }
    centroid /= area;
    moments = 3.0 * (moments / area -
                     glm::dvec3(centroid.x * centroid.x, centroid.x * centroid.y, centroid.y * centroid.y));
    const double halfHeight = std::sqrt(moments.z);
    const double shear = moments.y / halfHeight;
    const double halfWidth = std::sqrt(moments.x - shear * shear);
    // The area ratio is 1 for a parallelogram and pi / 3 for an ellipse; a rounded marker lies between.
    if (area < 40 || std::abs(area / (4 * halfWidth * halfHeight) - 1.02) > 0.08) {
        return std::nullopt;
    }

    std::complex<double> fourthMoment;
    for (const Run& run : rows) {
        const double y = (run.y + 0.5 - centroid.y) / halfHeight;
        const auto integrateRow = [&](int x) {
            const std::complex<double> z((x - centroid.x - shear * y) / halfWidth, y);
            return z * z * z * z * z * (halfWidth / 5);
        };
        fourthMoment += integrateRow(run.end) - integrateRow(run.begin);
    }
    // The magnitude is 4/15 for a square and 0 for a disc.
    if (std::abs(fourthMoment) / area < 0.08) {
        return std::nullopt;
    }
    const std::complex<double> rotation = std::polar(1.0, std::arg(-fourthMoment) / 4);
    return AffineQuad{centroid,
                      glm::mat2(halfWidth, 0, shear, halfHeight) *
                          glm::mat2(rotation.real(), rotation.imag(), -rotation.imag(), rotation.real())};
}

bool touchesBorder(std::span<const Run> rows, glm::ivec2 size) {
    return rows.front().y == 0 || rows.back().y == size.y - 1 ||
           std::ranges::any_of(rows, [&](const Run& run) { return run.begin == 0 || run.end == size.x; });
}

}  // namespace

std::vector<AffineQuad> detectQuads(const LumaPlane& plane, int threshold) {
    std::vector<AffineQuad> quads;
    for (const std::vector<Run>& rows : labelConnectedComponents(findBrightRuns(plane, threshold))) {
        if (const auto quad = touchesBorder(rows, plane.size()) ? std::nullopt : fitQuadToMoments(rows)) {
            quads.push_back(*quad);
        }
    }
    return quads;
}

}  // namespace skylume::probe
