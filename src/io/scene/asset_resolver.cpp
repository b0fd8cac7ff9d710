#include "io/scene/asset_resolver.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "io/files/paths.hpp"
#include "io/scene/presets.hpp"
#include "io/scene/scene_reader.hpp"
#include "skylume/enum_names.hpp"
#include "skylume/limits.hpp"
#include "skylume/model.hpp"
#include "skylume/scene_io.hpp"

namespace skylume::keys {
namespace {

bool pathExists(const std::filesystem::path& path) {
    std::error_code error;
    return std::filesystem::exists(path, error);
}

/// Resolves `name` against `directory`. If that path does not exist, backslashes are read as separators, so
/// that scenes written on Windows are portable.
std::filesystem::path resolveAssetPath(std::string_view name, const std::filesystem::path& directory) {
    std::string text(name);
    if (!pathExists(directory / toPath(text))) {
        std::ranges::replace(text, '\\', '/');
        if (text.find(":/") == 1 && toPath(text).is_relative()) {
            fail("{} is on a Windows drive, which does not exist on this system; use a relative path", name);
        }
    }
    return directory / toPath(text);
}

[[noreturn]] void failMissingSky(std::string_view name, const std::filesystem::path& path) {
    if (toPath(name).has_extension() || toPath(name).has_parent_path()) {
        fail("{}: no such file or directory", toText(path));
    }
    fail("\"{}\" is not a file, a directory or a built-in sky ({}, {})", name,
         joinStrings(enumNames<BuiltinSky>), joinStrings(getPresetNames()));
}

}  // namespace

bool hasControlCharacter(std::string_view path) {
    return path.find_first_of("\b\t\n\f\r") != std::string_view::npos;
}

std::optional<std::string_view> findPreset(std::string_view name, const std::filesystem::path& directory) {
    return pathExists(directory / toPath(name)) ? std::nullopt : findValueByName(getPresets(), name);
}

void AssetResolver::setSky(std::string_view name, const std::filesystem::path& directory) {
    if (const auto builtin = parseEnum<BuiltinSky>(name)) {
        scene_.sky.source = *builtin;
        return;
    }
    if (const auto preset = findPreset(name, directory)) {
        SceneDescription description;
        AssetResolver assets(description.scene, observer_);
        readSceneText(*preset, {name, directory}, description, assets, ArraySections::skip);
        scene_.sky = description.scene.sky;
        return;
    }
    const std::filesystem::path path = resolveAssetPath(name, directory);
    if (name.empty() || !pathExists(path)) {
        failMissingSky(name, path);
    }
    if (isSceneFile(path)) {
        importSky(path);
    } else {
        scene_.sky.source = path;
    }
}

void AssetResolver::importSky(const std::filesystem::path& file) {
    const auto isSameFile = [&file](const std::filesystem::path& openFile) {
        std::error_code error;
        return std::filesystem::equivalent(openFile, file, error);
    };
    if (std::ranges::any_of(openFiles_, isSameFile)) {
        fail("circular sky.source reference to {}", toText(file));
    }
    if (openFiles_.size() >= limits::sceneNesting) {
        fail("sky.source reference depth exceeds {}", limits::sceneNesting);
    }
    auto openFiles = openFiles_;
    openFiles.push_back(file);
    SceneDescription description;
    AssetResolver assets(description.scene, observer_, openFiles);
    readSceneFile(file, description, assets, ArraySections::skip);
    scene_.sky = description.scene.sky;
    if (std::holds_alternative<BuiltinSky>(description.scene.sky.source) && !scene_.sun.direction) {
        scene_.sun.direction = description.scene.sun.direction;
    }
}

std::shared_ptr<const Model> AssetResolver::getModel(std::string_view name,
                                                     const std::filesystem::path& directory) {
    // Cached by unresolved name to avoid a file system query per object.
    auto& cachedModel = modelsByName_[{directory.native(), std::string(name)}];
    if (cachedModel) {
        return cachedModel;
    }
    const std::filesystem::path file = resolveAssetPath(name, directory);
    auto& model = modelsByPath_[file];
    if (!model) {
        model = std::make_shared<const Model>(loadModel(file, observer_));
    }
    return cachedModel = model;
}

}  // namespace skylume::keys
