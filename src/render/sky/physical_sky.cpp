#include "render/sky/physical_sky.hpp"

#include <algorithm>
#include <utility>

#include "render/texture_transfer.hpp"
#include "runtime/sky/sky.hpp"
#include "skylume/scene_sky.hpp"

namespace skylume {
namespace {

/// A weaker key light is reported as 0, which saves its shadow map.
constexpr float minLightIntensity = 1e-3F;
/// Scales an FP16 cubemap so that the sun's disc fits it at any elevation.
constexpr float discHeadroomScale = 1.0F / 32;
/// The work of one submission, in texels of one cube face. Both keep it well below the Windows GPU timeout.
constexpr float interactiveTexelCount = 64 * 64;
constexpr float batchTexelCount = 384 * 384;

SkylumeSkyDesc makeRuntimeSkyDesc(const SkyParameters& parameters, const DeviceSkyDesc& desc,
                                  bool isSoftware) {
    const SkylumeQuality fullQuality =
        parameters.isHighResolution ? SKYLUME_QUALITY_HIGH : SKYLUME_QUALITY_DEFAULT;
    const std::array qualities{fullQuality, SKYLUME_QUALITY_PREVIEW, fullQuality, SKYLUME_QUALITY_LOW};
    return {.world = {.axes = runtimeWorld.axes, .physicalUnits = !parameters.sky.autoExposure},
            .quality = qualities.at(std::to_underlying(desc.mode)),
            .faceSize = desc.mode == SkyMode::still ? desc.faceSize.value_or(0) : 0,
            .isStill = desc.mode == SkyMode::still || desc.mode == SkyMode::preview,
            .discsInLighting = parameters.discsInLighting,
            // A still is lit by the CPU bake, except while it serves as the preview of a GPU.
            .skipLighting = desc.mode == SkyMode::still && (desc.faceSize || isSoftware)};
}

class PhysicalSky final : public DeviceSky {
public:
    PhysicalSky(gpu::RuntimeContext& runtime, const SkyParameters& parameters, const DeviceSkyDesc& desc,
                std::uint32_t faceSize, Observer observer)
        : runtime_(runtime),
          parameters_(parameters),
          faceSize_(faceSize),
          clockStep_(desc.clockStep),
          observer_(std::move(observer)),
          desc_(makeRuntimeSkyDesc(parameters, desc, runtime.getDevice().getInfo().software)) {
        SkylumeSky* sky = nullptr;
        runtime.check(skylumeCreateSky(runtime.get(), &desc_, &sky));
        sky_.reset(sky);
        runtime.check(skylumeGetSkyResources(sky, &resources_));
    }

    bool setParameters(const SkyParameters& parameters) override {
        if (parameters.sky.source != parameters_.sky.source ||
            parameters.sky.autoExposure != parameters_.sky.autoExposure ||
            parameters.discsInLighting != parameters_.discsInLighting ||
            parameters.isHighResolution != parameters_.isHighResolution) {
            return false;
        }
        parameters_ = parameters;
        constants_.reset();
        cubemap_.reset();
        return true;
    }

    bool generateNextPart() override { return constants_ || generatePart(interactiveTexelCount) == 1; }

    const gpu::Texture& getTexture() override {
        if (!cubemap_) {
            cubemap_ = renderCubemap(faceSize_, SunDisc::included);
        }
        return gpu::RuntimeContext::getTexture(*cubemap_);
    }

    std::shared_ptr<const Cubemap> getCubemap() override {
        return std::make_shared<const Cubemap>(gpu::readCubemap(runtime_.getDevice(), getTexture()));
    }

    std::optional<RuntimeSkyState> getRuntimeState() override {
        const runtime::SkylumeSkyConstants& constants = ensureGenerated();
        const runtime::SkylumeDisc& moon = constants.discs[constants.moon.isKeyLight > 0 ? 0 : 1];
        return RuntimeSkyState{resources_, constants.starIntensity > 0, !desc_.isStill,
                               moon.intensity != glm::vec3(0) ? std::optional(moon.direction) : std::nullopt,
                               moon.radius};
    }

    float getUnitScale() override { return parameters_.sky.autoExposure ? 1 : ensureGenerated().outputScale; }

    std::shared_ptr<const Cubemap> getExportCubemap(std::uint32_t faceSize, SunDisc disc) override {
        const float scale = parameters_.sky.autoExposure ? 1 : discHeadroomScale;
        return scaleCubemap(readCubemap(faceSize, disc, scale), getUnitScale() / scale);
    }

    [[nodiscard]] bool isHighDynamicRange() const override { return true; }

    std::optional<SunLight> getSunLight(float yaw) override {
        const runtime::SkylumeSkyConstants& constants = ensureGenerated();
        const runtime::SkylumeDisc& disc = constants.discs[0];
        const float maxChannel = std::max({disc.intensity.r, disc.intensity.g, disc.intensity.b});
        const float intensity = maxChannel * disc.visibility;
        return SunLight{
            .direction = toVec3(rotateAboutY(constants.lightDirection, yaw)),
            .color = maxChannel > 0 ? toRgb(disc.intensity / maxChannel) : Rgb{1, 1, 1},
            .intensity = intensity > minLightIntensity ? intensity : 0,
        };
    }

    std::shared_ptr<const Cubemap> getLightingCubemap(std::uint32_t faceSize, SunDisc disc) override {
        return readCubemap(faceSize, disc, 1);
    }

    /// SkyParameters::discsInLighting selects the discs.
    std::optional<RuntimeLighting> getRuntimeLighting(SunDisc /*disc*/) override {
        if (desc_.skipLighting) {
            return std::nullopt;
        }
        RuntimeLighting lighting{&gpu::RuntimeContext::getTexture(*resources_.radiance),
                                 ensureGenerated().ambient};
        for (glm::vec4& coefficient : lighting.ambient.sh) {
            coefficient /= getUnitScale();
        }
        lighting.ambient.skyColor /= getUnitScale();
        lighting.ambient.groundColor /= getUnitScale();
        return lighting;
    }

private:
    const runtime::SkylumeSkyConstants& ensureGenerated() {
        while (!constants_) {
            if (const float progress = generatePart(batchTexelCount);
                progress < 1 && parameters_.sky.clouds + parameters_.sky.secondClouds > 0) {
                runtime_.getDevice().waitIdle();
                observer_.progress("rendering clouds", progress);
            }
        }
        return *constants_;
    }

    /// Returns the progress. Once that is 1, `constants_` is set.
    float generatePart(float texelCount) {
        const SkylumeSkyParameters parameters = toRuntimeParameters(parameters_);
        const SkylumeView view = toRuntimeView(parameters_);
        const float workFraction = std::min(texelCount / static_cast<float>(faceSize_ * faceSize_), 1.0F);
        float progress = 1;
        runtime_.executeFrame([&] {
            return !desc_.isStill ? advanceAnimation(parameters, view)
                                  : skylumeConvergeSkyIncrementally(sky_.get(), &parameters, &view,
                                                                    workFraction, &progress);
        });
        if (progress == 1) {
            runtime::SkylumeSkyConstants constants{};
            runtime_.readConstants(*resources_.constants, std::as_writable_bytes(std::span(&constants, 1)));
            constants_ = constants;
        }
        return progress;
    }

    SkylumeResult advanceAnimation(const SkylumeSkyParameters& parameters, const SkylumeView& view) {
        if (!std::exchange(isFirstFrame_, false)) {
            return skylumeUpdateSky(sky_.get(), &parameters, &view);
        }
        SkyParameters next = parameters_;
        next.sky.time = advanceSkyTime(next.sky.time.value_or(SkyTime{}), clockStep_);
        const SkylumeSkyParameters nextParameters = toRuntimeParameters(next);
        return skylumeConvergeSky(sky_.get(), &parameters, &nextParameters, &view);
    }

    std::shared_ptr<const Cubemap> readCubemap(std::uint32_t faceSize, SunDisc disc, float scale) {
        return std::make_shared<const Cubemap>(gpu::readCubemap(
            runtime_.getDevice(), gpu::RuntimeContext::getTexture(*renderCubemap(faceSize, disc, scale))));
    }

    gpu::RuntimeCubemap renderCubemap(std::uint32_t faceSize, SunDisc disc, float scale = 1) {
        ensureGenerated();
        const SkylumeResource* resource = nullptr;
        runtime_.check(skylumeCreateCubemap(runtime_.get(), faceSize, &resource));
        gpu::RuntimeCubemap cubemap(resource, {runtime_.get()});
        const SkylumeDiscs discs =
            disc == SunDisc::included ? SKYLUME_DISCS_ALL : SKYLUME_DISCS_WITHOUT_KEY_LIGHT;
        runtime_.executeFrame([&] {
            return runtime::runOnObject(sky_.get(), "sky", [&](SkylumeSky& sky) {
                sky.renderSkyCubemap(resource, parameters_.sky.discs ? discs : SKYLUME_DISCS_NONE, scale);
            });
        });
        return cubemap;
    }

    gpu::RuntimeContext& runtime_;
    SkyParameters parameters_;
    std::uint32_t faceSize_;
    double clockStep_;
    Observer observer_;
    SkylumeSkyDesc desc_;
    bool isFirstFrame_ = true;
    std::unique_ptr<SkylumeSky, decltype(&skylumeDestroySky)> sky_{nullptr, skylumeDestroySky};
    SkylumeSkyResources resources_{};
    std::optional<runtime::SkylumeSkyConstants> constants_;
    gpu::RuntimeCubemap cubemap_;
};

}  // namespace

std::unique_ptr<DeviceSky> createPhysicalSky(gpu::RuntimeContext& runtime, const SkyParameters& parameters,
                                             const DeviceSkyDesc& desc, std::uint32_t faceSize,
                                             const Observer& observer) {
    return std::make_unique<PhysicalSky>(runtime, parameters, desc, faceSize, observer);
}

}  // namespace skylume
