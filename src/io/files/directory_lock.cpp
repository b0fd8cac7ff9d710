#include "io/files/directory_lock.hpp"

#include <chrono>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "io/files/output_manifest.hpp"
#include "io/files/paths.hpp"

#ifdef _WIN32
#include <windows.h>
#else
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#endif

namespace skylume {
namespace {

constexpr std::chrono::seconds lockTimeout{30};

[[noreturn]] void failLockTimeout(const std::filesystem::path& directory) {
    fail("{}: cannot be written: another process has locked the directory for {} seconds", toText(directory),
         lockTimeout.count());
}

}  // namespace

#ifdef _WIN32

// Windows cannot lock a directory, so a named mutex stands for it.
DirectoryLock::DirectoryLock(const std::filesystem::path& directory) {
    const std::string key = toLowerCase(toText(directory));
    const std::string name = formatText("Global\\skylume-{:08x}", computeChecksum(asBytes(key)));
    mutex_ = CreateMutexA(nullptr, FALSE, name.c_str());
    const auto timeout = static_cast<DWORD>(std::chrono::milliseconds(lockTimeout).count());
    if (mutex_ != nullptr && WaitForSingleObject(mutex_, timeout) == WAIT_TIMEOUT) {
        CloseHandle(mutex_);
        failLockTimeout(directory);
    }
}

DirectoryLock::~DirectoryLock() {
    if (mutex_ != nullptr) {
        ReleaseMutex(mutex_);
        CloseHandle(mutex_);
    }
}

#else

DirectoryLock::DirectoryLock(const std::filesystem::path& directory)
    : descriptor_(open(directory.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
    const auto deadline = std::chrono::steady_clock::now() + lockTimeout;
    while (descriptor_ >= 0 && flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        if (std::chrono::steady_clock::now() > deadline) {
            close(descriptor_);
            failLockTimeout(directory);
        }
        usleep(1000);
    }
}

DirectoryLock::~DirectoryLock() {
    if (descriptor_ >= 0) {
        close(descriptor_);
    }
}

#endif

}  // namespace skylume
