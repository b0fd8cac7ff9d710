#include "io/export/lighting_export.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/memory.hpp"
#include "base/rotation.hpp"
#include "base/text.hpp"
#include "core/ibl/spherical_harmonics.hpp"
#include "core/ibl/sun_extraction.hpp"
#include "core/image/display_transform.hpp"
#include "io/codecs/image_files.hpp"
#include "io/containers/texture_container.hpp"
#include "io/export/sky_export.hpp"
#include "io/export/text_export.hpp"
#include "io/files/paths.hpp"
#include "io/sky/face_sets.hpp"
#include "io/sky/sky_writer.hpp"
#include "skylume/enum_names.hpp"

namespace skylume {
namespace {

constexpr std::uint32_t brdfLutSize = 128;

/// Lighting stays proportional to radiance in an 8-bit format too.
constexpr DisplayOptions identityDisplayOptions{.toneMap = ToneMap::none, .dither = false};

/// Without a target, the files use Direct3D's conventions, but any container is allowed.
const EngineTraits& getTargetTraits(const LightingOptions& options) {
    return getEngineTraits(options.target.value_or(Engine::d3d));
}

bool isPrefilteredByEngine(const LightingOptions& options) {
    return getTargetTraits(options).skyLayout == EngineSkyLayout::panorama;
}

BakeOptions makeBakeOptions(const LightingOptions& options) {
    BakeOptions result = withRotation(
        BakeOptions{.extractSun = options.extractSun, .mapping = getTargetTraits(options).mapping},
        getRotation(options));
    if (!isPrefilteredByEngine(options)) {
        result.size = options.size.value_or(result.size);
        result.levels = options.levels;
    } else if (!options.preview) {
        result.size = 1;
    }
    return result;
}

std::string getCubeExtension(const LightingOptions& options) {
    if (options.container) {
        return formatText(".{}", getEnumName(*options.container));
    }
    const EngineTraits& engine = getTargetTraits(options);
    return isPrefilteredByEngine(options) ? ".ktx2" : getDefaultSkyExtension(engine, true, options.format);
}

/// Negates z in the sun's direction and in the spherical harmonics, where z, yz and xz change sign.
void convertToRightHanded(BakedLighting& baked) {
    for (const std::size_t oddInZ : {2U, 5U, 7U}) {
        baked.sh[oddInZ] = toRgb(-toGlm(baked.sh[oddInZ]));
    }
    if (baked.sun) {
        baked.sun->direction.z *= -1;
    }
}

class LightingWriter {
public:
    LightingWriter(OutputTransaction& outputs, const std::filesystem::path& outputDirectory,
                   const LightingOptions& options, const Observer& observer)
        : outputs_(outputs),
          outputDirectory_(outputDirectory),
          options_(options),
          observer_(observer),
          engine_(getTargetTraits(options)) {}

    SavedLighting writeFiles(StoredSky sky) {
        const std::size_t firstFile = outputs_.getFileCount();
        const BakeOptions bakeOptions = makeBakeOptions(options_);
        // The notes of `bake` describe the sun that it detects, which a separate sun replaces.
        const Observer bakeObserver{options_.separateSun ? nullptr : observer_.onNote, observer_.onProgress};
        baked_ = std::visit([&](const auto& pixels) { return bake(pixels, bakeOptions, bakeObserver); },
                            sky.pixels);
        if (options_.separateSun) {
            baked_.sun = options_.separateSun;
            baked_.sunIsExtracted = true;
        } else if (options_.extractSun && !baked_.sun) {
            observer_.note("the sky has no sun to extract");
        }
        const Image preview = options_.preview ? previewOf(baked_, options_.display) : Image();
        if (isPrefilteredByEngine(options_)) {
            addPanorama(std::move(sky));
        } else {
            sky = {};
            addCubes();
        }
        if (engine_.rightHanded) {
            convertToRightHanded(baked_);
        }
        const std::filesystem::path jsonFile = registerFile("lighting.json");
        addOptionalFiles(preview);

        saved_.sun = baked_.sun;
        if (options_.target) {
            saved_.instructions = generateLightingLoaderCode(engine_, saved_.files.front(), baked_);
        }
        if (options_.page) {
            outputs_.addFile(registerFile("sky.html"),
                             asBytes(generateThreeJsPage(saved_.instructions, options_.display)));
        }
        saved_.json = formatLightingJson(baked_, options_.target,
                                         outputs_.formatChecksums(outputDirectory_, firstFile));
        outputs_.addFile(jsonFile, asBytes(saved_.json));
        return saved_;
    }

private:
    const std::filesystem::path& registerFile(const std::string& name) {
        return saved_.files.emplace_back(outputDirectory_ / name);
    }

    void addPanorama(StoredSky sky) {
        if (options_.extractSun) {
            std::visit([&](auto& pixels) { removeSun(pixels, getRotation(options_)); }, sky.pixels);
        }
        baked_.roughness = {0};
        const bool isHdr = isHighDynamicRange(getSkyImages(sky)[0].format());
        const SkySaveOptions options{
            .format = options_.format, .size = options_.size, .display = identityDisplayOptions};
        addEngineSky(outputs_, engine_,
                     registerFile("sky" + getDefaultSkyExtension(engine_, isHdr, options_.format)),
                     std::move(sky), withRotation(options, getRotation(options_)), observer_);
    }

    void addCubes() {
        StoredSky specular{.pixels = std::move(baked_.specular), .isPrefiltered = true};
        if (engine_.readsShMetadata) {
            std::ranges::transform(baked_.sh, shNormalization,
                                   specular.irradiancePolynomial.emplace().begin(),
                                   [](Rgb coefficient, float normalization) {
                                       return toRgb(normalization * toGlm(coefficient));
                                   });
        }
        const SkyTargetOptions target = makeSkyTargetOptions(engine_, observer_);
        addCube("specular", std::move(specular), target);
        addCube("irradiance", {std::move(baked_.irradiance)}, target);
    }

    void addCube(const std::string& stem, StoredSky cube, const SkyTargetOptions& target) {
        SkySaveOptions options{.format = options_.format, .display = identityDisplayOptions};
        if (!options.format && fitsInFormat(PixelFormat::rgba16f, getSkyImages(cube))) {
            options.format = SkyFormat::rgba16f;
        }
        addSky(outputs_, registerFile(stem + getCubeExtension(options_)), std::move(cube), options, observer_,
               target);
    }

    void addOptionalFiles(const Image& preview) {
        if (options_.brdfTable) {
            addTexture(outputs_, registerFile("brdf" + getCubeExtension(options_)), brdfTable(brdfLutSize),
                       {PixelFormat::rgba16f}, observer_);
        }
        if (options_.constants) {
            const std::string name = formatText("lighting.{}", getEnumName(*options_.constants));
            outputs_.addFile(registerFile(name), asBytes(formatShaderConstants(baked_, *options_.constants)));
        }
        if (options_.preview) {
            addImage(outputs_, registerFile("preview.png"), preview, observer_);
        }
    }

    OutputTransaction& outputs_;
    const std::filesystem::path& outputDirectory_;
    const LightingOptions& options_;
    const Observer& observer_;
    const EngineTraits& engine_;
    BakedLighting baked_;
    SavedLighting saved_;
};

}  // namespace

void checkLightingOptions(const std::filesystem::path& outputDirectory, const LightingOptions& options) {
    std::error_code ignoredError;
    if (outputDirectory.empty()) {
        fail("the output directory name is empty");
    }
    if (std::filesystem::is_regular_file(outputDirectory, ignoredError)) {
        fail("{}: the output must be a directory, not a file", toText(outputDirectory));
    }
    if (options.page && options.target != Engine::three) {
        fail("--page requires --target three");
    }
    checkDisplayOptions(options.display);
    checkOutput(outputDirectory / "lighting.json");
    const EngineTraits& engine = getTargetTraits(options);
    if (isPrefilteredByEngine(options)) {
        if (options.levels || options.container) {
            fail("target {} prefilters the panorama at run time, so --levels and --container do not apply",
                 getEnumName(engine.id));
        }
        const std::string name = "sky" + getDefaultSkyExtension(engine, true, options.format);
        checkSaveOptionsFor(engine.id, outputDirectory / name,
                            {.format = options.format, .size = options.size});
    } else if (options.target) {
        checkEngineFile(engine, outputDirectory / ("specular" + getCubeExtension(options)),
                        {.format = options.format});
    }
    static_cast<void>(levelRoughness(makeBakeOptions(options)));
    checkFaceSizeAlignment(makeBakeOptions(options).size, options.format, SkyLayout::cube);
}

SavedLighting addLighting(OutputTransaction& outputs, const std::filesystem::path& outputDirectory,
                          StoredSky sky, const LightingOptions& options, const Observer& observer) {
    checkLightingOptions(outputDirectory, options);
    requireOrderedFaces(sky);
    return LightingWriter(outputs, outputDirectory, options, observer).writeFiles(std::move(sky));
}

SavedLighting saveLighting(const std::filesystem::path& outputDirectory, StoredSky sky,
                           const LightingOptions& options, const Observer& observer) try {
    OutputTransaction outputs(sky.files);
    SavedLighting saved = addLighting(outputs, outputDirectory, std::move(sky), options, observer);
    outputs.commitReplacingSet(outputDirectory / "lighting.json", observer);
    return saved;
} catch (const std::bad_alloc&) {
    failOutOfMemory("to write the lighting");
}

}  // namespace skylume
