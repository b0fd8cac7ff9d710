#pragma once

#include <glm/gtc/type_ptr.hpp>
#include <runtime_shaders/test_sky_functions_comp.hpp>

#include "base/math.hpp"
#include "base/tone_map.hpp"
#include "render/gpu/runtime_context.hpp"
#include "render/texture_transfer.hpp"
#include "runtime/shader_types.hpp"
#include "skylume/color.hpp"
#include "support/singleton.hpp"

namespace skylume::test {

struct SharedRuntime {
    std::unique_ptr<gpu::Device> device = gpu::createDevice();
    gpu::RuntimeContext context{*device};
    /// Divides the work as for a GPU on any device.
    gpu::RuntimeContext hardwareContext{*device, false};
};

/// The results of sky.hlsli for one position.
struct SkySample {
    glm::vec3 sky;
    float cloudShadow = 0;
    glm::vec3 irradiance;
    glm::vec3 hemisphere;
    glm::vec3 radiance;
    glm::vec3 inScatter;
    glm::vec3 transmittance;
};

/// A sky with its parameters, on the shared device.
class SkyRunner {
public:
    explicit SkyRunner(const SkylumeSkyDesc& desc,
                       gpu::RuntimeContext& context = Singleton<SharedRuntime>::get().context)
        : context_(context) {
        context_.check(skylumeCreateSky(context_.get(), &desc, &sky_));
        context_.check(skylumeGetSkyResources(sky_, &resources_));
    }
    SkyRunner(const SkyRunner&) = delete;
    SkyRunner& operator=(const SkyRunner&) = delete;
    ~SkyRunner() { skylumeDestroySky(sky_); }

    void convergeSky(const SkylumeSkyParameters* next = nullptr) {
        context_.executeFrame([&] { return skylumeConvergeSky(sky_, &parameters, next, &view); });
    }
    void updateSky() {
        context_.executeFrame([&] { return skylumeUpdateSky(sky_, &parameters, &view); });
    }

    runtime::SkylumeSkyConstants readConstants() {
        runtime::SkylumeSkyConstants constants{};
        context_.readConstants(*resources_.constants, std::as_writable_bytes(std::span(&constants, 1)));
        return constants;
    }

    Cubemap renderCubemap(std::uint32_t faceSize) {
        const SkylumeResource* cubemap = nullptr;
        context_.check(skylumeCreateCubemap(context_.get(), faceSize, &cubemap));
        context_.executeFrame(
            [&] { return skylumeRenderSkyCubemap(sky_, cubemap, SKYLUME_DISCS_WITHOUT_KEY_LIGHT); });
        Cubemap result = gpu::readCubemap(device_, gpu::RuntimeContext::getTexture(*cubemap));
        skylumeDestroyCubemap(context_.get(), cubemap);
        return result;
    }

    /// At most 256 positions. The functions of a direction get the one from the camera.
    std::vector<SkySample> samplePositions(const std::vector<glm::vec3>& positions) {
        std::array<glm::vec4, 256> queries{};
        std::ranges::transform(positions, queries.begin(), [](glm::vec3 p) { return glm::vec4(p, 0); });
        const auto count = static_cast<std::uint32_t>(positions.size());
        const auto results = device_.createTexture(
            {.extent = {count, 6}, .format = gpu::Format::rgba32f, .usage = gpu::TextureUsage::storage});
        std::vector<gpu::Binding> bindings{{0, gpu::makeUniformData(queries)},
                                           {1, gpu::StorageTexture{results.get()}}};
        for (const SkylumeResource* resource :
             {resources_.constants, resources_.skyViewLut, resources_.cloudMap, resources_.terrainMap,
              resources_.radiance, resources_.aerialPerspectiveLut, resources_.cloudShadowMap}) {
            bindings.push_back(
                gpu::RuntimeContext::bindResource(static_cast<std::uint32_t>(bindings.size()), *resource));
        }
        device_.executePass(gpu::ComputePass{.shader = &runtime_shaders::testSkyFunctionsComp,
                                             .bindings = bindings,
                                             .groupCounts = {count, 1, 1}});

        const Image image = gpu::readImage(device_, *results, PixelFormat::rgba32f);
        std::vector<SkySample> samples;
        for (std::uint32_t x = 0; x < count; ++x) {
            const auto readRow = [&](std::uint32_t y) { return toGlm(image.pixel(x, y)); };
            samples.push_back(
                {readRow(0), readRow(0).a, readRow(1), readRow(2), readRow(3), readRow(4), readRow(5)});
        }
        return samples;
    }

    SkylumeSkyParameters parameters = skylumeGetDefaultSkyParameters();
    SkylumeView view{};

private:
    gpu::Device& device_ = *Singleton<SharedRuntime>::get().device;
    gpu::RuntimeContext& context_;
    SkylumeSky* sky_ = nullptr;
    SkylumeSkyResources resources_{};
};

/// The mean absolute difference after tone mapping, in 8-bit levels, without the face that points down.
inline float computeDisplayDifference(const Cubemap& a, const Cubemap& b) {
    double sum = 0;
    for (const Face face : {Face::px, Face::nx, Face::py, Face::pz, Face::nz}) {
        for (std::uint32_t i = 0; i < a.size() * a.size(); ++i) {
            const glm::vec3 first =
                applyToneMap(ToneMap::filmic, toGlm(a.face(face).pixel(i % a.size(), i / a.size())));
            const glm::vec3 second =
                applyToneMap(ToneMap::filmic, toGlm(b.face(face).pixel(i % a.size(), i / a.size())));
            for (int channel = 0; channel < 3; ++channel) {
                sum += std::abs(linearToSrgb(first[channel]) - linearToSrgb(second[channel]));
            }
        }
    }
    return static_cast<float>(255 * sum / (15.0 * a.size() * a.size()));
}

/// The largest relative difference of a channel.
inline float computeRelativeError(glm::vec3 actual, glm::vec3 expected) {
    const glm::vec3 error = glm::abs(actual / expected - 1.0F);
    return std::isfinite(error.r + error.g + error.b) ? std::max({error.r, error.g, error.b}) : 1e9F;
}

}  // namespace skylume::test
