#pragma once

#include "core/diagnose/camera/camera_fit.hpp"

namespace skylume::probe {

/// A sample of a marker's bright border, classified together with a sample of the adjacent background.
struct BorderSample {
    enum class Content : std::uint8_t { pattern, uniformColor, occluder };

    Face slot = Face::px;
    glm::vec2 position{0}, backgroundPosition{0};
    glm::vec2 pixel{0};
    glm::vec3 color{0};
    Content content = Content::occluder;

    [[nodiscard]] bool isPattern() const { return content == Content::pattern; }
};

inline constexpr int samplesPerSide = 5;
inline constexpr int samplesPerMarker = 4 * samplesPerSide;

/// A screenshot sampled at the marker borders that a fitted camera reprojects into it.
class ReprojectedSamples {
public:
    ReprojectedSamples(const ImageViewRgba8& screenshot, const CameraFit& fit);

    /// Projects a position in a face image, in pattern units, to a pixel.
    [[nodiscard]] glm::vec2 projectPosition(FaceTransform transform, glm::vec2 position) const {
        return camera.projectPoint(transform.getCubePoint(position));
    }
    [[nodiscard]] bool isBackground(glm::vec2 pixel) const;
    /// `cell.face` is a slot, `side` counts clockwise from the top, and `tangentOffset` runs clockwise along
    /// that side, in pattern units. Returns nullopt outside the image.
    [[nodiscard]] std::optional<BorderSample> sampleBorder(Cell cell, int side, float tangentOffset) const;

    ImageViewRgba8 image;
    SkyCamera camera;
    LumaLevels lumaLevels;
    std::vector<ObservedFace> faces;
    std::vector<Cell> cells;            ///< Marker cells that may overlap the image, by slot.
    std::vector<BorderSample> samples;  ///< Inside the image, clockwise around each marker.
    glm::vec2 skyMin{0}, skyMax{0};     ///< Bounding box of the visible pattern, in pixels.
};

}  // namespace skylume::probe
