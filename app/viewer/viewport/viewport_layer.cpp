#include "viewer/viewport/viewport_layer.hpp"

#include <algorithm>
#include <cstring>

#include "render/texture_transfer.hpp"

namespace skylume::viewer {
namespace {

std::array<std::uint8_t, 3> getPixelBytes(const Image& image, std::uint32_t x, std::uint32_t y) {
    std::array<std::uint8_t, 3> bytes{};
    std::memcpy(bytes.data(), &image.row(y)[std::size_t{4} * x], bytes.size());
    return bytes;
}

bool isWithinTolerance(const std::array<std::uint8_t, 3>& bytes, const Oracle::Interval& interval) {
    const double bound = VerifyOptions{}.bound;
    return std::ranges::all_of(std::array{0, 1, 2}, [&](int channel) {
        return bytes[channel] >= interval.lowest[channel] - bound &&
               bytes[channel] <= interval.highest[channel] + bound;
    });
}

}  // namespace

void ViewportLayer::setScene(Scene scene, DebugOverlays overlays, double clockStep) {
    if (texture_ != nullptr && scene == scene_ && overlays == overlays_) {
        return;
    }
    scene_ = std::move(scene);
    overlays_ = overlays;
    clockStep_ = clockStep;
    quality_ = Quality::stale;
    skyIsComplete_ = false;
}

SkyRequest ViewportLayer::getSkyRequest() const {
    return skyIsComplete_ ? SkyRequest{} : SkyRequest{SkyQuality::preview, clockStep_};
}

void ViewportLayer::prepareEnvironment() {
    const Environment environment =
        renderer_.getEnvironmentCache().prepareEnvironment(scene_, getSkyRequest());
    lighting_ = environment.lighting;
    isEnvironmentFinal_ = environment.isFinal;
}

void ViewportLayer::drawScene(const Scene& scene, Quality quality) {
    pixels_.reset();
    verifiablePixels_.reset();
    oracle_.reset();
    texture_ = nullptr;
    texture_ = &renderer_.drawFrame(
        scene, {.sky = getSkyRequest(), .overlays = overlays_, .isDraft = quality == Quality::reduced});
    quality_ = quality;
}

void ViewportLayer::drawReduced(const DynamicResolution& dynamicResolution) {
    Scene reducedScene = scene_;
    reducedScene.output = dynamicResolution.scaleOutput(scene_.output);
    drawScene(reducedScene, Quality::reduced);
}

void ViewportLayer::drawFullResolution() {
    if (isAnimated() && device_.getInfo().software) {
        Scene singleSampledScene = scene_;
        singleSampledScene.output.samples = 1;
        return drawScene(singleSampledScene, Quality::fullResolution);
    }
    drawScene(scene_, skyIsComplete_ ? Quality::complete : Quality::fullResolution);
}

void ViewportLayer::refineSky() {
    skyIsComplete_ = renderer_.getEnvironmentCache().refineSky(scene_);
    if (skyIsComplete_) {
        const bool wasFinal = isEnvironmentFinal_;
        prepareEnvironment();
        quality_ = wasFinal ? Quality::complete : Quality::reduced;
    }
}

const Oracle& ViewportLayer::ensureOracle() {
    if (oracle_) {
        return *oracle_;
    }
    if (scene_.sky.source == SkySource(BuiltinSky::physical)) {
        verifiablePixels_ =
            renderer_.renderImage(scene_, {.render = {.verifiable = true}, .overlays = overlays_});
        // That image overwrote the displayed one.
        texture_ = &renderer_.drawFrame(scene_, {.overlays = overlays_});
    }
    return oracle_.emplace(scene_, lighting_, renderer_.getEnvironmentCache().getCubemap(scene_, {}));
}

std::optional<PixelReadout> ViewportLayer::inspectPixel(std::uint32_t x, std::uint32_t y) {
    if (quality_ < Quality::fullResolution || x >= scene_.output.size.width ||
        y >= scene_.output.size.height) {
        return std::nullopt;
    }
    if (!pixels_) {
        pixels_ = gpu::readImage(device_, *texture_, PixelFormat::srgb8);
    }
    PixelReadout readout{x, y, getPixelBytes(*pixels_, x, y)};
    if (quality_ == Quality::complete) {
        const Oracle& oracle = ensureOracle();
        const auto verifiedBytes =
            verifiablePixels_ ? getPixelBytes(*verifiablePixels_, x, y) : readout.bytes;
        readout.expected = oracle.pixel(x, y);
        readout.withinTolerance =
            readout.expected->leftOut || isWithinTolerance(verifiedBytes, oracle.interval(x, y));
    }
    return readout;
}

}  // namespace skylume::viewer
