#pragma once

#include <toml++/toml.h>

#include "io/scene/scene_reader.hpp"
#include "io/scene/toml_values.hpp"
#include "io/scene/validation.hpp"

namespace skylume::keys {

/// Throws "file:line: message".
[[noreturn]] void failAtLocation(const TomlOrigin& origin, const toml::source_region& region,
                                 std::string_view message);

/// Throws for the first key of `table` that `section` does not define, and suggests the nearest known key.
/// The root table's `section` is empty.
void rejectUnknownKeys(const TomlOrigin& origin, std::string_view section, const toml::table& table);

/// Reads every section of a TOML document into `description`.
void readRootTable(const toml::table& root, const TomlOrigin& origin, SceneDescription& description,
                   AssetResolver& assets);

/// The schema visitor that assigns the fields whose keys are in `table`.
class TableReader : public SchemaVisitor {
public:
    TableReader(const toml::table& table, std::string_view section, const TomlOrigin& origin,
                AssetResolver& assets)
        : table_(table), section_(section), origin_(origin), assets_(assets) {}

    /// Throws for an unknown key, a value of the wrong type or a value out of range.
    void readFields(auto& sectionValue) && {
        visitKeys(*this, sectionValue);
        if (matchedKeyCount_ != table_.size()) {
            rejectUnknownKeys(origin_, section_, table_);
        }
        if (const auto validationError = findValidationError(sectionValue)) {
            failForKey(validationError->key, validationError->rule);
        }
    }

    void operator()(std::string_view name, auto&& field, ValueRange /*checkedLater*/ = {}) {
        if (const toml::node* node = table_.get(name)) {
            ++matchedKeyCount_;
            try {
                assignField(*node, field);
            } catch (...) {
                rethrowForKey(name);
            }
        }
    }

    template <typename Group>
    void visitGroup(std::optional<Group>& field, auto visitGroupKeys) {
        Group value = field.value_or(Group{});
        const std::size_t previousCount = matchedKeyCount_;
        visitGroupKeys(value);
        if (matchedKeyCount_ != previousCount) {
            field = value;
        }
    }

    template <typename Enum>
    void implyMode(std::string_view name, Enum& field, Enum mode) const {
        if (field == getDefault(mode) && table_.contains(name)) {
            field = mode;
        }
    }

private:
    static AmbientMode getDefault(AmbientMode /*type*/) { return Ambient{}.mode; }
    static FogMode getDefault(FogMode /*type*/) { return Fog{}.mode; }
    static Material getDefault(Material /*type*/) { return Object{}.material; }

    static void assignField(const toml::node& node, auto& field) { readValue(node, field); }
    void assignField(const toml::node& node, SkySource& field);
    void assignField(const toml::node& node, MeshField<Object>& field);

    /// Throws "file:line: section.key rule".
    [[noreturn]] void failForKey(std::string_view key, std::string_view rule) const;
    /// Rethrows the current exception. A TypeMismatch or an Error gains the location and name of `key`.
    [[noreturn]] void rethrowForKey(std::string_view key) const;

    const toml::table& table_;
    std::string_view section_;
    const TomlOrigin& origin_;
    AssetResolver& assets_;
    std::size_t matchedKeyCount_ = 0;
};

}  // namespace skylume::keys
