#include "core/diagnose/pattern/stroke_font.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include "base/name_table.hpp"

namespace skylume::probe {
namespace {

constexpr float glyphHeight = 6;
constexpr float glyphWidth = 4;
constexpr float glyphAdvance = 6;

// Each pair of digits is the x and y of a polyline vertex; a space starts a new polyline.
constexpr auto glyphPolylines = std::to_array<NamedValue<std::string_view>>({
    {"A", "062046 1434"},
    {"B", "03334445360600304142 4233"},
    {"C", "4130100105163645"},
    {"D", "00304145360600"},
    {"E", "40000646 0333"},
    {"F", "400006 0333"},
    {"G", "41301001051636454323"},
    {"H", "0006 4046 0343"},
    {"I", "1030 2026 1636"},
    {"J", "4045361605"},
    {"K", "0006 4013 0313 1346"},
    {"L", "000646"},
    {"M", "0600234046"},
    {"N", "06004640"},
    {"O", "103041453616050110"},
    {"P", "06003041423303"},
    {"Q", "103041453616050110 2446"},
    {"R", "06003041423303 2346"},
    {"S", "413010010213334445361605"},
    {"T", "0040 2026"},
    {"U", "000516364540"},
    {"V", "002640"},
    {"W", "0016223640"},
    {"X", "0046 4006"},
    {"Y", "002340 2326"},
    {"Z", "00400646"},
    {"0", "103041453616050110"},
    {"1", "112026 1636"},
    {"2", "01103041420646"},
    {"3", "01103041423323 334445361605"},
    {"4", "36300444"},
    {"5", "400002324345361605"},
    {"6", "30100105163645443303"},
    {"7", "004016"},
    {"8", "13020110304142331304051636454433"},
    {"9", "16364541301001021343"},
    {"+", "0343 2125"},
    {"-", "0343"},
    {".", "2626"},
    {",", "2617"},
    {":", "2222 2525"},
    {"(", "30212536"},
    {")", "10212516"},
    {"'", "2021"},
    {"%", "0640 0101 4545"},
});

}  // namespace

float Stroke::computeDistance(glm::vec2 point) const {
    const glm::vec2 segment = to - from;
    const float t = glm::dot(point - from, segment) / std::max(glm::dot(segment, segment), 1e-12F);
    return glm::distance(point, from + segment * std::clamp(t, 0.0F, 1.0F));
}

float measureTextWidth(std::string_view text, float height) {
    return (static_cast<float>(text.size()) * glyphAdvance - (glyphAdvance - glyphWidth)) * height /
           glyphHeight;
}

std::vector<Stroke> makeTextStrokes(std::string_view text, glm::vec2 center, float height) {
    const float scale = height / glyphHeight;
    glm::vec2 origin = center - glm::vec2(measureTextWidth(text, height), height) / 2.0F;
    std::vector<Stroke> strokes;
    for (const char character : text) {
        const auto capital = static_cast<char>(std::toupper(static_cast<unsigned char>(character)));
        const std::string_view polyline = findValueByName(glyphPolylines, {&capital, 1}).value_or("");
        const auto getVertex = [&](std::size_t index) {
            return origin + scale * glm::vec2(polyline[index] - '0', polyline[index + 1] - '0');
        };
        for (std::size_t index = 0; index + 3 < polyline.size();) {
            if (polyline[index + 2] == ' ') {
                index += 3;
                continue;
            }
            strokes.push_back({getVertex(index), getVertex(index + 2)});
            index += 2;
        }
        origin.x += glyphAdvance * scale;
    }
    return strokes;
}

}  // namespace skylume::probe
