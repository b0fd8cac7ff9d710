#pragma once

#include <charconv>
#include <cmath>
#include <optional>
#include <string_view>
#include <vector>

namespace skylume {

/// Parses finite numbers separated by whitespace or commas. Returns nullopt if `text` has anything else.
[[nodiscard]] inline std::optional<std::vector<double>> parseNumberList(std::string_view text) {
    std::vector<double> numbers;
    for (std::size_t start = 0;
         (start = text.find_first_not_of(" \t\r\n,+", start)) != std::string_view::npos;) {
        const auto [end, error] =
            std::from_chars(&text[start], text.data() + text.size(), numbers.emplace_back());
        if (error != std::errc() || !std::isfinite(numbers.back())) {
            return std::nullopt;
        }
        start = end - text.data();
    }
    return numbers;
}

}  // namespace skylume
