#pragma once

#include <memory>
#include <vector>

#include "render/gpu/device.hpp"

namespace skylume {

/// Scatters an image's light over a pyramid of blurs, each twice as wide as the last. They have equal
/// weights, so the halo falls off with the inverse square of the distance, as the glare of a lens does.
class BloomPyramid {
public:
    explicit BloomPyramid(gpu::Device& device) : device_(device) {}

    /// Returns the scattered light of the linear, single-sampled `image`, at half its resolution.
    const gpu::Texture& scatterLight(const gpu::Texture& image);
    void releaseTextures() { levels_.clear(); }

private:
    gpu::Device& device_;
    std::vector<std::unique_ptr<gpu::Texture>> levels_;
};

}  // namespace skylume
