#include "io/codecs/deflate.hpp"

#include <libdeflate.h>

#include <algorithm>

#include "base/memory.hpp"

namespace skylume {

namespace {

template <typename State>
auto wrapDeflateState(State* state, void (*deleter)(State*)) {
    if (state == nullptr) {
        failOutOfMemory("for libdeflate");
    }
    return std::unique_ptr<State, void (*)(State*)>(state, deleter);
}

}  // namespace

std::size_t getZlibCompressBound(std::size_t inputSize) {
    return libdeflate_zlib_compress_bound(nullptr, inputSize);
}

Bytes zlibCompress(Bytes input, std::span<std::byte> output) {
    const auto state = wrapDeflateState(libdeflate_alloc_compressor(1), libdeflate_free_compressor);
    return output.first(
        libdeflate_zlib_compress(state.get(), input.data(), input.size(), output.data(), output.size()));
}

bool zlibDecompress(Bytes input, std::span<std::byte> output) {
    const auto state = wrapDeflateState(libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    return libdeflate_zlib_decompress(state.get(), input.data(), input.size(), output.data(), output.size(),
                                      nullptr) == LIBDEFLATE_SUCCESS;
}

std::optional<std::string> zlibDecompressUpTo(Bytes input, std::size_t maxSize) {
    const auto state = wrapDeflateState(libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    Buffer output(std::min(maxSize, maxDeflateRatio * input.size()));
    std::size_t size = 0;
    if (libdeflate_zlib_decompress(state.get(), input.data(), input.size(), output.data(), output.size(),
                                   &size) != LIBDEFLATE_SUCCESS) {
        return std::nullopt;
    }
    return std::string(output.getText().substr(0, size));
}

std::uint32_t computeCrc32(Bytes bytes, std::uint32_t previousCrc) {
    // libdeflate returns the initial value for a null pointer.
    return bytes.empty() ? previousCrc : libdeflate_crc32(previousCrc, bytes.data(), bytes.size());
}

}  // namespace skylume
