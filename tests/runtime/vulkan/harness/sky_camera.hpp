#pragma once

#include "harness/headless_device.hpp"
#include "skylume/types.hpp"

namespace skylume::harness {

/// Angles are in radians, in the default world.
struct CameraDesc {
    Extent extent;
    float azimuth = 0;  ///< From north to east.
    float pitch = 0;

    /// For a vertical field of view of 60 degrees.
    [[nodiscard]] float getPixelAngle() const { return 1.1547F / static_cast<float>(extent.height); }
};

/// Renders a sky with skylumeSampleSky in a compute shader of the application.
class SkyCamera {
public:
    SkyCamera(const HeadlessDevice& device, SkylumeContext& context, const SkylumeSky& sky,
              const CameraDesc& desc);

    /// Records no barrier for the sky's resources; the runtime's barriers must suffice.
    void recordDispatch(VkCommandBuffer commandBuffer) const;

    /// Tone-mapped and sRGB-encoded, in [0, 1], with the top row first.
    [[nodiscard]] std::span<const Rgba> getPixels() const {
        return {reinterpret_cast<const Rgba*>(pixels_.bytes.data()), pixels_.bytes.size() / sizeof(Rgba)};
    }

private:
    void createPipeline(const HeadlessDevice& device);
    void createDescriptorSet(const HeadlessDevice& device, VkSampler sampler, const SkylumeSky& sky);

    CameraDesc desc_;
    HostBuffer pixels_;
    Owned<VkDescriptorSetLayout> setLayout_;
    Owned<VkPipelineLayout> layout_;
    Owned<VkPipeline> pipeline_;
    Owned<VkDescriptorPool> pool_;
    VkDescriptorSet set_ = VK_NULL_HANDLE;
};

}  // namespace skylume::harness
