#pragma once

#include <charconv>
#include <cmath>
#include <concepts>
#include <format>
#include <ranges>
#include <string>
#include <string_view>

namespace skylume {

[[nodiscard]] std::string formatTypeErased(std::string_view format, std::format_args arguments);

/// std::format, compiled once: a direct call instantiates every formatter in the caller's translation unit,
/// which costs seconds of build time each.
template <typename... Arguments>
[[nodiscard]] std::string formatText(std::format_string<const Arguments&...> format,
                                     const Arguments&... arguments) {
    return formatTypeErased(format.get(), std::make_format_args(arguments...));
}

/// The shortest decimal text that parses back to `value`, without an exponent from 1e-4 up to 1e16.
/// std::format's "{}" would print 100000 as 1e+05.
template <std::floating_point Number>
[[nodiscard]] std::string formatNumber(Number value) {
    const Number magnitude = std::abs(value);
    const bool fixed =
        value == 0 || (magnitude >= Number{1} / 10000 && magnitude < static_cast<Number>(1e16));
    char text[32];
    const auto notation = fixed ? std::chars_format::fixed : std::chars_format::scientific;
    return {text, std::to_chars(std::begin(text), std::end(text), value, notation).ptr};
}

/// Concatenates a range of strings with `separator` between them.
template <std::ranges::input_range Strings>
[[nodiscard]] std::string joinStrings(Strings&& strings, std::string_view separator = ", ") {
    std::string text;
    for (std::string_view prefix; const auto& item : strings) {
        text.append(prefix).append(item);
        prefix = separator;
    }
    return text;
}

}  // namespace skylume
