#include "io/codecs/sky_mark.hpp"

#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <ranges>

#include "base/fail.hpp"
#include "base/name_table.hpp"
#include "base/text.hpp"

namespace skylume {
namespace {

constexpr auto skyMarkFlags = std::to_array<NamedValue<bool SkyMark::*>>({
    {"linear", &SkyMark::isLinear},
    {"ggx", &SkyMark::isPrefiltered},
    {"mirror-z", &SkyMark::isMirroredInZ},
    {"alpha", &SkyMark::hasOpacity},
});

constexpr std::string_view skyMarkYawPrefix = "yaw=";
constexpr std::size_t maxSkyMarkSize = 256;

float parseSkyMarkYaw(std::string_view number) {
    float yaw = 0;
    const auto [end, error] = std::from_chars(number.data(), number.data() + number.size(), yaw);
    if (error != std::errc() || end != number.data() + number.size() || !(std::abs(yaw) <= 360)) {
        fail("the {} is corrupt: yaw must be a number from -360 to 360", skyMarkKey);
    }
    return yaw;
}

}  // namespace

std::string formatSkyMark(const SkyMark& mark) {
    std::string words;
    for (const auto& [name, flag] : skyMarkFlags) {
        words += mark.*flag ? formatText(" {}", name) : "";
    }
    words += mark.yaw != 0 ? formatText(" {}{}", skyMarkYawPrefix, formatNumber(mark.yaw)) : "";
    return words.empty() ? words : formatText("{}{}", skyMarkKey, words);
}

SkyMark parseSkyMark(std::string_view text) {
    SkyMark mark;
    if (!text.starts_with(skyMarkKey)) {
        return mark;
    }
    text = text.substr(0, text.find('\0'));
    if (text.size() > maxSkyMarkSize) {
        fail("the {} is corrupt: {} bytes exceed the limit of {}", skyMarkKey, text.size(), maxSkyMarkSize);
    }
    for (const auto characters : std::views::split(text.substr(skyMarkKey.size()), ' ')) {
        const std::string_view word(characters.begin(), characters.end());
        if (const std::optional<bool SkyMark::*> flag = findValueByName(skyMarkFlags, word)) {
            mark.*(*flag) = true;
        } else if (word.starts_with(skyMarkYawPrefix)) {
            mark.yaw = parseSkyMarkYaw(word.substr(skyMarkYawPrefix.size()));
        } else if (!word.empty()) {
            fail("the {} has the unknown word \"{}\": it is corrupt, or from a later version", skyMarkKey,
                 word);
        }
    }
    return mark;
}

}  // namespace skylume
