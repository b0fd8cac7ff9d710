#include "skylume/renderer.hpp"

#include <algorithm>
#include <chrono>
#include <numeric>

#include "base/median.hpp"
#include "base/memory.hpp"
#include "render/frame_renderer.hpp"
#include "skylume/scene_io.hpp"
#include "skylume/scene_sky.hpp"

namespace skylume {

struct Renderer::State {
    State(Backend backend, Observer observer)
        : device(gpu::createDevice({backend})), frameRenderer(*device, std::move(observer)) {}

    /// Also stores the last frame, unless `lastFrame` is null.
    FrameTimes drawSequence(const Scene& firstScene, std::uint32_t frameCount, const RenderOptions& options,
                            std::optional<Image>* lastFrame);

    std::unique_ptr<gpu::Device> device;
    FrameRenderer frameRenderer;
};

FrameTimes Renderer::State::drawSequence(const Scene& firstScene, std::uint32_t frameCount,
                                         const RenderOptions& options, std::optional<Image>* lastFrame) {
    constexpr double framesPerSecond = 60;
    checkTimedFrameCount(frameCount);
    validate(firstScene);
    const double clockStep = firstScene.sky.timeScale / framesPerSecond;
    const FrameOptions frameOptions{options, {.clockStep = clockStep}};
    // Copied only if it changes, because a scene may have millions of lights.
    std::optional<Scene> animatedScene = clockStep != 0 ? std::optional(firstScene) : std::nullopt;
    const Scene& scene = animatedScene ? *animatedScene : firstScene;
    frameRenderer.getEnvironmentCache().restartAnimation();

    std::vector<double> wallTimes;
    std::vector<double> gpuTimes;
    for (std::uint32_t index = 0; index <= frameCount; ++index) {
        if (animatedScene) {
            animatedScene->sky.time =
                advanceSkyTime(firstScene.sky.time.value_or(SkyTime{}), index * clockStep);
        }
        const auto start = std::chrono::steady_clock::now();
        frameRenderer.drawFrame(scene, frameOptions);
        const double gpuTime = device->waitIdle();
        // The untimed frame 0 generates the sky and compiles the pipelines.
        if (index > 0) {
            gpuTimes.push_back(gpuTime);
            wallTimes.push_back(
                std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
        }
    }
    if (lastFrame != nullptr) {
        *lastFrame = frameRenderer.renderImage(scene, frameOptions);
    }
    return {.frame = computeMedian(wallTimes),
            .gpu = computeMedian(gpuTimes),
            .frameMean = std::reduce(wallTimes.begin(), wallTimes.end()) / frameCount,
            .frameMax = std::ranges::max(wallTimes)};
}

Renderer::Renderer(Backend backend, Observer observer) try
    : state_(std::make_unique<State>(backend, std::move(observer))) {
} catch (const std::bad_alloc&) {
    failOutOfMemory("to create the renderer");
}

Renderer::Renderer(Renderer&&) noexcept = default;
Renderer& Renderer::operator=(Renderer&&) noexcept = default;
Renderer::~Renderer() = default;

const DeviceInfo& Renderer::device() const {
    return state_->device->getInfo();
}

Image Renderer::render(const Scene& scene, const RenderOptions& options) try {
    validate(scene);
    return state_->frameRenderer.renderImage(scene, {options});
} catch (const std::bad_alloc&) {
    failOutOfMemory("to render the scene");
}

FrameTimes Renderer::measure(const Scene& scene, std::uint32_t frameCount, const RenderOptions& options) try {
    return state_->drawSequence(scene, frameCount, options, nullptr);
} catch (const std::bad_alloc&) {
    failOutOfMemory("to render the scene");
}

FrameSequence Renderer::renderSequence(const Scene& scene, std::uint32_t frameCount,
                                       const RenderOptions& options) try {
    std::optional<Image> lastFrame;
    const FrameTimes times = state_->drawSequence(scene, frameCount, options, &lastFrame);
    return {times, std::move(lastFrame).value()};
} catch (const std::bad_alloc&) {
    failOutOfMemory("to render the scene");
}

SceneLighting Renderer::lighting(const Scene& scene) try {
    validate(scene);
    return state_->frameRenderer.getEnvironmentCache().prepareEnvironment(scene).lighting;
} catch (const std::bad_alloc&) {
    failOutOfMemory("to compute the scene's lighting");
}

std::shared_ptr<const Cubemap> Renderer::sky(const Scene& scene, std::optional<std::uint32_t> size) try {
    validate(scene);
    return state_->frameRenderer.getEnvironmentCache().getCubemap(scene, size);
} catch (const std::bad_alloc&) {
    failOutOfMemory("to generate the sky");
}

}  // namespace skylume
