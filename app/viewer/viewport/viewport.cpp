#include "viewer/viewport/viewport.hpp"

#include <algorithm>
#include <cmath>

#include "render/texture_transfer.hpp"
#include "viewer/clock.hpp"

namespace skylume::viewer {
namespace {

using Quality = ViewportLayer::Quality;

/// The viewport counts as idle after this many seconds without a change.
constexpr double idleDelaySeconds = 0.2;

}  // namespace

void Viewport::setScene(const Session& session, Extent size, DebugOverlays overlays, double clockStep) {
    size_ = size;
    const auto applyView = [&](Scene scene) {
        scene.camera = session.getScene().camera;
        scene.output.size = size;
        return scene;
    };
    current_.setScene(applyView(session.getScene()), overlays, clockStep);
    if (const std::optional<Scene>& pinned = session.getPinnedScene()) {
        if (!pinned_) {
            pinned_ = std::make_unique<ViewportLayer>(device_, observer_);
        }
        pinned_->setScene(applyView(*pinned), overlays);
    } else {
        pinned_.reset();
    }
}

Quality Viewport::getQuality() const {
    return pinned_ ? std::min(pinned_->getQuality(), current_.getQuality()) : current_.getQuality();
}

std::vector<ViewportLayer*> Viewport::findLayersBelow(Quality quality) {
    std::vector<ViewportLayer*> layers{&current_, pinned_.get()};
    std::erase_if(layers, [quality](const ViewportLayer* layer) {
        return layer == nullptr || layer->getQuality() >= quality;
    });
    return layers;
}

std::optional<double> Viewport::getTimeUntilUpdate(bool interacting) const {
    if (isComplete() || (interacting && getQuality() == Quality::fullResolution)) {
        return std::nullopt;
    }
    return getQuality() == Quality::stale
               ? 0
               : std::max(lastChangeTime_ + idleDelaySeconds - getTimeSeconds(), 0.0);
}

ViewportUpdate Viewport::update(bool interacting) {
    if (getTimeUntilUpdate(interacting) != 0.0) {
        return ViewportUpdate::none;
    }
    if (getQuality() != Quality::stale) {
        return refineImage();
    }
    // Playback and an isolated change, such as a key press, are drawn at full resolution immediately.
    const bool isChanging =
        interacting || (!current_.isAnimated() && getTimeSeconds() < lastChangeTime_ + idleDelaySeconds);
    drawLayers(isChanging ? Quality::reduced : Quality::fullResolution);
    lastChangeTime_ = getTimeSeconds();
    return ViewportUpdate::drawn;
}

ViewportUpdate Viewport::refineImage() {
    if (getQuality() < Quality::fullResolution) {
        drawLayers(Quality::fullResolution);
        return ViewportUpdate::drawn;
    }
    findLayersBelow(Quality::complete).front()->refineSky();
    return isComplete() ? ViewportUpdate::completed : ViewportUpdate::none;
}

void Viewport::drawLayers(Quality quality) {
    const std::vector<ViewportLayer*> layers = findLayersBelow(quality);
    const bool reduced = quality == Quality::reduced;
    // Timed separately, because this cost does not depend on the resolution.
    double start = getTimeSeconds();
    for (ViewportLayer* layer : layers) {
        layer->prepareEnvironment();
    }
    device_.waitIdle();
    drawTimes_ = {.environmentMs = getElapsedMilliseconds(start),
                  .scale = reduced ? dynamicResolution_.getScale() : 1};

    start = getTimeSeconds();
    for (ViewportLayer* layer : layers) {
        reduced ? layer->drawReduced(dynamicResolution_) : layer->drawFullResolution();
    }
    device_.waitIdle();
    drawTimes_.sceneMs = getElapsedMilliseconds(start);
    if (reduced) {
        dynamicResolution_.recordFrameTime(drawTimes_.sceneMs);
    }
}

std::uint32_t Viewport::getSplitColumn(float splitFraction) const {
    return pinned_ ? static_cast<std::uint32_t>(std::round(splitFraction * static_cast<float>(size_.width)))
                   : 0;
}

std::vector<TexturedQuad> Viewport::getQuads(float splitFraction) const {
    const std::uint32_t column = getSplitColumn(splitFraction);
    const gpu::Rect area{.extent = size_};
    return {{pinned_ ? pinned_->getTexture() : nullptr, area, {0, 0, {column, size_.height}}},
            {current_.getTexture(), area, {column, 0, {size_.width - column, size_.height}}}};
}

std::optional<PixelReadout> Viewport::inspectPixel(glm::uvec2 pixel, float splitFraction) {
    return (pixel.x < getSplitColumn(splitFraction) ? *pinned_ : current_).inspectPixel(pixel.x, pixel.y);
}

Image Viewport::captureImage(float splitFraction) {
    while (!isComplete()) {
        refineImage();
    }
    Compositor compositor(device_);
    return gpu::readImage(device_, compositor.composeFrame(size_, getQuads(splitFraction), nullptr),
                          PixelFormat::srgb8);
}

}  // namespace skylume::viewer
