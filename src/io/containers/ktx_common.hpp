#pragma once

#include <bit>
#include <optional>
#include <string_view>
#include <vector>

#include "base/name_table.hpp"
#include "io/containers/container_codec.hpp"

// The dimension fields and key/value data that KTX1 and KTX2 share.
namespace skylume {

/// Reads width, height, depth, layers, faces and levels.
[[nodiscard]] TextureDimensions readKtxDimensions(ByteReader& reader);
void writeKtxDimensions(ByteWriter& writer, const TextureDimensions& dimensions);

/// Parses KTXorientation in the syntax of KTX1 ("S=r,T=d") or of KTX2 ("rd"), which writers mix up.
[[nodiscard]] PixelOrder parseKtxOrientation(std::string_view text);

/// The key/value data of a file.
class KtxKeyValues {
public:
    /// Throws Error if `data` exceeds limits::metadataBytes, or if an entry extends beyond it.
    KtxKeyValues(const ByteSource& data, std::endian order);

    /// Returns the value of `key` up to its first NUL.
    [[nodiscard]] std::optional<std::string_view> findText(std::string_view key) const;

    /// Parses the keys that mean the same in both versions: Skylume's mark and Filament's `sh`.
    [[nodiscard]] SkyMetadata parseSkyMetadata() const;

private:
    Buffer data_;
    std::vector<NamedValue<std::string_view>> entries_;
};

/// Serializes the job's SkyMetadata and the KTXwriter entry, sorted by key.
[[nodiscard]] ByteWriter buildKtxKeyValueData(const TextureWriteJob& job);

/// Returns the typeSize field: the size in bytes of the unit of endianness conversion.
[[nodiscard]] std::uint32_t getKtxTypeSize(const TextureWriteJob& job);

}  // namespace skylume
