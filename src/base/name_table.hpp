#pragma once

#include <iterator>
#include <optional>
#include <string_view>

namespace skylume {

/// An entry of a table that maps enumerators to their names in files and on the command line.
template <typename Value>
struct NamedValue {
    std::string_view name;
    Value value;
};

template <typename Table>
constexpr auto findValueByName(const Table& table, std::string_view name)
    -> std::optional<decltype(std::begin(table)->value)> {
    for (const auto& row : table) {
        if (row.name == name) {
            return row.value;
        }
    }
    return std::nullopt;
}

template <typename Table, typename Value>
constexpr std::string_view findNameByValue(const Table& table, Value value) {
    for (const auto& row : table) {
        if (row.value == value) {
            return row.name;
        }
    }
    return {};
}

}  // namespace skylume
