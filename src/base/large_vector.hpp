#pragma once

#include <vector>

#include "base/parallel.hpp"

namespace skylume {

/// `reserve` that prefaults huge pages in parallel, since page faults cost more than filling the vector.
template <typename Item>
void reserveLarge(std::vector<Item>& items, std::size_t count) {
    items.reserve(count);
    const std::span untouched(reinterpret_cast<std::byte*>(items.data() + items.size()),
                              (items.capacity() - items.size()) * sizeof(Item));
    if (untouched.size() > (1U << 20U)) {
        adviseHugePages(untouched);
        prefaultPages(untouched);
    }
}

template <typename Item>
[[nodiscard]] std::vector<Item> makeLargeVector(std::size_t count) {
    std::vector<Item> items;
    reserveLarge(items, count);
    items.resize(count);
    return items;
}

}  // namespace skylume
