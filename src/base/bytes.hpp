#pragma once

#include <bit>
#include <cstddef>
#include <cstring>
#include <functional>
#include <memory>
#include <span>
#include <string_view>

namespace skylume {

static_assert(std::endian::native == std::endian::little, "pixel I/O assumes a little-endian host");

using Bytes = std::span<const std::byte>;

/// Receives a byte stream in consecutive chunks.
using ByteSink = std::function<void(Bytes)>;

inline Bytes asBytes(std::string_view text) {
    return std::as_bytes(std::span(text));
}

inline std::string_view asText(Bytes bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

template <typename Value>
Value loadUnaligned(const void* source) {
    Value value;
    std::memcpy(&value, source, sizeof value);
    return value;
}

template <typename Value>
void storeUnaligned(void* target, const Value& value) {
    std::memcpy(target, &value, sizeof value);
}

/// Requests transparent huge pages for an untouched block: page faults cost more than most codecs.
void adviseHugePages(std::span<std::byte> block);

/// Uninitialised memory, on huge pages if it is large.
[[nodiscard]] std::unique_ptr<std::byte[]> allocateBytes(std::size_t size);

/// Owns a block from allocateBytes.
class Buffer {
public:
    Buffer() = default;
    explicit Buffer(std::size_t size) : data_(allocateBytes(size)), size_(size) {}

    [[nodiscard]] std::byte* data() { return data_.get(); }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::span<std::byte> getBytes() { return {data_.get(), size_}; }
    [[nodiscard]] Bytes getBytes() const { return {data_.get(), size_}; }
    [[nodiscard]] std::string_view getText() const { return asText(getBytes()); }

    /// Reduces size() without reallocating.
    void truncate(std::size_t size) { size_ = size; }

private:
    std::unique_ptr<std::byte[]> data_;
    std::size_t size_ = 0;
};

}  // namespace skylume
