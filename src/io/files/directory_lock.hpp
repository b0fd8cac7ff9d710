#pragma once

#include <filesystem>

namespace skylume {

/// Excludes other processes and threads that lock the same directory. It creates no file, and the system
/// releases it if the process dies. On a file system without locks it has no effect.
class DirectoryLock {
public:
    /// Throws Error if `directory` stays locked for 30 seconds.
    explicit DirectoryLock(const std::filesystem::path& directory);
    DirectoryLock(const DirectoryLock&) = delete;
    DirectoryLock& operator=(const DirectoryLock&) = delete;
    ~DirectoryLock();

private:
#ifdef _WIN32
    void* mutex_ = nullptr;
#else
    int descriptor_ = -1;
#endif
};

}  // namespace skylume
