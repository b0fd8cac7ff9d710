#pragma once

#include <cstddef>
#include <new>
#include <string_view>

namespace skylume {

/// `purpose` completes "not enough memory ...": "to bake the sky", "for a block of 9 MB".
/// Public functions translate std::bad_alloc into this error.
[[noreturn]] void failOutOfMemory(std::string_view purpose);

/// Whether the process can allocate `bytes` and still start its worker threads. Drivers and thread pools
/// crash when a small allocation fails, so a large one must leave headroom.
[[nodiscard]] bool canAllocate(std::size_t bytes);

/// Decimal megabytes, rounded up, for messages.
constexpr std::size_t toMegabytes(std::size_t bytes) {
    return (bytes + 999'999) / 1'000'000;
}

}  // namespace skylume
