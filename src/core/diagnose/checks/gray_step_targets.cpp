#include "core/diagnose/checks/gray_step_targets.hpp"

#include <numbers>

#include "base/median.hpp"

namespace skylume::probe {
namespace {

constexpr std::size_t sectorCount = grayStepLevels.size();

glm::vec2 projectTargetPoint(const ReprojectedSamples& reprojected, const GrayStepTarget& target,
                             float sector, float radius) {
    const float angle = 2 * std::numbers::pi_v<float> * sector / sectorCount;
    return reprojected.projectPosition(target.transform,
                                       target.center + radius * glm::vec2(std::sin(angle), -std::cos(angle)));
}

/// Returns nullopt if the sector is occluded or outside the image.
std::optional<float> measureSectorGray(const ReprojectedSamples& reprojected, const GrayStepTarget& target,
                                       float sector) {
    const auto sampleColor = [&](float sectorOffset, float radius) {
        return reprojected.image.sampleBilinear(
            projectTargetPoint(reprojected, target, sector + sectorOffset, radius));
    };
    const glm::vec2 backgroundPixel = projectTargetPoint(reprojected, target, sector, backgroundOffset);
    if (!reprojected.image.contains(projectTargetPoint(reprojected, target, sector, 3.7F)) ||
        (reprojected.image.contains(backgroundPixel) && !reprojected.isBackground(backgroundPixel))) {
        return std::nullopt;
    }
    const glm::vec3 inner = sampleColor(0, 2.7F);
    const std::array lumas{computeLuma(inner), computeLuma(sampleColor(-0.12F, 3.4F)),
                           computeLuma(sampleColor(0.12F, 3.4F))};
    const auto [minLuma, maxLuma] = std::ranges::minmax(lumas);
    const bool isUniformGray = computeColorDistance(inner, glm::vec3(lumas[0])) <= 40 &&
                               maxLuma - minLuma <= 0.25F * reprojected.lumaLevels.getContrast();
    return isUniformGray ? std::optional((lumas[0] + lumas[1] + lumas[2]) / 3) : std::nullopt;
}

GrayStepTarget measureGrayStepTarget(const ReprojectedSamples& reprojected, FaceTransform transform,
                                     glm::vec2 center) {
    GrayStepTarget target{transform, center, {}, std::numeric_limits<float>::max()};
    for (std::size_t index = 0; index < sectorCount; ++index) {
        const auto sector = static_cast<float>(index);
        target.grays[index] = measureSectorGray(reprojected, target, sector);
        target.pixelsPerUnit =
            std::min(target.pixelsPerUnit, glm::distance(projectTargetPoint(reprojected, target, sector, 0),
                                                         projectTargetPoint(reprojected, target, sector, 1)));
    }
    return target;
}

/// A grey occluder can resemble one sector, but not the step between two adjacent sectors.
GrayStepTarget discardIsolatedSectors(GrayStepTarget target) {
    const auto grays = target.grays;
    const auto hasStepAfter = [&](std::size_t index) {
        const auto& current = grays[index];
        const auto& next = grays[(index + 1) % sectorCount];
        return current && next && (index + 1 < sectorCount ? *current - *next : *next - *current) > 4;
    };
    for (std::size_t index = 0; index < sectorCount; ++index) {
        if (!hasStepAfter(index) && !hasStepAfter((index + sectorCount - 1) % sectorCount)) {
            target.grays[index].reset();
        }
    }
    return target;
}

}  // namespace

std::vector<GrayStepTarget> findGrayStepTargets(const ReprojectedSamples& reprojected) {
    std::vector<GrayStepTarget> wholeTargets;
    std::vector<GrayStepTarget> partialTargets;
    float maxPixelsPerUnit = 0;
    for (const ObservedFace& observed : reprojected.faces) {
        for (const Cell cell : getCells(observed.face, CellKind::grayStepTarget)) {
            const GrayStepTarget target =
                measureGrayStepTarget(reprojected, observed.transform, cell.getCenter());
            if (combineGrayLevels({&target, 1}, reprojected.lumaLevels)) {
                wholeTargets.push_back(target);
                maxPixelsPerUnit = std::max(maxPixelsPerUnit, target.pixelsPerUnit);
            } else if (const GrayStepTarget partial = discardIsolatedSectors(target);
                       partial.grays != GrayStepTarget{}.grays) {
                partialTargets.push_back(partial);
            }
        }
    }
    // Blur mixes the sectors of small targets, so discard those when larger ones exist.
    std::erase_if(wholeTargets, [&](const GrayStepTarget& target) {
        return target.pixelsPerUnit < std::min(0.6F * maxPixelsPerUnit, 3.0F);
    });
    return wholeTargets.empty() ? partialTargets : wholeTargets;
}

std::optional<GrayLevels> combineGrayLevels(std::span<const GrayStepTarget> targets, LumaLevels lumaLevels) {
    GrayLevels grays{};
    for (std::size_t index = 0; index < sectorCount; ++index) {
        std::vector<float> values;
        for (const GrayStepTarget& target : targets) {
            if (const auto gray = target.grays[index]) {
                values.push_back(*gray);
            }
        }
        grays[index] = computeMedian(values);
        if (values.empty() || (index > 0 && grays[index] > grays[index - 1] + 8)) {
            return std::nullopt;
        }
    }
    const bool spansPatternRange = grays.front() > lumaLevels.marker - 0.1F * lumaLevels.getContrast() &&
                                   grays.back() < lumaLevels.background + 0.3F * lumaLevels.getContrast();
    return spansPatternRange ? std::optional(grays) : std::nullopt;
}

}  // namespace skylume::probe
