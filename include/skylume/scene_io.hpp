#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "skylume/observer.hpp"
#include "skylume/scene.hpp"
#include "skylume/sky_io.hpp"

namespace skylume {

/// Loads the TOML scene file or preset `source`. A sky, the name of a built-in sky or a glTF model yields a
/// default scene that previews it. Each of `overrides` is "key=value", such as "sky.yaw=90" or
/// "light.0.range=5". Throws Error, naming the file, line and key, for a missing file, invalid TOML, an
/// unknown key or a value out of range.
[[nodiscard]] Scene loadScene(const std::filesystem::path& source,
                              std::span<const std::string> overrides = {}, const Observer& observer = {});

/// Parses the UTF-8 text `toml`, whose paths are relative to `directory`. Throws as loadScene does.
[[nodiscard]] Scene parseScene(std::string_view toml, const std::filesystem::path& directory = {},
                               const Observer& observer = {});

/// Writes `scene` as TOML that loads as the same values, with paths relative to `file`. Throws Error if the
/// scene is invalid, its sky or a model exists only in memory, or `file` cannot be written.
void saveScene(const std::filesystem::path& file, const Scene& scene);

/// Returns the sorted paths of the sky and model files that `scene` depends on.
[[nodiscard]] std::vector<std::filesystem::path> filesOf(const Scene& scene);

/// The options with which the file of `sky` is read. Those that are set in `overrides` take precedence.
[[nodiscard]] SkyReadOptions getSkyReadOptions(const Sky& sky, SkyReadOptions overrides = {});

/// Returns `sky` with its layout and encoding set from `options`.
[[nodiscard]] Sky withSkyReadOptions(Sky sky, const SkyReadOptions& options);

/// Throws Error, naming the key, if a value is out of range. Rendering and saving call it.
void validate(const Scene& scene);

/// Whether the extension of `file` is .toml, ignoring case.
[[nodiscard]] bool isSceneFile(const std::filesystem::path& file);

/// Whether the extension of `file` is .gltf or .glb, ignoring case.
[[nodiscard]] bool isModelFile(const std::filesystem::path& file);

/// Returns every scene key as "section.key", such as "sky.yaw".
[[nodiscard]] std::vector<std::string> getSceneKeys();

/// Returns the names of the built-in presets, which loadScene and `sky.source` accept.
[[nodiscard]] std::vector<std::string_view> getPresetNames();

}  // namespace skylume
