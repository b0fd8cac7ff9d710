#include "memory_limits.hpp"

#ifdef __linux__
#include <malloc.h>
#include <sys/resource.h>
#include <sys/sysinfo.h>

#include <algorithm>
#include <fstream>
#include <string>

namespace skylume {
namespace {

/// Physical memory or the cgroup limit, whichever is smaller, plus swap, in bytes.
rlim_t getMemoryCapacity() {
    struct sysinfo systemInfo{};
    sysinfo(&systemInfo);
    rlim_t bytes = rlim_t{systemInfo.totalram} * systemInfo.mem_unit;
    for (const char* file : {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
        if (rlim_t cgroupLimit = 0; std::ifstream(file) >> cgroupLimit) {
            bytes = std::min(bytes, cgroupLimit);
        }
    }
    return bytes + rlim_t{systemInfo.totalswap} * systemInfo.mem_unit;
}

/// Current size of the data segment (VmData) in bytes. Under a sanitizer it is terabytes.
rlim_t getDataSegmentSize() {
    std::ifstream status("/proc/self/status");
    for (std::string token; status >> token && token != "VmData:";) {
    }
    rlim_t kibibytes = 0;
    status >> kibibytes;
    return kibibytes << 10U;
}

/// Thread stacks count towards RLIMIT_DATA although they are mostly untouched. The allowance per core covers
/// oneTBB and the two thread pools of a software driver.
rlim_t estimateStackBytes() {
    return rlim_t{20U << 20U} * static_cast<rlim_t>(std::min(get_nprocs(), 32));
}

}  // namespace

void applyMemoryLimits() {
    // Linux overcommits memory, and the OOM killer terminates the process instead of failing an allocation.
    rlimit dataLimit{};
    getrlimit(RLIMIT_DATA, &dataLimit);
    dataLimit.rlim_cur =
        std::min(dataLimit.rlim_cur, getDataSegmentSize() + estimateStackBytes() + getMemoryCapacity());
    setrlimit(RLIMIT_DATA, &dataLimit);

#ifdef M_ARENA_MAX
    // Each malloc arena reserves 64 MiB of address space, so one per core could exhaust RLIMIT_AS.
    if (rlimit addressSpaceLimit{};
        getrlimit(RLIMIT_AS, &addressSpaceLimit) == 0 && addressSpaceLimit.rlim_cur != RLIM_INFINITY) {
        mallopt(M_ARENA_MAX, static_cast<int>(std::clamp<rlim_t>(addressSpaceLimit.rlim_cur >> 30U, 1, 256)));
    }
#endif
}

}  // namespace skylume
#else
void skylume::applyMemoryLimits() {}
#endif
