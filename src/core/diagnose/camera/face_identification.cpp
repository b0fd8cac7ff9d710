#include "core/diagnose/camera/face_identification.hpp"

#include <bit>

namespace skylume::probe {
namespace {

/// Luma of a bit, normalised to 0 at the background and 1 at the marker's border; nullopt if occluded.
std::optional<float> sampleBitLevel(const ReprojectedSamples& reprojected, Cell cell, int bit) {
    const glm::vec2 offset = getBitOffset(bit);
    const glm::vec2 pixel = reprojected.projectPosition({cell.face}, cell.getCenter() + offset);
    if (!reprojected.image.contains(pixel)) {
        return std::nullopt;
    }
    // A bit is valid only if the border is visible at the nearer end of its row and of its column.
    const auto rowBorder = offset.x > 0 ? reprojected.sampleBorder(cell, 1, offset.y)
                                        : reprojected.sampleBorder(cell, 3, -offset.y);
    const auto columnBorder = offset.y > 0 ? reprojected.sampleBorder(cell, 2, -offset.x)
                                           : reprojected.sampleBorder(cell, 0, offset.x);
    const auto isOccluded = [](const std::optional<BorderSample>& sample) {
        return sample && !sample->isPattern();
    };
    if ((!rowBorder && !columnBorder) || isOccluded(rowBorder) || isOccluded(columnBorder)) {
        return std::nullopt;
    }
    // Marker luma varies by face, so normalise by this marker's own border.
    const glm::vec3 borderColor =
        ((rowBorder ? rowBorder : columnBorder)->color + (columnBorder ? columnBorder : rowBorder)->color) /
        2.0F;
    const glm::vec3 color = reprojected.image.sampleBilinear(pixel);
    const float level = (computeLuma(color) - reprojected.lumaLevels.background) /
                        (computeLuma(borderColor) - reprojected.lumaLevels.background);
    // A bit has the chromaticity of its border; any other colour is an occluder.
    const bool hasOccluderColor =
        computeColorDistance(color, borderColor * (computeLuma(color) / computeLuma(borderColor))) >
        0.5F * reprojected.lumaLevels.getContrast();
    return hasOccluderColor ? std::nullopt : std::optional(level);
}

/// The visible bits of one marker's code. `cell.face` is a slot.
struct PartialCode {
    Cell cell;
    unsigned knownMask = 0, darkMask = 0;
};

std::vector<PartialCode> samplePartialCodes(const ReprojectedSamples& reprojected) {
    std::vector<std::optional<float>> levels;
    std::vector<float> visibleLevels;
    for (const Cell cell : reprojected.cells) {
        for (int bit = 0; bit < bitsPerMarker; ++bit) {
            if (const auto level = levels.emplace_back(sampleBitLevel(reprojected, cell, bit))) {
                visibleLevels.push_back(*level);
            }
        }
    }
    if (visibleLevels.empty()) {
        return {};
    }
    // Use percentiles, not a fixed threshold: blur can raise dark bits above 0.5, but about half of all bits
    // are dark.
    std::ranges::sort(visibleLevels);
    const float darkLevel = visibleLevels[visibleLevels.size() / 5];
    const float brightLevel = std::max(visibleLevels[visibleLevels.size() * 4 / 5], 0.8F);
    const float midLevel = (darkLevel + brightLevel) / 2;
    const float margin = 0.12F * std::abs(brightLevel - darkLevel);
    std::vector<PartialCode> codes;
    auto level = levels.begin();
    for (const Cell cell : reprojected.cells) {
        PartialCode& code = codes.emplace_back(PartialCode{cell});
        for (int bit = 0; bit < bitsPerMarker; ++bit, ++level) {
            const float signedLevel = level->value_or(midLevel) - midLevel;
            code.knownMask |= static_cast<unsigned>(std::abs(signedLevel) > margin) << bit;
            code.darkMask |= static_cast<unsigned>(signedLevel < 0) << bit;
        }
    }
    std::erase_if(codes, [](const PartialCode& code) { return code.knownMask == 0; });
    return codes;
}

/// Base-2 log-likelihood ratio against random bits, for a bit error rate of about 1/30.
/// A match adds log2(2) = 1 and a mismatch adds log2(2 / 30), about 1 - `mismatchPenalty`.
int computeLogLikelihoodRatio(const ObservedFace& observed, std::span<const PartialCode> codes) {
    constexpr int mismatchPenalty = 5;
    const Orientation orientation = observed.transform.orientation;
    int logLikelihoodRatio = 0;
    for (const auto& [cell, knownMask, darkMask] : codes) {
        if (cell.face == observed.transform.slot) {
            const Cell sourceCell =
                findCell(observed.face, orientOffset(cell.getCenter(), orientation.getInverse()));
            const unsigned mismatchMask =
                (orientMarkerCode(getMarkerCode(sourceCell), orientation) ^ darkMask) & knownMask;
            logLikelihoodRatio += std::popcount(knownMask) - mismatchPenalty * std::popcount(mismatchMask);
        }
    }
    return logLikelihoodRatio;
}

/// The maximum-likelihood face and orientation in `slot`, if it leads the second best by 15 bits.
std::optional<ObservedFace> identifyFaceInSlot(Face slot, std::span<const PartialCode> codes) {
    const auto markerCount = static_cast<std::size_t>(
        std::ranges::count(codes, slot, [](const PartialCode& code) { return code.cell.face; }));
    std::vector<std::pair<int, ObservedFace>> candidates;
    for (const auto [face, orientation] : getAllFaceTransforms()) {
        const ObservedFace observed{face, {slot, orientation}, markerCount};
        candidates.emplace_back(computeLogLikelihoodRatio(observed, codes), observed);
    }
    std::ranges::stable_sort(candidates, std::greater(), [](const auto& entry) { return entry.first; });
    const bool isUnambiguous =
        candidates[0].first >= bitsPerMarker && candidates[0].first >= candidates[1].first + 15;
    return isUnambiguous ? std::optional(candidates[0].second) : std::nullopt;
}

}  // namespace

FaceIdentification identifyFaces(const ReprojectedSamples& reprojected,
                                 std::span<const MarkerObservation> observations) {
    std::vector<ObservedFace> faces;
    for (const auto& [marker, transform] : observations) {
        const auto existing = std::ranges::find(faces, transform, &ObservedFace::transform);
        if (existing == faces.end()) {
            faces.push_back({marker.cell.face, transform, 1});
        } else {
            ++existing->markerCount;
        }
    }
    const std::vector<PartialCode> codes = samplePartialCodes(reprojected);
    for (const Face slot : allFaces) {
        const bool isKnown = std::ranges::contains(faces, slot, &ObservedFace::getSlot);
        if (const auto partialFace = isKnown ? std::nullopt : identifyFaceInSlot(slot, codes)) {
            faces.push_back(*partialFace);
        }
    }
    int logLikelihoodRatio = 0;
    for (const ObservedFace& observed : faces) {
        logLikelihoodRatio += computeLogLikelihoodRatio(observed, codes);
    }
    return {std::move(faces), logLikelihoodRatio};
}

}  // namespace skylume::probe
