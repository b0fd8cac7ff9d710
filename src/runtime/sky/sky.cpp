#include "runtime/sky/sky.hpp"

#include <algorithm>
#include <glm/gtc/type_ptr.hpp>
#include <utility>

using namespace skylume::runtime;

namespace {

constexpr std::uint32_t defaultMinKeyframeInterval = 16;
constexpr float defaultPixelAngle = 0.001F;

std::uint32_t selectMinKeyframeInterval(const SkylumeSkyDesc& desc) {
    requireInRange(desc.minKeyframeInterval, 0, 128, "desc.minKeyframeInterval");
    return desc.minKeyframeInterval != 0 ? desc.minKeyframeInterval : defaultMinKeyframeInterval;
}

}  // namespace

SkylumeSky::SkylumeSky(SkylumeContext& context, const SkylumeSkyDesc& desc)
    : context_(context),
      desc_(desc),
      world_(desc.world, "desc.world"),
      quality_(selectSkyQuality(desc)),
      iblFilter_(context, quality_.radianceFaceSize, sky_passes::radianceLevelCount,
                 world_.convertDirectionToWorld({0, 1, 0})),
      keyframes_(context, quality_, desc.isStill ? 1 : KeyframeSchedule::layerCount, iblFilter_),
      schedule_(selectMinKeyframeInterval(desc), builder_.getStepCount()),
      aerialPerspectiveLut_(
          createTexture(context, "aerial perspective LUT", SKYLUME_RESOURCE_TEXTURE_3D,
                        {glm::uvec2(SKYLUME_AERIAL_PERSPECTIVE_LUT_SIZE), 2 * SKYLUME_SLICE_COUNT})),
      radiance_(context.createResource(keyframes_.ibl[0].radiance->desc)),
      lostFrameCount_(context.getLostFrameCount()) {
    sky_passes::prepareAllPasses(context);
}

SkylumeSkyResources SkylumeSky::getResources() const {
    return {.constants = skyView_.constants.get(),
            .skyViewLut = skyView_.skyViewLut.get(),
            .cloudMap = keyframes_.cloudMap.get(),
            .terrainMap = keyframes_.terrainMap.get(),
            .aerialPerspectiveLut = aerialPerspectiveLut_.get(),
            .cloudShadowMap = keyframes_.cloudShadowMap.get(),
            .radiance = radiance_.get()};
}

template <typename Body>
void SkylumeSky::dispatchOrInvalidate(Body body) {
    context_.requireFrame();
    if (std::exchange(lostFrameCount_, context_.getLostFrameCount()) != context_.getLostFrameCount()) {
        invalidateKeyframes();
    }
    try {
        body();
    } catch (...) {
        invalidateKeyframes();
        throw;
    }
}

void SkylumeSky::invalidateKeyframes() {
    builder_.invalidateCaches();
    celestialTable_.invalidateCopies();
    convergenceProgress_ = 0;
    blendedFrame_.reset();
}

void SkylumeSky::updateSky(const SkylumeSkyParameters* parameters, const SkylumeView& view) {
    SkyInputs inputs = world_.convertInputs(parameters, view);
    inputs.state = unwrapAngles(inputs.state, schedule_.getLastState());
    dispatchOrInvalidate([&] {
        std::optional<SkyState> rateAfterJump;
        if (!isConverged() || inputs.settings != settings_ ||
            (desc_.isStill && inputs.state != schedule_.getLastState())) {
            rateAfterJump.emplace();
        } else {
            rateAfterJump = schedule_.detectJump(inputs.state);
        }
        if (rateAfterJump) {
            restartConvergence(inputs, *rateAfterJump);
            continueConvergence(1);
        } else if (const auto work = schedule_.advanceFrame(inputs.state)) {
            builder_.dispatchWork(*work, settings_, KeyframeBuilder::Pacing::latency);
        }
        blendFrame(inputs, view);
    });
}

void SkylumeSky::convergeSky(const SkylumeSkyParameters* parameters,
                             const SkylumeSkyParameters* nextParameters, const SkylumeView& view) {
    const SkyInputs inputs = world_.convertInputs(parameters, view);
    SkyState rate;
    if (nextParameters != nullptr) {
        const SkyInputs next = world_.convertInputs(nextParameters, view, "nextParameters");
        rate = next.settings == inputs.settings ? unwrapAngles(next.state, inputs.state) - inputs.state
                                                : SkyState();
    }
    dispatchOrInvalidate([&] {
        restartConvergence(inputs, rate);
        continueConvergence(1);
        blendFrame(inputs, view);
    });
}

float SkylumeSky::convergeSkyIncrementally(const SkylumeSkyParameters* parameters, const SkylumeView& view,
                                           float workFraction) {
    const SkyInputs inputs = world_.convertInputs(parameters, view);
    if (!(workFraction > 0 && workFraction <= 1)) {
        throwFailure(SKYLUME_ERROR_INVALID_ARGUMENT, "workFraction must be above 0 and at most 1, not {}",
                     workFraction);
    }
    dispatchOrInvalidate([&] {
        if (convergenceProgress_ == 0 || inputs.settings != settings_ ||
            inputs.state != schedule_.getPrevious().state || inputs.state != schedule_.getNext().state ||
            inputs.state != schedule_.getLastState()) {
            restartConvergence(inputs, {});
        }
        const double stepFraction = 1.0 / builder_.getStepCount();
        const double progress = convergenceProgress_ + std::max<double>(workFraction, stepFraction);
        continueConvergence(progress > 1 - stepFraction / 2 ? 1 : progress);
        if (isConverged()) {
            blendFrame(inputs, view);
        }
    });
    return static_cast<float>(convergenceProgress_);
}

void SkylumeSky::renderSkyCubemap(const SkylumeResource* cubemap, SkylumeDiscs discs, float scale) {
    context_.requireCubemap(cubemap, "cubemap", true);
    requireInRange<int>(discs, SKYLUME_DISCS_ALL, SKYLUME_DISCS_NONE, "discs");
    context_.requireFrame();
    if (!blendedFrame_ || lostFrameCount_ != context_.getLostFrameCount()) {
        throwFailure(SKYLUME_ERROR_INVALID_STATE, "sky has not converged; call skylumeUpdateSky first");
    }
    blender_.renderCubemap(*blendedFrame_, skyView_, *cubemap, discs, scale);
}

void SkylumeSky::restartConvergence(const SkyInputs& inputs, const SkyState& rate) {
    schedule_.restartSchedule(inputs.state, desc_.isStill ? SkyState() : rate);
    settings_ = inputs.settings;
    convergenceProgress_ = 0;
    blendedFrame_.reset();
}

void SkylumeSky::continueConvergence(double progress) {
    constexpr auto pacing = KeyframeBuilder::Pacing::throughput;
    const double begin = std::exchange(convergenceProgress_, progress);
    if (begin == progress) {
        return;
    }
    builder_.dispatchWork({schedule_.getPrevious(), begin, progress}, settings_, pacing);
    // Only a convergence in one call has a rate.
    if (schedule_.getNext().layer != schedule_.getPrevious().layer) {
        builder_.dispatchWork({schedule_.getNext()}, settings_, pacing);
    }
}

void SkylumeSky::blendFrame(const SkyInputs& inputs, const SkylumeView& view) {
    const BlendedFrame frame{.inputs = inputs,
                             .keyframes = {schedule_.getPrevious(), schedule_.getNext()},
                             .blend = static_cast<float>(schedule_.getBlend()),
                             .cameraPosition = glm::make_vec3(view.position),
                             .pixelAngle = view.pixelAngle == 0 ? defaultPixelAngle : view.pixelAngle};
    if (std::exchange(blendedFrame_, frame) == frame) {
        return;
    }
    blender_.blendSkyView(frame, skyView_);
    blender_.blendAerialPerspective(frame, aerialPerspectiveLut_);
    if (!desc_.skipLighting) {
        blender_.blendRadiance(frame, radiance_);
    }
}
