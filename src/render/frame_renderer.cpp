#include "render/frame_renderer.hpp"

#include <shaders/skybox_frag.hpp>
#include <shaders/skybox_vert.hpp>

#include "base/fail.hpp"
#include "base/rotation.hpp"
#include "render/environment_bindings.hpp"
#include "render/environment_constants.hpp"
#include "render/frame_targets.hpp"
#include "render/geometry/object_transform.hpp"
#include "render/lights/light_culling.hpp"
#include "render/occluders/sky_occlusion.hpp"
#include "render/shadows/shadow_map.hpp"
#include "render/texture_transfer.hpp"
#include "skylume/limits.hpp"

namespace skylume {
namespace {

/// The skybox draw, with the depth state for the order in `scene.sky.draw`.
gpu::DrawCall makeSkyboxDrawCall(const Scene& scene, std::uint32_t features,
                                 std::vector<gpu::Binding> bindings) {
    const Pitfalls& pitfalls = scene.pitfalls;
    return {.vertexShader = &shaders::skyboxVert,
            .fragmentShader = &shaders::skyboxFrag,
            .variant = features | (pitfalls.keepTranslation ? glsl::withViewTranslation : 0) |
                       (pitfalls.unpinnedDepth ? glsl::withUnpinnedDepth : 0),
            .state = {.cullMode = pitfalls.cullBackFaces ? gpu::CullMode::back : gpu::CullMode::front,
                      .depthTest = scene.sky.draw == SkyOrder::last ? gpu::DepthTest::greaterOrEqual
                                                                    : gpu::DepthTest::off,
                      .depthWrite = false},
            .bindings = std::move(bindings),
            .vertexCount = 36};
}

/// Whether the moon or its glow, which is 12 times as wide, may be in view. Its shader is costly on a
/// software driver.
bool isMoonInView(const Scene& scene, const Environment& environment, const RenderView& view) {
    const std::optional<RuntimeSkyState>& sky = environment.runtimeSky;
    if (!sky || !sky->moonDirection || scene.pitfalls.keepTranslation) {
        return true;
    }
    const glm::vec3 moon = getRotation(scene.sky).toMatrix() * *sky->moonDirection;
    // The distances from the side planes of the frustum.
    const glm::vec2 lateral = glm::abs(glm::vec2(glm::dot(moon, view.right), glm::dot(moon, view.up)));
    const glm::vec2 distances = (lateral - glm::dot(moon, view.forward) * view.tanHalfFov) /
                                glm::sqrt(1.0F + view.tanHalfFov * view.tanHalfFov);
    return std::max(distances.x, distances.y) < 12 * sky->moonRadius;
}

}  // namespace

bool isOcclusionEnabled(const Ambient& ambient) {
    return ambient.mode != AmbientMode::none && ambient.occlusion.value_or(ambient.mode == AmbientMode::sky);
}

void checkTimedFrameCount(std::uint32_t frameCount) {
    if (frameCount == 0 || frameCount > limits::timedFrames) {
        fail("the frame count must be from 1 to {}, not {}", limits::timedFrames, frameCount);
    }
}

struct FrameRenderer::State {
    State(gpu::Device& targetDevice, Observer observer)
        : device(targetDevice), environmentCache(targetDevice, std::move(observer)) {}

    [[nodiscard]] std::vector<gpu::Binding> makeSkyBindings(const Environment& environment,
                                                            const glsl::FrameConstants& frame) const {
        std::vector<gpu::Binding> bindings{{glsl::frameSlot, gpu::makeUniformData(frame)}};
        environmentBindings.appendSkyBindings(environment, bindings);
        environmentBindings.appendSkyViewBindings(environment, bindings);
        return bindings;
    }

    [[nodiscard]] SurfacePass::Bindings makeSurfaceBindings(const Environment& environment,
                                                            const glsl::FrameConstants& frame) const {
        SurfacePass::Bindings bindings{.mirrors = makeSkyBindings(environment, frame)};
        environmentBindings.appendIblBindings(environment, bindings.mirrors);

        std::vector<gpu::Binding>& lit = bindings.litSurfaces;
        lit.push_back({glsl::frameSlot, gpu::makeUniformData(frame)});
        environmentBindings.appendSkyBindings(environment, lit);
        environmentBindings.appendIblBindings(environment, lit);
        shadowMap.appendBindings(lit);
        lightCulling.appendBindings(lit);
        occluders.appendBindings(lit);
        skyOcclusion.appendBindings(lit);
        return bindings;
    }

    /// Returns the high feature bits for occlusion.
    std::uint32_t updateOcclusion(const Scene& scene, bool isDraft, glsl::FrameConstants& frame) {
        if (!isOcclusionEnabled(scene.ambient) || !occluders.getSummary().canOcclude()) {
            return 0;
        }
        skyOcclusion.updateMap({scene.camera, scene.output.size, isDraft}, surfacePass, occluders, frame);
        return glsl::withOcclusion;
    }

    gpu::Device& device;
    EnvironmentCache environmentCache;
    std::unique_ptr<gpu::Texture> white2d = gpu::createWhiteTexture(device, gpu::TextureDimension::texture2d);
    EnvironmentBindings environmentBindings{device};
    SurfacePass surfacePass{device, *white2d};
    ShadowMap shadowMap{device};
    gpu::RuntimeContext lightRuntime{device};
    OccluderScene occluders{lightRuntime};
    LightCulling lightCulling{lightRuntime};
    SkyOcclusion skyOcclusion{device, *white2d};
    FrameTargets frameTargets{device};
    std::vector<Light> lightStorage;
};

FrameRenderer::FrameRenderer(gpu::Device& device, Observer observer)
    : state_(std::make_unique<State>(device, std::move(observer))) {}

FrameRenderer::~FrameRenderer() = default;

EnvironmentCache& FrameRenderer::getEnvironmentCache() {
    return state_->environmentCache;
}

const gpu::Texture& FrameRenderer::drawFrame(const Scene& scene, const FrameOptions& options) {
    State& state = *state_;
    const Environment environment =
        state.environmentCache.prepareEnvironment(scene, options.sky, options.render.verifiable);
    const RenderView view(scene.camera, scene.output.size);
    const std::span<const Light> lights = gatherSceneLights(scene, state.lightStorage);
    if (state.occluders.setObjects(scene.objects, view.position)) {
        state.surfacePass.invalidateInstances();
        state.shadowMap.invalidateMap();
        state.skyOcclusion.invalidateMap();
    }
    const OccluderSummary& occluders = state.occluders.getSummary();
    const LightPasses plan = planLightPasses(lights, view, occluders,
                                             {state.device.getInfo().software, options.render.cullLights});
    const auto passCount = static_cast<std::uint32_t>(plan.passes.size());

    glsl::FrameConstants frame{};
    view.writeViewConstants(frame);
    frame.coverageAngle = scene.output.samples > 1 ? 0.5F * frame.pixelAngle : 0;
    frame.cameraFromOrigin = view.position - occluders.origin;
    SurfacePass::Features features = writeEnvironmentConstants(scene, environment, frame);
    features.fog &= options.render.verifiable ? ~glsl::withAerialPerspective : ~0U;
    features.lighting |= options.overlays.lightCounts ? glsl::withLightCountOverlay : 0;
    features.display = state.frameTargets.beginFrame(
        {scene.output, environment.lighting.toneMap, options.render.linear, options.overlays.clippedPixels,
         passCount, environment.hasSky(), options.render.verifiable},
        frame);
    features.curvedMirrors = state.frameTargets.getCurvedMirrorFeatures();

    state.surfacePass.updateInstances(scene.objects,
                                      plan.summary.hasMarkers ? lights : std::span<const Light>(), view);
    const ShadowCascades shadows = environment.lighting.sun && scene.sun.shadows
                                       ? fitShadowCascades(scene.objects, *environment.lighting.sun, view)
                                       : ShadowCascades{};
    state.shadowMap.updateShadowMap(shadows, state.surfacePass, frame);
    features.lighting |= shadows.cascades.empty() ? 0 : glsl::withShadow;
    features.occluders = state.updateOcclusion(scene, options.isDraft, frame) |
                         (shadows.farLayers.empty() ? 0 : glsl::withFarShadows) |
                         (plan.summary.hasShadows ? glsl::withLightShadows | occluders.features : 0);

    // Lighting is linear: the mean of n passes, each with some of the lights at n times their intensity,
    // equals one pass with all lights.
    for (std::uint32_t passIndex = 0; passIndex < passCount; ++passIndex) {
        if (passIndex > 0) {
            state.device.submitCommands();
        }
        state.lightCulling.uploadLights(plan, passIndex, occluders.origin);
        SurfacePass::Features passFeatures = features;
        passFeatures.lighting |=
            state.lightCulling.cullLights(plan.summary, state.occluders, scene.output.size, frame);

        auto draws =
            state.surfacePass.buildShadedDraws(passFeatures, state.makeSurfaceBindings(environment, frame));
        if (environment.hasSky()) {
            const std::uint32_t skyboxMask = isMoonInView(scene, environment, view) ? ~0U : ~glsl::withMoon;
            const std::uint32_t edgeOverlay = options.overlays.cubeEdges ? glsl::withEdgeOverlay : 0;
            draws.insert(
                scene.sky.draw == SkyOrder::first ? draws.begin() : draws.end(),
                makeSkyboxDrawCall(scene, features.display | (features.sky & skyboxMask) | edgeOverlay,
                                   state.makeSkyBindings(environment, frame)));
        }
        state.frameTargets.renderPass(draws);
    }
    return state.frameTargets.resolveFrame();
}

Image FrameRenderer::renderImage(const Scene& scene, const FrameOptions& options) {
    const PixelFormat displayFormat =
        scene.output.transfer == Transfer::srgb ? PixelFormat::srgb8 : PixelFormat::linear8;
    return gpu::readImage(state_->device, drawFrame(scene, options),
                          options.render.linear ? PixelFormat::rgba32f : displayFormat);
}

}  // namespace skylume
