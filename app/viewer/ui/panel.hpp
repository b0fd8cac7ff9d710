#pragma once

#include <span>

#include "base/name_table.hpp"
#include "viewer/viewer_state.hpp"

namespace skylume::viewer {

/// In pixels at a display scale of 1.
inline constexpr float panelWidth = 330;

/// Draws the panel between x = `left` and the window's right edge.
void drawPanel(ViewerState& state, float left);

// The panel's sections, one per source file.
void drawSkyTab(ViewerState& state);
void drawLightTab(ViewerState& state);
void drawPitfallsTab(ViewerState& state);
void drawViewTab(ViewerState& state);
void drawFileTab(ViewerState& state);
void drawReadoutFooter(const ViewerState& state);

// The Sky tab's pages for the physical sky.
void drawCloudsPage(ViewerState& state);
void drawGroundPage(ViewerState& state);
void drawAtmospherePage(ViewerState& state);
void drawStylePage(ViewerState& state);

/// A titled function that draws controls.
using PanelPage = NamedValue<void (*)(ViewerState&)>;

/// Draws a button for each page, which sets `pageIndex`.
void drawPageSelector(std::span<const PanelPage> pages, std::size_t& pageIndex);

// Controls that two sections have.
void drawMountainsSlider(Sky& sky);
void drawSeedSlider(Sky& sky);
void drawCompareToggle(Session& session);

}  // namespace skylume::viewer
