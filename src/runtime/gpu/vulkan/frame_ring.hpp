#pragma once

#include <array>
#include <span>

#include "runtime/gpu/vulkan/resource.hpp"
#include "skylume/runtime_backend.h"

namespace skylume::runtime::vulkan {

/// The descriptor sets and constants of the frames in flight.
class FrameRing {
public:
    static constexpr std::uint32_t maxFrameCount = 16;

    FrameRing(const Device& device, std::uint32_t frameCount);

    [[nodiscard]] std::uint32_t getFrameCount() const { return frameCount_; }

    /// Recycles the oldest frame and allocates a descriptor set for each dispatch. This is the only step of
    /// recording that can fail.
    void advanceFrame(std::span<const SkylumeDispatch> dispatches);

    /// Copies the constants of the frame's dispatch `dispatchIndex` and fills its descriptor set, for the
    /// current layouts of its images.
    [[nodiscard]] VkDescriptorSet writeDescriptorSet(std::size_t dispatchIndex,
                                                     const SkylumeDispatch& dispatch);

private:
    const Device& device_;
    std::uint32_t frameCount_;
    std::uint32_t frameIndex_ = 0;
    Buffer constants_;
    VkDeviceSize constantsOffset_ = 0;
    std::array<UniqueHandle<VkDescriptorPool>, maxFrameCount> pools_;
    std::array<VkDescriptorSet, SKYLUME_MAX_DISPATCHES_PER_FRAME> sets_{};
};

}  // namespace skylume::runtime::vulkan
