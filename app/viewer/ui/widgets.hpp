#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "skylume/enum_names.hpp"
#include "viewer/ui/theme.hpp"

// Immediate-mode panel rows with a label on the left and a widget on the right. A bool result is true if the
// value changed.
namespace skylume::viewer::ui {

struct SliderRange {
    float minimum = 0;
    float maximum = 1;
    const char* format = "%.2f";
    /// Above 1, small values get a larger part of the slider.
    float exponent = 1;
};

void drawHeading(const char* title);
/// Draws wrapped text, which is not interpreted as a format string.
void drawText(std::string_view message, ImU32 textColor = palette::dim);

bool drawSlider(const char* name, float& value, const SliderRange& range);
bool drawSlider(const char* name, int& value, int minimum, int maximum);
/// While `value` is unset, `defaultValue` is displayed.
void drawSlider(const char* name, std::optional<float>& value, float defaultValue, const SliderRange& range);
/// A slider for each channel, for coefficients that are not a colour on the screen.
void drawChannelSliders(const char* name, std::optional<Rgb>& value, Rgb defaultValue,
                        const SliderRange& range);
bool drawToggle(const char* name, bool& value, const char* key = "");
bool drawVectorInput(const char* name, Vec3& value);
/// `value` is linear; it is displayed and edited as sRGB.
bool drawColorInput(const char* name, Rgb& value);
/// An optional colour. While it is unset, `defaultColor` (derived from the sky) is displayed.
void drawColorInput(const char* name, std::optional<Rgb>& value, Rgb defaultColor);
/// Returns true when Enter is pressed.
bool drawTextField(const char* name, std::string& value, const char* hint);

/// Draws buttons of equal width across the row and returns the index of the clicked one.
std::optional<std::size_t> drawButtonRow(const std::vector<std::string>& names,
                                         std::optional<std::size_t> highlightedIndex = {});
bool drawButton(const char* name);

/// Draws `names` as a button row if they fit, otherwise as a combo box. Returns the newly selected index.
std::optional<std::size_t> drawSelector(const char* name, const std::vector<std::string>& names,
                                        std::size_t currentIndex);

/// Selects one of `enumNames<Enum>`.
template <typename Enum>
bool drawEnumSelector(const char* name, Enum& value) {
    const std::optional<std::size_t> index =
        drawSelector(name, {enumNames<Enum>.begin(), enumNames<Enum>.end()}, static_cast<std::size_t>(value));
    if (index) {
        value = static_cast<Enum>(*index);
    }
    return index.has_value();
}

}  // namespace skylume::viewer::ui
