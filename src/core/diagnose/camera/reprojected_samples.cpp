#include "core/diagnose/camera/reprojected_samples.hpp"

namespace skylume::probe {
namespace {

bool mayOverlapImage(const ReprojectedSamples& reprojected, Cell cell) {
    const glm::vec2 center = reprojected.projectPosition({cell.face}, cell.getCenter());
    const float distanceToImage =
        glm::distance(center, glm::clamp(center, glm::vec2(0), glm::vec2(reprojected.image.size())));
    // Twice the projected distance to one corner is a conservative bounding radius.
    return distanceToImage <= 2 * glm::distance(center, reprojected.projectPosition(
                                                            {cell.face}, cell.getCenter() + markerHalfSize));
}

}  // namespace

ReprojectedSamples::ReprojectedSamples(const ImageViewRgba8& screenshot, const CameraFit& fit)
    : image(screenshot),
      camera(fit.camera),
      lumaLevels(fit.lumaLevels),
      faces(fit.faces),
      skyMin(screenshot.size()) {
    static const std::vector<Cell> markerCells = getCells(Face::px, CellKind::marker);
    for (const Face slot : allFaces) {
        for (const Cell markerCell : markerCells) {
            if (const Cell cell{slot, markerCell.column, markerCell.row}; mayOverlapImage(*this, cell)) {
                cells.push_back(cell);
            }
        }
    }
    for (const Cell cell : cells) {
        for (int index = 0; index < samplesPerMarker; ++index) {
            const int step = index % samplesPerSide - samplesPerSide / 2;
            if (const auto sample =
                    sampleBorder(cell, index / samplesPerSide, 1.5F * static_cast<float>(step))) {
                samples.push_back(*sample);
            }
        }
    }
    for (const BorderSample& sample : samples) {
        if (sample.isPattern()) {
            skyMin = glm::min(skyMin, sample.pixel);
            skyMax = glm::max(skyMax, sample.pixel);
        }
    }
}

bool ReprojectedSamples::isBackground(glm::vec2 pixel) const {
    // No lower bound: blur brightens the narrow gaps in which the background level was measured.
    return image.contains(pixel) && computeLuma(image.sampleBilinear(pixel)) <
                                        lumaLevels.background + 0.22F * lumaLevels.getContrast();
}

std::optional<BorderSample> ReprojectedSamples::sampleBorder(Cell cell, int side, float tangentOffset) const {
    BorderSample sample{cell.face, cell.getCenter() + orientOffset({tangentOffset, -borderOffset}, {side}),
                        cell.getCenter() + orientOffset({tangentOffset, -backgroundOffset}, {side})};
    sample.pixel = projectPosition({sample.slot}, sample.position);
    if (!image.contains(sample.pixel)) {
        return std::nullopt;
    }
    const glm::vec2 backgroundPixel = projectPosition({sample.slot}, sample.backgroundPosition);
    if (!image.contains(backgroundPixel)) {
        return std::nullopt;
    }
    sample.color = image.sampleBilinear(sample.pixel);
    if (isBackground(backgroundPixel) &&
        std::abs(computeLuma(sample.color) - lumaLevels.marker) < 0.5F * lumaLevels.getContrast()) {
        sample.content = BorderSample::Content::pattern;
    } else if (computeColorDistance(sample.color, image.sampleBilinear(backgroundPixel)) < 16) {
        sample.content = BorderSample::Content::uniformColor;
    }
    return sample;
}

}  // namespace skylume::probe
