#pragma once

#include "harness/frame_queue.hpp"
#include "skylume/cubemap.hpp"

namespace skylume::harness {

/// Changes the layout of all subresources, after all earlier commands and before all later ones.
void recordLayoutTransition(VkCommandBuffer commandBuffer, VkImage image, VkImageLayout oldLayout,
                            VkImageLayout newLayout);

/// Reads all levels of an RGBA16_FLOAT or RGBA32_FLOAT cubemap of the runtime.
[[nodiscard]] Cubemap readCubemap(FrameQueue& queue, const SkylumeResource& cubemap);

/// The largest relative RMS error of any level of `prefilter`'s radiance, against `bake` of `source`.
[[nodiscard]] double measurePrefilterError(FrameQueue& queue, const SkylumePrefilter& prefilter,
                                           const Cubemap& source);

}  // namespace skylume::harness
