#include "io/export/day_export.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "io/export/lighting_export.hpp"
#include "io/export/sky_export.hpp"
#include "io/sky/sky_writer.hpp"
#include "skylume/enum_names.hpp"

namespace skylume {

DayExporter::DayExporter(std::filesystem::path outputDirectory, std::size_t frameCount,
                         LightingOptions lighting, Observer observer)
    : outputDirectory_(std::move(outputDirectory)),
      lighting_(lighting),
      observer_(std::move(observer)),
      digitCount_(std::max<std::size_t>(std::to_string(frameCount - 1).size(), 3)) {
    checkOutput(outputDirectory_ / "day.json");
    checkLightingOptions(outputDirectory_, lighting_);
}

std::filesystem::path DayExporter::beginFrame(double hours, double luxPerUnit) {
    const std::string name = formatText("{:0{}}", jsonRows_.size(), digitCount_);
    jsonRows_.push_back(formatText(R"(    {{"folder": "{}", "hours": {:.6g}, "lux_per_unit": {:.6g}}})", name,
                                   hours, luxPerUnit));
    frameDirectory_ = outputDirectory_ / name;
    return frameDirectory_;
}

void DayExporter::addFrameSkybox(StoredSky sky, SkyRotation rotation) {
    const EngineTraits& engine = getEngineTraits(lighting_.target.value_or(Engine::d3d));
    const std::string extension = lighting_.container
                                      ? formatText(".{}", getEnumName(*lighting_.container))
                                      : getDefaultSkyExtension(engine, true, lighting_.format);
    const std::filesystem::path file = frameDirectory_ / ("skybox" + extension);
    checkFaceSizeAlignment(getSkyImages(sky)[0].width(), lighting_.format, SkyLayout::cube);
    SkySaveOptions options = withRotation(SkySaveOptions{.format = lighting_.format}, rotation);
    if (lighting_.format == SkyFormat::rgba8) {
        // One tone map for all frames, including those without a value above 1.
        options.display = lighting_.display;
        options.display.toneMap = options.display.toneMap.value_or(ToneMap::filmic);
    }
    if (lighting_.target) {
        addEngineSky(outputs_, engine, file, std::move(sky), options, observer_);
    } else {
        addSky(outputs_, file, std::move(sky), options, observer_);
    }
}

SavedLighting DayExporter::addFrameLighting(StoredSky skyWithoutSun, SkyRotation rotation,
                                            const SunLight& sun) {
    LightingOptions options = withRotation(lighting_, rotation);
    options.extractSun = false;
    options.separateSun = sun;
    return addLighting(outputs_, frameDirectory_, std::move(skyWithoutSun), options, observer_);
}

void DayExporter::commit() {
    const std::string json =
        formatText("{{\n  \"version\": 1,\n  \"frames\": [\n{}\n  ],\n  \"checksums\": {}\n}}\n",
                   joinStrings(jsonRows_, ",\n"), outputs_.formatChecksums(outputDirectory_));
    outputs_.addFile(outputDirectory_ / "day.json", asBytes(json));
    outputs_.commitReplacingSet(outputDirectory_ / "day.json", observer_);
}

}  // namespace skylume
