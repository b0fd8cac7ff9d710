#include "base/parallel.hpp"

#include <gtest/gtest.h>
#include <tbb/global_control.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <thread>

namespace skylume {
namespace {

TEST(ParallelFor, DoesNotRunOuterTasksWhileWaitingForANestedLoop) {
    const tbb::global_control manyThreads(tbb::global_control::max_allowed_parallelism, 16);
    std::atomic<int> reentries = 0;
    tbb::task_arena(16).execute([&] {
        for (int iteration = 0; iteration < 10; ++iteration) {
            parallelFor(40, 1, [&](std::size_t, std::size_t) {
                thread_local int depth = 0;
                reentries += depth++;
                parallelFor(8, 1, [](std::size_t index, std::size_t) {
                    std::this_thread::sleep_for(std::chrono::microseconds(100 * index));
                });
                --depth;
            });
        }
    });
    EXPECT_EQ(reentries, 0);
}

}  // namespace
}  // namespace skylume
