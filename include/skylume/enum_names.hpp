#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

#include "skylume/backend.hpp"
#include "skylume/color.hpp"
#include "skylume/engine.hpp"
#include "skylume/scene.hpp"

// The spelling of enumerators in scene files, on the command line and in JSON output.
namespace skylume {

/// A std::array of std::string_view with the name of each enumerator of `Enum`, indexed by its value.
/// Specialised for the types below. A program may add specialisations for its own types.
template <typename Enum>
inline constexpr std::nullptr_t enumNames{};

template <>
inline constexpr auto enumNames<AmbientMode> =
    std::to_array<std::string_view>({"none", "uniform", "hemisphere", "sky"});
template <>
inline constexpr auto enumNames<Backend> = std::to_array<std::string_view>({"vulkan", "d3d11"});
template <>
inline constexpr auto enumNames<BuiltinSky> =
    std::to_array<std::string_view>({"none", "classic", "debug", "physical", "probe"});
template <>
inline constexpr auto enumNames<CloudType> =
    std::to_array<std::string_view>({"cumulus", "stratocumulus", "stratus", "altocumulus", "cumulonimbus"});
template <>
inline constexpr auto enumNames<CubeContainer> = std::to_array<std::string_view>({"dds", "ktx2", "ktx"});
template <>
inline constexpr auto enumNames<Engine> =
    std::to_array<std::string_view>({"d3d", "gl", "filament", "three", "bevy", "godot", "unity"});
template <>
inline constexpr auto enumNames<Falloff> =
    std::to_array<std::string_view>({"windowed", "linear", "inverse-square", "quadratic", "gltf"});
template <>
inline constexpr auto enumNames<FogMode> =
    std::to_array<std::string_view>({"none", "linear", "exp", "exp2", "atmosphere"});
template <>
inline constexpr auto enumNames<Material> = std::to_array<std::string_view>({"matte", "mirror", "pbr"});
template <>
inline constexpr auto enumNames<PixelEncoding> =
    std::to_array<std::string_view>({"rgba", "srgb", "rgbm", "rgbm-squared", "rgbd", "rgbe"});
template <>
inline constexpr auto enumNames<ShaderLanguage> = std::to_array<std::string_view>({"hlsl", "glsl"});
template <>
inline constexpr auto enumNames<Shape> = std::to_array<std::string_view>({"plane", "sphere", "box"});
template <>
inline constexpr auto enumNames<SkyDiffuse> = std::to_array<std::string_view>({"cube", "sh"});
template <>
inline constexpr auto enumNames<SkyFormat> =
    std::to_array<std::string_view>({"rgba8", "rgba16f", "rgba32f", "rgb9e5", "r11g11b10f", "bc6h"});
template <>
inline constexpr auto enumNames<SkyLayout> =
    std::to_array<std::string_view>({"equirect", "cross", "vcross", "strip", "vstrip", "faces", "cube",
                                     "grid3x2", "grid2x3", "dome", "stereo"});
template <>
inline constexpr auto enumNames<SkyOrder> = std::to_array<std::string_view>({"first", "last"});
template <>
inline constexpr auto enumNames<ToneMap> =
    std::to_array<std::string_view>({"none", "filmic", "neutral", "agx"});
template <>
inline constexpr auto enumNames<Transfer> = std::to_array<std::string_view>({"srgb", "linear"});

/// Returns the name of `value`, or an empty string if `value` is not an enumerator.
template <typename Enum>
[[nodiscard]] constexpr std::string_view getEnumName(Enum value) {
    const auto index = static_cast<std::size_t>(value);
    return index < enumNames<Enum>.size() ? enumNames<Enum>[index] : std::string_view();
}

/// Returns the enumerator called `name` (case-sensitive), or nullopt if there is none.
template <typename Enum>
[[nodiscard]] constexpr std::optional<Enum> parseEnum(std::string_view name) {
    const auto match = std::ranges::find(enumNames<Enum>, name);
    if (match == enumNames<Enum>.end()) {
        return std::nullopt;
    }
    return static_cast<Enum>(match - enumNames<Enum>.begin());
}

}  // namespace skylume
