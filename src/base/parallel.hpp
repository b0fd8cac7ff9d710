#pragma once

#include <cstddef>
#include <functional>

#include "base/bytes.hpp"

namespace skylume {

/// Calls `body(begin, end)` in parallel for each chunk of `grainSize` indices in [0, count).
/// Wraps oneTBB, whose headers are slow to compile.
void parallelFor(std::size_t count, std::size_t grainSize,
                 const std::function<void(std::size_t begin, std::size_t end)>& body);

/// A parallel pipeline: each chunk produces bytes, which `sink` receives serially and in order.
void parallelInOrder(std::size_t count, std::size_t grainSize,
                     const std::function<Buffer(std::size_t begin, std::size_t end)>& produce,
                     const ByteSink& sink);

/// Prefaults a new block in parallel before a single thread fills it.
void prefaultPages(std::span<std::byte> block);

/// How many threads parallelFor may use.
[[nodiscard]] std::size_t getThreadCount();

}  // namespace skylume
