#include "base/text.hpp"
#include "core/diagnose/camera/screen_lines.hpp"
#include "core/diagnose/checks/checks.hpp"
#include "core/diagnose/checks/gray_step_targets.hpp"
#include "core/diagnose/checks/remedies.hpp"

namespace skylume::probe {

void checkGamma(const ReprojectedSamples& reprojected, Diagnosis& diagnosis) {
    const std::vector<GrayStepTarget> targets = findGrayStepTargets(reprojected);
    const std::optional<GrayLevels> grays = combineGrayLevels(targets, reprojected.lumaLevels);
    if (!grays) {
        diagnosis.unchecked.emplace_back("gamma: the grey step targets in view do not show all six levels");
        return;
    }
    const TransferClass transfer = classifyTransferFunction(*grays);
    if (transfer == TransferClass::unknown) {
        diagnosis.unchecked.emplace_back(
            "gamma: the grey levels match no known tone curve; disable colour grading and fog");
    }
    if (transfer != TransferClass::tooBright && transfer != TransferClass::tooDark) {
        return;
    }
    constexpr std::size_t reportedLevel = 3;
    const bool isTooBright = transfer == TransferClass::tooBright;
    Finding finding{
        .kind = FindingKind::gamma,
        .summary =
            isTooBright
                ? "the sky is too bright: sRGB encoding is applied twice (the texture is not decoded, or the "
                  "output is encoded twice)"
                : "the sky is too dark: sRGB encoding is missing (the output is not encoded, or the "
                  "texture is decoded twice)",
        .evidence = (*grays)[reportedLevel],
        .measure = formatText("is the observed 8-bit code of the probe's grey level {}",
                              formatNumber(grayStepLevels[reportedLevel])),
        .fix = makeRemedy(isTooBright ? remedies::tooBright : remedies::tooDark)};
    for (const GrayStepTarget& target : targets) {
        appendCircle(finding.marks, [&](glm::vec2 point) {
            return reprojected.projectPosition(target.transform, target.center + point * backgroundOffset);
        });
    }
    diagnosis.findings.push_back(std::move(finding));
}

/// Detects a red-blue swap from the normalised cross-correlation (without mean subtraction) of observed and
/// expected R - B.
void checkChannels(const ReprojectedSamples& reprojected, Diagnosis& diagnosis) {
    float crossSum = 0;
    float observedSquareSum = 0;
    float expectedSquareSum = 0;
    for (const ObservedFace& observed : reprojected.faces) {
        for (const BorderSample& sample : reprojected.samples) {
            if (sample.slot != observed.transform.slot || !sample.isPattern()) {
                continue;
            }
            // Chroma subsampling and resampling blend some background colour into a marker's border.
            const glm::vec2 position =
                orientOffset(sample.position, observed.transform.orientation.getInverse());
            const glm::vec3 expected =
                glm::mix(getMarkerColor(getCubePoint(observed.face, position)), backgroundColor, 0.2F);
            crossSum += (sample.color.r - sample.color.b) * (expected.r - expected.b);
            observedSquareSum += (sample.color.r - sample.color.b) * (sample.color.r - sample.color.b);
            expectedSquareSum += (expected.r - expected.b) * (expected.r - expected.b);
        }
    }
    if (observedSquareSum <= 0.002F * expectedSquareSum) {
        diagnosis.unchecked.emplace_back("swapped red and blue: the image is greyscale");
        return;
    }
    if (const float correlation = crossSum / std::sqrt(observedSquareSum * expectedSquareSum);
        correlation < -0.5F) {
        diagnosis.findings.push_back(
            {.kind = FindingKind::redBlue,
             .summary = "the red and blue channels are swapped",
             .evidence = correlation,
             .measure = "correlation of red minus blue with the probe's; should be near 1",
             .fix = makeRemedy(remedies::redBlue)});
    }
}

}  // namespace skylume::probe
