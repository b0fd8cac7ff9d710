#pragma once

#include <toml++/toml.h>

#include <span>
#include <stdexcept>

#include "base/text.hpp"
#include "io/scene/schema.hpp"
#include "skylume/enum_names.hpp"

// Conversions from a TOML value to each field type of the schema.
namespace skylume::keys {

/// Thrown by readValue and readString, and caught by TableReader. `what()` describes the expected value.
struct TypeMismatch : std::runtime_error {
    using std::runtime_error::runtime_error;
};

void readValue(const toml::node& node, bool& field);
void readValue(const toml::node& node, double& field);
void readValue(const toml::node& node, float& field);
void readValue(const toml::node& node, std::uint32_t& field);
void readValue(const toml::node& node, Vec3& field);
void readValue(const toml::node& node, Rgb& field);
void readValue(const toml::node& node, Extent& field);
void readValue(const toml::node& node, DateField<SkyTime> field);
void readValue(const toml::node& node, TimeOfDayField<SkyTime> field);
void readValue(const toml::node& node, SizeField<Object> field);
void readValue(const toml::node& node, ShapeField<Object> field);

[[nodiscard]] std::string_view readString(const toml::node& node);

template <typename Enum>
    requires std::is_enum_v<Enum>
void readValue(const toml::node& node, Enum& field) {
    const auto value = parseEnum<Enum>(node.value_or(std::string_view()));
    if (!value) {
        const std::span names(enumNames<Enum>);
        throw TypeMismatch(formatText(R"("{}" or "{}")",
                                      joinStrings(names.first(names.size() - 1), R"(", ")"), names.back()));
    }
    field = *value;
}

template <typename Field>
void readValue(const toml::node& node, std::optional<Field>& field) {
    readValue(node, field.emplace());
}

}  // namespace skylume::keys
