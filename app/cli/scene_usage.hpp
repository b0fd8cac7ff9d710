#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "cli/context.hpp"
#include "skylume/scene.hpp"

namespace skylume::cli {

/// What a command does with its scene, which determines the keys that it can apply.
struct SceneUsage {
    enum class Kind : std::uint8_t {
        image,        ///< Draws the scene.
        linearImage,  ///< Draws it without exposure and tone mapping.
        sky,          ///< Writes the sky or its lighting.
        skyFaces,     ///< Examines the sky as it is stored.
        day,          ///< Writes the sky at a series of times.
    };
    Kind kind = Kind::image;
    bool advancesClock = false;  ///< For an image: whether it is the last of several frames.
    /// For a sky: why no output takes output.exposure, tonemap and dither. Empty if one does.
    std::string_view displayRestriction;
};

/// Loads `source` with `overrides`, which include those of --set. Throws Error, naming the key, for a --set
/// that would have no effect. If another override causes that, as fog.mode=linear does for fog.density, it
/// only prints a note.
[[nodiscard]] Scene loadSceneForUsage(const std::filesystem::path& source,
                                      std::span<const std::string> overrides, const SceneUsage& usage,
                                      const Context& context);

/// Whether --set names `key`, such as "output.exposure" or, for any index, "light.range".
[[nodiscard]] bool isKeyOverridden(std::string_view key, const Context& context);

/// The display keys of `scene.output`: all, or only those that --set names.
[[nodiscard]] DisplayOptions getDisplayOptions(const Scene& scene);
[[nodiscard]] DisplayOptions getOverriddenDisplayOptions(const Scene& scene, const Context& context);

}  // namespace skylume::cli
