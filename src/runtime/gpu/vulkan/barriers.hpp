#pragma once

#include <span>

#include "runtime/gpu/vulkan/device.hpp"
#include "skylume/runtime_backend.h"

namespace skylume::runtime::vulkan {

// An image that a frame writes is in the general layout for the whole frame, so only the two outer barriers
// change layouts. They update Resource::layout. `outerStages` are the stages that use the resources between
// frames; they include the compute stage.

/// Orders uploads after all earlier uses of their buffers.
void recordUploadStartBarrier(const Device& device, VkCommandBuffer commandBuffer,
                              VkPipelineStageFlags outerStages);

/// Makes uploads visible to the dispatches and to `outerStages`.
void recordUploadEndBarrier(const Device& device, VkCommandBuffer commandBuffer,
                            VkPipelineStageFlags outerStages);

/// Orders `dispatches` after all earlier uses of their resources.
void recordFrameStartBarrier(const Device& device, VkCommandBuffer commandBuffer,
                             std::span<const SkylumeDispatch> dispatches, VkPipelineStageFlags outerStages);

/// For SkylumeDispatch::needsBarrier.
void recordDispatchBarrier(const Device& device, VkCommandBuffer commandBuffer);

/// Makes the results of `dispatches` visible to `outerStages`, in the read-only layout.
void recordFrameEndBarrier(const Device& device, VkCommandBuffer commandBuffer,
                           std::span<const SkylumeDispatch> dispatches, VkPipelineStageFlags outerStages);

}  // namespace skylume::runtime::vulkan
