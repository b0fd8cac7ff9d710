#include "io/export/sky_export.hpp"

#include "base/fail.hpp"
#include "base/memory.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "core/cubemap/face_basis.hpp"
#include "io/codecs/image_files.hpp"
#include "io/export/text_export.hpp"
#include "io/files/paths.hpp"
#include "skylume/enum_names.hpp"
#include "skylume/output_type.hpp"

namespace skylume {

void checkEngineFile(const EngineTraits& engine, const std::filesystem::path& file,
                     const SkySaveOptions& options) {
    const std::string_view engineName = getEnumName(engine.id);
    if (file.has_extension() && !formatText("{} ", engine.extensions).contains(getExtension(file) + " ")) {
        fail("{}: target {} requires one of the extensions {}", toText(file), engineName, engine.extensions);
    }
    if (file.has_extension() && engine.templates.escapeStyle != StringEscapeStyle::octal &&
        !isUtf8(toText(file.filename()))) {
        fail("{}: the file name is not UTF-8, which string literals of target {} require", toText(file),
             engineName);
    }
    const SkyLayout layout =
        engine.skyLayout == EngineSkyLayout::panorama ? SkyLayout::equirect : SkyLayout::cube;
    if (options.layout.value_or(layout) != layout) {
        fail("target {} requires layout {}", engineName, getEnumName(layout));
    }
    const bool isPacked = options.format == SkyFormat::rgb9e5 || options.format == SkyFormat::r11g11b10f ||
                          options.format == SkyFormat::bc6h;
    if (isPacked && (!engine.supportsPackedFormats || engine.skyLayout == EngineSkyLayout::panorama)) {
        fail("target {} does not support format {}", engineName, getEnumName(*options.format));
    }
}

void checkSaveOptionsFor(Engine engine, const std::filesystem::path& file, const SkySaveOptions& options) {
    checkEngineFile(getEngineTraits(engine), file, options);
    if (file.has_extension()) {
        checkSaveOptions(file, options);
    }
}

std::string getDefaultSkyExtension(const EngineTraits& engine, bool highDynamicRange,
                                   std::optional<SkyFormat> format) {
    if (engine.skyLayout == EngineSkyLayout::panorama &&
        (format ? format == SkyFormat::rgba8 : !highDynamicRange)) {
        return ".png";
    }
    return std::string(engine.extensions.substr(0, engine.extensions.find(' ')));
}

std::span<Image> getSkyImages(StoredSky& sky) {
    auto* cube = std::get_if<Cubemap>(&sky.pixels);
    return cube != nullptr ? std::span<Image>(getFaces(*cube)) : std::span(&std::get<Image>(sky.pixels), 1);
}

SkyTargetOptions makeSkyTargetOptions(const EngineTraits& engine, const Observer& observer) {
    const bool mirrorsInZ = engine.skyLayout == EngineSkyLayout::cubeMirroredInZ;
    if (mirrorsInZ) {
        observer.note(formatText("mirrored the cubemap in Z for the right-handed coordinates of {}",
                                 getEnumName(engine.id)));
    } else if (engine.skyLayout == EngineSkyLayout::panorama) {
        observer.note(formatText("rotated the panorama by {} degrees so that +Z is forward in {}", engine.yaw,
                                 getEnumName(engine.id)));
    }
    return {mirrorsInZ, engine.yaw, engine.requiresFp16};
}

SavedSky addEngineSky(OutputTransaction& outputs, const EngineTraits& engine,
                      const std::filesystem::path& file, StoredSky sky, SkySaveOptions options,
                      const Observer& observer) {
    checkEngineFile(engine, file, options);
    if (engine.skyLayout == EngineSkyLayout::panorama) {
        options.layout = SkyLayout::equirect;
    }
    return addSky(outputs, file, std::move(sky), options, observer, makeSkyTargetOptions(engine, observer));
}

std::optional<ImageType> selectOutputImageType(const std::filesystem::path& output, const StoredSky& sky,
                                               std::optional<SkyFormat> format,
                                               std::optional<Engine> target) {
    if (!isDirectoryOutput(output)) {
        return findImageType(output);
    }
    const bool isHdr =
        std::visit([](const auto& pixels) { return isHighDynamicRange(pixels.format()); }, sky.pixels);
    return findImageType("sky" + (target ? getDefaultSkyExtension(getEngineTraits(*target), isHdr, format)
                                         : selectFaceExtension(format, sky.files, isHdr)));
}

EngineSky saveSkyFor(Engine engine, const std::filesystem::path& file, StoredSky sky,
                     const SkySaveOptions& options, const Observer& observer) try {
    const EngineTraits& traits = getEngineTraits(engine);
    const bool isHdr = isHighDynamicRange(getSkyImages(sky)[0].format());
    const std::filesystem::path outputFile =
        file.has_extension() ? file : file / ("sky" + getDefaultSkyExtension(traits, isHdr, options.format));
    OutputTransaction outputs(sky.files);
    EngineSky result{addEngineSky(outputs, traits, outputFile, std::move(sky), options, observer),
                     generateSkyLoaderCode(traits, outputFile)};
    outputs.commit();
    return result;
} catch (const std::bad_alloc&) {
    failOutOfMemory("to write the sky");
}

}  // namespace skylume
