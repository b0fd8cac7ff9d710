#include "core/repair/line_detection.hpp"

#include <algorithm>
#include <cmath>

#include "base/bytes.hpp"
#include "base/parallel.hpp"
#include "core/cubemap/face_basis.hpp"
#include "core/image/pixel_format.hpp"

namespace skylume {
namespace {

constexpr int maxScanlineCount = 128;
/// This many similar lines are intended content, such as a grid or a building.
constexpr int minGridLineCount = 3;
/// A gradient is compared with those 3 to 5 pixels away, so a line may be two pixels wide.
constexpr int minNeighborDistance = 3;
constexpr int maxNeighborDistance = 5;

/// The color difference of each pixel from the previous one, negative where the brightness falls.
std::vector<float> computeGradients(std::span<const Rgba> pixels, float exposure) {
    std::vector<float> gradients(pixels.size());
    glm::vec3 previous{};
    for (std::size_t i = 0; i < pixels.size(); ++i) {
        // Gamma 2 approximates sRGB and is much faster.
        const glm::vec3 encoded = glm::sqrt(exposure * glm::vec3(toGlm(pixels[i])));
        gradients[i] =
            std::copysign(255 * computeColorDifference(encoded, previous) / std::max(1.0F, encoded.y),
                          glm::dot(encoded - previous, glm::vec3(1)));
        previous = encoded;
    }
    return gradients;
}

/// The gradient magnitudes where they far exceed their neighborhood, and 0 elsewhere.
std::vector<float> findGradientPeaks(std::vector<float> gradients) {
    std::ranges::transform(gradients, gradients.begin(), [](float gradient) { return std::abs(gradient); });
    std::vector<float> peaks(gradients.size());
    for (std::size_t i = maxNeighborDistance + 1; i + maxNeighborDistance < gradients.size(); ++i) {
        float neighborMax = 0;
        for (int distance = minNeighborDistance; distance <= maxNeighborDistance; ++distance) {
            neighborMax = std::max({neighborMax, gradients[i - distance], gradients[i + distance]});
        }
        peaks[i] = gradients[i] > 1.5F * neighborMax + 2 ? gradients[i] : 0;
    }
    return peaks;
}

/// Tracks a line across the scanlines perpendicular to it, as a maximum-sum subarray (Kadane's algorithm): a
/// hit scores 1 and a miss -2, so short gaps are bridged.
struct LineTracker {
    int firstScanline = 0;
    int score = 0;
    int hitCount = 0;
    float gradientSum = 0;

    void addSample(int scanline, float gradient) {
        score += gradient > 0 ? 1 : -2;
        hitCount += gradient > 0 ? 1 : 0;
        gradientSum += gradient;
        if (score <= 0) {
            *this = {scanline + 1};
        }
    }
};

struct ScoredLine {
    InnerLine line{};
    int score = 0;
};

/// Peaks within `maxNeighborDistance` are the two sides of one line and count once.
int countLinesAboveScore(int score, std::span<const int> peakScores) {
    int count = 0;
    for (std::size_t i = 0; i < peakScores.size(); ++i) {
        if (peakScores[i] > score) {
            ++count;
            i += maxNeighborDistance;
        }
    }
    return count;
}

void readColumn(const Image& image, std::uint32_t x, std::span<Rgba> pixels) {
    // Fixed-size 32-bit loads avoid a memcpy call per pixel.
    const std::size_t wordCount = bytesPerPixel(image.format()) / 4;
    std::vector<std::uint32_t> column(pixels.size() * wordCount);
    for (std::size_t word = 0; word < wordCount; ++word) {
        for (std::uint32_t y = 0; y < pixels.size(); ++y) {
            column[y * wordCount + word] =
                loadUnaligned<std::uint32_t>(&image.row(y)[4 * (x * wordCount + word)]);
        }
    }
    decodePixels(image.format(), std::as_bytes(std::span(column)).data(), pixels);
}

int getScanlineCount(const Image& image) {
    return std::min(static_cast<int>(image.width()), maxScanlineCount);
}

/// Reads a scanline that is perpendicular to `vertical` lines.
void readScanline(const Image& image, bool vertical, int scanline, std::span<Rgba> pixels) {
    const std::uint32_t position = (2 * scanline + 1) * image.width() / (2 * getScanlineCount(image));
    if (vertical) {
        image.read(0, position, pixels);
    } else {
        readColumn(image, position, pixels);
    }
}

/// Counts the edges that run along a quarter of the face with a gradient of one sign above `minGradient`.
/// Unlike lines, they may be soft or close together.
int countStraightEdges(const Image& image, bool vertical, float minGradient, float exposure) {
    const std::uint32_t size = image.width();
    std::vector<std::array<LineTracker, 2>> trackers(size);
    std::vector<int> peakScores(size);
    std::vector<Rgba> pixels(size);
    for (int scanline = 0; scanline < getScanlineCount(image); ++scanline) {
        readScanline(image, vertical, scanline, pixels);
        const std::vector<float> gradients = computeGradients(pixels, exposure);
        for (std::uint32_t i = 1; i < size; ++i) {
            auto& [rising, falling] = trackers[i];
            rising.addSample(scanline, gradients[i] - minGradient);
            falling.addSample(scanline, -gradients[i] - minGradient);
            peakScores[i] = std::max({peakScores[i], rising.score, falling.score});
        }
    }
    return countLinesAboveScore(getScanlineCount(image) / 4, peakScores);
}

/// Whether the face has several straight edges of a contrast comparable to `line`, which is one of them.
bool isPartOfArtwork(const InnerLine& line, const Image& image, float exposure) {
    const float minGradient = std::max(line.step / 2, 8.0F);
    return countStraightEdges(image, true, minGradient, exposure) +
               countStraightEdges(image, false, minGradient, exposure) >
           minGridLineCount;
}

ScoredLine findLongestLine(const Image& image, Face face, bool vertical, float exposure) {
    const std::uint32_t size = image.width();
    const int scanlineCount = getScanlineCount(image);
    const bool canContainHorizon = !vertical && face != Face::py && face != Face::ny;
    const auto getFraction = [](auto part, auto whole) {
        return static_cast<float>(part) / static_cast<float>(whole);
    };
    std::vector<LineTracker> trackers(size);
    std::vector<int> peakScores(size);
    std::vector<Rgba> pixels(size);
    ScoredLine best;
    for (int scanline = 0; scanline < scanlineCount; ++scanline) {
        readScanline(image, vertical, scanline, pixels);
        const std::vector<float> gradients = findGradientPeaks(computeGradients(pixels, exposure));
        for (std::uint32_t i = 0; i < size; ++i) {
            LineTracker& tracker = trackers[i];
            tracker.addSample(scanline, gradients[i]);
            peakScores[i] = std::max(peakScores[i], tracker.score);
            const float position = getFraction(i, size);
            const float centerDistance = std::abs(position - 0.5F);
            if (tracker.score > best.score && centerDistance < 0.44F &&
                !(canContainHorizon && centerDistance < 0.06F)) {
                best = {{face, vertical, position, getFraction(tracker.firstScanline, scanlineCount),
                         getFraction(scanline + 1, scanlineCount),
                         tracker.gradientSum / static_cast<float>(tracker.hitCount)},
                        tracker.score};
            }
        }
    }
    return countLinesAboveScore(2 * best.score / 3, peakScores) >= minGridLineCount ? ScoredLine{} : best;
}

/// Discards horizontal lines that have the same height on several side faces: an off-center horizon.
void suppressOffsetHorizon(std::array<ScoredLine, 12>& found) {
    const std::array<ScoredLine, 12> all = found;
    const auto isHorizontalSideLine = [](const ScoredLine& s) {
        return s.score > 0 && !s.line.vertical && s.line.face != Face::py && s.line.face != Face::ny;
    };
    for (ScoredLine& candidate : found) {
        const auto continuesLine = [&](const ScoredLine& other) {
            return isHorizontalSideLine(other) && other.line.face != candidate.line.face &&
                   std::abs(other.line.position - candidate.line.position) < 0.01F;
        };
        candidate.score =
            isHorizontalSideLine(candidate) && std::ranges::any_of(all, continuesLine) ? 0 : candidate.score;
    }
}

}  // namespace

std::vector<InnerLine> findInnerLines(const Cubemap& cube, const PerceptualEncoder& encoder) {
    std::array<ScoredLine, 12> found;
    parallelFor(found.size(), 1, [&](std::size_t i, std::size_t /*end*/) {
        const Face face = allFaces.at(i / 2);
        found.at(i) = findLongestLine(cube.face(face), face, i % 2 == 0, encoder.getExposure());
    });
    suppressOffsetHorizon(found);
    std::vector<InnerLine> lines;
    for (std::size_t i = 0; i < found.size(); i += 2) {
        const ScoredLine& longer = found.at(i).score >= found.at(i + 1).score ? found.at(i) : found.at(i + 1);
        const InnerLine& line = longer.line;
        if (longer.score >= 8 &&
            !(crossesFace(line) && isPartOfArtwork(line, cube.face(line.face), encoder.getExposure()))) {
            lines.push_back(line);
        }
    }
    return lines;
}

}  // namespace skylume
