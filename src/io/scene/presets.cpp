#include "io/scene/presets.hpp"

#include <array>
#include <ranges>

#include "skylume/scene_io.hpp"

namespace skylume {

std::span<const NamedValue<std::string_view>> getPresets() {
    static constexpr auto table = std::to_array<NamedValue<std::string_view>>({
#include <presets.inc>
    });
    return table;
}

std::vector<std::string_view> getPresetNames() {
    const auto names = getPresets() | std::views::transform(&NamedValue<std::string_view>::name);
    return {names.begin(), names.end()};
}

}  // namespace skylume
