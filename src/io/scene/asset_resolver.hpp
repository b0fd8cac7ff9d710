#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "skylume/observer.hpp"
#include "skylume/scene.hpp"

namespace skylume::keys {

/// Resolves one scene's `sky.source` and `object.mesh` keys.
class AssetResolver {
public:
    /// `openFiles` lists the scene files being read, outermost first, for cycle detection.
    AssetResolver(Scene& scene, Observer observer, std::vector<std::filesystem::path> openFiles = {})
        : scene_(scene), observer_(std::move(observer)), openFiles_(std::move(openFiles)) {}

    /// `name` is a built-in sky, a preset, or a path relative to `directory`. A scene file supplies its whole
    /// [sky] table and, for a built-in sky, its sun direction.
    void setSky(std::string_view name, const std::filesystem::path& directory);

    /// Objects that name the same file share one model.
    [[nodiscard]] std::shared_ptr<const Model> getModel(std::string_view name,
                                                        const std::filesystem::path& directory);

private:
    void importSky(const std::filesystem::path& file);

    Scene& scene_;
    Observer observer_;
    std::vector<std::filesystem::path> openFiles_;
    std::map<std::filesystem::path, std::shared_ptr<const Model>> modelsByPath_;
    /// Keyed by directory and unresolved name.
    std::map<std::pair<std::filesystem::path::string_type, std::string>, std::shared_ptr<const Model>>
        modelsByName_;
};

inline constexpr std::string_view backslashHint =
    "write a path that contains a backslash in 'single quotes', or use forward slashes";

/// Whether `path` has a control character, as "skies\night.hdr" does after TOML has decoded its escapes.
[[nodiscard]] bool hasControlCharacter(std::string_view path);

/// The TOML of preset `name`, unless `directory` has an entry of that name.
[[nodiscard]] std::optional<std::string_view> findPreset(std::string_view name,
                                                         const std::filesystem::path& directory);

}  // namespace skylume::keys
