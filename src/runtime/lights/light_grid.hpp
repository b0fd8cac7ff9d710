#pragma once

#include <optional>

#include <cstdint>
#include <memory_resource>
#include <span>
#include <vector>

#include "runtime/context.hpp"
#include "runtime/lights/light_constants.hpp"

/// Owns the buffers that lights.hlsli reads, and dispatches the passes that fill them.
struct SkylumeLightGrid {
public:
    /// `desc` comes from validateGridDesc.
    SkylumeLightGrid(SkylumeContext& context, const SkylumeLightGridDesc& desc);

    [[nodiscard]] SkylumeContext& getContext() const { return context_; }
    [[nodiscard]] SkylumeLightResources getResources() const {
        return {.constants = constantBuffer_.get(),
                .lights = &getLightBuffer(),
                .grid = gridBuffer_.get(),
                .occluderRanges = rangeBuffer_.get()};
    }

    void updateLights(const SkylumeLight* lights, std::uint32_t lightCount, const SkylumeOccluders* occluders,
                      const SkylumeLightView& view);

private:
    using Constants = skylume::runtime::lights::LightPassConstants;

    [[nodiscard]] const SkylumeResource& getLightBuffer() const {
        return desc_.lightBuffer != nullptr ? *desc_.lightBuffer : *uploadBuffer_;
    }
    /// Returns the texels per light.
    std::uint32_t uploadLights(std::span<const SkylumeLight> lights);
    [[nodiscard]] std::uint32_t selectCellsPerAxis(const Constants& constants,
                                                   std::uint32_t pixelCount) const;
    void dispatchPasses(const Constants& constants, const SkylumeOccluders* occluders);

    SkylumeContext& context_;
    SkylumeLightGridDesc desc_;
    std::uint32_t linkCapacity_;
    /// The context's lost frame count when the histogram was last cleared.
    std::optional<std::uint32_t> lostFrameCountAtClear_;
    std::pmr::vector<glm::vec4> lightTexels_;
    SkylumeContext::UniqueResource uploadBuffer_;
    SkylumeContext::UniqueResource constantBuffer_;
    SkylumeContext::UniqueResource boundsBuffer_;
    SkylumeContext::UniqueResource gridBuffer_;  ///< The links, then the buckets.
    SkylumeContext::UniqueResource rangeBuffer_;
};
