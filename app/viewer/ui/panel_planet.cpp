#include "skylume/scene_sky.hpp"
#include "viewer/sky_edits.hpp"
#include "viewer/ui/panel.hpp"
#include "viewer/ui/widgets.hpp"

namespace skylume::viewer {

void drawGroundPage(ViewerState& state) {
    Sky& sky = state.session.getDraft().sky;
    ui::drawHeading("Observer");
    ui::drawSlider("Altitude", sky.altitude, {0, 1e6F, "%.0f m", 5});
    ui::drawHeading("Land");
    ui::drawToggle("Terrain", sky.terrain);
    if (sky.terrain) {
        drawMountainsSlider(sky);
    }
    ui::drawColorInput("Albedo", sky.groundAlbedo);
    ui::drawHeading("Water");
    ui::drawToggle("Sea", sky.sea);
    if (sky.sea) {
        ui::drawSlider("Waves", sky.waves, {});
    }
}

void drawAtmospherePage(ViewerState& state) {
    Sky& sky = state.session.getDraft().sky;
    Atmosphere& atmosphere = sky.atmosphere;
    const Atmosphere resolved = resolveSkyDefaults(sky).atmosphere;
    const auto drawChannels = [&](const char* name, auto member, const ui::SliderRange& range) {
        ui::drawChannelSliders(name, atmosphere.*member, (resolved.*member).value_or(Rgb{}), range);
    };
    const auto drawLength = [&](const char* name, auto member, float minimum, float maximum) {
        ui::drawSlider(name, atmosphere.*member, (resolved.*member).value_or(0),
                       {minimum, maximum, "%.0f m", 3});
    };
    ui::drawHeading("Molecules");
    ui::drawText("Red, green and blue; coefficients are per km.");
    drawChannels("Rayleigh", &Atmosphere::rayleigh, {0, 0.2F, "%.4f", 3});
    drawLength("Scale height", &Atmosphere::rayleighHeight, 1000, 30000);
    drawChannels("Ozone", &Atmosphere::ozone, {0, 0.05F, "%.4f", 3});

    ui::drawHeading("Aerosols");
    ImGui::PushID("aerosols");
    ui::drawSlider("Haze", sky.haze, {0, 1000, "%.2f", 5});
    drawChannels("Mie", &Atmosphere::mie, {0, 0.5F, "%.3f", 3});
    drawChannels("Albedo", &Atmosphere::mieAlbedo, {});
    drawChannels("Anisotropy", &Atmosphere::mieAnisotropy, {0, 0.85F});
    drawLength("Scale height", &Atmosphere::mieHeight, 100, 30000);
    ImGui::PopID();

    ui::drawHeading("Planet");
    drawLength("Radius", &Atmosphere::planetRadius, 1e6F, 1e8F);
    drawChannels("Sunlight", &Atmosphere::sunColor, {0, 4, "%.2f", 2});
    if (atmosphere != Atmosphere{} && ui::drawButton("Use the Earth's atmosphere")) {
        atmosphere = {};
    }
}

void drawStylePage(ViewerState& state) {
    Scene& scene = state.session.getDraft();
    ui::drawHeading("Sun and moon");
    ui::drawToggle("Discs", scene.sky.discs);
    ui::drawSlider("Moon size", scene.sky.moonSize, {0, 20, "%.1f", 2});
    ui::drawHeading("Colour");
    ui::drawColorInput("Tint", scene.sky.tint);
    ui::drawSlider("Saturation", scene.sky.saturation, {0, 3});
    if (bool isEnabled = scene.sky.autoExposure; ui::drawToggle("Automatic exposure", isEnabled)) {
        setAutoExposure(scene, isEnabled);
    }
    if (!scene.sky.autoExposure) {
        ui::drawText("Radiance is in nits. The View tab sets the exposure.");
    }
}

}  // namespace skylume::viewer
