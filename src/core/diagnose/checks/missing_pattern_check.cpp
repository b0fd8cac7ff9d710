#include "base/text.hpp"
#include "core/diagnose/checks/checks.hpp"
#include "core/diagnose/checks/remedies.hpp"
#include "skylume/debug_sky.hpp"

namespace skylume::probe {
namespace {

constexpr int blocksPerSide = 24;
constexpr float colorTolerance = 2.5F;

struct ImageBlock {
    glm::vec3 color;
    int row = 0;
    bool isUniform = false;
};

std::vector<ImageBlock> sampleBlocks(const ImageViewRgba8& image) {
    constexpr int samplesPerAxis = 12;
    const glm::vec2 step = glm::vec2(image.size()) / static_cast<float>(blocksPerSide * samplesPerAxis);
    std::vector<ImageBlock> blocks;
    for (int block = 0; block < blocksPerSide * blocksPerSide; ++block) {
        const glm::ivec2 first = samplesPerAxis * glm::ivec2(block % blocksPerSide, block / blocksPerSide);
        glm::vec3 minColor(255);
        glm::vec3 maxColor(0);
        for (int sample = 0; sample < samplesPerAxis * samplesPerAxis; ++sample) {
            const glm::vec3 color = image.sampleBilinear(
                (glm::vec2(first + glm::ivec2(sample % samplesPerAxis, sample / samplesPerAxis)) + 0.5F) *
                step);
            minColor = glm::min(minColor, color);
            maxColor = glm::max(maxColor, color);
        }
        const bool isUniform = computeColorDistance(minColor, maxColor) < 3 * colorTolerance;
        blocks.push_back({isUniform ? (minColor + maxColor) / 2.0F
                                    : image.sampleBilinear(glm::vec2(first + samplesPerAxis / 2) * step),
                          block / blocksPerSide, isUniform});
    }
    return blocks;
}

/// The debug sky is as uniform as a clear colour, and is easily exported instead of the probe.
bool isDebugSkyColor(glm::vec3 color) {
    static const Cubemap sky = debugSky(16);
    return std::ranges::any_of(allFaces, [&](Face face) {
        return computeColorDistance(ImageViewRgba8(sky.face(face)).getPixel(12, 12), color) < colorTolerance;
    });
}

/// Fraction of the image filled by `color`, or 0 if it is not a plausible clear colour. A clear colour is
/// constant, whereas a real sky has gradients or stars, and it fills much of the image or of its top quarter.
double measureClearColorFraction(const std::vector<ImageBlock>& blocks, glm::vec3 color) {
    double exactFraction = 0;
    double similarFraction = 0;
    double texturedFraction = 0;
    double topFraction = 0;
    for (const ImageBlock& block : blocks) {
        const float distance = computeColorDistance(block.color, color);
        const double fraction = 1 / static_cast<double>(blocks.size());
        (block.isUniform ? exactFraction : texturedFraction) += distance < colorTolerance ? fraction : 0;
        similarFraction += block.isUniform && distance < 5 * colorTolerance ? fraction : 0;
        topFraction +=
            block.isUniform && distance < colorTolerance && block.row < blocksPerSide / 4 ? fraction : 0;
    }
    const bool isLarge = (exactFraction > 0.3 && topFraction > 0) || topFraction > 0.125;
    return isLarge && exactFraction > 0.85 * similarFraction && exactFraction > 1.5 * texturedFraction &&
                   !isDebugSkyColor(color)
               ? exactFraction
               : 0;
}

std::optional<Finding> detectClearColor(const ImageViewRgba8& image) {
    const std::vector<ImageBlock> blocks = sampleBlocks(image);
    std::optional<Finding> best;
    for (const ImageBlock& candidate : blocks) {
        const double fraction = candidate.isUniform ? measureClearColorFraction(blocks, candidate.color) : 0;
        if (100 * fraction > (best ? best->evidence : 0)) {
            best = {.kind = FindingKind::noSky,
                    .summary =
                        formatText("no sky is drawn, only the colour ({:.0f}, {:.0f}, {:.0f}): the skybox is "
                                   "culled, or lies beyond the far plane",
                                   candidate.color.r, candidate.color.g, candidate.color.b),
                    .evidence = 100 * fraction,
                    .measure = "% of the image has that uniform colour",
                    .fix = makeRemedy(remedies::noSky)};
        }
    }
    return best;
}

}  // namespace

Finding classifyMissingPattern(const ImageViewRgba8& image, std::size_t detectedMarkerCount) {
    // A reflective object in a scene with no sky also shows many markers, but covers less of the image than a
    // cross layout.
    constexpr std::size_t unfoldedMarkerCount = 100;
    constexpr double maxCrossBackgroundPercent = 55;
    const bool isUnfoldedProbe = detectedMarkerCount >= unfoldedMarkerCount;
    if (auto finding = detectClearColor(image);
        finding && (!isUnfoldedProbe || finding->evidence > maxCrossBackgroundPercent)) {
        return std::move(*finding);
    }
    return {.kind = FindingKind::notProbe,
            .summary = isUnfoldedProbe
                           ? "this is the probe, but not a perspective view of it: load it as the engine's "
                             "sky and take a screenshot"
                           : "the image does not show the probe sky, or too little of it to decode",
            .evidence = static_cast<double>(detectedMarkerCount),
            .measure = detectedMarkerCount == 0
                           ? "of the probe's markers were decoded"
                           : "of the probe's markers were decoded, and no camera model fits them",
            .fix = makeRemedy(remedies::notProbe)};
}

}  // namespace skylume::probe
