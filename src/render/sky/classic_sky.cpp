#include "render/sky/classic_sky.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <shaders/classic_sky_comp.hpp>

#include "render/texture_transfer.hpp"

namespace skylume {
namespace {

/// Mirrors the uniform block of shaders/render/sky/classic_sky.comp.
struct ClassicSkyConstants {
    glm::vec3 sunDirection;
    float sunIntensity = 0;
    glm::vec2 windOffset;
    float cloudCoverage = 0;
    float terrainScale = 0;
    float minRidgeHeight = 0;
    std::uint32_t seed = 0;
    std::uint32_t faceSize = 0;
    float padding = 0;
};

/// In km. The noise does not tile, so the wind offset wraps before a float loses the finest octave.
constexpr double windOffsetPeriod = 16384;
constexpr std::uint32_t skyTexelsPerLightingTexel = 8;

ClassicSkyConstants makeClassicSkyConstants(const SkyParameters& parameters, std::uint32_t faceSize,
                                            SunDisc disc) {
    const Sky& sky = parameters.sky;
    const glm::dvec3 offset = computeCloudOffset(sky) / 1000.0;
    return {
        .sunDirection = rotateAboutY(toGlm(computeSunDirection(parameters)), -sky.yaw),
        .sunIntensity = sky.discs && disc == SunDisc::included ? 1.0F : 0.0F,
        .windOffset = {std::remainder(offset.x, windOffsetPeriod),
                       std::remainder(offset.z, windOffsetPeriod)},
        .cloudCoverage = sky.clouds,
        .terrainScale = sky.mountains,
        .minRidgeHeight = parameters.unclampedRidge ? -1.0F : 0.02F,
        .seed = sky.seed,
        .faceSize = faceSize,
    };
}

class ClassicSky final : public DeviceSky {
public:
    ClassicSky(gpu::RuntimeContext& runtime, SkyParameters parameters, std::uint32_t faceSize)
        : runtime_(runtime), parameters_(std::move(parameters)), faceSize_(faceSize) {}

    bool setParameters(const SkyParameters& parameters) override {
        if (parameters.sky.source != parameters_.sky.source) {
            return false;
        }
        parameters_ = parameters;
        isTextureCurrent_ = false;
        lighting_.reset();
        return true;
    }

    const gpu::Texture& getTexture() override {
        if (!texture_) {
            texture_ = createCubeTexture(faceSize_);
        }
        if (!isTextureCurrent_) {
            renderCubemap(*texture_, SunDisc::included);
            isTextureCurrent_ = true;
        }
        return *texture_;
    }

    std::shared_ptr<const Cubemap> getCubemap() override {
        return std::make_shared<const Cubemap>(gpu::readCubemap(runtime_.getDevice(), getTexture()));
    }

    [[nodiscard]] bool isHighDynamicRange() const override { return false; }

    std::optional<SunLight> getSunLight(float /*yaw*/) override {
        return SunLight{.direction = computeSunDirection(parameters_)};
    }

    std::shared_ptr<const Cubemap> getLightingCubemap(std::uint32_t faceSize, SunDisc disc) override {
        const auto cube = createCubeTexture(faceSize);
        renderCubemap(*cube, disc);
        return std::make_shared<const Cubemap>(gpu::readCubemap(runtime_.getDevice(), *cube));
    }

    std::optional<RuntimeLighting> getRuntimeLighting(SunDisc disc) override {
        if (!lighting_ || lightingDisc_ != disc) {
            lighting_ = prefilterSky(disc);
            lightingDisc_ = disc;
        }
        return lighting_;
    }

private:
    [[nodiscard]] std::unique_ptr<gpu::Texture> createCubeTexture(std::uint32_t faceSize) const {
        return runtime_.getDevice().createTexture({.extent = {faceSize, faceSize},
                                                   .format = gpu::Format::rgba16f,
                                                   .dimension = gpu::TextureDimension::cube,
                                                   .usage = gpu::TextureUsage::storage});
    }

    void renderCubemap(const gpu::Texture& cube, SunDisc disc) const {
        const ClassicSkyConstants constants =
            makeClassicSkyConstants(parameters_, cube.getDesc().extent.width, disc);
        const std::uint32_t groupCount = gpu::computeGroupCount(constants.faceSize, 16);
        runtime_.getDevice().executePass(gpu::ComputePass{
            .shader = &shaders::classicSkyComp,
            .bindings = {{0, gpu::makeUniformData(constants)}, {1, gpu::StorageTexture{&cube}}},
            .groupCounts = {groupCount, groupCount, 6},
        });
    }

    RuntimeLighting prefilterSky(SunDisc disc) {
        const SkylumePrefilterDesc desc{
            .faceSize = std::clamp(std::bit_floor(faceSize_ / skyTexelsPerLightingTexel), 16U, 128U)};
        if (!prefilter_) {
            SkylumePrefilter* prefilter = nullptr;
            runtime_.check(skylumeCreatePrefilter(runtime_.get(), &desc, &prefilter));
            prefilter_.reset(prefilter);
        }
        const auto cube = createCubeTexture(desc.faceSize);
        renderCubemap(*cube, disc);
        const gpu::RuntimeCubemap source(runtime_.importCubemap(*cube), {runtime_.get()});
        runtime_.executeFrame([&] { return skylumePrefilterCubemap(prefilter_.get(), source.get()); });

        SkylumePrefilterResources resources{};
        runtime_.check(skylumeGetPrefilterResources(prefilter_.get(), &resources));
        RuntimeLighting lighting{&gpu::RuntimeContext::getTexture(*resources.radiance)};
        runtime_.readConstants(*resources.constants, std::as_writable_bytes(std::span(&lighting.ambient, 1)));
        return lighting;
    }

    gpu::RuntimeContext& runtime_;
    SkyParameters parameters_;
    std::uint32_t faceSize_;
    std::unique_ptr<gpu::Texture> texture_;
    bool isTextureCurrent_ = false;
    std::unique_ptr<SkylumePrefilter, decltype(&skylumeDestroyPrefilter)> prefilter_{nullptr,
                                                                                     skylumeDestroyPrefilter};
    std::optional<RuntimeLighting> lighting_;
    SunDisc lightingDisc_ = SunDisc::included;
};

}  // namespace

std::unique_ptr<DeviceSky> createClassicSky(gpu::RuntimeContext& runtime, const SkyParameters& parameters,
                                            std::uint32_t faceSize) {
    return std::make_unique<ClassicSky>(runtime, parameters, faceSize);
}

}  // namespace skylume
