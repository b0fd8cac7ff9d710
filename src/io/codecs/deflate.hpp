#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/bytes.hpp"

// Whole-buffer zlib streams (RFC 1950) and CRC-32, by libdeflate.
namespace skylume {

/// Upper bound of the deflate compression ratio. A file that claims more is rejected before allocation.
inline constexpr std::size_t maxDeflateRatio = 1032;

/// Upper bound of the compressed size of `inputSize` bytes.
[[nodiscard]] std::size_t getZlibCompressBound(std::size_t inputSize);

/// Compresses at level 1. Returns the prefix of `output` that holds the stream, or an empty span if the
/// stream does not fit.
[[nodiscard]] Bytes zlibCompress(Bytes input, std::span<std::byte> output);

/// Returns whether `input` is a valid stream that decompresses to exactly `output.size()` bytes.
[[nodiscard]] bool zlibDecompress(Bytes input, std::span<std::byte> output);

/// For a stream of unknown size. Returns nullopt if it is invalid or decompresses to more than `maxSize`
/// bytes.
[[nodiscard]] std::optional<std::string> zlibDecompressUpTo(Bytes input, std::size_t maxSize);

/// `previousCrc` is the CRC of the data that precedes `bytes`.
[[nodiscard]] std::uint32_t computeCrc32(Bytes bytes, std::uint32_t previousCrc = 0);

}  // namespace skylume
