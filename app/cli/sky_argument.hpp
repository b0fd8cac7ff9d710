#pragma once

#include "cli/context.hpp"
#include "cli/options.hpp"
#include "cli/scene_usage.hpp"
#include "skylume/scene_sky.hpp"

namespace skylume::cli {

inline constexpr const char* skyHelp =
    "An image, a DDS or KTX cubemap, a directory of six faces or one of them, a scene file or a built-in sky";

/// The --set overrides, followed by the scene keys of the `options` that are set.
[[nodiscard]] std::vector<std::string> listSceneOverrides(const Context& context,
                                                          const SkyReadOptions& options);

/// The options for reading a SKY argument: --from, --linear, --encoding and --rgbm-range.
[[nodiscard]] Options makeSkyReadOptions(SkyReadOptions& target);

/// Loads a SKY argument (sky files, a scene file or a built-in name) as a scene, with --set applied. Throws
/// Error if `options` are set for a sky that is not read from files.
[[nodiscard]] Scene loadSkyArgumentScene(const std::string& name, const SkyReadOptions& options,
                                         const SceneUsage& usage, const Context& context);

/// Loads the pixels of a SKY argument, to examine them as they are stored.
[[nodiscard]] StoredSky loadStoredSkyArgument(const std::string& name, const SkyReadOptions& options,
                                              const Context& context);

}  // namespace skylume::cli
