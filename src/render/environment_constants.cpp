#include "render/environment_constants.hpp"

#include "base/rotation.hpp"

namespace skylume {
namespace {

static_assert(static_cast<std::uint32_t>(FogMode::linear) == glsl::fogLinear &&
              static_cast<std::uint32_t>(FogMode::exp) == glsl::fogExp &&
              static_cast<std::uint32_t>(FogMode::exp2) == glsl::fogExp2);

std::uint32_t writeSkyConstants(const Scene& scene, const Environment& environment,
                                glsl::FrameConstants& frame) {
    // Without a sky the shaders sample a white cubemap, so skyScale is the background color.
    frame.skyScale = environment.hasSky() ? glm::vec3(scene.sky.intensity * environment.unitScale)
                                          : toGlm(scene.output.background);
    frame.skyDepth = scene.sky.depth;
    const glm::mat3 skyToWorld = getRotation(scene.sky).toMatrix();
    frame.skyAxisX = skyToWorld[0];
    frame.skyAxisY = skyToWorld[1];
    frame.skyAxisZ = skyToWorld[2];
    frame.skyHalfSize = scene.pitfalls.skyHalfSize;
    if (environment.specular != nullptr) {
        frame.specularLevelCount = static_cast<float>(environment.specular->getDesc().levelCount);
        for (std::size_t i = 0; i < environment.sh.size(); ++i) {
            frame.sh[i] = {toGlm(environment.sh[i]), 0};
        }
    }
    if (environment.skyCubemap != nullptr || !environment.runtimeSky) {
        return 0;
    }
    return glsl::withPhysicalSky | (scene.sky.discs ? glsl::withDiscs : 0) |
           (scene.sky.discs && environment.runtimeSky->moonDirection ? glsl::withMoon : 0) |
           (environment.runtimeSky->hasStars ? glsl::withStars : 0) |
           (environment.runtimeSky->isAnimated ? glsl::withKeyframeBlend : 0);
}

std::uint32_t writeSunConstants(const std::optional<SunLight>& sun, glsl::FrameConstants& frame) {
    if (!sun) {
        return 0;
    }
    frame.sunDirection = toGlm(sun->direction);
    frame.sunColor = toGlm(sun->color) * sun->intensity;
    return glsl::withSun;
}

std::uint32_t writeAmbientConstants(const Scene& scene, const Environment& environment,
                                    glsl::FrameConstants& frame) {
    const Ambient& ambient = scene.ambient;
    frame.ambientIntensity = ambient.intensity;
    frame.ambientSky = toGlm(environment.lighting.hemisphere.sky);
    frame.ambientGround = toGlm(environment.lighting.hemisphere.ground);
    frame.additiveAmbientBase = toGlm(ambient.color.value_or(Rgb{0.1F, 0.1F, 0.1F}));
    if (ambient.mode == AmbientMode::none) {
        return 0;
    }
    if (ambient.mode == AmbientMode::sky && environment.specular != nullptr) {
        const bool usesSh = ambient.diffuse == SkyDiffuse::sh || environment.irradiance == nullptr;
        return glsl::withIbl | (usesSh ? glsl::withSh : 0);
    }
    const bool isAdditive = ambient.mode == AmbientMode::hemisphere && scene.pitfalls.additiveHemisphere;
    return glsl::withHemisphere | (isAdditive ? glsl::withAdditiveHemisphere : 0);
}

std::uint32_t writeFogConstants(const Scene& scene, const Environment& environment,
                                glsl::FrameConstants& frame) {
    const Fog& fog = scene.fog;
    frame.fogMode = static_cast<std::uint32_t>(fog.mode);
    frame.fogDensity = fog.density;
    frame.fogStart = fog.start;
    frame.fogEnd = fog.end;
    frame.fogColor = toGlm(fog.color.value_or(scene.output.background));
    if (fog.mode == FogMode::none) {
        return 0;
    }
    if (fog.mode == FogMode::atmosphere) {
        return glsl::withAerialPerspective;
    }
    return glsl::withFog | (!fog.color && environment.specular != nullptr ? glsl::withSkyFog : 0);
}

}  // namespace

SurfacePass::Features writeEnvironmentConstants(const Scene& scene, const Environment& environment,
                                                glsl::FrameConstants& frame) {
    return {.fog = writeFogConstants(scene, environment, frame),
            .lighting = writeSunConstants(environment.lighting.sun, frame) |
                        writeAmbientConstants(scene, environment, frame),
            .sky = writeSkyConstants(scene, environment, frame)};
}

}  // namespace skylume
