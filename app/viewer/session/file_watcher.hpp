#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

namespace skylume::viewer {

/// Detects file changes by polling, which works on every platform and on network drives.
class FileWatcher {
public:
    FileWatcher() = default;
    explicit FileWatcher(std::vector<std::filesystem::path> files);

    /// Returns true once per change, at the first poll that finds the files stable again. This debouncing
    /// avoids reading a file that an editor is still writing.
    [[nodiscard]] bool pollForChange();

private:
    struct FileStamp {
        std::filesystem::file_time_type modificationTime;
        std::uintmax_t size = 0;
        bool operator==(const FileStamp&) const = default;
    };

    [[nodiscard]] std::vector<FileStamp> readStamps() const;

    std::vector<std::filesystem::path> files_;
    std::vector<FileStamp> stamps_;
    bool changePending_ = false;
};

}  // namespace skylume::viewer
