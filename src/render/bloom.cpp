#include "render/bloom.hpp"

#include <algorithm>
#include <cmath>
#include <shaders/bloom_downsample_frag.hpp>
#include <shaders/bloom_upsample_frag.hpp>

#include "render/fullscreen_pass.hpp"
#include "render/resource_reuse.hpp"

namespace skylume {

const gpu::Texture& BloomPyramid::scatterLight(const gpu::Texture& image) {
    Extent extent = image.getDesc().extent;
    // The widest blur has texels of 1/8 of the shorter side. The fractional part is the last level's weight,
    // so the halo changes continuously with the resolution.
    const float levelCount =
        std::max(std::log2(static_cast<float>(std::min(extent.width, extent.height)) / 8), 1.0F);
    levels_.resize(static_cast<std::size_t>(std::ceil(levelCount)));

    const gpu::Texture* source = &image;
    for (std::unique_ptr<gpu::Texture>& level : levels_) {
        extent = {(extent.width + 1) / 2, (extent.height + 1) / 2};
        ensureTexture(
            device_, level,
            {.extent = extent, .format = gpu::Format::rgba32f, .usage = gpu::TextureUsage::renderTarget});
        FullscreenPass{shaders::bloomDownsampleFrag, *source, *level}.execute(device_, {});
        source = level.get();
    }
    // Each level becomes the weighted mean of itself and all coarser levels.
    for (std::size_t index = levels_.size() - 1; index > 0; --index) {
        const float coarserWeight = levelCount - static_cast<float>(index);
        FullscreenPass{.shader = shaders::bloomUpsampleFrag,
                       .source = *levels_[index],
                       .target = *levels_[index - 1],
                       .weight = coarserWeight / (coarserWeight + 1)}
            .execute(device_, {});
    }
    return *levels_.front();
}

}  // namespace skylume
