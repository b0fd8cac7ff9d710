#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "skylume/enum_names.hpp"

namespace skylume::cli {

/// An option value from a fixed set of names.
struct EnumChoice {
    std::vector<std::string> names;
    std::function<void(const std::string&)> setValue;
};

/// Accepts the names of `Enum` and stores the parsed value in `target`.
template <typename Enum>
EnumChoice makeEnumChoice(Enum& target) {
    return {{enumNames<Enum>.begin(), enumNames<Enum>.end()},
            [&target](const std::string& name) { target = parseEnum<Enum>(name).value(); }};
}

template <typename Enum>
EnumChoice makeEnumChoice(std::optional<Enum>& target) {
    return {{enumNames<Enum>.begin(), enumNames<Enum>.end()},
            [&target](const std::string& name) { target = parseEnum<Enum>(name); }};
}

/// Commands declare their options as plain data, so that only parser.cpp compiles CLI11.
struct Option {
    std::string name;  ///< "SKY" is positional; "-o,--output" is not.
    std::variant<bool*, std::string*, std::filesystem::path*, std::optional<std::string>*,
                 std::optional<std::filesystem::path>*, std::optional<std::uint32_t>*, std::optional<float>*,
                 std::vector<std::string>*, EnumChoice>
        target;
    std::string help;
    bool required = false;

    [[nodiscard]] bool isPositional() const { return !name.starts_with('-'); }
    /// The comma-separated parts of `name`, short form first.
    [[nodiscard]] std::vector<std::string> getSpellings() const;
};

using Options = std::vector<Option>;

[[nodiscard]] Options concatOptions(std::initializer_list<Options> lists);

}  // namespace skylume::cli
