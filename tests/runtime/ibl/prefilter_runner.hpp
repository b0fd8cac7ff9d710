#pragma once

#include <memory>

#include "../../core/ibl/reference_integrals.hpp"
#include "render/gpu/runtime_context.hpp"

// Runs the runtime's prefilter on the renderer's device, and compares the results with those of `bake`.
namespace skylume::test {

/// Uploads all levels of `cube` as rgba32f.
inline std::unique_ptr<gpu::Texture> uploadFloatCubemap(gpu::Device& device, const Cubemap& cube) {
    auto texture = device.createTexture({.extent = {cube.size(), cube.size()},
                                         .format = gpu::Format::rgba32f,
                                         .dimension = gpu::TextureDimension::cube,
                                         .levelCount = cube.levels()});
    for (std::uint32_t level = 0; level < cube.levels(); ++level) {
        for (std::uint32_t face = 0; face < 6; ++face) {
            const Image image = cube.face(allFaces[face], level).converted(PixelFormat::rgba32f);
            device.writeResource(*texture, {level, face}, image.bytes());
        }
    }
    return texture;
}

/// Sets `specular`, `sh` and `hemisphere`.
inline BakedLighting readPrefilterResults(gpu::Device& device, gpu::RuntimeContext& context,
                                          const SkylumePrefilter& prefilter) {
    SkylumePrefilterResources resources{};
    context.check(skylumeGetPrefilterResources(&prefilter, &resources));
    const SkylumeResourceDesc& desc = resources.radiance->desc;
    BakedLighting results{.specular = Cubemap(desc.width, PixelFormat::rgba16f, desc.levelCount)};
    for (std::uint32_t level = 0; level < desc.levelCount; ++level) {
        for (std::uint32_t face = 0; face < 6; ++face) {
            device.readTexture(gpu::RuntimeContext::getTexture(*resources.radiance), {level, face},
                               results.specular.face(allFaces[face], level).bytes());
        }
    }
    std::array<glm::vec4, 11> ambient{};
    context.readConstants(*resources.constants, std::as_writable_bytes(std::span(ambient)));
    std::ranges::transform(std::span(ambient).first<9>(), results.sh.begin(), toRgb);
    results.hemisphere = {toRgb(ambient[9]), toRgb(ambient[10])};
    return results;
}

inline BakedLighting runPrefilter(gpu::Device& device, const Cubemap& sky, const SkylumePrefilterDesc& desc) {
    const auto texture = uploadFloatCubemap(device, sky);
    gpu::RuntimeContext context(device);
    SkylumePrefilter* prefilter = nullptr;
    context.check(skylumeCreatePrefilter(context.get(), &desc, &prefilter));
    const std::unique_ptr<SkylumePrefilter, decltype(&skylumeDestroyPrefilter)> owner(
        prefilter, skylumeDestroyPrefilter);
    const SkylumeResource* source = context.importCubemap(*texture);
    context.executeFrame([&] { return skylumePrefilterCubemap(prefilter, source); });
    return readPrefilterResults(device, context, *prefilter);
}

/// The RMS over solid angle and channels of each texel's error relative to its expected value. Expected
/// values are clamped to the normal range of FP16.
inline double measureRmsError(const Cubemap& actual, const Cubemap& expected, std::uint32_t level) {
    const SkySamples actualTexels = collectSamples(actual, level);
    const SkySamples expectedTexels = collectSamples(expected, level);
    double sum = 0;
    for (std::size_t i = 0; i < expectedTexels.size(); ++i) {
        const glm::dvec3 reference = glm::min(expectedTexels[i].radiance, 65504.0);
        const glm::dvec3 error = (actualTexels.at(i).radiance - reference) / glm::max(reference, 0x1p-14);
        sum += expectedTexels[i].solidAngle * glm::dot(error, error);
    }
    return std::sqrt(sum / (3 * 4 * std::numbers::pi));
}

/// The RMS error of the irradiance that the SH give, relative to its mean, in the worst channel.
inline double measureShError(const BakedLighting& actual, const BakedLighting& expected) {
    glm::vec3 sum(0);
    for (std::size_t i = 0; i < expected.sh.size(); ++i) {
        const glm::vec3 error = (toGlm(actual.sh[i]) - toGlm(expected.sh[i])) / toGlm(expected.sh[0]);
        sum += error * error;
    }
    return std::sqrt(std::max({sum.r, sum.g, sum.b}));
}

/// The larger error of the two colors, relative to their mean.
inline double measureHemisphereError(const Hemisphere& actual, const Hemisphere& expected) {
    const glm::vec3 mean = 0.5F * (toGlm(expected.sky) + toGlm(expected.ground));
    return std::max(glm::length((toGlm(actual.sky) - toGlm(expected.sky)) / mean),
                    glm::length((toGlm(actual.ground) - toGlm(expected.ground)) / mean));
}

}  // namespace skylume::test
