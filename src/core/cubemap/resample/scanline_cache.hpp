#pragma once

#include <vector>

#include "core/image/streamed_image.hpp"

namespace skylume {

/// A view of an image that is stored as strips of 2^`rowBits` rows. The default is a single strip.
struct ImageStripView {
    std::span<const Image> images;
    std::uint32_t rowBits = 31;

    [[nodiscard]] const Image& getStrip(std::uint32_t y) const { return images[y >> rowBits]; }
    [[nodiscard]] std::uint32_t getRowInStrip(std::uint32_t y) const { return y & ((1U << rowBits) - 1); }
};

/// Caches the scanlines of a panorama within a range of distances from either pole. The range only advances
/// towards the equator, so each scanline is decoded once.
class ScanlineCache {
public:
    static constexpr std::uint32_t rowBits = 7;

    explicit ScanlineCache(const StreamedImage& panorama);

    /// Loads the rows whose distance from the nearer pole is in [nearest, farthest), and evicts nearer ones.
    void loadRange(std::uint32_t nearest, std::uint32_t farthest);
    [[nodiscard]] ImageStripView getView() const { return {strips_, rowBits}; }

private:
    const StreamedImage& panorama_;
    std::vector<Image> strips_;
    /// Evicted strips are reused to avoid page faults.
    std::vector<Image> freeStrips_;
};

}  // namespace skylume
