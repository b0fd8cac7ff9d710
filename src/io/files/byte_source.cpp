#include "io/files/byte_source.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <list>
#include <mutex>
#include <optional>

#include "base/parallel.hpp"
#include "io/files/byte_stream.hpp"
#include "io/files/paths.hpp"

namespace skylume {

// Not a memory map: that would crash the viewer when another program rewrites the file during a load.
class ByteSource::File {
public:
    explicit File(std::filesystem::path path) : path_(std::move(path)) {}

    void read(std::uint64_t offset, std::span<std::byte> target) {
        std::list<std::ifstream> acquired = acquireStream();
        std::ifstream& stream = acquired.front();
        stream.seekg(static_cast<std::streamoff>(offset));
        stream.read(reinterpret_cast<char*>(target.data()), static_cast<std::streamsize>(target.size()));
        if (!stream) {
            fail("{}: cannot be read: {}", toText(path_),
                 stream.eof() ? "the file was truncated during the read"
                              : std::generic_category().message(errno));
        }
        const std::lock_guard lock(mutex_);
        idleStreams_.splice(idleStreams_.begin(), acquired);
    }

private:
    /// A stream has one position, so each reading thread needs its own.
    std::list<std::ifstream> acquireStream() {
        const std::lock_guard lock(mutex_);
        if (idleStreams_.empty()) {
            idleStreams_.emplace_back(path_, std::ios::binary);
            // Two streams must not read two versions of a file that an editor has replaced.
            std::error_code ignoredError;
            const auto modificationTime = std::filesystem::last_write_time(path_, ignoredError);
            if (modificationTime_.value_or(modificationTime) != modificationTime) {
                fail("{}: cannot be read: the file was modified during the read", toText(path_));
            }
            modificationTime_ = modificationTime;
        }
        std::list<std::ifstream> acquired;
        acquired.splice(acquired.begin(), idleStreams_, idleStreams_.begin());
        return acquired;
    }

    std::filesystem::path path_;
    std::optional<std::filesystem::file_time_type> modificationTime_;
    std::mutex mutex_;
    std::list<std::ifstream> idleStreams_;
};

ByteSource::ByteSource(const std::filesystem::path& file) : file_(std::make_shared<File>(file)) {
    std::error_code error;
    const std::filesystem::file_status status = std::filesystem::status(file, error);
    if (status.type() == std::filesystem::file_type::not_found) {
        fail("{}: no such file", toText(file));
    }
    if (std::filesystem::is_directory(status)) {
        fail("{}: is a directory, not a file", toText(file));
    }
    size_ = std::filesystem::file_size(file, error);
    if (error) {
        fail("{}: cannot be read: {}", toText(file), error.message());
    }
}

ByteSource ByteSource::slice(std::uint64_t offset, std::uint64_t count) const {
    if (offset > size_ || count > size_ - offset) {
        failTruncatedRead(offset_ + offset, count);
    }
    ByteSource result = *this;
    result.offset_ += offset;
    result.size_ = count;
    return result;
}

ByteSource ByteSource::sliceFrom(std::uint64_t offset) const {
    return slice(offset, size_ - std::min(offset, size_));
}

ByteSource ByteSource::takePrefix(std::uint64_t count) {
    ByteSource taken = slice(0, count);
    offset_ += count;
    size_ -= count;
    return taken;
}

void ByteSource::copyTo(std::byte* target) const {
    parallelFor(size_, 2U << 20U, [&](std::size_t begin, std::size_t end) {
        if (file_) {
            file_->read(offset_ + begin, {target + begin, end - begin});
        } else {
            std::memcpy(target + begin, memory_ + offset_ + begin, end - begin);
        }
    });
}

Buffer ByteSource::copyToBuffer() const {
    Buffer contents(size_);
    copyTo(contents.data());
    return contents;
}

Bytes ByteSource::readBytes(Buffer& scratch) const {
    if (!file_) {
        return {memory_ + offset_, size_};
    }
    const std::span destination = reserveScratch(scratch, size_);
    copyTo(destination.data());
    return destination;
}

std::span<std::byte> reserveScratch(Buffer& scratch, std::size_t size) {
    if (scratch.size() < size) {
        scratch = Buffer(std::max(size, scratch.size() + scratch.size() / 2));
    }
    return scratch.getBytes().first(size);
}

}  // namespace skylume
