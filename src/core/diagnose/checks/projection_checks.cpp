#include "base/text.hpp"
#include "core/diagnose/camera/screen_lines.hpp"
#include "core/diagnose/checks/checks.hpp"
#include "core/diagnose/checks/remedies.hpp"

namespace skylume::probe {

void checkParallax(const ReprojectedSamples& reprojected, Diagnosis& diagnosis) {
    const double distance = glm::length(reprojected.camera.eye);
    if (distance == 0) {
        if (reprojected.faces.size() == 1) {
            diagnosis.unchecked.emplace_back(
                "parallax: translation towards the only face in view is equivalent to another field of view");
        }
        return;
    }
    Finding finding{.kind = FindingKind::parallax,
                    .summary = formatText("the sky {} keeps the camera's translation, which causes parallax",
                                          reprojected.camera.shape == SkyMeshShape::cube ? "cube" : "sphere"),
                    .evidence = distance,
                    .measure = "half sizes of the sky mesh from its centre to the camera; should be 0",
                    .fix = makeRemedy(remedies::translation)};
    SkyCamera centered = reprojected.camera;
    centered.eye = glm::dvec3(0);
    for (const ObservedFace& observed : reprojected.faces) {
        for (const Cell cell : getCells(observed.face, CellKind::grayStepTarget)) {
            const glm::vec2 from = centered.projectPoint(observed.transform.getCubePoint(cell.getCenter()));
            const glm::vec2 to = reprojected.projectPosition(observed.transform, cell.getCenter());
            if (reprojected.image.contains(from) && reprojected.image.contains(to)) {
                appendArrow(finding.marks, from, to, 0.025F * static_cast<float>(reprojected.image.size().y));
            }
        }
    }
    diagnosis.findings.push_back(std::move(finding));
}

void checkAspect(const ReprojectedSamples& reprojected, Diagnosis& diagnosis) {
    const double aspectScale = reprojected.camera.aspectScale;
    if (aspectScale == 1) {
        return;
    }
    const glm::vec2 size = reprojected.image.size();
    const double imageAspect = size.x / size.y;
    Finding finding{
        .kind = FindingKind::aspect,
        .summary = formatText("the image is {}: its aspect ratio is {:.2f}, the projection's {:.2f}",
                              aspectScale > 1 ? "stretched horizontally" : "compressed horizontally",
                              imageAspect, imageAspect / aspectScale),
        .evidence = aspectScale,
        .measure = "is the width over height of a circle at the image's centre; should be 1",
        .fix = makeRemedy(remedies::aspect)};
    for (const double width : {1.0, aspectScale}) {
        appendCircle(finding.marks, [&](glm::vec2 point) {
            return glm::vec2(reprojected.camera.principalPoint) + 0.2F * size.y * point * glm::vec2(width, 1);
        });
    }
    diagnosis.findings.push_back(std::move(finding));
}

}  // namespace skylume::probe
