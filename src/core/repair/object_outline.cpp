#include "core/repair/object_outline.hpp"

#include <array>

namespace skylume {
namespace {

constexpr int columnCount = FaceThumbnail::resolution;

float computeColumnDifference(const FaceThumbnail& first, int firstX, const FaceThumbnail& second,
                              int secondX) {
    float sum = 0;
    for (int y = 0; y < FaceThumbnail::resolution; ++y) {
        sum += computeColorDifference(first.getPixel(firstX, y), second.getPixel(secondX, y));
    }
    return sum / FaceThumbnail::resolution;
}

/// Counts the differences of adjacent columns that exceed `minDifference` and twice their neighborhood.
int countVerticalLines(const FaceThumbnail& face, float minDifference) {
    // An antialiased line spans two differences, so the neighborhood is two columns away.
    constexpr int neighborDistance = 2;
    std::array<float, columnCount - 1> differences{};
    for (int x = 0; x + 1 < columnCount; ++x) {
        differences.at(x) = computeColumnDifference(face, x, face, x + 1);
    }
    int lineCount = 0;
    for (int x = neighborDistance; x + neighborDistance + 1 < columnCount; ++x) {
        const float neighborSum = differences.at(x - neighborDistance) + differences.at(x + neighborDistance);
        if (differences.at(x) > minDifference && differences.at(x) > neighborSum) {
            ++lineCount;
            x += neighborDistance;
        }
    }
    return lineCount;
}

}  // namespace

bool isObjectOutline(const CubeEdge& edge, const Arrangement& arrangement, const FaceFeatures& features,
                     const SeamTable& seams) {
    constexpr float maxContinuousDifference = 2;
    constexpr int minLineCount = 2;
    const auto isSideFace = [](FaceSide side) { return side.face != Face::py && side.face != Face::ny; };
    if (!isSideFace(edge.first) || !isSideFace(edge.second) ||
        seams.getSeam(edge, arrangement).lowerOctileDifference > maxContinuousDifference) {
        return false;
    }
    const auto makeThumbnail = [&](FaceSide side) {
        const Placement placement = arrangement.at(getFaceIndex(side.face));
        return features.thumbnails.at(getFaceIndex(placement.source)).makeReoriented(placement.orientation);
    };
    const auto getColumnIndex = [](FaceSide side) { return side.side == 1 ? columnCount - 1 : 0; };
    const FaceThumbnail first = makeThumbnail(edge.first);
    const FaceThumbnail second = makeThumbnail(edge.second);
    const float minDifference =
        computeColumnDifference(first, getColumnIndex(edge.first), second, getColumnIndex(edge.second)) / 2;
    return countVerticalLines(first, minDifference) + countVerticalLines(second, minDifference) >=
           minLineCount;
}

}  // namespace skylume
