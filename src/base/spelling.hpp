#pragma once

#include <algorithm>
#include <numeric>
#include <span>
#include <string_view>
#include <vector>

namespace skylume {

/// Levenshtein distance, by the Wagner-Fischer algorithm with a single row.
inline std::size_t computeEditDistance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (const char character : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t substitutionCost = diagonal + (character == to[i - 1] ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({substitutionCost, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

/// The best spelling suggestion for `input`. Substrings and superstrings of it are preferred.
inline std::string_view findNearestWord(std::string_view input, std::span<const std::string_view> words) {
    const auto distance = [input](std::string_view word) {
        const bool isSubstring =
            word.find(input) != std::string_view::npos || input.find(word) != std::string_view::npos;
        return computeEditDistance(input, word) * (isSubstring ? 1 : 4);
    };
    return *std::min_element(words.begin(), words.end(), [&](std::string_view a, std::string_view b) {
        return distance(a) < distance(b);
    });
}

}  // namespace skylume
