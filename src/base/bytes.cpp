#include "base/bytes.hpp"

#include "base/memory.hpp"
#include "base/text.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace skylume {

void adviseHugePages([[maybe_unused]] std::span<std::byte> block) {
#ifdef __linux__
    constexpr std::size_t hugePage = 2U << 20U;
    void* start = block.data();
    std::size_t size = block.size();
    if (std::align(hugePage, hugePage, start, size) != nullptr) {
        madvise(start, size / hugePage * hugePage, MADV_HUGEPAGE);
    }
#endif
}

std::unique_ptr<std::byte[]> allocateBytes(std::size_t size) {
    constexpr std::size_t largeBlockSize = 16U << 20U;
    std::unique_ptr<std::byte[]> block(
        size < largeBlockSize || canAllocate(size) ? new (std::nothrow) std::byte[size] : nullptr);
    if (!block) {
        failOutOfMemory(formatText("for a block of {} MB", toMegabytes(size)));
    }
    adviseHugePages({block.get(), size});
    return block;
}

}  // namespace skylume
