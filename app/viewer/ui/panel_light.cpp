#include <algorithm>
#include <cmath>

#include "base/math.hpp"
#include "base/text.hpp"
#include "render/frame_renderer.hpp"
#include "viewer/ui/panel.hpp"
#include "viewer/ui/widgets.hpp"

namespace skylume::viewer {
namespace {

void drawAmbientControls(Ambient& ambient, const Hemisphere& fitted) {
    ui::drawHeading("Ambient light");
    ui::drawEnumSelector("Mode", ambient.mode);
    if (ambient.mode == AmbientMode::uniform) {
        ui::drawColorInput("Colour", ambient.color, fitted.sky);
    } else if (ambient.mode == AmbientMode::hemisphere) {
        ui::drawColorInput("Sky", ambient.sky, fitted.sky);
        ui::drawColorInput("Ground", ambient.ground, fitted.ground);
    } else if (ambient.mode == AmbientMode::sky) {
        ui::drawEnumSelector("Diffuse", ambient.diffuse);
    }
    if (ambient.mode != AmbientMode::none) {
        ui::drawSlider("Intensity", ambient.intensity, {0, 4, "%.2f", 2});
        if (bool hasOcclusion = isOcclusionEnabled(ambient); ui::drawToggle("Occlusion", hasOcclusion)) {
            ambient.occlusion = hasOcclusion;
        }
    }
}

void drawFogControls(Fog& fog, Rgb skyColor, bool hasAtmosphere) {
    ui::drawHeading("Fog");
    std::vector<std::string> modeNames(enumNames<FogMode>.begin(), enumNames<FogMode>.end());
    if (!hasAtmosphere) {
        modeNames.resize(static_cast<std::size_t>(FogMode::atmosphere));
    }
    if (const auto index = ui::drawSelector("Mode", modeNames, static_cast<std::size_t>(fog.mode))) {
        fog.mode = static_cast<FogMode>(*index);
    }
    if (fog.mode == FogMode::none || fog.mode == FogMode::atmosphere) {
        return;
    }
    if (fog.mode == FogMode::linear) {
        ui::drawSlider("Start", fog.start, {0, 499, "%.1f m", 3});
        fog.end = std::max(fog.end, fog.start + 0.01F);
        if (ui::drawSlider("End", fog.end, {0.1F, 500, "%.1f m", 3})) {
            fog.start = std::min(fog.start, fog.end - 0.1F);
        }
    } else {
        ui::drawSlider("Density", fog.density, {0, 0.5F, "%.4f / m", 3});
    }
    ui::drawColorInput("Colour", fog.color, skyColor);
}

void drawSpotControls(std::optional<Spot>& spot) {
    if (bool isSpot = spot.has_value(); ui::drawToggle("Spot", isSpot)) {
        spot = isSpot ? std::optional(Spot{.innerAngle = 25}) : std::nullopt;
    }
    if (spot) {
        ui::drawVectorInput("Direction", spot->direction);
        if (ui::drawSlider("Inner angle", spot->innerAngle, {0, 90, "%.0f°"})) {
            spot->outerAngle = std::max(spot->outerAngle, spot->innerAngle);
        }
        if (ui::drawSlider("Outer angle", spot->outerAngle, {1, 90, "%.0f°"})) {
            spot->innerAngle = std::min(spot->innerAngle, spot->outerAngle);
        }
    }
}

void setFalloff(Light& light, Falloff falloff) {
    light.falloff = falloff;
    if (falloff != Falloff::gltf && std::isinf(light.range)) {
        light.range = Light{}.range;
    }
}

void drawLightControls(Light& light) {
    ui::drawVectorInput("Position", light.position);
    ui::drawColorInput("Colour", light.color);
    ui::drawSlider("Intensity", light.intensity, {0, 200, "%.2f", 3});
    if (Falloff falloff = light.falloff; ui::drawEnumSelector("Falloff", falloff)) {
        setFalloff(light, falloff);
    }
    if (light.falloff != Falloff::inverseSquare && light.falloff != Falloff::quadratic) {
        ui::drawSlider("Range", light.range, {0.1F, 100, "%.1f m", 2});
    }
    ui::drawToggle("Marker", light.marker);
    ui::drawToggle("Shadows", light.shadows);
    drawSpotControls(light.spot);
}

void drawLightList(Scene& scene, int& selectedIndex) {
    std::vector<Light>& lights = scene.lights;
    ui::drawHeading("Lights");
    const std::optional<std::size_t> clickedIndex = ui::drawButtonRow(
        lights.empty() ? std::vector<std::string>{"Add a light"} : std::vector<std::string>{"Add", "Remove"});
    if (clickedIndex == 0U) {
        // Above the target and towards the camera, so that the new light is in view.
        const glm::vec3 target = toGlm(scene.camera.target);
        const glm::vec3 toCamera = toGlm(scene.camera.position) - target;
        const glm::vec3 position =
            target + 0.25F * (toCamera + glm::vec3(0, 0.5F * glm::length(toCamera), 0));
        selectedIndex = static_cast<int>(lights.size());
        lights.push_back({.position = toVec3(position), .marker = true});
    } else if (clickedIndex == 1U) {
        lights.erase(lights.begin() + selectedIndex);
    }
    if (lights.empty()) {
        return;
    }
    const auto lightCount = static_cast<int>(lights.size());
    int lightNumber = std::min(selectedIndex + 1, lightCount);
    if (lightCount > 1) {
        ui::drawSlider(formatText("Light, of {}", lightCount).c_str(), lightNumber, 1, lightCount);
    }
    selectedIndex = lightNumber - 1;
    drawLightControls(lights[selectedIndex]);
    if (lightCount > 1 && ui::drawButton("Give all lights this falloff")) {
        for (Light& light : lights) {
            setFalloff(light, lights[selectedIndex].falloff);
        }
    }
}

}  // namespace

void drawLightTab(ViewerState& state) {
    Scene& scene = state.session.getDraft();
    const Hemisphere& fitted = state.viewport.getLighting().hemisphere;
    state.selectedLightIndex =
        std::clamp(state.selectedLightIndex, 0, std::max(static_cast<int>(scene.lights.size()) - 1, 0));
    drawAmbientControls(scene.ambient, fitted);
    ImGui::PushID("fog");
    drawFogControls(scene.fog, fitted.sky, scene.sky.source == SkySource(BuiltinSky::physical));
    ImGui::PopID();
    ImGui::PushID("light");
    drawLightList(scene, state.selectedLightIndex);
    ImGui::PopID();
}

}  // namespace skylume::viewer
