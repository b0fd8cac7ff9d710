#include "io/files/paths.hpp"
#include "viewer/ui/panel.hpp"
#include "viewer/ui/widgets.hpp"

namespace skylume::viewer {
namespace {

constexpr std::array<std::array<const char*, 2>, 9> keyHelp{{
    {"Drag", "orbit, or look around"},
    {"Right drag", "pan"},
    {"Wheel", "move in and out"},
    {"W A S D Q E", "fly; Shift is faster"},
    {"F, Home", "camera mode, first view"},
    {"Space", "play or pause the day"},
    {"Tab", "hide this panel"},
    {"P, Ctrl+S", "screenshot, save the scene"},
    {"Right click", "type a slider's value"},
}};

/// A file manager's "copy as path" adds quotes.
std::string_view stripQuotes(std::string_view text) {
    return text.size() > 1 && text.front() == '"' && text.back() == '"' ? text.substr(1, text.size() - 2)
                                                                        : text;
}

}  // namespace

void drawFileTab(ViewerState& state) {
    ui::drawHeading("Open");
    if (ui::drawTextField("Path", state.openPath, "then press Enter") && !state.openPath.empty()) {
        state.openSource(toPath(stripQuotes(state.openPath)));
    }
    ui::drawText("Or drop a sky, a scene or a glTF model on the window. Files reload as they change.");

    ui::drawHeading("Save");
    ui::drawTextField("Name", state.saveName, "skylume");
    const std::optional<std::size_t> clickedIndex = ui::drawButtonRow({"Screenshot", "Scene"});
    if (clickedIndex == 0U) {
        state.saveScreenshot();
    } else if (clickedIndex == 1U) {
        state.saveScene();
    }

    ui::drawHeading("Keys");
    for (const auto& [keys, effect] : keyHelp) {
        ImGui::TextDisabled("%s", keys);
        ImGui::SameLine(scalePixels(98));
        ui::drawText(effect, palette::text);
    }
    ui::drawHeading("Device");
    ui::drawText(state.viewport.getDeviceInfo().name);
}

}  // namespace skylume::viewer
