#include "cli/sky_argument.hpp"

#include "base/fail.hpp"
#include "io/files/paths.hpp"
#include "skylume/scene_io.hpp"

namespace skylume::cli {

Scene loadSkyArgumentScene(const std::string& name, const SkyReadOptions& options, const SceneUsage& usage,
                           const Context& context) {
    if (isModelFile(toPath(name))) {
        fail("{}: a model is not a sky", name);
    }
    Scene scene = loadSceneForUsage(toPath(name), context.overrides, usage, context);
    if (std::holds_alternative<BuiltinSky>(scene.sky.source) &&
        options != SkyReadOptions{.takeMisnamed = options.takeMisnamed}) {
        fail("--from, --linear, --encoding and --rgbm-range do not apply: {} is a built-in sky, not a file",
             name);
    }
    return scene;
}

std::vector<std::string> listSceneOverrides(const Context& context, const SkyReadOptions& options) {
    std::vector<std::string> overrides = context.overrides;
    if (options.layout) {
        overrides.push_back("sky.layout=" + std::string(getEnumName(*options.layout)));
    }
    if (options.linear) {
        overrides.emplace_back("sky.linear=true");
    }
    if (options.encoding) {
        overrides.push_back("sky.encoding=" + std::string(getEnumName(*options.encoding)));
    }
    if (options.rgbmRange) {
        overrides.push_back("sky.rgbm_range=" + formatNumber(*options.rgbmRange));
    }
    return overrides;
}

Options makeSkyReadOptions(SkyReadOptions& target) {
    return {
        {"--from", makeEnumChoice(target.layout),
         "The sky file's layout (default: from its metadata, names and pixels)"},
        {"--linear", &target.linear, "The sky file's integer pixels are linear, whatever its metadata says"},
        {"--encoding", makeEnumChoice(target.encoding),
         "How the sky file's pixels are encoded (default: as its metadata says)"},
        {"--rgbm-range", &target.rgbmRange,
         "The largest RGBM multiplier (default: 16, or 8 for rgbm-squared)"},
    };
}

StoredSky loadStoredSkyArgument(const std::string& name, const SkyReadOptions& options,
                                const Context& context) {
    const SceneUsage usage{.kind = SceneUsage::Kind::skyFaces,
                           .displayRestriction = "this command writes no sky"};
    return loadSceneSky(loadSkyArgumentScene(name, options, usage, context), {options, {}, context.backend},
                        context.makeObserver())
        .stored;
}

}  // namespace skylume::cli
