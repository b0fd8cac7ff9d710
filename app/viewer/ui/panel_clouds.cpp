#include "skylume/scene_sky.hpp"
#include "viewer/sky_edits.hpp"
#include "viewer/ui/panel.hpp"
#include "viewer/ui/widgets.hpp"

namespace skylume::viewer {
namespace {

/// `resolved` is `layer` with its defaults.
void drawCloudLayerControls(const char* title, Sky& sky, float& coverage, CloudLayer& layer,
                            const CloudLayer& resolved) {
    ImGui::PushID(title);
    ui::drawHeading(title);
    ui::drawSlider("Coverage", coverage, {});
    if (coverage > 0) {
        if (CloudType type = layer.type; ui::drawEnumSelector("Type", type)) {
            setCloudType(sky, layer, type);
        }
        ui::drawSlider("Altitude", layer.altitude, resolved.altitude.value_or(0), {0, 12000, "%.0f m", 2});
        ui::drawSlider("Thickness", layer.thickness, resolved.thickness.value_or(0),
                       {50, 16000, "%.0f m", 2});
        ui::drawSlider("Density", layer.density, {0.01F, 10, "%.2f", 3});
    }
    ImGui::PopID();
}

}  // namespace

void drawCloudsPage(ViewerState& state) {
    Sky& sky = state.session.getDraft().sky;
    const Sky resolved = resolveSkyDefaults(sky);
    drawCloudLayerControls("First layer", sky, sky.clouds, sky.cloudLayer, resolved.cloudLayer);
    drawCloudLayerControls("Second layer", sky, sky.secondClouds, sky.secondCloudLayer,
                           resolved.secondCloudLayer);
    separateCloudTypes(sky);

    ui::drawHeading("All clouds");
    ui::drawSlider("Cirrus", sky.cirrus, resolved.cirrus.value_or(0), {});
    ui::drawSlider("Evolution", sky.cloudEvolution, resolved.cloudEvolution.value_or(0), {0, 100, "%.2f", 4});
    ui::drawVectorInput("Wind", sky.wind);
    drawSeedSlider(sky);
    if (ui::drawButton("Use typical values")) {
        sky.cloudLayer = {sky.cloudLayer.type};
        sky.secondCloudLayer = {sky.secondCloudLayer.type};
        sky.cirrus = sky.cloudEvolution = std::nullopt;
    }
}

}  // namespace skylume::viewer
