#pragma once

#include <glm/vec2.hpp>

#include "viewer/session/session.hpp"
#include "viewer/viewport/compositor.hpp"
#include "viewer/viewport/viewport_layer.hpp"

namespace skylume::viewer {

/// Timings of the last frame that drew the scene.
struct DrawTimes {
    double environmentMs = 0;
    double sceneMs = 0;
    float scale = 1;  ///< Resolution scale for width and height.
};

enum class ViewportUpdate : std::uint8_t {
    none,
    drawn,
    completed,  ///< The existing image is final and needs no redraw.
};

/// The scene view, split between the current and the pinned settings during a comparison. It schedules
/// drawing and progressive refinement.
class Viewport {
public:
    Viewport(gpu::Device& device, Observer observer) : device_(device), observer_(std::move(observer)) {}

    /// `clockStep` is that of SkyRequest, for the current scene.
    void setScene(const Session& session, Extent size, DebugOverlays overlays, double clockStep);

    /// Performs the next draw or refinement step, if one is due.
    ViewportUpdate update(bool interacting);
    /// Seconds until `update` has work, or nullopt if none is pending.
    [[nodiscard]] std::optional<double> getTimeUntilUpdate(bool interacting) const;
    [[nodiscard]] bool isRefining() const { return getQuality() == ViewportLayer::Quality::fullResolution; }
    [[nodiscard]] bool isComplete() const { return getQuality() == ViewportLayer::Quality::complete; }

    /// `splitFraction` is the fraction of the width that shows the pinned settings.
    [[nodiscard]] std::vector<TexturedQuad> getQuads(float splitFraction) const;
    [[nodiscard]] std::optional<PixelReadout> inspectPixel(glm::uvec2 pixel, float splitFraction);
    /// Finishes refinement and reads the image back.
    [[nodiscard]] Image captureImage(float splitFraction);

    [[nodiscard]] Extent getSize() const { return size_; }
    [[nodiscard]] const SceneLighting& getLighting() const { return current_.getLighting(); }
    [[nodiscard]] const DrawTimes& getDrawTimes() const { return drawTimes_; }
    [[nodiscard]] const DeviceInfo& getDeviceInfo() const { return device_.getInfo(); }

private:
    [[nodiscard]] std::vector<ViewportLayer*> findLayersBelow(ViewportLayer::Quality quality);
    [[nodiscard]] ViewportLayer::Quality getQuality() const;
    [[nodiscard]] std::uint32_t getSplitColumn(float splitFraction) const;
    ViewportUpdate refineImage();
    void drawLayers(ViewportLayer::Quality quality);

    gpu::Device& device_;
    Observer observer_;
    ViewportLayer current_{device_, observer_};
    std::unique_ptr<ViewportLayer> pinned_;
    Extent size_;
    DynamicResolution dynamicResolution_;
    DrawTimes drawTimes_;
    double lastChangeTime_ = 0;
};

}  // namespace skylume::viewer
