#include "base/text.hpp"
#include "io/files/paths.hpp"
#include "skylume/scene_io.hpp"
#include "skylume/scene_sky.hpp"
#include "viewer/camera_motion.hpp"
#include "viewer/ui/panel.hpp"
#include "viewer/ui/widgets.hpp"

namespace skylume::viewer {
namespace {

void drawSkySourceSelector(ViewerState& state) {
    std::vector<std::string> names(enumNames<BuiltinSky>.begin(), enumNames<BuiltinSky>.end());
    for (const std::string_view name : getPresetNames()) {
        names.emplace_back(name);
    }
    const std::size_t builtinCount = names.size();
    std::size_t currentIndex = builtinCount;
    if (const std::optional<SkyFile>& file = state.session.getSkyFile()) {
        names.push_back(getDisplayName(file->path));
    } else {
        currentIndex = static_cast<std::size_t>(std::get<BuiltinSky>(state.session.getScene().sky.source));
    }
    if (const auto selectedIndex = ui::drawSelector("Source", names, currentIndex);
        selectedIndex && *selectedIndex < builtinCount) {
        state.openSource(toPath(names[*selectedIndex]));
    }
}

void drawSeamReport(ViewerState& state, const SkyFile& file) {
    const SkyCheck& check = file.check;
    ui::drawHeading("Seams");
    if (file.isRepairable() && ui::drawButtonRow({"Repair the sky"}, 0)) {
        state.repairSky();
    }
    for (const Fault& fault : check.faults) {
        ui::drawText(fault.text, palette::error);
    }
    if (file.isRepairable()) {
        ui::drawText(formatText(
            "The worst seam would fall from {:.1f} to {:.1f}. The confidence in this repair is {}.",
            check.seamRatio, check.repairedSeamRatio, getConfidenceName(getConfidence(check.lead))));
    } else if (check.ok()) {
        ui::drawText(formatText("All twelve edges join (worst ratio {:.2f}).", check.seamRatio),
                     palette::success);
    }
    if (file.isRepaired) {
        ui::drawText("Your files are unchanged. Saving the scene also writes the repaired sky.");
    }
}

void drawTimeControls(Scene& scene) {
    ui::drawHeading("Time of day");
    SkyTime time = scene.sky.time.value_or(SkyTime{});
    const bool timeDrivesSun = scene.sky.time && !scene.sun.direction;
    const auto minutes = static_cast<int>(std::lround(time.hours * 60));
    const std::string timeLabel =
        timeDrivesSun ? formatText("{:02}:{:02}", minutes / 60, minutes % 60) : "drag to set";
    auto hours = static_cast<float>(timeDrivesSun ? time.hours : 0);
    auto latitude = static_cast<float>(time.latitude);
    if (ui::drawSlider("Time", hours, {0, 24, timeLabel.c_str()})) {
        time.hours = hours;
        scene.sky.time = time;
        scene.sun.direction.reset();
    }
    if (!timeDrivesSun) {
        return;
    }
    if (ui::drawSlider("Month", time.month, 1, 12)) {
        time.day = std::min(time.day, 28);
    }
    if (ui::drawSlider("Latitude", latitude, {-90, 90, "%.0f°"})) {
        time.latitude = latitude;
    }
    scene.sky.time = time;
}

void drawPlaybackControls(Scene& scene, Playback& playback) {
    if (bool isPlaying = playback.isPlaying(scene); ui::drawToggle("Play", isPlaying, "Space")) {
        playback.togglePlayback(scene);
    }
    ui::drawSlider("Time scale", scene.sky.timeScale, {0, 3600, "%.0f s / s", 3});
}

void drawClassicWeatherControls(Sky& sky) {
    ui::drawHeading("Weather");
    ui::drawSlider("Clouds", sky.clouds, {});
    drawMountainsSlider(sky);
    drawSeedSlider(sky);
}

/// Each control shows the value derived from the sky until the user overrides it.
void drawSunControls(Scene& scene, const std::optional<SunLight>& activeLight) {
    Sun& sun = scene.sun;
    ui::drawHeading("Sun");
    SunLight displayedSun = activeLight.value_or(SunLight{.intensity = 0});
    // At night the directional light of a procedural sky is the moon, but these controls edit the sun.
    if (!activeLight || isProceduralSky(scene.sky.source)) {
        displayedSun.direction = getSunDirection(scene);
    }
    glm::vec2 angles = getAzimuthElevation(toGlm(sun.direction.value_or(displayedSun.direction)));
    const bool azimuthChanged = ui::drawSlider("Azimuth", angles.x, {-179.9F, 179.9F, "%.0f°"});
    if (ui::drawSlider("Elevation", angles.y, {-20, 89.9F, "%.1f°"}) || azimuthChanged) {
        sun.direction = toVec3(makeDirection(angles));
    }
    if (float intensity = sun.intensity.value_or(displayedSun.intensity);
        ui::drawSlider("Strength", intensity, {0, scene.sky.autoExposure ? 20.0F : 50000.0F, "%.2f", 3})) {
        sun.intensity = intensity;
    }
    ui::drawColorInput("Colour", sun.color, displayedSun.color);
    ui::drawToggle("Shadows", sun.shadows);
    if ((sun.direction || sun.intensity || sun.color) && ui::drawButton("Use the sky's own sun")) {
        sun = {.shadows = sun.shadows};
    }
}

void drawGeneralPage(ViewerState& state) {
    Scene& scene = state.session.getDraft();
    ui::drawSlider("Yaw", scene.sky.yaw, {-180, 180, "%.0f°"});
    ui::drawSlider("Pitch", scene.sky.pitch, {-180, 180, "%.1f°"});
    ui::drawSlider("Roll", scene.sky.roll, {-180, 180, "%.1f°"});
    ui::drawSlider("Intensity", scene.sky.intensity, {0, 8, "%.2f", 2});
    if (const std::optional<SkyFile>& file = state.session.getSkyFile()) {
        drawSeamReport(state, *file);
    } else if (isProceduralSky(scene.sky.source)) {
        drawTimeControls(scene);
        drawPlaybackControls(scene, state.playback);
    }
    const bool isClassic = scene.sky.source == SkySource(BuiltinSky::classic);
    if (isClassic) {
        drawClassicWeatherControls(scene.sky);
    }
    drawSunControls(scene, state.viewport.getLighting().sun);
    if (isClassic) {
        ui::drawToggle("Draw the sun's disc", scene.sky.discs);
    }
}

constexpr std::array<PanelPage, 5> physicalSkyPages{{{"General", drawGeneralPage},
                                                     {"Clouds", drawCloudsPage},
                                                     {"Ground", drawGroundPage},
                                                     {"Air", drawAtmospherePage},
                                                     {"Style", drawStylePage}}};

}  // namespace

void drawMountainsSlider(Sky& sky) {
    ui::drawSlider("Mountains", sky.mountains, {0, 3});
}

void drawSeedSlider(Sky& sky) {
    if (auto seed = static_cast<int>(sky.seed); ui::drawSlider("Seed", seed, 0, 99)) {
        sky.seed = static_cast<std::uint32_t>(seed);
    }
}

void drawSkyTab(ViewerState& state) {
    ui::drawHeading("Sky");
    drawSkySourceSelector(state);
    if (state.session.getDraft().sky.source == SkySource(BuiltinSky::physical)) {
        ImGui::PushID(static_cast<int>(state.skyPageIndex));
        drawPageSelector(physicalSkyPages, state.skyPageIndex);
        physicalSkyPages[state.skyPageIndex].value(state);
        ImGui::PopID();
    } else {
        drawGeneralPage(state);
    }
}

}  // namespace skylume::viewer
