// Parses and applies --set KEY=VALUE overrides.
#include <algorithm>
#include <charconv>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "io/scene/scene_reader.hpp"
#include "io/scene/table_reader.hpp"
#include "io/scene/toml_chunks.hpp"

namespace skylume::keys {
namespace {

std::string_view trimOverrideSpaces(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

/// Shells strip quotes, so `value` is tried as TOML, then as array elements such as 1,2,3, then as a string.
void insertOverride(toml::table& table, std::string_view key, std::string_view value) {
    for (const std::string& text : {formatText("v={}", value), formatText("v=[{}]", value)}) {
        try {
            forEachTomlChunk(text, "", [](auto /*chunk*/, auto /*firstLine*/) {});  // Checks the limits.
            toml::table root = toml::parse(text);
            if (hasControlCharacter(root["v"].value_or(std::string_view()))) {
                break;
            }
            if (root.size() == 1 && !value.empty()) {
                table.insert_or_assign(key, std::move(*root.get("v")));
                return;
            }
        } catch (const std::runtime_error&) {
            continue;
        }
    }
    // A double-quoted Windows path is taken literally, without escapes.
    const bool isQuoted = value.size() > 1 && value.starts_with('"') && value.ends_with('"');
    table.insert_or_assign(key, isQuoted ? value.substr(1, value.size() - 2) : value);
}

/// An empty `indexText` selects every item. An index equal to the item count appends an item.
template <typename Item>
std::span<Item> selectItems(std::vector<Item>& items, std::string_view section, std::string_view indexText) {
    std::size_t itemIndex = 0;
    const auto [end, error] =
        std::from_chars(indexText.data(), indexText.data() + indexText.size(), itemIndex);
    if (indexText.empty() && !items.empty()) {
        return items;
    }
    if (error != std::errc() || end != indexText.data() + indexText.size() || itemIndex > items.size()) {
        fail("--set: the scene has {1} {0}s, indexed from 0; {0}.{1}.KEY adds one", section, items.size());
    }
    items.resize(std::max(items.size(), itemIndex + 1));
    return {&items[itemIndex], 1};
}

void applyOverrideTable(std::string_view tablePath, const toml::table& table, const TomlOrigin& origin,
                        SceneDescription& description, AssetResolver& assets) {
    const std::string_view requestedSection = tablePath.substr(0, tablePath.find('.'));
    const std::string_view indexText =
        tablePath.substr(std::min(requestedSection.size() + 1, tablePath.size()));
    rejectUnknownKeys(origin, "", toml::table{{requestedSection, 0}});
    visitSections(description.scene, description.lights,
                  [&]<typename Section>(std::string_view section, Section& sectionValue) {
                      if (section != requestedSection) {
                          return;
                      }
                      if constexpr (ArraySection<Section>) {
                          for (auto& item : selectItems(sectionValue, section, indexText)) {
                              TableReader(table, section, origin, assets).readFields(item);
                          }
                      } else if (indexText.empty()) {
                          TableReader(table, section, origin, assets).readFields(sectionValue);
                      } else {
                          rejectUnknownKeys(origin, section, toml::table{{indexText, 0}});
                          fail("--set: {} must be set as a whole; it has no subkeys", tablePath);
                      }
                  });
}

}  // namespace

void applyOverrides(std::span<const std::string> overrides, SceneDescription& description,
                    AssetResolver& assets) {
    // Overrides are grouped by table, because some keys are validated against each other.
    std::vector<std::pair<std::string_view, toml::table>> tables;
    for (const std::string_view text : overrides) {
        const std::size_t equals = text.find('=');
        if (equals == std::string_view::npos) {
            fail("--set {}: expected key=value, such as sky.yaw=90", text);
        }
        const std::string_view key = trimOverrideSpaces(text.substr(0, equals));
        const std::size_t dot = key.rfind('.');
        const std::string_view tablePath = dot == std::string_view::npos ? "" : key.substr(0, dot);
        auto table = std::ranges::find(tables, tablePath, &decltype(tables)::value_type::first);
        if (table == tables.end()) {
            table = tables.emplace(table, tablePath, toml::table());
        }
        insertOverride(table->second, key.substr(dot + 1), trimOverrideSpaces(text.substr(equals + 1)));
    }
    const std::filesystem::path workingDirectory;
    const TomlOrigin origin{"--set", workingDirectory, 0};
    for (const auto& [tablePath, table] : tables) {
        if (!tablePath.empty()) {
            applyOverrideTable(tablePath, table, origin, description, assets);
            continue;
        }
        // A whole array, such as light=[], replaces the scene's.
        if (table.contains("light")) {
            description.lights.clear();
        }
        if (table.contains("object")) {
            description.scene.objects.clear();
        }
        readRootTable(table, origin, description, assets);
    }
}

}  // namespace skylume::keys
