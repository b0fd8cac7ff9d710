#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <glm/trigonometric.hpp>

#include "runtime/context.hpp"
#include "runtime_shaders/test_light_probes_comp.hpp"
#include "scenarios/scenarios.hpp"

namespace skylume::test {
namespace {

constexpr std::array<SkylumeBindingLayout, 7> probeBindings{{{1, SKYLUME_BINDING_CONSTANT_BUFFER},
                                                             {2, SKYLUME_BINDING_SAMPLED_BUFFER},
                                                             {3, SKYLUME_BINDING_SAMPLED_BUFFER},
                                                             {4, SKYLUME_BINDING_SAMPLED_BUFFER},
                                                             {5, SKYLUME_BINDING_SAMPLED_BUFFER},
                                                             {6, SKYLUME_BINDING_SAMPLED_BUFFER},
                                                             {7, SKYLUME_BINDING_STORAGE_BUFFER}}};
constexpr runtime::Pass probePass{&runtime_shaders::testLightProbesComp, probeBindings};
constexpr std::uint32_t probesPerAxis = 16;
constexpr std::uint32_t probeCount = probesPerAxis * probesPerAxis;
constexpr std::uint32_t testLightCount = 15;

struct ProbeConstants {
    glm::vec2 origin{-9.71F, -9.37F};
    float spacing = 1.27F;
    std::uint32_t firstResult = 0;
};

/// The lights and occluders of one frame. The occluders are axis-aligned, and the mesh is a horizontal
/// square.
struct LightScene {
    /// `phase` moves everything.
    LightScene(float phase, bool hasSpotLights) {
        for (std::uint32_t index = 0; index < testLightCount; ++index) {
            const auto number = static_cast<float>(index);
            const float angle = 2.4F * number + phase;
            lights.push_back(
                {.position = {8 * std::cos(angle), 3.1F + 0.1F * number, 7 * std::sin(1.3F * angle)},
                 .range = index == 0 ? 40 : 5 + 0.5F * number,
                 .color = {1, 0.1F * number, 2 - 0.1F * number},
                 .falloff = static_cast<SkylumeFalloff>(index % 5),
                 .direction = {0.4F, -1, std::cos(angle)},
                 .innerAngle = hasSpotLights && index % 3 == 1 ? 20.0F : 0,
                 .outerAngle = hasSpotLights && index % 3 == 1 ? 50.0F : 0,
                 .skipShadows = index == 6});
        }
        for (std::uint32_t index = 0; index < 9; ++index) {
            const auto number = static_cast<float>(index);
            const float angle = 0.7F * number - phase;
            occluders.push_back({.transform = {{2.2F, 0, 0, 6 * std::cos(angle)},
                                               {0, 1.1F, 0, 1 + 0.1F * number},
                                               {0, 0, 3.1F, 6 * std::sin(angle)}},
                                 .shape = static_cast<SkylumeOccluderShape>(index % 4),
                                 .transmitsLights = index == 5});
        }
    }

    /// The fraction of `segment` before the closest occluder.
    [[nodiscard]] double traceRay(glm::dvec3 origin, glm::dvec3 segment, bool isShadowRay) const {
        double closest = 1;
        for (const SkylumeOccluderInstance& occluder : occluders) {
            const auto& rows = occluder.transform;
            const glm::dvec3 size(rows[0][0], rows[1][1], rows[2][2]);
            const glm::dvec3 center(rows[0][3], rows[1][3], rows[2][3]);
            if (!(isShadowRay && occluder.transmitsLights)) {
                closest = std::min(closest,
                                   intersectShape(occluder.shape, (origin - center) / size, segment / size));
            }
        }
        return closest;
    }

    /// Shadow rays start `rayOffset` above `position`.
    [[nodiscard]] glm::dvec4 computeProbe(glm::dvec3 position, double rayOffset) const {
        const glm::dvec3 offset(0, rayOffset, 0);
        glm::dvec3 color(0);
        for (const SkylumeLight& light : lights) {
            const glm::dvec3 segment = glm::dvec3(glm::make_vec3(light.position)) - position;
            if (light.skipShadows ||
                traceRay(position + offset, segment - offset, /*isShadowRay=*/true) == 1) {
                color += glm::dvec3(glm::make_vec3(light.color)) * glm::normalize(segment).y *
                         computeFalloff(light, glm::length(segment)) * computeCone(light, segment);
            }
        }
        return {color, 10 * traceRay(position, {0, 10, 0}, /*isShadowRay=*/false)};
    }

    std::vector<SkylumeLight> lights;
    std::vector<SkylumeOccluderInstance> occluders;

private:
    /// For a ray that rises from below the shape. 1 if it misses.
    static double intersectShape(SkylumeOccluderShape shape, glm::dvec3 origin, glm::dvec3 segment) {
        if (shape == SKYLUME_OCCLUDER_SPHERE) {
            const double a = glm::dot(segment, segment);
            const double b = glm::dot(origin, segment);
            const double discriminant = b * b - a * (glm::dot(origin, origin) - 0.25);
            return discriminant < 0 || b > 0 ? 1 : (-b - std::sqrt(discriminant)) / a;
        }
        const glm::dvec3 halfSize(0.5, shape == SKYLUME_OCCLUDER_BOX ? 0.5 : 0, 0.5);
        const glm::dvec3 entries = glm::min((-halfSize - origin) / segment, (halfSize - origin) / segment);
        const glm::dvec3 exits = glm::max((-halfSize - origin) / segment, (halfSize - origin) / segment);
        const double entry = std::max({entries.x, entries.y, entries.z});
        return entry <= std::min({exits.x, exits.y, exits.z}) ? entry : 1;
    }

    static double computeFalloff(const SkylumeLight& light, double d) {
        const double window = std::max(1 - std::pow(d / light.range, 4), 0.0);
        return std::array{window * window / (d * d + 1), std::max(1 - d / light.range, 0.0), 1 / (d * d),
                          1 / (1 + 0.09 * d + 0.032 * d * d), window / (d * d)}[light.falloff];
    }

    static double computeCone(const SkylumeLight& light, glm::dvec3 toLight) {
        if (light.outerAngle == 0) {
            return 1;
        }
        const double cosine =
            -glm::dot(glm::normalize(toLight), glm::normalize(glm::dvec3(glm::make_vec3(light.direction))));
        const double outer = std::cos(glm::radians(light.outerAngle));
        return std::pow(
            std::clamp((cosine - outer) / (std::cos(glm::radians(light.innerAngle)) - outer), 0.0, 1.0), 2);
    }
};

void expectProbes(const LightScene& scene, std::span<const glm::vec4> actual) {
    const ProbeConstants grid;
    for (std::uint32_t index = 0; index < probeCount; ++index) {
        const glm::vec2 point =
            grid.origin + grid.spacing * glm::vec2(index % probesPerAxis, index / probesPerAxis);
        const glm::dvec4 expected = scene.computeProbe({point.x, 0, point.y}, 0);
        // The shader offsets its rays by less than 2 mm, which decides those that graze an occluder's edge.
        const glm::dvec3 withOffset = scene.computeProbe({point.x, 0, point.y}, 0.002);
        const glm::dvec3 color = actual[index];
        ASSERT_LT(std::min(glm::distance(color, glm::dvec3(expected)), glm::distance(color, withOffset)),
                  1e-4)
            << "probe " << index << " has red " << actual[index].r << " instead of " << expected.r;
        ASSERT_NEAR(actual[index].w, expected.w, 1e-3) << "probe " << index;
    }
}

/// The lights in the layout of an application's buffer, with `texelsPerLight` of their texels each.
std::vector<glm::vec4> packLights(const LightScene& scene, std::size_t texelsPerLight) {
    std::vector<glm::vec4> texels;
    for (const SkylumeLight& light : scene.lights) {
        SkylumePackedLight packed{};
        EXPECT_EQ(skylumePackLights(&light, 1, &packed), SKYLUME_SUCCESS);
        const auto lightTexels = std::bit_cast<std::array<glm::vec4, 3>>(packed);
        texels.insert(texels.end(), lightTexels.begin(), lightTexels.begin() + texelsPerLight);
    }
    return texels;
}

void expectSuccess(SkylumeResult result) {
    EXPECT_EQ(result, SKYLUME_SUCCESS) << skylumeGetErrorMessage();
}

/// Runs two frames. A `texelsPerLight` of 0 passes the lights from the CPU.
void checkLightGrid(ScenarioHost& host, SkylumeOccluders* occluders, std::uint32_t texelsPerLight) {
    SCOPED_TRACE(testing::Message() << "texelsPerLight " << texelsPerLight);
    SkylumeContext& context = host.getContext();
    SkylumeLightGridDesc desc{.maxLightCount = testLightCount, .lightStride = 16 * texelsPerLight};
    if (texelsPerLight != 0) {
        expectSuccess(host.importBuffer(host.bufferByteOffset, std::size_t{testLightCount} * desc.lightStride,
                                        &desc.lightBuffer));
    }
    SkylumeLightGrid* grid = nullptr;
    ASSERT_EQ(skylumeCreateLightGrid(&context, &desc, &grid), SKYLUME_SUCCESS) << skylumeGetErrorMessage();
    SkylumeLightResources lights{};
    SkylumeOccluderResources bvh{};
    expectSuccess(skylumeGetLightResources(grid, &lights));
    expectSuccess(skylumeGetOccluderResources(occluders, &bvh));
    const auto results = context.createResource(
        {"results", SKYLUME_RESOURCE_STORAGE_BUFFER, SKYLUME_FORMAT_RGBA32_FLOAT, 2 * probeCount});

    // From the CPU, the number of texels per light changes between the frames.
    const std::array scenes{LightScene(0, texelsPerLight != 2), LightScene(1, texelsPerLight == 3)};
    const std::array texels{packLights(scenes[0], texelsPerLight), packLights(scenes[1], texelsPerLight)};
    const auto makeFrame = [&](std::uint32_t index) {
        return ScenarioFrame{
            std::as_bytes(std::span(texels[index])), [&, index] {
                const LightScene& scene = scenes[index];
                const SkylumeLightView view{
                    .boundsMin = {-10, 0, -10}, .boundsMax = {10, 0, 10}, .pixelCount = 4096};
                expectSuccess(skylumeUpdateOccluders(occluders, scene.occluders.data(),
                                                     static_cast<std::uint32_t>(scene.occluders.size())));
                expectSuccess(skylumeUpdateLights(grid, texelsPerLight == 0 ? scene.lights.data() : nullptr,
                                                  testLightCount, occluders, index == 0 ? &view : nullptr));
                context.dispatchPass(probePass,
                                     {{lights.constants},
                                      {lights.lights},
                                      {lights.grid},
                                      {lights.occluderRanges},
                                      {bvh.instances},
                                      {bvh.meshes},
                                      {results.get()}},
                                     ProbeConstants{.firstResult = index * probeCount}, {1, 1, 1});
            }};
    };
    host.executeFrames({makeFrame(0), makeFrame(1)});
    const std::vector<glm::vec4> actual = host.readBuffer(*results);
    expectProbes(scenes[0], actual);
    expectProbes(scenes[1], std::span(actual).subspan(probeCount));
    skylumeDestroyLightGrid(grid);
    skylumeReleaseBuffer(&context, desc.lightBuffer);
}

}  // namespace

void checkLightsAndShadows(ScenarioHost& host) {
    host.getContext().preparePass(probePass);
    constexpr std::array positions{-0.5F, 0.0F, -0.5F, 0.5F,  0.0F, -0.5F,
                                   0.5F,  0.0F, 0.5F,  -0.5F, 0.0F, 0.5F};
    constexpr std::array<std::uint32_t, 6> indices{0, 1, 2, 0, 2, 3};
    const SkylumeOccluderMesh mesh{
        .positions = positions.data(), .vertexCount = 4, .indices = indices.data(), .indexCount = 6};
    const SkylumeOccludersDesc desc{.meshes = &mesh, .meshCount = 1, .maxInstanceCount = 16};
    SkylumeOccluders* occluders = nullptr;
    ASSERT_EQ(skylumeCreateOccluders(&host.getContext(), &desc, &occluders), SKYLUME_SUCCESS)
        << skylumeGetErrorMessage();
    checkLightGrid(host, occluders, 0);
    checkLightGrid(host, occluders, 3);
    checkLightGrid(host, occluders, 2);
    skylumeDestroyOccluders(occluders);
}

}  // namespace skylume::test
