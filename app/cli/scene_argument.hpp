#pragma once

#include "cli/context.hpp"
#include "cli/options.hpp"
#include "cli/scene_usage.hpp"
#include "skylume/sky_io.hpp"

namespace skylume::cli {

struct LoadedScene {
    Scene scene;
    std::vector<std::filesystem::path> inputFiles;  ///< No output may overwrite these.
};

/// SCENE, --size and the options for reading its sky file.
struct SceneArgument {
    std::filesystem::path source;
    std::optional<std::string> size;
    SkyReadOptions readOptions;

    [[nodiscard]] Options makeOptions();
    /// Loads the scene and applies --set and --size.
    [[nodiscard]] LoadedScene load(const Context& context, const SceneUsage& usage = {}) const;
};

}  // namespace skylume::cli
