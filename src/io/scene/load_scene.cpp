#include <algorithm>
#include <set>

#include "base/fail.hpp"
#include "base/memory.hpp"
#include "base/rotation.hpp"
#include "io/files/paths.hpp"
#include "io/scene/default_scene.hpp"
#include "io/scene/scene_reader.hpp"
#include "io/scene/sky_appearance.hpp"
#include "io/scene/validation.hpp"
#include "io/sky/face_sets.hpp"
#include "skylume/model.hpp"
#include "skylume/scene_io.hpp"

namespace skylume {
namespace {

/// Whether time or weather keys are set for a sky that is not procedural.
bool hasUnusedProceduralKeys(const Sky& sky) {
    return !isProceduralSky(sky.source) &&
           stripDrawSettings(sky) !=
               withSkyReadOptions({.source = sky.source, .yaw = sky.yaw}, getSkyReadOptions(sky));
}

/// Whether `overrides` selected an ambient mode, by its name or by a key that belongs to it.
bool selectsAmbientMode(std::span<const std::string> overrides, const Ambient& ambient) {
    return ambient != Ambient{.intensity = ambient.intensity, .occlusion = ambient.occlusion} ||
           std::ranges::any_of(overrides, [](std::string_view text) {
               return text.contains("ambient") && text.contains("hemisphere");
           });
}

}  // namespace

bool isSceneFile(const std::filesystem::path& file) {
    return getExtension(file) == ".toml";
}

SkyReadOptions getSkyReadOptions(const Sky& sky, SkyReadOptions overrides) {
    overrides.layout = overrides.layout ? overrides.layout : sky.layout;
    overrides.linear = overrides.linear || sky.linear;
    overrides.encoding = overrides.encoding ? overrides.encoding : sky.encoding;
    overrides.rgbmRange = overrides.rgbmRange ? overrides.rgbmRange : sky.rgbmRange;
    return overrides;
}

Sky withSkyReadOptions(Sky sky, const SkyReadOptions& options) {
    sky.layout = options.layout;
    sky.linear = options.linear;
    sky.encoding = options.encoding;
    sky.rgbmRange = options.rgbmRange;
    return sky;
}

bool isModelFile(const std::filesystem::path& file) {
    return getExtension(file) == ".gltf" || getExtension(file) == ".glb";
}

Scene loadScene(const std::filesystem::path& source, std::span<const std::string> overrides,
                const Observer& observer) try {
    keys::SceneDescription description;
    Scene& scene = description.scene;
    keys::AssetResolver assets(scene, observer);
    bool isSkyPreview = false;
    if (isSceneFile(source)) {
        keys::AssetResolver fileAssets(scene, observer, {source});
        keys::readSceneFile(source, description, fileAssets);
    } else if (const auto preset = keys::findPreset(toText(source), {})) {
        keys::readSceneText(*preset, {toText(source), {}}, description, assets);
    } else if (isModelFile(source)) {
        buildModelPreviewScene(scene, assets.getModel(toText(source), {}));
    } else {
        isSkyPreview = true;
        buildSkyPreviewScene(scene);
        assets.setSky(toText(source), {});
    }
    keys::applyOverrides(overrides, description, assets);
    keys::checkFogHasAtmosphere(scene);
    if (getSkyReadOptions(scene.sky) != SkyReadOptions{} &&
        !std::holds_alternative<std::filesystem::path>(scene.sky.source)) {
        fail(
            "sky.layout, sky.linear, sky.encoding and sky.rgbm_range apply only to a sky that is read from "
            "files");
    }
    if (isSkyPreview && std::holds_alternative<std::filesystem::path>(scene.sky.source) &&
        !selectsAmbientMode(overrides, scene.ambient)) {
        scene.ambient.mode = AmbientMode::sky;
    }
    if (hasUnusedProceduralKeys(scene.sky)) {
        observer.note("time and weather do not change this sky; they apply only to `classic` and `physical`");
    }
    // The classic sky's default sun would backlight the model, so it is moved. Other skies keep their sun.
    const bool usesDefaultClassicSun = scene.sky.source == SkySource(BuiltinSky::classic) &&
                                       !scene.sky.time && getRotation(scene.sky).isIdentity();
    if (isModelFile(source) && usesDefaultClassicSun && !scene.sun.direction) {
        scene.sun.direction = Vec3{-0.45F, 0.65F, -0.6F};
    }
    return std::move(description).expandLights();
} catch (const std::bad_alloc&) {
    failOutOfMemory("to read the scene");
}

std::vector<std::filesystem::path> filesOf(const Scene& scene) {
    std::set<std::filesystem::path> files;
    if (const auto* sky = std::get_if<std::filesystem::path>(&scene.sky.source)) {
        files.insert(*sky);
        const std::vector<std::filesystem::path> faces = findFaceFiles(*sky);
        files.insert(faces.begin(), faces.end());
    }
    for (const Object& object : scene.objects) {
        if (const auto* model = std::get_if<std::shared_ptr<const Model>>(&object.geometry)) {
            files.insert((*model)->file);
            files.insert((*model)->sideFiles.begin(), (*model)->sideFiles.end());
        }
    }
    return {files.begin(), files.end()};
}

Scene parseScene(std::string_view toml, const std::filesystem::path& directory,
                 const Observer& observer) try {
    keys::SceneDescription description;
    keys::AssetResolver assets(description.scene, observer);
    keys::readSceneText(toml, {"scene", directory}, description, assets);
    keys::checkFogHasAtmosphere(description.scene);
    return std::move(description).expandLights();
} catch (const std::bad_alloc&) {
    failOutOfMemory("to read the scene");
}

}  // namespace skylume
