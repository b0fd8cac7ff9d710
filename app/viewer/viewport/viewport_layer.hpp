#pragma once

#include "render/frame_renderer.hpp"
#include "skylume/verify.hpp"
#include "viewer/viewport/dynamic_resolution.hpp"

namespace skylume::viewer {

/// A rendered pixel and its reference value.
struct PixelReadout {
    std::uint32_t x = 0, y = 0;
    std::array<std::uint8_t, 3> bytes{};
    std::optional<ExpectedPixel> expected;  ///< Set once the sky has full quality.
    bool withinTolerance = false;           ///< Whether `verify` would pass the pixel.
};

/// The progressively refined image of one scene: reduced resolution while it changes, full quality when idle.
class ViewportLayer {
public:
    enum class Quality : std::uint8_t { stale, reduced, fullResolution, complete };

    ViewportLayer(gpu::Device& device, const Observer& observer)
        : device_(device), renderer_(device, observer) {}

    /// Marks the image stale if `scene` or `overlays` differ from the previous call. For `clockStep`, see
    /// SkyRequest.
    void setScene(Scene scene, DebugOverlays overlays, double clockStep = 0);

    /// Prepares the sky and its lighting at preview quality, unless they are cached. Call it before drawing.
    void prepareEnvironment();
    void drawReduced(const DynamicResolution& dynamicResolution);
    /// Draws at full resolution with the best sky available. A software driver animates without MSAA.
    void drawFullResolution();
    /// Computes one time slice of the full-quality sky. If it replaces the preview, the quality drops to
    /// `reduced` to force a redraw.
    void refineSky();

    [[nodiscard]] bool isAnimated() const { return clockStep_ != 0 && !skyIsComplete_; }
    [[nodiscard]] Quality getQuality() const { return quality_; }
    [[nodiscard]] const gpu::Texture* getTexture() const { return texture_; }
    [[nodiscard]] const SceneLighting& getLighting() const { return lighting_; }
    /// Returns nullopt until the image has full resolution, or if (x, y) is outside it.
    [[nodiscard]] std::optional<PixelReadout> inspectPixel(std::uint32_t x, std::uint32_t y);

private:
    [[nodiscard]] SkyRequest getSkyRequest() const;
    void drawScene(const Scene& scene, Quality quality);
    const Oracle& ensureOracle();

    gpu::Device& device_;
    FrameRenderer renderer_;
    Scene scene_;
    DebugOverlays overlays_;
    Quality quality_ = Quality::stale;
    const gpu::Texture* texture_ = nullptr;
    double clockStep_ = 0;
    bool isEnvironmentFinal_ = false;
    bool skyIsComplete_ = false;
    SceneLighting lighting_;
    std::optional<Image> pixels_;
    /// The image that `verify` would check, if it can differ from `pixels_`.
    std::optional<Image> verifiablePixels_;
    std::optional<Oracle> oracle_;
};

}  // namespace skylume::viewer
