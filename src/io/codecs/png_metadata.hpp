#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "base/bytes.hpp"
#include "core/color/color_description.hpp"

namespace skylume {

/// Collects the ancillary chunks that describe color and projection. The file must outlive it.
class PngMetadata {
public:
    /// Keeps the first chunk of each relevant type.
    void addChunk(Bytes typeAndData, std::uint32_t crc);

    /// Uses the first of cICP, iCCP, sRGB, and cHRM with gAMA (PNG third edition, section 4.3).
    void readColor(ColorDescription& color) const;

    [[nodiscard]] std::vector<std::string> readXmpPackets() const;
    [[nodiscard]] std::string readSkyMark() const;

private:
    struct Chunk {
        Bytes typeAndData;
        std::uint32_t crc;
    };

    /// Throws Error if the CRC is wrong, or if `expectedSize` is set and differs.
    [[nodiscard]] std::optional<Bytes> findChunk(std::string_view type,
                                                 std::optional<std::size_t> expectedSize = {}) const;

    std::map<std::string_view, Chunk> chunks_;
};

}  // namespace skylume
