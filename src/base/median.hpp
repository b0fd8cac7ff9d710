#pragma once

#include <algorithm>
#include <concepts>
#include <vector>

namespace skylume {

/// The middle value, or the mean of the middle two. 0 for no values.
template <std::floating_point Number>
[[nodiscard]] Number computeMedian(std::vector<Number> values) {
    if (values.empty()) {
        return 0;
    }
    const auto upper = values.begin() + std::ssize(values) / 2;
    std::nth_element(values.begin(), upper, values.end());
    return values.size() % 2 == 1 ? *upper : (*std::max_element(values.begin(), upper) + *upper) / 2;
}

}  // namespace skylume
