#include <memory>
#include <nlohmann/json.hpp>

#include "base/rotation.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/sky_output.hpp"
#include "io/files/paths.hpp"

namespace skylume::cli {
namespace {

struct BakeArguments {
    std::string sky;
    SkyReadOptions readOptions;
    std::filesystem::path outputDirectory;
    RotationArguments rotation;
    LightingOptions lighting;
};

std::string describeBakedSun(const std::optional<SunLight>& sun, bool extracted) {
    if (!sun) {
        return "no sun";
    }
    return formatText(
        "sun towards ({:.3f}, {:.3f}, {:.3f}), color ({:.2f}, {:.2f}, {:.2f}), intensity {:.4g}, {}",
        sun->direction.x, sun->direction.y, sun->direction.z, sun->color.r, sun->color.g, sun->color.b,
        sun->intensity, extracted ? "to be added as a light" : "left in the sky (--extract-sun removes it)");
}

ExitStatus runBake(const BakeArguments& arguments, const Context& context) {
    const std::filesystem::path& directory = arguments.outputDirectory;
    LightingOptions options = arguments.lighting;
    checkLightingOptions(directory, options);
    if (hasImageExtension(directory)) {
        context.printNote(formatText(
            "{} will be a directory, because bake writes several files; `skylume convert` writes one",
            toText(directory)));
    }
    // A built-in sky keeps its default size unless the bake is larger, so that its sun stays sharp.
    const auto builtinSkySize = options.size > BakeOptions{}.size ? options.size : std::nullopt;
    const bool hasDisplay = options.preview || (options.page && !isKeyOverridden("output.dither", context));
    const Scene scene = loadSkyArgumentScene(
        arguments.sky, arguments.readOptions,
        {.kind = SceneUsage::Kind::sky,
         .displayRestriction = hasDisplay ? "" : "it is for --preview; sky.intensity scales the lighting"},
        context);
    options.display = getOverriddenDisplayOptions(scene, context);
    SceneSky sky =
        loadSceneSky(scene, {arguments.readOptions, builtinSkySize, context.backend}, context.makeObserver());
    const SkyRotation rotation = arguments.rotation.toRotation();
    options = withRotation(options, composeRotations(getRotation(sky), rotation));
    if (sky.separateSun) {
        options.separateSun = sky.separateSun;
        options.separateSun->direction = toVec3(rotation.toMatrix() * toGlm(sky.separateSun->direction));
    }
    const SavedLighting saved =
        saveLighting(directory, std::move(sky.stored), options, context.makeObserver());

    Json object{{"ok", true}, {"files", Json::array()}};
    std::vector<std::string> names;
    for (const std::filesystem::path& file : saved.files) {
        object["files"].push_back(toText(file));
        names.push_back(toText(file.filename()));
    }
    object.update(Json::parse(saved.json));
    const std::string pageAdvice =
        formatText("To see the page, run these in {} and open http://127.0.0.1:8000/sky.html\n{}",
                   toText(directory), threePageCommands);
    if (options.page && context.json) {
        context.printNote(pageAdvice);
    }
    context.printResultWithCode(
        std::move(object),
        formatText("wrote {} in {}\n{}", joinStrings(names), toText(directory),
                   describeBakedSun(saved.sun, options.extractSun || options.separateSun)),
        saved.instructions);
    if (options.page && !context.json) {
        context.printNote("\n" + pageAdvice);
    }
    return ExitStatus::success;
}

}  // namespace

Command makeBakeCommand() {
    const auto arguments = std::make_shared<BakeArguments>();
    LightingOptions& lighting = arguments->lighting;
    const Options pathOptions{
        {"SKY", &arguments->sky, skyHelp, true},
        {"-o,--output", &arguments->outputDirectory, "The output directory", true},
    };
    const Options commandOptions{
        {"--extract-sun", &lighting.extractSun, "Remove the sun from the lighting and output it as a light"},
        {"--brdf", &lighting.brdfTable, "Also write the split-sum BRDF LUT"},
        {"--constants", makeEnumChoice(lighting.constants),
         "Also write the harmonics, hemisphere and sun as shader constants"},
        {"--preview", &lighting.preview, "Also write preview.png: spheres from smooth to rough"},
        {"--page", &lighting.page,
         "With --target three, also write sky.html: a complete page that shows the sky"},
    };
    return {"bake", "Write a sky's lighting: specular and irradiance cubemaps, spherical harmonics and sun",
            "skylume bake sunset.hdr -o lighting --extract-sun --preview",
            concatOptions({pathOptions, makeLightingFileOptions(lighting), commandOptions,
                           arguments->rotation.makeOptions(), makeSkyReadOptions(arguments->readOptions)}),
            [arguments](const Context& context) { return runBake(*arguments, context); }};
}

}  // namespace skylume::cli
