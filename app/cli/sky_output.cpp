#include "cli/sky_output.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>
#include <utility>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "io/files/paths.hpp"
#include "skylume/output_type.hpp"
#include "skylume/scene_io.hpp"

namespace skylume::cli {
namespace {

Option makeTargetOption(std::optional<Engine>& target) {
    return {"--target", makeEnumChoice(target),
            "Write this engine's format and orientation, and print the loading code"};
}

Option makeFormatOption(std::optional<SkyFormat>& target) {
    return {"--format", makeEnumChoice(target),
            "The pixel format (default: one that keeps the input's range)"};
}

}  // namespace

Options makeLightingFileOptions(LightingOptions& lighting) {
    return {
        {"--size", &lighting.size, "The specular cubemap's face size (default: 256)"},
        {"--levels", &lighting.levels,
         "How many specular levels span roughness 0 to 1 (default: 6 at size 256)"},
        makeFormatOption(lighting.format),
        {"--container", makeEnumChoice(lighting.container),
         "The cubemaps' file type (default: the target's, or dds)"},
        makeTargetOption(lighting.target),
    };
}

Options RotationArguments::makeOptions() {
    return {
        {"--yaw", &yaw, "Rotation about +Y in degrees; 90 maps +Z to +X"},
        {"--pitch", &pitch, "Rotation about X in degrees, before the yaw; 90 maps +Z to +Y"},
        {"--roll", &roll, "Rotation about Z in degrees, before the pitch; 90 maps +Y to +X"},
    };
}

Options SkyConversion::makeOptions() {
    const Options commandOptions{
        {"SKY", &skyName, skyHelp, true},
        {"-o,--output", &outputFile,
         "A .dds, .ktx2, .ktx, .png, .jpg, .tga, .bmp, .webp, .hdr or .exr file, or a directory for six "
         "faces",
         true},
        {"--layout", makeEnumChoice(saveOptions.layout),
         "The output layout; with faces, sky.png becomes sky_px.png to sky_nz.png"},
        {"--size", &saveOptions.size, "The face size N; a panorama is 4N by 2N"},
        makeFormatOption(saveOptions.format),
        {"--mips", &saveOptions.mips, "Add mip levels down to one texel"},
        makeTargetOption(target),
        {"--zstd", &saveOptions.zstd, "Compress a .ktx2 file"},
        {"--quality", &jpegQuality, "JPEG quality, 1 to 100 (default: 95)"},
        {"--exposure", &exposure, "Stops to brighten by (default: 0)"},
        {"--tonemap", makeEnumChoice(toneMap),
         "For an 8-bit output (default: filmic if the sky has values above 1); none clamps"},
    };
    return concatOptions({commandOptions, rotation.makeOptions(), makeSkyReadOptions(readOptions)});
}

SkySaveOptions SkyConversion::resolveSaveOptions(SkyRotation sceneRotation) const {
    SkySaveOptions result = withRotation(saveOptions, composeRotations(sceneRotation, rotation.toRotation()));
    result.jpegQuality =
        static_cast<int>(std::min<std::uint32_t>(jpegQuality.value_or(saveOptions.jpegQuality), INT32_MAX));
    return result;
}

void SkyConversion::validateOptions() const {
    if (!(std::abs(exposure.value_or(0)) <= 64)) {
        fail("--exposure must be from -64 to 64, not {}", formatNumber(*exposure));
    }
    if (target) {
        checkSaveOptionsFor(*target, outputFile, resolveSaveOptions());
    } else {
        checkSaveOptions(outputFile, resolveSaveOptions());
    }
}

SkyConversion::OutputTransform SkyConversion::resolveOutputTransform(const Scene& scene, const StoredSky& sky,
                                                                     const Context& context) const {
    const std::optional<ImageType> type = selectOutputImageType(outputFile, sky, saveOptions.format, target);
    if (jpegQuality && type != ImageType::jpeg) {
        fail("--quality does not apply: {} is not a JPEG output", toText(outputFile));
    }
    // A scene file's display settings are for what it shows, so they do not change a sky that keeps its
    // range.
    const bool isEightBit =
        saveOptions.format ? saveOptions.format == SkyFormat::rgba8 : type && !isHighDynamicRange(*type);
    DisplayOptions display =
        isEightBit ? getDisplayOptions(scene) : getOverriddenDisplayOptions(scene, context);
    display.exposure = exposure.value_or(display.exposure);
    display.toneMap = toneMap ? toneMap : display.toneMap;
    const bool scalesSky = !isEightBit && display.toneMap.value_or(ToneMap::none) == ToneMap::none;
    const float gain = scalesSky ? std::exp2(std::exchange(display.exposure, 0.0F)) : 1;
    return {display, gain};
}

Scene SkyConversion::loadInputScene(const Context& context) const {
    return loadSkyArgumentScene(skyName, readOptions, {SceneUsage::Kind::sky}, context);
}

SkyConversion::Input SkyConversion::loadSceneInput(const Scene& scene,
                                                   std::optional<std::uint32_t> builtinSize,
                                                   const Context& context) const {
    SceneSky sky = loadSceneSky(scene, {readOptions, builtinSize, context.backend}, context.makeObserver());
    const auto [display, gain] = resolveOutputTransform(scene, sky.stored, context);
    scaleSky(sky.stored, gain);
    return {std::move(sky), display};
}

SkyConversion::Input SkyConversion::loadInput(const Context& context) const {
    return loadSceneInput(loadInputScene(context), {}, context);
}

EngineSky SkyConversion::writeSky(Input sky, const Context& context) const {
    SkySaveOptions options = resolveSaveOptions(getRotation(sky));
    options.display = sky.display;
    return target ? saveSkyFor(*target, outputFile, std::move(sky.stored), options, context.makeObserver())
                  : EngineSky{saveSky(outputFile, std::move(sky.stored), options, context.makeObserver())};
}

EngineSky SkyConversion::convertSkyArgument(const Context& context) const {
    const Scene scene = loadInputScene(context);
    const auto* path = std::get_if<std::filesystem::path>(&scene.sky.source);
    // The file type in an output directory is known before reading only for EXR, the type that is streamed.
    if (path != nullptr && (hasImageExtension(outputFile) || getExtension(*path) == ".exr") && !target &&
        scene.sky.intensity == 1 && getSkyReadOptions(scene.sky) == SkyReadOptions{}) {
        const StoredSky hdrPlaceholder{Image({1, 1}, PixelFormat::rgba32f)};
        const auto [display, gain] = resolveOutputTransform(scene, hdrPlaceholder, context);
        if (gain == 1) {
            SkySaveOptions options = resolveSaveOptions(getRotation(scene.sky));
            options.display = display;
            return {convertSky(*path, outputFile, {readOptions, options}, context.makeObserver())};
        }
    }
    return writeSky(loadSceneInput(scene, saveOptions.size, context), context);
}

std::string describeSavedSky(const SavedSky& saved) {
    const std::string rangeSuffix =
        saved.files.size() > 1 ? " to " + toText(saved.files.back().filename()) : "";
    return formatText("wrote {}{} ({}, face size {})", toText(saved.files.front()), rangeSuffix,
                      getEnumName(saved.layout), saved.faceSize);
}

Json makeFileListJson(const SavedSky& saved) {
    std::vector<std::string> names(saved.files.size());
    std::ranges::transform(saved.files, names.begin(), toText);
    return names;
}

}  // namespace skylume::cli
