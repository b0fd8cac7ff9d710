#include <memory>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/sky_output.hpp"
#include "io/files/paths.hpp"
#include "skylume/day.hpp"

namespace skylume::cli {
namespace {

struct DayArguments {
    std::filesystem::path sky = "physical";
    std::filesystem::path outputDirectory;
    std::optional<float> from;
    std::optional<float> to;
    std::optional<float> step;
    std::optional<std::uint32_t> skyboxSize;
    bool noDiscs = false;
    LightingOptions lighting;
};

ExitStatus runDay(const DayArguments& arguments, const Context& context) {
    const bool isEightBit = arguments.lighting.format == SkyFormat::rgba8;
    Scene scene = loadSceneForUsage(arguments.sky, context.overrides,
                                    {.kind = SceneUsage::Kind::day,
                                     .displayRestriction = isEightBit ? "" : "it requires an 8-bit --format"},
                                    context);
    scene.sky.discs = scene.sky.discs && !arguments.noDiscs;
    if (scene.sun.direction || scene.sun.color || scene.sun.intensity) {
        context.printNote("the scene's [sun] is ignored: the time of day determines the sun");
    }
    DayOptions options{.lighting = arguments.lighting, .backend = context.backend};
    options.lighting.display = getDisplayOptions(scene);
    options.from = arguments.from.value_or(options.from);
    options.to = arguments.to.value_or(options.to);
    options.step = arguments.step.value_or(options.step);
    options.skyboxSize = arguments.skyboxSize.value_or(options.skyboxSize);
    const SavedDay day = saveDay(arguments.outputDirectory, scene.sky, options, context.makeObserver());

    Json object{{"ok", true}, {"frames", Json::array()}};
    for (const DayFrame& frame : day.frames) {
        object["frames"].push_back({{"folder", toText(frame.folder)}, {"hours", frame.hours}});
    }
    context.printResultWithCode(std::move(object),
                                formatText("wrote {} skies with their lighting, and day.json, in {}",
                                           day.frames.size(), toText(arguments.outputDirectory)),
                                day.instructions);
    return ExitStatus::success;
}

}  // namespace

Command makeDayCommand() {
    const auto arguments = std::make_shared<DayArguments>();
    const Options commandOptions{
        {"SKY", &arguments->sky, "A preset or a scene file with a physical sky (default: physical)"},
        {"-o,--output", &arguments->outputDirectory, "The output directory", true},
        {"--from", &arguments->from, "The first hour, such as 5.5 for 05:30 (default: 0)"},
        {"--to", &arguments->to, "The last hour (default: 24, which is omitted if --from is 0)"},
        {"--step", &arguments->step, "Hours between skies (default: 1)"},
        {"--skybox-size", &arguments->skyboxSize, "The skybox's face size (default: 512)"},
        {"--no-discs", &arguments->noDiscs,
         "Leave the sun and the moon out of the skyboxes, so that they can be blended"},
    };
    return {"day", "Write a day as a numbered series of skies with their lighting",
            "skylume day fair-clouds -o day --from 5 --to 21 --step 0.5 --set sky.latitude=52",
            concatOptions({commandOptions, makeLightingFileOptions(arguments->lighting)}),
            [arguments](const Context& context) { return runDay(*arguments, context); }};
}

}  // namespace skylume::cli
