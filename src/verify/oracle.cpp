#include "base/memory.hpp"
#include "skylume/scene_io.hpp"
#include "skylume/verify.hpp"
#include "verify/display_formulas.hpp"
#include "verify/illumination.hpp"
#include "verify/ray_caster.hpp"
#include "verify/shadow_penumbra.hpp"

namespace skylume {
namespace oracle {
namespace {

struct ShadingTerms {
    BoundedColor sky, ambient, total;
    Double3 sun{0};
    LightSet::DirectLighting lights;
    double fog = 0;
};

/// Values that `scene` specifies override `sun`, so that they are not trusted inputs from the renderer.
std::optional<SunLight> resolveSun(const Scene& scene, std::optional<SunLight> sun) {
    // The physical sky's sun may be occluded, and at night its light is the moon.
    const bool isPhysicalSky = scene.sky.source == SkySource(BuiltinSky::physical);
    if (!sun && scene.sun.direction && !isPhysicalSky) {
        sun.emplace();
    }
    if (sun) {
        if (!isPhysicalSky) {
            sun->direction = scene.sun.direction.value_or(sun->direction);
        }
        sun->color = scene.sun.color.value_or(sun->color);
        sun->intensity = scene.sun.intensity.value_or(sun->intensity);
    }
    return sun;
}

}  // namespace

/// Traces and shades the samples of one scene in double precision.
struct ReferenceRenderer {
    std::vector<Object> objects;
    Output output;
    Fog fog;
    ToneMap toneMap;
    std::optional<SunLight> sun;
    bool hasShadows;
    ShadowPenumbra penumbra;
    LightSet lights;
    RayCaster rayCaster;
    OccluderSet occluders;
    OcclusionReference occlusion;
    EnvironmentLighting environment;

    ReferenceRenderer(const Scene& scene, const SceneLighting& lighting, std::shared_ptr<const Cubemap> sky)
        : objects(scene.objects),
          output(scene.output),
          fog(scene.fog),
          toneMap(scene.output.toneMap.value_or(lighting.toneMap)),
          sun(resolveSun(scene, lighting.sun)),
          hasShadows(scene.sun.shadows),
          penumbra(scene, sun),
          lights(collectLights(scene)),
          rayCaster(scene, lights.getLights()),
          occluders(scene.objects),
          occlusion(scene, rayCaster, occluders),
          environment(scene, lighting, std::move(sky)) {}

    [[nodiscard]] Double3 getDirectionToSun() const { return glm::normalize(toDouble3(sun->direction)); }

    [[nodiscard]] SurfacePoint makeSurfacePoint(const Ray& ray, const Hit& hit) const {
        return {objects[hit.primitiveIndex], ray.getPoint(hit.interval.tEnter),
                rayCaster.getPrimitive(hit.primitiveIndex).computeNormal(ray, hit.interval),
                -glm::normalize(ray.direction)};
    }

    [[nodiscard]] SunVisibility computeSunVisibility(const Ray& ray, const Hit& hit) const {
        const SurfacePoint surface = makeSurfacePoint(ray, hit);
        if (!sun || sun->intensity == 0 || surface.object.material == Material::mirror ||
            glm::dot(surface.normal, getDirectionToSun()) <= 0) {
            return SunVisibility::shadowed;
        }
        return hasShadows ? rayCaster.traceShadowRay(
                                {surface.position, getDirectionToSun()}, hit.primitiveIndex,
                                penumbra.computeFilter(hit.interval.tEnter,
                                                       glm::dot(surface.normal, getDirectionToSun())))
                          : SunVisibility::lit;
    }

    /// Bounds the distance between the start of a shadow ray on a device and here: the renderer's offset
    /// along the normal, rounding relative to its origin, and the rasterizer's subpixel precision.
    [[nodiscard]] double computeShadowRayMargin(const Ray& ray, const SurfacePoint& surface) const {
        const double pixelAngle =
            glm::distance(rayCaster.generateRay({0, 0}).direction, rayCaster.generateRay({1, 0}).direction);
        return 2.5e-4 + glm::distance(ray.origin, surface.position) *
                            (1e-4 + 2 * fixedPointStep * pixelAngle / surface.getNDotV());
    }

    [[nodiscard]] ShadingTerms shadeRay(const Ray& ray, const std::optional<Hit>& hit,
                                        SunVisibility sunVisibility, const Occlusion& pixelOcclusion) const {
        ShadingTerms terms;
        if (!hit) {
            terms.total = terms.sky = environment.sampleSky(ray.direction);
            return terms;
        }
        const SurfacePoint surface = makeSurfacePoint(ray, *hit);
        if (surface.object.material == Material::mirror) {
            terms.sky =
                environment.sampleSky(surface.getReflectionDirection()) * computeMirrorReflectance(surface);
        } else {
            terms.ambient = environment.computeAmbient(surface, pixelOcclusion);
            terms.lights = lights.computeDirectLighting(surface, occluders, hit->primitiveIndex,
                                                        computeShadowRayMargin(ray, surface));
        }
        if (sunVisibility != SunVisibility::shadowed) {
            terms.sun = toDouble3(sun->color) * double{sun->intensity} *
                        evaluateDirectLight(surface, getDirectionToSun());
        }
        terms.total = terms.sky + terms.ambient + BoundedColor{terms.sun + terms.lights.color};
        terms.fog = computeFogFactor(fog, glm::distance(surface.position, ray.origin));
        if (terms.fog > 0) {
            terms.total =
                terms.total * (1 - terms.fog) + environment.computeFogColor(ray.direction) * terms.fog;
        }
        return terms;
    }

    struct CenterSample {
        Ray ray;
        PixelVisibility visibility;
        SunVisibility sunVisibility = SunVisibility::shadowed;
        bool hasFormula = true;
        Occlusion occlusion;
    };

    [[nodiscard]] CenterSample traceCenter(glm::dvec2 pixel) const {
        CenterSample center{rayCaster.generateRay(pixel), rayCaster.tracePixel(pixel)};
        if (const auto& hit = center.visibility.hit) {
            center.hasFormula = hit->primitiveIndex < objects.size() &&
                                std::holds_alternative<Shape>(objects[hit->primitiveIndex].geometry);
            if (center.hasFormula) {
                center.sunVisibility = computeSunVisibility(center.ray, *hit);
            }
            if (center.hasFormula && objects[hit->primitiveIndex].material != Material::mirror) {
                center.occlusion = occlusion.computeOcclusion(pixel, *hit);
            }
        }
        if (!center.visibility.exclusion && center.sunVisibility == SunVisibility::penumbra) {
            center.visibility.exclusion = Exclusion::shadowEdge;
        }
        return center;
    }

    /// Offsets from the pixel's centre: the standard 4x MSAA pattern on a mirror sphere, otherwise zero.
    [[nodiscard]] std::span<const glm::dvec2> getSampleOffsets(const std::optional<Hit>& hit) const {
        static constexpr std::array<glm::dvec2, 5> offsets{
            {{0, 0}, {-0.125, -0.375}, {0.375, -0.125}, {0.125, 0.375}, {-0.375, 0.125}}};
        const bool isSupersampled = output.samples == 4 && hit &&
                                    rayCaster.getPrimitive(hit->primitiveIndex).isEllipsoid() &&
                                    objects[hit->primitiveIndex].material == Material::mirror;
        return isSupersampled ? std::span(offsets).subspan(1) : std::span(offsets).first(1);
    }

    /// Shades the primitive that `center` hit, along the ray through `samplePosition`.
    [[nodiscard]] BoundedColor shadeSample(const CenterSample& center, glm::dvec2 samplePosition) const {
        const Ray ray = rayCaster.generateRay(samplePosition);
        auto hit = center.visibility.hit;
        if (hit) {
            hit->interval =
                rayCaster.getPrimitive(hit->primitiveIndex).intersect(ray).value_or(hit->interval);
        }
        return shadeRay(ray, hit, center.sunVisibility, center.occlusion).total;
    }

    [[nodiscard]] Double3 toneMapColor(Double3 color) const {
        return evaluateToneMap(color * std::exp2(double{output.exposure}), toneMap);
    }

    /// The bounds of the tone map over a box of colors. Raising one channel can lower another, so each corner
    /// is evaluated.
    [[nodiscard]] std::pair<Double3, Double3> toneMapBounds(Double3 lower, Double3 upper) const {
        std::pair bounds{toneMapColor(lower), toneMapColor(lower)};
        for (int corner = 1; corner < 8; ++corner) {
            const Double3 color =
                toneMapColor(glm::mix(lower, upper, glm::bvec3(corner & 1, corner & 2, corner & 4)));
            bounds = {glm::min(bounds.first, color), glm::max(bounds.second, color)};
        }
        return bounds;
    }

    [[nodiscard]] double getDither(std::uint32_t x, std::uint32_t y) const {
        return output.dither.value_or(toneMap != ToneMap::none) ? computeDither(x, y) : 0;
    }
};

}  // namespace oracle

struct Oracle::State : oracle::ReferenceRenderer {
    using ReferenceRenderer::ReferenceRenderer;

    /// The renderer's images without and with RenderOptions::verifiable, if they can differ.
    std::optional<std::array<Image, 2>> rendererImages;
    /// Whether an image may also lack the dither, as another engine's does.
    bool isDitherOptional = false;

    [[nodiscard]] Interval extendByRendererDifference(Interval interval, std::uint32_t x,
                                                      std::uint32_t y) const {
        for (std::size_t channel = 0; rendererImages && channel < 3; ++channel) {
            const auto getCodeValue = [&](const Image& image) {
                return std::to_integer<int>(image.row(y)[std::size_t{4} * x + channel]);
            };
            const int difference =
                getCodeValue(rendererImages->front()) - getCodeValue(rendererImages->back());
            (difference < 0 ? interval.lowest : interval.highest)[channel] += difference;
        }
        return interval;
    }
};

Oracle::Oracle(const Scene& scene, const SceneLighting& lighting, std::shared_ptr<const Cubemap> sky) try {
    validate(scene);
    state_ = std::make_unique<State>(scene, lighting, std::move(sky));
} catch (const std::bad_alloc&) {
    failOutOfMemory("to verify the scene");
}

Oracle::Oracle(Renderer& renderer, const Scene& scene) try {
    Scene referenceScene = scene;
    referenceScene.pitfalls = {};
    const SceneLighting lighting = renderer.lighting(referenceScene);
    *this = Oracle(referenceScene, lighting, renderer.sky(referenceScene));
    state_->isDitherOptional = !scene.output.dither.has_value();
    if (scene.sky.source == SkySource(BuiltinSky::physical) || scene.output.bloom > 0) {
        state_->rendererImages = {renderer.render(referenceScene),
                                  renderer.render(referenceScene, {.verifiable = true})};
    }
} catch (const std::bad_alloc&) {
    failOutOfMemory("to verify the scene");
}

Oracle::Oracle(Oracle&&) noexcept = default;
Oracle& Oracle::operator=(Oracle&&) noexcept = default;
Oracle::~Oracle() = default;

Extent Oracle::size() const {
    return state_->output.size;
}

std::size_t Oracle::objectCount() const {
    return state_->objects.size();
}

ExpectedPixel Oracle::pixel(std::uint32_t x, std::uint32_t y) const {
    const glm::dvec2 pixelCenter(x + 0.5, y + 0.5);
    const State::CenterSample center = state_->traceCenter(pixelCenter);
    const auto& [ray, visibility, sunVisibility, hasFormula, occlusion] = center;
    ExpectedPixel expected{.leftOut = visibility.exclusion};
    if (visibility.hit && visibility.hit->primitiveIndex < objectCount()) {
        const oracle::SurfacePoint surface = state_->makeSurfacePoint(ray, *visibility.hit);
        expected.object = visibility.hit->primitiveIndex;
        expected.position = toVec3(surface.position);
        expected.normal = toVec3(surface.normal);
        expected.distance = glm::distance(surface.position, ray.origin);
    }
    if (hasFormula) {
        const oracle::ShadingTerms terms = state_->shadeRay(ray, visibility.hit, sunVisibility, occlusion);
        if (!expected.leftOut && terms.lights.isAtShadowEdge) {
            expected.leftOut = Exclusion::shadowEdge;
        }
        expected.sky = toRgb(terms.sky.value);
        expected.ambient = toRgb(terms.ambient.value);
        expected.sun = toRgb(terms.sun);
        expected.lights = toRgb(terms.lights.color);
        expected.lightCount = terms.lights.lightCount;
        expected.fog = terms.fog;
        expected.linear = toRgb(terms.total.value);
        const auto offsets = state_->getSampleOffsets(visibility.hit);
        oracle::Double3 sum(0);
        for (const glm::dvec2 offset : offsets) {
            const auto color =
                offsets.size() == 1 ? terms.total : state_->shadeSample(center, pixelCenter + offset);
            sum += state_->toneMapColor(color.value);
        }
        expected.display = oracle::encodeTo8Bit(sum / static_cast<double>(offsets.size()),
                                                state_->output.transfer, state_->getDither(x, y));
    }
    return expected;
}

Oracle::Interval Oracle::interval(std::uint32_t x, std::uint32_t y) const {
    const glm::dvec2 pixelCenter(x + 0.5, y + 0.5);
    const State::CenterSample center = state_->traceCenter(pixelCenter);
    if (center.visibility.exclusion) {
        return {{0, 0, 0}, {255, 255, 255}};
    }
    const auto offsets = state_->getSampleOffsets(center.visibility.hit);
    oracle::Double3 meanLowerBound(0);
    oracle::Double3 meanUpperBound(0);
    for (const glm::dvec2 offset : offsets) {
        oracle::Double3 lowerBound(HUGE_VAL);
        oracle::Double3 upperBound(0);
        for (const glm::dvec2 corner : {glm::dvec2(0, 0), {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}) {
            const auto color =
                state_->shadeSample(center, pixelCenter + offset + corner * oracle::fixedPointStep);
            lowerBound = glm::min(lowerBound, color.value - color.tolerance);
            upperBound = glm::max(upperBound, color.value + color.tolerance);
        }
        const auto [lowest, highest] = state_->toneMapBounds(lowerBound, upperBound);
        meanLowerBound += lowest / static_cast<double>(offsets.size());
        meanUpperBound += highest / static_cast<double>(offsets.size());
    }
    const double dither = state_->getDither(x, y);
    const double alternative = state_->isDitherOptional ? 0 : dither;
    const Transfer transfer = state_->output.transfer;
    return state_->extendByRendererDifference(
        {oracle::encodeTo8Bit(meanLowerBound, transfer, std::min(dither, alternative)),
         oracle::encodeTo8Bit(meanUpperBound, transfer, std::max(dither, alternative))},
        x, y);
}

}  // namespace skylume
