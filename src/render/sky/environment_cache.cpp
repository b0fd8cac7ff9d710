#include "render/sky/environment_cache.hpp"

#include <algorithm>
#include <array>
#include <chrono>
#include <utility>

#include "base/math.hpp"
#include "core/cubemap/orientation.hpp"
#include "core/ibl/spherical_harmonics.hpp"
#include "render/sky/uploaded_sky.hpp"
#include "render/texture_transfer.hpp"
#include "skylume/bake.hpp"
#include "skylume/stored_sky.hpp"

namespace skylume {
namespace {

constexpr std::uint32_t hemisphereFaceSize = 64;
constexpr std::chrono::milliseconds refineTimeBudget{40};

struct DeviceIbl {
    std::shared_ptr<const BakedLighting> baked;  ///< In the scene's units; the rest is pre-exposed.
    std::array<Rgb, 9> sh{};
    std::unique_ptr<gpu::Texture> specular;
    std::unique_ptr<gpu::Texture> irradiance;
};

/// Lighting from a sky with or without its sun. Each member is computed on first use.
struct CachedSkyLighting {
    std::optional<ShCoefficients> unwindowedSh;
    DeviceIbl ibl;
};

/// A sky and the data derived from it.
struct CachedSky {
    std::optional<SkyParameters> parameters;
    std::unique_ptr<DeviceSky> sky;
    bool isFinal = false;  ///< A still that has been prepared at full quality.
    std::shared_ptr<const Cubemap> cubemap;
    std::unique_ptr<DeviceSky> mirroredSky;
    std::array<CachedSkyLighting, 2> lighting;  ///< Indexed by SunDisc.
};

std::shared_ptr<const Cubemap> mirrorEachFace(const Cubemap& cube) {
    Arrangement arrangement = identityArrangement;
    for (Placement& placement : arrangement) {
        placement.orientation.mirrored = true;
    }
    return std::make_shared<const Cubemap>(rearrangeFaces(cube, arrangement));
}

std::optional<SunLight> resolveSceneSun(const Scene& scene, const std::optional<SunLight>& skySun,
                                        float unitScale) {
    const Sun& overrides = scene.sun;
    if (!skySun && !overrides.direction && !overrides.color && !overrides.intensity) {
        return std::nullopt;
    }
    SunLight sun = skySun.value_or(getDefaultSun());
    if (skySun) {
        sun.direction = toVec3(makeTiltMatrix(scene.sky) * toGlm(sun.direction));
    }
    // A procedural sky has already applied the direction, and at night its light is the moon.
    if (overrides.direction && !(skySun && isProceduralSky(scene.sky.source))) {
        sun.direction = toVec3(glm::normalize(toGlm(*overrides.direction)));
    }
    sun.color = overrides.color.value_or(sun.color);
    sun.intensity = overrides.intensity.value_or(skySun ? sun.intensity * unitScale * scene.sky.intensity
                                                        : sun.intensity);
    return sun.intensity > 0 ? std::optional(sun) : std::nullopt;
}

bool needsIbl(const Scene& scene) {
    const Fog& fog = scene.fog;
    return scene.ambient.mode == AmbientMode::sky ||
           (fog.mode != FogMode::none && fog.mode != FogMode::atmosphere && !fog.color);
}

Rgb scaleColor(Rgb color, float factor) {
    return toRgb(toGlm(color) * factor);
}

BakedLighting scaleBakedLighting(BakedLighting baked, float factor) {
    for (Cubemap* cubemap : {&baked.specular, &baked.irradiance}) {
        StoredSky sky{std::move(*cubemap)};
        scaleSky(sky, factor);
        *cubemap = std::get<Cubemap>(std::move(sky.pixels));
    }
    for (Rgb& coefficient : baked.sh) {
        coefficient = scaleColor(coefficient, factor);
    }
    baked.hemisphere = {scaleColor(baked.hemisphere.sky, factor),
                        scaleColor(baked.hemisphere.ground, factor)};
    if (baked.sun) {
        baked.sun->intensity *= factor;
    }
    return baked;
}

/// `getFit` returns the sky's hemisphere colors. It is called only if `scene` leaves a color unset.
template <typename GetFit>
Hemisphere resolveAmbientColors(const Scene& scene, bool hasSky, float unitScale, GetFit getFit) {
    const Ambient& ambient = scene.ambient;
    if (ambient.mode == AmbientMode::none) {
        return {};
    }
    const bool isUniform = ambient.mode == AmbientMode::uniform;
    const std::optional<Rgb>& sky = isUniform ? ambient.color : ambient.sky;
    const std::optional<Rgb>& ground = isUniform ? ambient.color : ambient.ground;
    if (sky && ground) {
        return {*sky, *ground};
    }
    Hemisphere fit{scene.output.background, scene.output.background};
    if (hasSky) {
        fit = getFit();
        const float factor = unitScale * scene.sky.intensity;
        fit = {scaleColor(fit.sky, factor), scaleColor(fit.ground, factor)};
    }
    if (isUniform) {
        const Rgb mean = toRgb((toGlm(fit.sky) + toGlm(fit.ground)) / 2.0F);
        return {mean, mean};
    }
    return {sky.value_or(fit.sky), ground.value_or(fit.ground)};
}

/// `sh` is in sky space, and the hemisphere's axis is +Y of world space.
Hemisphere fitWorldHemisphere(const ShCoefficients& sh, const Sky& sky) {
    return fitHemisphereToSh(sh, glm::vec3(0, 1, 0) * getRotation(sky).toMatrix());
}

void setRuntimeLighting(const Scene& scene, const RuntimeLighting& lighting, Environment& environment) {
    ShCoefficients sh;
    std::ranges::transform(lighting.ambient.sh, sh.begin(), [](glm::vec4 value) { return glm::vec3(value); });
    environment.lighting.hemisphere = resolveAmbientColors(scene, true, environment.unitScale, [&] {
        return getRotation(scene.sky).hasTilt() ? fitWorldHemisphere(sh, scene.sky)
                                                : Hemisphere{toRgb(glm::vec3(lighting.ambient.skyColor)),
                                                             toRgb(glm::vec3(lighting.ambient.groundColor))};
    });
    if (needsIbl(scene)) {
        environment.specular = lighting.specular;
        std::ranges::transform(sh, environment.sh.begin(), toRgb);
    }
}

void setBakedLighting(gpu::Device& device, const Scene& scene, CachedSky& entry, SunDisc disc,
                      Environment& environment) {
    auto& [unwindowedSh, ibl] = entry.lighting.at(std::to_underlying(disc));
    environment.lighting.hemisphere =
        resolveAmbientColors(scene, entry.sky != nullptr, environment.unitScale, [&] {
            if (!unwindowedSh) {
                unwindowedSh = projectIrradianceSh(*entry.sky->getLightingCubemap(hemisphereFaceSize, disc));
            }
            return fitWorldHemisphere(*unwindowedSh, scene.sky);
        });
    if (!entry.sky || !needsIbl(scene)) {
        return;
    }
    if (!ibl.baked) {
        BakedLighting baked = bake(*entry.sky->getLightingCubemap(BakeOptions{}.size, disc), {});
        ibl = {.sh = baked.sh,
               .specular = gpu::uploadCubemap(device, baked.specular),
               .irradiance = gpu::uploadCubemap(device, baked.irradiance)};
        ibl.baked = std::make_shared<const BakedLighting>(
            scaleBakedLighting(std::move(baked), environment.unitScale));
    }
    environment.lighting.baked = ibl.baked;
    environment.specular = ibl.specular.get();
    environment.irradiance = ibl.irradiance.get();
    environment.sh = ibl.sh;
}

}  // namespace

struct EnvironmentCache::State {
    gpu::Device& device;
    Observer observer;
    gpu::RuntimeContext runtime{device};
    std::array<CachedSky, 4> entries;  ///< Indexed by SkyMode.
    /// The last procedural sky of a given face size, whose LUTs and noise the next one reuses.
    std::unique_ptr<DeviceSky> resizedSky;
    std::uint32_t resizedFaceSize = 0;

    CachedSky& getEntry(SkyMode mode) { return entries.at(std::to_underlying(mode)); }

    SkyMode selectMode(const SkyParameters& parameters, const SkyRequest& request) {
        const bool isPreview = request.quality == SkyQuality::preview;
        const bool isReduced = isPreview && device.getInfo().software;
        const SkyMode animatedMode = isReduced ? SkyMode::animatedLow : SkyMode::animated;
        if (!isProceduralSky(parameters.sky.source)) {
            return SkyMode::still;
        }
        if (request.clockStep != 0) {
            return animatedMode;
        }
        const CachedSky& still = getEntry(SkyMode::still);
        if (!isPreview || (still.isFinal && still.parameters == parameters)) {
            return SkyMode::still;
        }
        // A paused animation keeps its last frame until the still is refined.
        if (getEntry(animatedMode).parameters == parameters) {
            return animatedMode;
        }
        return isReduced ? SkyMode::preview : SkyMode::still;
    }

    CachedSky& ensureSky(const SkyParameters& parameters, const DeviceSkyDesc& desc = {}) {
        CachedSky& entry = getEntry(desc.mode);
        if (entry.parameters != parameters) {
            updateDeviceSky(entry.sky, runtime, parameters, desc, observer);
            entry = {.parameters = parameters, .sky = std::move(entry.sky)};
        }
        return entry;
    }

    static const std::shared_ptr<const Cubemap>& ensureCubemap(CachedSky& entry) {
        if (!entry.cubemap) {
            entry.cubemap = entry.sky->getCubemap();
        }
        return entry.cubemap;
    }

    DeviceSky& ensureMirroredSky(CachedSky& entry) const {
        if (!entry.mirroredSky) {
            entry.mirroredSky = createUploadedSky(device, mirrorEachFace(*ensureCubemap(entry)));
        }
        return *entry.mirroredSky;
    }

    std::shared_ptr<const Cubemap> makeResizedCubemap(const Scene& scene, std::uint32_t faceSize) {
        SkyParameters parameters = getSkyParameters(scene);
        parameters.viewPosition = {};
        parameters.isHighResolution = false;
        std::unique_ptr<DeviceSky> sky = std::exchange(resizedSky, nullptr);
        if (faceSize != resizedFaceSize) {
            sky.reset();
        }
        updateDeviceSky(sky, runtime, parameters, {.faceSize = faceSize}, observer);
        if (!sky) {
            return nullptr;
        }
        const std::shared_ptr<const Cubemap> cubemap = sky->getExportCubemap(faceSize, SunDisc::included);
        if (isProceduralSky(scene.sky.source)) {
            resizedSky = std::move(sky);
            resizedFaceSize = faceSize;
        }
        return scene.pitfalls.mirroredFaces ? mirrorEachFace(*cubemap) : cubemap;
    }
};

EnvironmentCache::EnvironmentCache(gpu::Device& device, Observer observer)
    : state_(new State{device, std::move(observer)}) {}

EnvironmentCache::~EnvironmentCache() = default;

Environment EnvironmentCache::prepareEnvironment(const Scene& scene, const SkyRequest& request,
                                                 bool requiresCubemap) {
    const SkyParameters parameters = getSkyParameters(scene);
    const SkyMode mode = state_->selectMode(parameters, request);
    CachedSky& entry = state_->ensureSky(parameters, {.mode = mode, .clockStep = request.clockStep});
    DeviceSky* const sky = entry.sky.get();
    const bool isSunDisabled = scene.sun.intensity == 0.0F;
    const std::optional<SunLight> skySun =
        sky != nullptr && !isSunDisabled ? sky->getSunLight(scene.sky.yaw) : std::nullopt;
    const bool isHdr = sky != nullptr && sky->isHighDynamicRange();

    Environment result;
    result.isFinal = entry.isFinal || !isProceduralSky(scene.sky.source) ||
                     (mode == SkyMode::still && request.quality == SkyQuality::full);
    result.unitScale = sky != nullptr ? sky->getUnitScale() : 1;
    result.lighting.sun = resolveSceneSun(scene, skySun, result.unitScale);
    result.lighting.toneMap = scene.output.toneMap.value_or(isHdr ? ToneMap::filmic : ToneMap::none);
    if (sky != nullptr) {
        result.runtimeSky = sky->getRuntimeState();
        if (scene.pitfalls.mirroredFaces) {
            result.skyCubemap = &state_->ensureMirroredSky(entry).getTexture();
        } else if (requiresCubemap || !result.runtimeSky) {
            result.skyCubemap = &sky->getTexture();
        }
    }
    const SunDisc disc = skySun && result.lighting.sun ? SunDisc::excluded : SunDisc::included;
    // For hemisphere colors alone, a fit on the CPU is cheaper than prefiltering the classic sky.
    const bool prefersRuntimeLighting =
        sky != nullptr && !result.isFinal && (result.runtimeSky || needsIbl(scene));
    if (const auto lighting = prefersRuntimeLighting ? sky->getRuntimeLighting(disc) : std::nullopt) {
        setRuntimeLighting(scene, *lighting, result);
    } else {
        setBakedLighting(state_->device, scene, entry, disc, result);
    }
    entry.isFinal = result.isFinal;
    return result;
}

void EnvironmentCache::restartAnimation() {
    state_->getEntry(SkyMode::animated) = {};
    state_->getEntry(SkyMode::animatedLow) = {};
}

bool EnvironmentCache::refineSky(const Scene& scene) {
    const CachedSky& entry = state_->ensureSky(getSkyParameters(scene));
    const auto deadline = std::chrono::steady_clock::now() + refineTimeBudget;
    while (entry.sky && !entry.sky->generateNextPart()) {
        state_->device.waitIdle();
        if (std::chrono::steady_clock::now() >= deadline) {
            return false;
        }
    }
    static_cast<void>(prepareEnvironment(scene));
    return true;
}

std::shared_ptr<const Cubemap> EnvironmentCache::getCubemap(const Scene& scene,
                                                            std::optional<std::uint32_t> faceSize) {
    if (faceSize) {
        return state_->makeResizedCubemap(scene, *faceSize);
    }
    CachedSky& entry = state_->ensureSky(getSkyParameters(scene));
    if (!entry.sky) {
        return nullptr;
    }
    return scaleCubemap(scene.pitfalls.mirroredFaces ? state_->ensureMirroredSky(entry).getCubemap()
                                                     : State::ensureCubemap(entry),
                        entry.sky->getUnitScale());
}

void EnvironmentCache::invalidateSkyFile() {
    CachedSky& entry = state_->getEntry(SkyMode::still);
    if (entry.parameters && std::holds_alternative<std::filesystem::path>(entry.parameters->sky.source)) {
        entry = {};
    }
}

}  // namespace skylume
