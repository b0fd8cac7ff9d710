#include "viewer/ui/panel.hpp"

#include "viewer/ui/widgets.hpp"

namespace skylume::viewer {
namespace {

constexpr std::array<PanelPage, 5> panelTabs{{{"Sky", drawSkyTab},
                                              {"Light", drawLightTab},
                                              {"Pitfalls", drawPitfallsTab},
                                              {"View", drawViewTab},
                                              {"File", drawFileTab}}};

void drawPanelHeader(ViewerState& state) {
    ImGui::PushFont(getFont(Font::title));
    ImGui::TextUnformatted(state.getTitle().c_str());
    ImGui::PopFont();
    drawPageSelector(panelTabs, state.tabIndex);
}

}  // namespace

void drawPageSelector(std::span<const PanelPage> pages, std::size_t& pageIndex) {
    std::vector<std::string> names;
    names.reserve(pages.size());
    for (const PanelPage& page : pages) {
        names.emplace_back(page.name);
    }
    pageIndex = ui::drawButtonRow(names, pageIndex).value_or(pageIndex);
}

void drawPanel(ViewerState& state, float left) {
    const ImVec2 windowSize = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({left, 0});
    ImGui::SetNextWindowSize({windowSize.x - left, windowSize.y});
    ImGui::Begin("panel", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground |
                     ImGuiWindowFlags_NoScrollWithMouse);
    drawPanelHeader(state);

    // In a short window, omit the readout to leave space for the controls.
    const float footerHeight = windowSize.y >= scalePixels(400) ? scalePixels(136) : 0;
    ImGui::PushID(static_cast<int>(state.tabIndex));
    ImGui::BeginChild("tab", {0, -footerHeight});
    panelTabs[state.tabIndex].value(state);
    ImGui::EndChild();
    ImGui::PopID();
    if (footerHeight > 0) {
        drawReadoutFooter(state);
    }
    ImGui::End();
}

}  // namespace skylume::viewer
