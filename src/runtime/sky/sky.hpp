#pragma once

#include "runtime/sky/keyframe_builder.hpp"

/// Runs the KeyframeSchedule: builds the keyframes that it asks for, and blends them for each frame.
struct SkylumeSky {
public:
    SkylumeSky(SkylumeContext& context, const SkylumeSkyDesc& desc);

    [[nodiscard]] SkylumeContext& getContext() const { return context_; }
    [[nodiscard]] SkylumeSkyResources getResources() const;

    // These implement the C functions of the same names.
    void updateSky(const SkylumeSkyParameters* parameters, const SkylumeView& view);
    void convergeSky(const SkylumeSkyParameters* parameters, const SkylumeSkyParameters* nextParameters,
                     const SkylumeView& view);
    [[nodiscard]] float convergeSkyIncrementally(const SkylumeSkyParameters* parameters,
                                                 const SkylumeView& view, float workFraction);
    /// A `scale` below 1 multiplies the texels, so that brighter discs fit FP16 without spreading.
    void renderSkyCubemap(const SkylumeResource* cubemap, SkylumeDiscs discs, float scale = 1);

private:
    using SkyInputs = skylume::runtime::SkyInputs;
    using SkyState = skylume::runtime::SkyState;
    using UniqueResource = skylume::runtime::UniqueResource;

    /// Runs `body`, which dispatches passes. If it throws, the next update converges.
    template <typename Body>
    void dispatchOrInvalidate(Body body);
    void invalidateKeyframes();
    [[nodiscard]] bool isConverged() const { return convergenceProgress_ == 1; }
    /// Does the work from convergenceProgress_ to `progress`.
    void continueConvergence(double progress);
    void restartConvergence(const SkyInputs& inputs, const SkyState& rate);
    void blendFrame(const SkyInputs& inputs, const SkylumeView& view);

    SkylumeContext& context_;
    SkylumeSkyDesc desc_;
    skylume::runtime::WorldSpace world_;
    skylume::runtime::SkyQuality quality_;
    skylume::runtime::IblFilter iblFilter_;
    skylume::runtime::KeyframeTextures keyframes_;
    skylume::runtime::CelestialTable celestialTable_{context_, quality_.inScatterSliceSize};
    skylume::runtime::KeyframeBlender blender_{context_, world_, quality_, keyframes_, celestialTable_};
    skylume::runtime::KeyframeBuilder builder_{context_, desc_, quality_, keyframes_, blender_, iblFilter_};
    skylume::runtime::KeyframeSchedule schedule_;
    skylume::runtime::SkyViewTextures skyView_{context_, quality_, celestialTable_};
    UniqueResource aerialPerspectiveLut_;
    UniqueResource radiance_;

    skylume::runtime::SkySettings settings_;
    double convergenceProgress_ = 0;
    std::optional<skylume::runtime::BlendedFrame> blendedFrame_;
    std::uint32_t lostFrameCount_;
};
