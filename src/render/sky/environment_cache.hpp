#pragma once

#include <array>
#include <cstdint>
#include <memory>

#include "render/sky/device_sky.hpp"
#include "skylume/renderer.hpp"

namespace skylume {

/// `preview` is for interactive use: it skips the CPU bake, and on a software driver lowers the resolution.
enum class SkyQuality : std::uint8_t { preview, full };

struct SkyRequest {
    SkyQuality quality = SkyQuality::full;
    /// If not 0, the scene is one frame of an animation, and this many seconds on the sky's clock are
    /// expected until the next. A procedural sky is then updated incrementally, and is lit without a CPU
    /// bake.
    double clockStep = 0;
};

/// A scene's sky and image-based lighting (IBL) on the device, before the sky's rotation and intensity.
struct Environment {
    SceneLighting lighting;
    /// The factor from the textures and `sh`, which are pre-exposed, to the units of `lighting`.
    float unitScale = 1;
    bool isFinal = false;  ///< Whether it is the result for a still of full quality.
    /// What the skybox and mirrors sample. Null if there is no sky, or if they evaluate `runtimeSky`.
    const gpu::Texture* skyCubemap = nullptr;
    std::optional<RuntimeSkyState> runtimeSky;
    /// Null unless the scene needs IBL. Roughness is linear in the mip level.
    const gpu::Texture* specular = nullptr;
    const gpu::Texture* irradiance = nullptr;  ///< Only with `lighting.baked`.
    std::array<Rgb, 9> sh{};                   ///< Valid with `specular`.

    [[nodiscard]] bool hasSky() const { return skyCubemap != nullptr || runtimeSky; }
};

/// Loads, generates and bakes skies, and recomputes only what a scene change invalidates.
class EnvironmentCache {
public:
    EnvironmentCache(gpu::Device& device, Observer observer);
    EnvironmentCache(const EnvironmentCache&) = delete;
    EnvironmentCache& operator=(const EnvironmentCache&) = delete;
    ~EnvironmentCache();

    /// The result's textures are valid until the next call. A better sky that is cached also satisfies a
    /// preview request. With `requiresCubemap`, a sky always has `Environment::skyCubemap`.
    [[nodiscard]] Environment prepareEnvironment(const Scene& scene, const SkyRequest& request = {},
                                                 bool requiresCubemap = false);

    /// Makes the next animated frame converge, as after a cut.
    void restartAnimation();

    /// Works on the full-quality sky for about 50 ms, while `prepareEnvironment` still returns the preview.
    /// Returns true once it is complete, which invalidates the last `Environment`. A scene with different sky
    /// parameters discards the partial work.
    bool refineSky(const Scene& scene);

    /// See `Renderer::sky`.
    [[nodiscard]] std::shared_ptr<const Cubemap> getCubemap(const Scene& scene,
                                                            std::optional<std::uint32_t> faceSize);

    /// Makes the next `prepareEnvironment` reload a sky that comes from files.
    void invalidateSkyFile();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace skylume
