#pragma once

#include <bit>
#include <cstdint>
#include <string>

#include "base/bytes.hpp"
#include "base/fail.hpp"

namespace skylume {

[[noreturn]] inline void failTruncatedRead(std::uint64_t offset, std::uint64_t byteCount) {
    if (byteCount == 0) {
        fail("truncated file: expected at least {} bytes", offset);
    }
    fail("truncated file: expected {} bytes at offset {}", byteCount, offset);
}

/// Sequential reader of binary fields. Reading past the end throws.
class ByteReader {
public:
    explicit ByteReader(Bytes bytes, std::endian order = std::endian::little)
        : bytes_(bytes), order_(order) {}

    [[nodiscard]] std::size_t getPosition() const { return position_; }
    [[nodiscard]] std::size_t getRemainingSize() const { return bytes_.size() - position_; }
    [[nodiscard]] Bytes getRemainingBytes() const { return bytes_.subspan(position_); }

    void seek(std::uint64_t position) {
        position_ = 0;
        readBytes(position);
    }

    Bytes readBytes(std::uint64_t count) {
        if (count > getRemainingSize()) {
            failTruncatedRead(position_, count);
        }
        position_ += count;
        return bytes_.subspan(position_ - count, count);
    }

    std::uint8_t readU8() { return static_cast<std::uint8_t>(readBytes(1)[0]); }
    std::uint16_t readU16() { return readInteger<std::uint16_t>(); }
    std::uint32_t readU32() { return readInteger<std::uint32_t>(); }
    std::uint64_t readU64() { return readInteger<std::uint64_t>(); }

private:
    template <typename Value>
    Value readInteger() {
        const auto value = loadUnaligned<Value>(readBytes(sizeof(Value)).data());
        return order_ == std::endian::little ? value : std::byteswap(value);
    }

    Bytes bytes_;
    std::endian order_;
    std::size_t position_ = 0;
};

/// Sequential writer of binary fields, for file headers.
class ByteWriter {
public:
    explicit ByteWriter(std::endian order = std::endian::little) : order_(order) {}

    [[nodiscard]] Bytes getBytes() const { return asBytes(bytes_); }
    [[nodiscard]] std::size_t size() const { return bytes_.size(); }

    ByteWriter& writeText(std::string_view text) {
        bytes_ += text;
        return *this;
    }
    ByteWriter& writeBytes(Bytes data) { return writeText(asText(data)); }
    ByteWriter& writeZeros(std::size_t count) { return writeText(std::string(count, '\0')); }
    ByteWriter& padToAlignment(std::size_t multiple) {
        return writeZeros((multiple - size() % multiple) % multiple);
    }

    ByteWriter& writeU8(std::uint64_t value) { return writeInteger(value, 1); }
    ByteWriter& writeU16(std::uint64_t value) { return writeInteger(value, 2); }
    ByteWriter& writeU32(std::uint64_t value) { return writeInteger(value, 4); }
    ByteWriter& writeU64(std::uint64_t value) { return writeInteger(value, 8); }

private:
    ByteWriter& writeInteger(std::uint64_t value, std::size_t count) {
        for (std::size_t index = 0; index < count; ++index) {
            bytes_ +=
                static_cast<char>(value >> 8 * (order_ == std::endian::little ? index : count - 1 - index));
        }
        return *this;
    }

    std::string bytes_;
    std::endian order_;
};

constexpr std::uint64_t roundUp(std::uint64_t value, std::uint64_t multiple) {
    return (value + multiple - 1) / multiple * multiple;
}

/// std::byte has no arithmetic, and C libraries take unsigned char.
inline std::uint8_t* asUint8(std::byte* bytes) {
    return reinterpret_cast<std::uint8_t*>(bytes);
}
inline const std::uint8_t* asUint8(const std::byte* bytes) {
    return reinterpret_cast<const std::uint8_t*>(bytes);
}

}  // namespace skylume
