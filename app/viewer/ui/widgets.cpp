#include "viewer/ui/widgets.hpp"

#include <imgui_stdlib.h>

#include <algorithm>
#include <array>
#include <cfloat>
#include <cmath>
#include <cstdio>

#include "skylume/color.hpp"

namespace skylume::viewer::ui {
namespace {

/// Draws a row's label and scopes the ImGui IDs of its widgets. The next widget fills the rest of the row.
class ScopedRow {
public:
    explicit ScopedRow(const char* name) {
        const float start = ImGui::GetCursorPosX();
        ImGui::AlignTextToFramePadding();
        ImGui::TextDisabled("%s", name);
        ImGui::SameLine(start + scalePixels(98));
        ImGui::SetNextItemWidth(-FLT_MIN);
        ImGui::PushID(name);
    }
    ScopedRow(const ScopedRow&) = delete;
    ScopedRow& operator=(const ScopedRow&) = delete;
    ~ScopedRow() { ImGui::PopID(); }
};

ImVec2 getRowSize() {
    return {ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()};
}

/// Draws a slider as a filled bar with its value as text.
bool drawSliderBar(float& value, const SliderRange& range, ImVec2 size) {
    const float span = range.maximum - range.minimum;
    float fraction = std::pow(std::clamp((value - range.minimum) / span, 0.0F, 1.0F), 1 / range.exponent);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::InvisibleButton("bar", {std::max(size.x, 1.0F), size.y});
    const float previousValue = value;
    if (ImGui::IsItemActive()) {
        fraction = std::clamp((ImGui::GetIO().MousePos.x - corner.x) / size.x, 0.0F, 1.0F);
        value = std::lerp(range.minimum, range.maximum, std::pow(fraction, range.exponent));
    }

    ImDrawList& drawList = *ImGui::GetWindowDrawList();
    const bool highlighted = ImGui::IsItemActive() || ImGui::IsItemHovered();
    const float rounding = ImGui::GetStyle().FrameRounding;
    drawList.AddRectFilled(corner, ImGui::GetItemRectMax(), highlighted ? palette::hovered : palette::field,
                           rounding);
    if (fraction > 0) {
        const float width = std::max(fraction * size.x, 2 * rounding);
        drawList.AddRectFilled(corner, {corner.x + width, corner.y + size.y}, palette::filled, rounding);
    }
    std::array<char, 64> valueText{};
    std::snprintf(valueText.data(), valueText.size(), range.format, static_cast<double>(value));
    const ImVec2 extent = ImGui::CalcTextSize(valueText.data());
    drawList.AddText({std::round(corner.x + (size.x - extent.x) / 2), corner.y + (size.y - extent.y) / 2},
                     palette::text, valueText.data());
    return value != previousValue;
}

/// The context popup for typing a value. It accepts values outside the slider's range; scene validation
/// checks them.
bool drawValuePopup(float& value) {
    if (!ImGui::BeginPopupContextItem("exact")) {
        return false;
    }
    if (ImGui::IsWindowAppearing()) {
        ImGui::SetKeyboardFocusHere();
    }
    float inputValue = value;
    ImGui::SetNextItemWidth(scalePixels(120));
    const bool changed =
        ImGui::InputFloat("##typed", &inputValue, 0, 0, "%g", ImGuiInputTextFlags_AutoSelectAll);
    if (ImGui::IsItemDeactivated()) {
        ImGui::CloseCurrentPopup();
    }
    ImGui::EndPopup();
    value = changed ? inputValue : value;
    return changed;
}

/// An HDR colour is normalised by its largest channel for the picker, and scaled back afterwards.
bool drawColorSwatch(Rgb& value, float width) {
    const float intensity = std::max({value.r, value.g, value.b, 1.0F});
    std::array srgb{linearToSrgb(value.r / intensity), linearToSrgb(value.g / intensity),
                    linearToSrgb(value.b / intensity)};
    if (ImGui::ColorButton("swatch", {srgb[0], srgb[1], srgb[2], 1},
                           ImGuiColorEditFlags_NoTooltip | ImGuiColorEditFlags_NoDragDrop, {width, 0})) {
        ImGui::OpenPopup("picker");
    }
    bool changed = false;
    if (ImGui::BeginPopup("picker")) {
        changed = ImGui::ColorPicker3("##picker", srgb.data(),
                                      ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoSmallPreview |
                                          ImGuiColorEditFlags_DisplayHex);
        ImGui::EndPopup();
    }
    if (changed) {
        value = {intensity * srgbToLinear(srgb[0]), intensity * srgbToLinear(srgb[1]),
                 intensity * srgbToLinear(srgb[2])};
    }
    return changed;
}

bool drawHighlightButton(const char* name, bool highlighted, float width) {
    ImGui::PushStyleColor(ImGuiCol_Button, highlighted ? palette::filled : palette::field);
    ImGui::PushStyleColor(ImGuiCol_ButtonHovered, highlighted ? palette::filled : palette::hovered);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {0, ImGui::GetStyle().FramePadding.y});
    const bool clicked = ImGui::Button(name, {width, 0});
    ImGui::PopStyleVar();
    ImGui::PopStyleColor(2);
    return clicked;
}

}  // namespace

void drawHeading(const char* title) {
    ImGui::Dummy({0, scalePixels(3)});
    ImGui::PushFont(getFont(Font::heading));
    drawText(title, palette::accent);
    ImGui::PopFont();
}

void drawText(std::string_view message, ImU32 textColor) {
    ImGui::PushStyleColor(ImGuiCol_Text, textColor);
    ImGui::TextWrapped("%.*s", static_cast<int>(message.size()), message.data());
    ImGui::PopStyleColor();
}

bool drawSlider(const char* name, float& value, const SliderRange& range) {
    const ScopedRow row(name);
    const bool dragged = drawSliderBar(value, range, getRowSize());
    return drawValuePopup(value) || dragged;
}

bool drawSlider(const char* name, int& value, int minimum, int maximum) {
    const SliderRange range{static_cast<float>(minimum), static_cast<float>(std::max(maximum, minimum + 1)),
                            "%.0f"};
    auto number = static_cast<float>(value);
    if (!drawSlider(name, number, range)) {
        return false;
    }
    value =
        std::min(static_cast<int>(std::lround(std::clamp(number, range.minimum, range.maximum))), maximum);
    return true;
}

void drawSlider(const char* name, std::optional<float>& value, float defaultValue, const SliderRange& range) {
    if (float number = value.value_or(defaultValue); drawSlider(name, number, range)) {
        value = number;
    }
}

void drawChannelSliders(const char* name, std::optional<Rgb>& value, Rgb defaultValue,
                        const SliderRange& range) {
    const ScopedRow row(name);
    const float gap = scalePixels(3);
    const ImVec2 size{(getRowSize().x - 2 * gap) / 3, getRowSize().y};
    Rgb color = value.value_or(defaultValue);
    int channelIndex = 0;
    for (float* channel : {&color.r, &color.g, &color.b}) {
        if (channelIndex > 0) {
            ImGui::SameLine(0, gap);
        }
        ImGui::PushID(channelIndex++);
        const bool dragged = drawSliderBar(*channel, range, size);
        if (drawValuePopup(*channel) || dragged) {
            value = color;
        }
        ImGui::PopID();
    }
}

bool drawToggle(const char* name, bool& value, const char* key) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const ImVec2 size = getRowSize();
    const bool clicked = ImGui::InvisibleButton(name, {std::max(size.x, 1.0F), size.y});
    value = value != clicked;

    ImDrawList& drawList = *ImGui::GetWindowDrawList();
    const float textTop = corner.y + ImGui::GetStyle().FramePadding.y;
    const float middle = corner.y + size.y / 2;
    const float radius = scalePixels(8);
    const float right = corner.x + size.x;
    const float left = right - scalePixels(32);
    drawList.AddText({corner.x, textTop}, palette::text, name);
    drawList.AddText({left - scalePixels(10) - ImGui::CalcTextSize(key).x, textTop}, palette::dim, key);
    const ImU32 idle = ImGui::IsItemHovered() ? palette::filled : palette::hovered;
    drawList.AddRectFilled({left, middle - radius}, {right, middle + radius}, value ? palette::accent : idle,
                           radius);
    drawList.AddCircleFilled({value ? right - radius : left + radius, middle}, radius - scalePixels(2),
                             value ? palette::panel : palette::dim);
    return clicked;
}

bool drawVectorInput(const char* name, Vec3& value) {
    const ScopedRow row(name);
    std::array components{value.x, value.y, value.z};
    const bool changed = ImGui::DragFloat3("##vector", components.data(), 0.02F, 0, 0, "%.2f");
    value = {components[0], components[1], components[2]};
    return changed;
}

bool drawColorInput(const char* name, Rgb& value) {
    const ScopedRow row(name);
    return drawColorSwatch(value, getRowSize().x);
}

void drawColorInput(const char* name, std::optional<Rgb>& value, Rgb defaultColor) {
    const ScopedRow row(name);
    Rgb displayedColor = value.value_or(defaultColor);
    if (drawColorSwatch(displayedColor, getRowSize().x - scalePixels(76))) {
        value = displayedColor;
    }
    ImGui::SameLine();
    if (drawHighlightButton("from sky", !value, getRowSize().x)) {
        value = value ? std::nullopt : std::optional(displayedColor);
    }
}

bool drawTextField(const char* name, std::string& value, const char* hint) {
    const ScopedRow row(name);
    return ImGui::InputTextWithHint("##text", hint, &value, ImGuiInputTextFlags_EnterReturnsTrue);
}

std::optional<std::size_t> drawButtonRow(const std::vector<std::string>& names,
                                         std::optional<std::size_t> highlightedIndex) {
    const float gap = scalePixels(3);
    const auto count = static_cast<float>(names.size());
    const float width = (getRowSize().x - gap * (count - 1)) / count;
    std::optional<std::size_t> clicked;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i > 0) {
            ImGui::SameLine(0, gap);
        }
        if (drawHighlightButton(names[i].c_str(), highlightedIndex == i, width)) {
            clicked = i;
        }
    }
    return clicked;
}

bool drawButton(const char* name) {
    return drawButtonRow({name}).has_value();
}

std::optional<std::size_t> drawSelector(const char* name, const std::vector<std::string>& names,
                                        std::size_t currentIndex) {
    const ScopedRow row(name);
    const float maxTextWidth = getRowSize().x / static_cast<float>(names.size()) - scalePixels(8);
    if (std::ranges::all_of(names, [maxTextWidth](const std::string& itemName) {
            return ImGui::CalcTextSize(itemName.c_str()).x < maxTextWidth;
        })) {
        return drawButtonRow(names, currentIndex);
    }
    std::optional<std::size_t> selectedIndex;
    if (ImGui::BeginCombo("##list", names[currentIndex].c_str(), ImGuiComboFlags_HeightLarge)) {
        for (std::size_t i = 0; i < names.size(); ++i) {
            ImGui::PushID(static_cast<int>(i));
            selectedIndex = ImGui::Selectable(names[i].c_str(), i == currentIndex) ? i : selectedIndex;
            ImGui::PopID();
        }
        ImGui::EndCombo();
    }
    return selectedIndex;
}

}  // namespace skylume::viewer::ui
