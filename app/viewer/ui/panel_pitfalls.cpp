#include "viewer/ui/panel.hpp"
#include "viewer/ui/widgets.hpp"

namespace skylume::viewer {

void drawPitfallsTab(ViewerState& state) {
    Scene& scene = state.session.getDraft();
    ui::drawHeading("Mistakes to switch on");
    for (std::size_t i = 0; i < pitfallToggles.size(); ++i) {
        const PitfallToggle& pitfall = pitfallToggles[i];
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
        ui::drawToggle(pitfall.name, scene.pitfalls.*pitfall.flag, std::to_string(i + 1).c_str());
        ImGui::PopStyleVar();
        ui::drawText(pitfall.symptom);
    }

    ui::drawHeading("The skybox pass");
    ui::drawSlider("Half size", scene.pitfalls.skyHalfSize, {1, 1000, "%.0f m", 3});
    ui::drawSlider("Far plane", scene.camera.farPlane, {2 * scene.camera.nearPlane, 2000, "%.0f m", 3});
    ui::drawEnumSelector("Drawn", scene.sky.draw);
    constexpr std::array depths{1.0F, 0.999999F};
    if (const auto index =
            ui::drawSelector("Pinned depth", {"1", "0.999999"}, scene.sky.depth == depths[1] ? 1 : 0)) {
        scene.sky.depth = depths[*index];
    }
    drawCompareToggle(state.session);
}

}  // namespace skylume::viewer
