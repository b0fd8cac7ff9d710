#include "cli/scene_argument.hpp"

#include "base/fail.hpp"
#include "cli/sky_argument.hpp"
#include "skylume/scene_io.hpp"

namespace skylume::cli {

Options SceneArgument::makeOptions() {
    const Options options{
        {"SCENE", &source, "A scene file, a glTF model, a sky, or the name of a built-in sky or preset",
         true},
        {"--size", &size, "WxH in pixels"}};
    return concatOptions({options, makeSkyReadOptions(readOptions)});
}

LoadedScene SceneArgument::load(const Context& context, const SceneUsage& usage) const {
    std::vector<std::string> overrides = listSceneOverrides(context, readOptions);
    if (size) {
        if (size->find_first_of("x,") == std::string::npos) {
            fail("--size must be a width and a height, such as 1920x1080, not \"{}\"", *size);
        }
        overrides.push_back("output.size=" + *size);
    }
    LoadedScene loaded{loadSceneForUsage(source, overrides, usage, context)};
    loaded.inputFiles = filesOf(loaded.scene);
    loaded.inputFiles.push_back(source);
    return loaded;
}

}  // namespace skylume::cli
