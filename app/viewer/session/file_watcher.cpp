#include "viewer/session/file_watcher.hpp"

#include <utility>

namespace skylume::viewer {

FileWatcher::FileWatcher(std::vector<std::filesystem::path> files)
    : files_(std::move(files)), stamps_(readStamps()) {}

std::vector<FileWatcher::FileStamp> FileWatcher::readStamps() const {
    std::vector<FileStamp> stamps;
    stamps.reserve(files_.size());
    for (const std::filesystem::path& file : files_) {
        // A missing file yields sentinel values, so deletion and creation also count as changes.
        std::error_code ignoredError;
        stamps.push_back({std::filesystem::last_write_time(file, ignoredError),
                          std::filesystem::file_size(file, ignoredError)});
    }
    return stamps;
}

bool FileWatcher::pollForChange() {
    std::vector<FileStamp> stamps = readStamps();
    if (stamps == stamps_) {
        return std::exchange(changePending_, false);
    }
    stamps_ = std::move(stamps);
    changePending_ = true;
    return false;
}

}  // namespace skylume::viewer
