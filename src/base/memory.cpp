#include "base/memory.hpp"

#include <algorithm>
#include <thread>

#include "base/fail.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace skylume {

void failOutOfMemory(std::string_view purpose) {
    fail("not enough memory {}", purpose);
}

bool canAllocate([[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
    constexpr std::size_t workerStack = 4U << 20U;
    static const std::size_t headroom =
        (64U << 20U) + workerStack * std::min(std::thread::hardware_concurrency(), 64U);
    void* const probe =
        mmap(nullptr, bytes + headroom, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    return probe != MAP_FAILED && munmap(probe, bytes + headroom) == 0;
#else
    return true;
#endif
}

}  // namespace skylume
