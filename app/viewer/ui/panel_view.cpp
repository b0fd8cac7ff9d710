#include "viewer/ui/panel.hpp"
#include "viewer/ui/widgets.hpp"

template <>
inline constexpr auto skylume::enumNames<skylume::viewer::CameraMode> =
    std::to_array<std::string_view>({"orbit", "fly"});

namespace skylume::viewer {
namespace {

void drawCameraControls(ViewerState& state) {
    ui::drawHeading("Camera");
    ui::drawEnumSelector("Mode", state.cameraMode);
    ui::drawSlider("Field of view", state.session.getDraft().camera.fov, {10, 120, "%.0f°"});
    if (ui::drawButton("Reset the camera")) {
        state.session.resetCamera();
    }
}

void drawOutputControls(Scene& scene, ToneMap activeToneMap) {
    Output& output = scene.output;
    ui::drawHeading("Output");
    ui::drawSlider("Exposure", output.exposure, {scene.sky.autoExposure ? -8.0F : -20.0F, 8, "%+.1f stops"});
    if (ToneMap toneMap = output.toneMap.value_or(activeToneMap); ui::drawEnumSelector("Tone map", toneMap)) {
        output.toneMap = toneMap;
    }
    ui::drawSlider("Bloom", output.bloom, {0, 1, "%.3f", 3});
    if (bool dither = output.dither.value_or(activeToneMap != ToneMap::none);
        ui::drawToggle("Dither", dither)) {
        output.dither = dither;
    }
    ui::drawEnumSelector("Transfer", output.transfer);
    if (bool msaaEnabled = output.samples > 1; ui::drawToggle("Anti-aliasing", msaaEnabled)) {
        output.samples = msaaEnabled ? 4 : 1;
    }
}

}  // namespace

void drawCompareToggle(Session& session) {
    if (bool comparing = session.getPinnedScene().has_value();
        ui::drawToggle("Pin these settings to compare", comparing, "C")) {
        session.toggleComparison();
    }
}

void drawViewTab(ViewerState& state) {
    drawCameraControls(state);
    drawOutputControls(state.session.getDraft(), state.viewport.getLighting().toneMap);
    ui::drawHeading("Overlays");
    ui::drawToggle("Cube edges", state.overlays.cubeEdges, "G");
    ui::drawToggle("Clipped pixels", state.overlays.clippedPixels, "X");
    ui::drawToggle("Lights per pixel", state.overlays.lightCounts, "L");
    if (state.overlays.lightCounts) {
        ui::drawText("Blue is 1 light, green 7, red 60 or more.");
    }
    ui::drawHeading("Compare");
    drawCompareToggle(state.session);
    ui::drawText("Pinned settings stay left of the split line, and your edits show on its right.");
}

}  // namespace skylume::viewer
