#include "core/cubemap/resample/scanline_cache.hpp"

#include <algorithm>
#include <utility>

#include "base/parallel.hpp"

namespace skylume {

ScanlineCache::ScanlineCache(const StreamedImage& panorama)
    : panorama_(panorama), strips_(((panorama.extent.height - 1) >> rowBits) + 1) {}

void ScanlineCache::loadRange(std::uint32_t nearest, std::uint32_t farthest) {
    constexpr std::uint32_t stripHeight = 1U << rowBits;
    const std::uint32_t height = panorama_.extent.height;
    std::vector<std::uint32_t> missing;
    for (std::uint32_t top = 0; top < height; top += stripHeight) {
        const std::uint32_t bottom = std::min(top + stripHeight, height);
        Image& strip = strips_[top >> rowBits];
        if (bottom <= nearest || height - top <= nearest) {
            if (Image evicted = std::exchange(strip, {}); evicted.height() == stripHeight) {
                freeStrips_.push_back(std::move(evicted));
            }
        } else if (strip.height() == 0 && std::min(top, height - bottom) < farthest) {
            missing.push_back(top);
        }
    }
    for (const std::uint32_t top : missing) {
        if (top + stripHeight <= height && !freeStrips_.empty()) {
            strips_[top >> rowBits] = std::move(freeStrips_.back());
            freeStrips_.pop_back();
        } else {
            strips_[top >> rowBits] =
                Image({panorama_.extent.width, std::min(stripHeight, height - top)}, panorama_.format);
        }
    }
    parallelFor(missing.size(), 1, [&](std::size_t index, std::size_t) {
        panorama_.readRows(missing[index], strips_[missing[index] >> rowBits]);
    });
}

}  // namespace skylume
