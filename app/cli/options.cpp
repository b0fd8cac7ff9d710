#include "cli/options.hpp"

#include <ranges>

namespace skylume::cli {

std::vector<std::string> Option::getSpellings() const {
    std::vector<std::string> result;
    for (const auto spelling : std::views::split(name, ',')) {
        result.emplace_back(spelling.begin(), spelling.end());
    }
    return result;
}

Options concatOptions(std::initializer_list<Options> lists) {
    Options options;
    for (const Options& list : lists) {
        options.insert(options.end(), list.begin(), list.end());
    }
    return options;
}

}  // namespace skylume::cli
