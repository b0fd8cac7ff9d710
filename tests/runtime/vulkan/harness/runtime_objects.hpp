#pragma once

#include "harness/headless_device.hpp"

// Owners of the runtime's objects. Each function throws if the runtime returns an error.
namespace skylume::harness {

inline std::shared_ptr<SkylumeContext> createContext(const SkylumeVulkanDesc& desc) {
    SkylumeContext* context = nullptr;
    requireSuccess(skylumeCreateContextVulkan(&desc, &context));
    return {context, skylumeDestroyContext};
}

inline std::shared_ptr<SkylumeSky> createSky(SkylumeContext& context, SkylumeQuality quality) {
    const SkylumeSkyDesc desc{.quality = quality};
    SkylumeSky* sky = nullptr;
    requireSuccess(skylumeCreateSky(&context, &desc, &sky));
    return {sky, skylumeDestroySky};
}

inline std::shared_ptr<SkylumePrefilter> createPrefilter(SkylumeContext& context, std::uint32_t faceSize) {
    const SkylumePrefilterDesc desc{.faceSize = faceSize};
    SkylumePrefilter* prefilter = nullptr;
    requireSuccess(skylumeCreatePrefilter(&context, &desc, &prefilter));
    return {prefilter, skylumeDestroyPrefilter};
}

inline std::shared_ptr<const SkylumeResource> createCubemap(SkylumeContext& context, std::uint32_t faceSize) {
    const SkylumeResource* cubemap = nullptr;
    requireSuccess(skylumeCreateCubemap(&context, faceSize, &cubemap));
    return {cubemap, [&context](const SkylumeResource* object) { skylumeDestroyCubemap(&context, object); }};
}

/// Records one frame of `context`. `addPasses` returns a SkylumeResult.
template <typename AddPasses>
void recordFrame(SkylumeContext& context, VkCommandBuffer commandBuffer, AddPasses addPasses) {
    requireSuccess(skylumeBeginFrameVulkan(&context, commandBuffer));
    requireSuccess(addPasses());
    requireSuccess(skylumeEndFrame(&context));
}

}  // namespace skylume::harness
