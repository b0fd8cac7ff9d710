#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "skylume/backend.hpp"
#include "skylume/image.hpp"
#include "skylume/observer.hpp"
#include "skylume/scene.hpp"

namespace skylume {

struct BakedLighting;

struct RenderOptions {
    /// If true, the result is rgba32f linear radiance before exposure and tone mapping, not an 8-bit image.
    bool linear = false;
    /// If false, every pixel loops over every light. The image is the same, up to summation order.
    bool cullLights = true;
    /// If true, the image has only what `Oracle` has formulas for: the physical sky is sampled from the
    /// cubemap of `Renderer::sky` instead of being evaluated at each pixel, and FogMode::atmosphere and
    /// bloom are omitted.
    bool verifiable = false;
};

/// Times of the measured frames, in milliseconds.
struct FrameTimes {
    double frame = 0;  ///< Median wall time from the start of a frame until the device is idle.
    double gpu = 0;    ///< Median execution time on the device, from timestamp queries.
    double frameMean = 0;
    double frameMax = 0;
};

struct FrameSequence {
    FrameTimes times;
    Image lastFrame;
};

/// A scene's lighting, with every value that defaults from the sky resolved.
struct SceneLighting {
    /// In world space, with the scene's overrides and the sky's rotation and intensity applied. Empty without
    /// a sun.
    std::optional<SunLight> sun;
    /// The linear ambient colors before `Ambient::intensity`. They are equal for uniform ambient light.
    Hemisphere hemisphere;
    /// Before the sky's rotation and intensity. Null unless image-based lighting or sky-colored fog needs it.
    std::shared_ptr<const BakedLighting> baked;
    ToneMap toneMap = ToneMap::none;
};

/// Owns a device: a hardware GPU if there is one, otherwise a software driver. It caches the last scene's sky
/// and models on the device. Not thread-safe.
///
/// Every function that takes a scene throws Error if `validate` rejects the scene, a file that it references
/// cannot be read, or a resource exceeds host memory or a device limit. After a lost device or a failed
/// submission all further device work throws Error; create a new Renderer.
class Renderer {
public:
    /// `observer` receives progress and notes. Throws Error if `backend` has no usable driver.
    explicit Renderer(Backend backend = defaultBackend, Observer observer = {});
    Renderer(Renderer&&) noexcept;
    Renderer& operator=(Renderer&&) noexcept;
    ~Renderer();

    [[nodiscard]] const DeviceInfo& device() const;

    /// Renders `scene.output.size` pixels: srgb8 or linear8 according to `scene.output.transfer`, or rgba32f
    /// with `options.linear`.
    [[nodiscard]] Image render(const Scene& scene, const RenderOptions& options = {});

    /// Renders one untimed frame, then `frameCount` timed frames without readback. Each uploads and culls all
    /// lights, as if all had moved, and advances the sky's clock by `Sky::timeScale` / 60 seconds. Throws
    /// Error unless `frameCount` is from 1 to `limits::timedFrames`.
    [[nodiscard]] FrameTimes measure(const Scene& scene, std::uint32_t frameCount,
                                     const RenderOptions& options = {});

    /// `measure`, which also returns the last frame in the format of `render`.
    [[nodiscard]] FrameSequence renderSequence(const Scene& scene, std::uint32_t frameCount,
                                               const RenderOptions& options = {});

    /// The lighting that `render` uses for `scene`. Generates and bakes the sky if it is not cached.
    [[nodiscard]] SceneLighting lighting(const Scene& scene);

    /// The scene's sky before its rotation and intensity; null if it has none. `size` is the face size in
    /// texels; without it the result is exactly the cubemap that `render` samples with
    /// `RenderOptions::verifiable`. With it, the physical sky is seen from the origin instead of the camera.
    [[nodiscard]] std::shared_ptr<const Cubemap> sky(const Scene& scene,
                                                     std::optional<std::uint32_t> size = {});

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace skylume
