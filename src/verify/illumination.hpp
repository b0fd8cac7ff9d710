#pragma once

#include <vector>

#include "verify/bvh.hpp"
#include "verify/occlusion_reference.hpp"
#include "verify/shading_formulas.hpp"
#include "verify/texture_sampling.hpp"

namespace skylume::oracle {

/// The scene's lights and those of its models, in world space.
[[nodiscard]] std::vector<Light> collectLights(const Scene& scene);

class LightSet {
public:
    explicit LightSet(std::vector<Light> lights);

    [[nodiscard]] std::span<const Light> getLights() const { return lights_; }

    struct DirectLighting {
        Double3 color{0};
        std::size_t lightCount = 0;
        bool isAtShadowEdge = false;
    };
    /// `surface` is on the object `objectIndex`, to within `margin` metres.
    [[nodiscard]] DirectLighting computeDirectLighting(const SurfacePoint& surface,
                                                       const OccluderSet& occluders, std::size_t objectIndex,
                                                       double margin) const;

private:
    std::vector<Light> lights_;  ///< Lights with a finite attenuation radius come first.
    std::size_t boundedLightCount_ = 0;
    Bvh bvh_;
};

/// The sky, ambient light and fog colour. Directions are in world space.
class EnvironmentLighting {
public:
    EnvironmentLighting(const Scene& scene, SceneLighting lighting, std::shared_ptr<const Cubemap> sky);

    [[nodiscard]] BoundedColor sampleSky(Double3 direction) const;
    [[nodiscard]] BoundedColor computeAmbient(const SurfacePoint& surface, const Occlusion& occlusion) const;
    [[nodiscard]] BoundedColor computeFogColor(Double3 direction) const;

private:
    [[nodiscard]] BoundedColor sampleIrradiance(Double3 normal) const;
    [[nodiscard]] BoundedColor computeOccludedIrradiance(Double3 normal, const Occlusion& occlusion) const;
    [[nodiscard]] BoundedColor samplePrefiltered(Double3 direction, double roughness) const;

    Ambient ambient_;
    SceneLighting lighting_;
    std::shared_ptr<const Cubemap> sky_;
    InverseSkyRotation worldToSky_;
    double intensity_;
    Double3 background_;
    std::optional<Rgb> fogColor_;
    Double3 maxIrradiance_{0};  ///< Over the six axes.
};

inline BoundedColor operator*(const BoundedColor& light, Double3 factor) {
    return {light.value * factor, light.tolerance * glm::abs(factor)};
}
inline BoundedColor operator*(const BoundedColor& light, double factor) {
    return light * Double3(factor);
}
inline BoundedColor operator+(const BoundedColor& a, const BoundedColor& b) {
    return {a.value + b.value, a.tolerance + b.tolerance};
}

}  // namespace skylume::oracle
