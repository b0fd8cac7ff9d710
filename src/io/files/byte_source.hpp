#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

#include "base/bytes.hpp"

namespace skylume {

/// A byte range in memory or in a file. Files are read on demand, so that a large one need not be resident
/// beside its decoded pixels. Cheap to copy; reads are thread-safe.
class ByteSource {
public:
    ByteSource() = default;
    explicit ByteSource(Bytes memory) : memory_(memory.data()), size_(memory.size()) {}
    /// Throws an Error that names the file and the cause.
    explicit ByteSource(const std::filesystem::path& file);

    [[nodiscard]] std::uint64_t size() const { return size_; }

    /// These three throw a "truncated file" error for a range that exceeds size().
    [[nodiscard]] ByteSource sliceFrom(std::uint64_t offset) const;
    [[nodiscard]] ByteSource slice(std::uint64_t offset, std::uint64_t count) const;
    /// Returns the first `count` bytes and advances past them.
    ByteSource takePrefix(std::uint64_t count);

    /// The first `count` bytes, or all if there are fewer.
    [[nodiscard]] ByteSource getPrefix(std::uint64_t count) const {
        return slice(0, count < size_ ? count : size_);
    }

    void copyTo(std::byte* target) const;
    [[nodiscard]] Buffer copyToBuffer() const;
    /// Zero-copy for memory. A file's bytes are read into `scratch`, which grows as needed.
    [[nodiscard]] Bytes readBytes(Buffer& scratch) const;

private:
    class File;

    std::shared_ptr<File> file_;
    const std::byte* memory_ = nullptr;
    std::uint64_t offset_ = 0;
    std::uint64_t size_ = 0;
};

/// Returns the first `size` bytes of a reusable buffer. Growing it discards its contents.
[[nodiscard]] std::span<std::byte> reserveScratch(Buffer& scratch, std::size_t size);

}  // namespace skylume
