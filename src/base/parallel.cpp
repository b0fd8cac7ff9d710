#include "base/parallel.hpp"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_pipeline.h>
#include <tbb/task_arena.h>

#include <algorithm>
#include <stdexcept>
#include <utility>

#include "base/fail.hpp"

namespace skylume {
namespace {

/// Without isolation, a thread that waits here can steal a task of an outer loop and deadlock on a mutex or
/// a static initialisation that it already holds.
template <typename Loop>
void runIsolated(Loop loop) try {
    tbb::this_task_arena::isolate(loop);
} catch (const std::runtime_error& error) {
    // oneTBB has no exception type for a failed thread creation.
    if (std::string_view(error.what()).starts_with("pthread_create")) {
        fail("not enough memory for another thread, or too many threads ({})", error.what());
    }
    throw;
}

}  // namespace

void parallelFor(std::size_t count, std::size_t grainSize,
                 const std::function<void(std::size_t begin, std::size_t end)>& body) {
    const std::size_t chunkCount = (count + grainSize - 1) / grainSize;
    if (chunkCount == 1) {
        body(0, count);
    }
    if (chunkCount <= 1) {
        return;
    }
    runIsolated([&] {
        tbb::parallel_for(std::size_t{0}, chunkCount, [&](std::size_t chunk) {
            body(chunk * grainSize, std::min(count, (chunk + 1) * grainSize));
        });
    });
}

void parallelInOrder(std::size_t count, std::size_t grainSize,
                     const std::function<Buffer(std::size_t begin, std::size_t end)>& produce,
                     const ByteSink& sink) {
    if (count <= grainSize) {
        sink(produce(0, count).getBytes());
        return;
    }
    std::size_t next = 0;
    const auto nextChunk = [&](tbb::flow_control& flow) {
        if (next >= count) {
            flow.stop();
        }
        return std::exchange(next, next + grainSize);
    };
    const auto produceChunk = [&](std::size_t begin) {
        return produce(begin, std::min(count, begin + grainSize));
    };
    const auto writeChunk = [&](const Buffer& chunk) { sink(chunk.getBytes()); };
    runIsolated([&] {
        tbb::parallel_pipeline(
            2 * getThreadCount(),
            tbb::make_filter<void, std::size_t>(tbb::filter_mode::serial_in_order, nextChunk) &
                tbb::make_filter<std::size_t, Buffer>(tbb::filter_mode::parallel, produceChunk) &
                tbb::make_filter<Buffer, void>(tbb::filter_mode::serial_in_order, writeChunk));
    });
}

void prefaultPages(std::span<std::byte> block) {
    parallelFor(block.size(), 4U << 20U, [&](std::size_t begin, std::size_t end) {
        for (std::size_t offset = begin; offset < end; offset += 4096) {
            block[offset] = std::byte{0};
        }
    });
}

std::size_t getThreadCount() {
    return std::min(tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism),
                    static_cast<std::size_t>(tbb::this_task_arena::max_concurrency()));
}

}  // namespace skylume
