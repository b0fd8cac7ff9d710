#include "viewer/ui/theme.hpp"

#include <array>
#include <cmath>

#include "io/files/paths.hpp"

namespace skylume::viewer {
namespace {

constexpr float bodyHeight = 18;

/// Global, like the ImGui style that it scales.
float themeScale = 1;

struct Typeface {
    const char* regular;
    const char* bold;
};

/// The first installed font is used. The fallback is Dear ImGui's embedded bitmap font.
constexpr std::array<Typeface, 7> typefaces{{
    {"C:/Windows/Fonts/segoeui.ttf", "C:/Windows/Fonts/seguisb.ttf"},
    {"/usr/share/fonts/truetype/open-sans/OpenSans-Regular.ttf",
     "/usr/share/fonts/truetype/open-sans/OpenSans-Semibold.ttf"},
    {"/usr/share/fonts/open-sans/OpenSans-Regular.ttf", "/usr/share/fonts/open-sans/OpenSans-Semibold.ttf"},
    {"/usr/share/fonts/truetype/noto/NotoSans-Regular.ttf",
     "/usr/share/fonts/truetype/noto/NotoSans-Bold.ttf"},
    {"/usr/share/fonts/noto/NotoSans-Regular.ttf", "/usr/share/fonts/noto/NotoSans-Bold.ttf"},
    {"/usr/share/fonts/google-noto/NotoSans-Regular.ttf", "/usr/share/fonts/google-noto/NotoSans-Bold.ttf"},
    {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
     "/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf"},
}};

void addFont(const char* Typeface::* weight, float height) {
    // Latin, Greek and Cyrillic.
    static constexpr std::array<ImWchar, 5> ranges{0x20, 0x17F, 0x370, 0x45F, 0};
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    ImFontConfig config;
    config.SizePixels = std::round(height);
    config.RasterizerMultiply = 1.15F;
    for (const Typeface& typeface : typefaces) {
        std::error_code ignoredError;
        if (std::filesystem::is_regular_file(toPath(typeface.*weight), ignoredError)) {
            atlas.AddFontFromFileTTF(typeface.*weight, config.SizePixels, &config, ranges.data());
            return;
        }
    }
    config.SizePixels = std::round(0.75F * height);
    atlas.AddFontDefault(&config);
}

void applyColors(ImGuiStyle& style) {
    const auto setColors = [&style](ImU32 color, std::initializer_list<ImGuiCol> slots) {
        for (const ImGuiCol slot : slots) {
            style.Colors[slot] = ImGui::ColorConvertU32ToFloat4(color);
        }
    };
    setColors(palette::text, {ImGuiCol_Text});
    setColors(palette::dim, {ImGuiCol_TextDisabled, ImGuiCol_ScrollbarGrabActive});
    setColors(palette::panel, {ImGuiCol_WindowBg, ImGuiCol_PopupBg});
    setColors(palette::field, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Separator});
    setColors(palette::hovered, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
                                 ImGuiCol_HeaderHovered, ImGuiCol_Border, ImGuiCol_ScrollbarGrab,
                                 ImGuiCol_ScrollbarGrabHovered});
    setColors(palette::filled,
              {ImGuiCol_ButtonActive, ImGuiCol_Header, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg});
    setColors(palette::accent, {ImGuiCol_PlotLines});
    setColors(0, {ImGuiCol_ScrollbarBg, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive});
}

}  // namespace

void applyTheme(float scale) {
    ImGuiStyle& style = ImGui::GetStyle() = ImGuiStyle();
    style.WindowPadding = {14, 10};
    style.FramePadding = {8, 3};
    style.ItemSpacing = {6, 5};
    style.ItemInnerSpacing = {3, 4};
    style.WindowRounding = style.PopupRounding = 6;
    style.FrameRounding = style.ScrollbarRounding = 4;
    style.ScrollbarSize = 9;
    style.GrabMinSize = 1;
    style.WindowBorderSize = 0;
    style.ScaleAllSizes(scale);
    style.WindowMinSize = {1, 1};
    applyColors(style);

    ImGui::GetIO().Fonts->Clear();
    addFont(&Typeface::regular, bodyHeight * scale);
    addFont(&Typeface::bold, bodyHeight * scale);
    addFont(&Typeface::bold, 24 * scale);
    themeScale = scale;
}

ImFont* getFont(Font font) {
    return ImGui::GetIO().Fonts->Fonts[static_cast<int>(font)];
}

float scalePixels(float length) {
    return std::round(length * themeScale);
}

}  // namespace skylume::viewer
