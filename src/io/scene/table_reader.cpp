#include "io/scene/table_reader.hpp"

#include <algorithm>
#include <sstream>

#include "base/fail.hpp"
#include "base/spelling.hpp"
#include "base/text.hpp"
#include "io/files/paths.hpp"
#include "io/scene/known_keys.hpp"

namespace skylume::keys {
namespace {

[[noreturn]] void failUnknownKey(const TomlOrigin& origin, std::string_view section, const toml::key& key) {
    std::vector<std::string_view> siblings;
    std::vector<std::string> matchesInOtherSections;
    for (const KnownKey known : getKnownKeys()) {
        if (known.section == section) {
            siblings.push_back(known.name);
        } else if (known.name == key.str() && !known.section.empty()) {
            matchesInOtherSections.push_back(getQualifiedName(known));
        }
    }
    const std::string matches = joinStrings(matchesInOtherSections, " and ");
    if (section.empty() && !matches.empty()) {
        failAtLocation(origin, key.source(),
                       formatText("unknown key {}; it needs its table, as in {}", key.str(), matches));
    }
    failAtLocation(
        origin, key.source(),
        formatText("unknown key {:.80}; the nearest is {}{}{}", getQualifiedName({section, key.str()}),
                   getQualifiedName({section, findNearestWord(key.str(), siblings)}),
                   matches.empty() ? "" : "; there is also ", matches));
}

std::string formatNode(const toml::node& node) {
    if (node.is_table()) {
        return "a table";
    }
    std::ostringstream text;
    text << toml::toml_formatter(
        node, toml::format_flags::allow_unicode_strings | toml::format_flags::relaxed_float_precision);
    return text.str();
}

template <typename Section>
void readSection(const toml::node& node, std::string_view section, Section& sectionValue,
                 const TomlOrigin& origin, AssetResolver& assets) {
    if constexpr (ArraySection<Section>) {
        const toml::array* items = node.as_array();
        if (items == nullptr || !(items->empty() || items->is_array_of_tables())) {
            failAtLocation(origin, node.source(),
                           formatText("{0} must be an array of tables; each starts with [[{0}]]", section));
        }
        for (const toml::node& item : *items) {
            TableReader(*item.as_table(), section, origin, assets).readFields(sectionValue.emplace_back());
        }
    } else {
        if (!node.is_table()) {
            failAtLocation(origin, node.source(), formatText("{0} must be a single table, [{0}]", section));
        }
        TableReader(*node.as_table(), section, origin, assets).readFields(sectionValue);
    }
}

/// Reads a path value. A control character in a path that does not exist is most likely a backslash that TOML
/// decoded as an escape. Command-line paths are not TOML, so AssetResolver does not make this check.
std::string_view readAssetName(const toml::node& node, const std::filesystem::path& directory) {
    const std::string_view name = readString(node);
    if (std::error_code error;
        hasControlCharacter(name) && !std::filesystem::exists(directory / toPath(name), error)) {
        fail("the path contains an escape sequence such as \\n or \\t; {}", backslashHint);
    }
    return name;
}

}  // namespace

void failAtLocation(const TomlOrigin& origin, const toml::source_region& region, std::string_view message) {
    if (origin.firstLine == 0) {
        fail("{}: {}", origin.name, message);
    }
    fail("{}:{}: {}", origin.name, origin.firstLine + std::max<std::uint32_t>(region.begin.line, 1) - 1,
         message);
}

void rejectUnknownKeys(const TomlOrigin& origin, std::string_view section, const toml::table& table) {
    static const std::vector<KnownKey> known = getKnownKeys();
    const toml::key* first = nullptr;
    for (const auto& [key, value] : table) {
        if (!std::ranges::contains(known, KnownKey{section, key.str()}) &&
            (first == nullptr || key.source().begin < first->source().begin)) {
            first = &key;
        }
    }
    if (first != nullptr) {
        failUnknownKey(origin, section, *first);
    }
}

void readRootTable(const toml::table& root, const TomlOrigin& origin, SceneDescription& description,
                   AssetResolver& assets) {
    rejectUnknownKeys(origin, "", root);
    visitSections(description.scene, description.lights, [&](std::string_view section, auto& sectionValue) {
        if (const toml::node* node = root.get(section)) {
            readSection(*node, section, sectionValue, origin, assets);
        }
    });
}

void TableReader::assignField(const toml::node& node, SkySource& /*setByAssetResolver*/) {
    assets_.setSky(readAssetName(node, origin_.directory), origin_.directory);
}

void TableReader::assignField(const toml::node& node, MeshField<Object>& field) {
    if (table_.contains("shape")) {
        fail("must not be given together with shape");
    }
    field.object.geometry = assets_.getModel(readAssetName(node, origin_.directory), origin_.directory);
}

void TableReader::failForKey(std::string_view key, std::string_view rule) const {
    const toml::node* node = table_.get(key);
    failAtLocation(origin_, node != nullptr ? node->source() : table_.source(),
                   formatText("{}.{}{} {}", section_, key, rule.starts_with("must") ? "" : ":", rule));
}

void TableReader::rethrowForKey(std::string_view key) const try {
    throw;
} catch (const TypeMismatch& mismatch) {
    failForKey(key, formatText("must be {}, not {:.80}", mismatch.what(), formatNode(table_.at(key))));
} catch (const Error& error) {
    failForKey(key, error.what());
}

}  // namespace skylume::keys
