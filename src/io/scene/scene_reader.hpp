#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "io/scene/asset_resolver.hpp"
#include "io/scene/scene_description.hpp"

namespace skylume::keys {

/// The source of a TOML document.
struct TomlOrigin {
    std::string_view name;                   ///< The prefix of error messages.
    const std::filesystem::path& directory;  ///< The base of relative paths.
    std::uint32_t firstLine = 1;             ///< 0 for the command line, which has no lines.
};

/// Whether [[light]] and [[object]] are read.
enum class ArraySections : std::uint8_t { read, skip };

/// Each function assigns only the fields whose keys are present.
void readSceneText(std::string_view text, const TomlOrigin& origin, SceneDescription& description,
                   AssetResolver& assets, ArraySections arraySections = ArraySections::read);
void readSceneFile(const std::filesystem::path& file, SceneDescription& description, AssetResolver& assets,
                   ArraySections arraySections = ArraySections::read);
void applyOverrides(std::span<const std::string> overrides, SceneDescription& description,
                    AssetResolver& assets);

}  // namespace skylume::keys
