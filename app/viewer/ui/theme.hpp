#pragma once

#include <imgui.h>

namespace skylume::viewer {

namespace palette {
inline constexpr ImU32 panel = IM_COL32(22, 25, 32, 255);
inline constexpr ImU32 field = IM_COL32(36, 41, 52, 255);
inline constexpr ImU32 hovered = IM_COL32(48, 55, 69, 255);
inline constexpr ImU32 filled = IM_COL32(56, 82, 120, 255);
inline constexpr ImU32 text = IM_COL32(230, 234, 241, 255);
inline constexpr ImU32 dim = IM_COL32(150, 160, 177, 255);
inline constexpr ImU32 accent = IM_COL32(255, 184, 92, 255);
inline constexpr ImU32 success = IM_COL32(126, 211, 150, 255);
inline constexpr ImU32 error = IM_COL32(255, 128, 116, 255);
}  // namespace palette

/// In the order of the font atlas.
enum class Font : int { body, heading, title };

/// Sets the style and loads the fonts for the display `scale`. The caller must upload the font atlas again.
void applyTheme(float scale);

[[nodiscard]] ImFont* getFont(Font font);

/// Converts `length` from density-independent pixels to framebuffer pixels, rounded.
[[nodiscard]] float scalePixels(float length);

}  // namespace skylume::viewer
