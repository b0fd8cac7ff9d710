#pragma once

#include "skylume/scene.hpp"
#include "skylume/verify.hpp"
#include "verify/double_math.hpp"

// The formulas of docs/shading.md, implemented from that page and independently of the shaders.
namespace skylume::oracle {

struct SurfacePoint {
    const Object& object;
    Double3 position;
    Double3 normal;
    Double3 toCamera;

    [[nodiscard]] double getRoughness() const { return std::max<double>(object.roughness, 0.045); }
    [[nodiscard]] double getNDotV() const { return std::max(glm::dot(normal, toCamera), 1e-4); }
    [[nodiscard]] Double3 getReflectionDirection() const { return glm::reflect(-toCamera, normal); }
    [[nodiscard]] Double3 getDiffuseColor() const {
        return toDouble3(object.albedo) * (1.0 - object.metallic);
    }
    [[nodiscard]] Double3 getF0() const {
        return glm::mix(Double3(0.04), toDouble3(object.albedo), double{object.metallic});
    }
};

[[nodiscard]] double evaluateFalloff(const Light& light, double distance);
/// Infinite if the falloff never reaches zero.
[[nodiscard]] double getAttenuationRadius(const Light& light);
[[nodiscard]] double evaluateSpotCone(const Spot& spot, Double3 fromLight);

/// pi * BRDF * N.L of a matte or pbr surface: its response to a light of intensity 1 along `toLight`.
[[nodiscard]] Double3 evaluateDirectLight(const SurfacePoint& surface, Double3 toLight);
/// K in docs/shading.md, from the scale and bias of the split-sum BRDF LUT (Karis, "Real Shading in Unreal
/// Engine 4", 2013), with compensation for the energy lost to multiple scattering.
[[nodiscard]] Double3 computeSpecularAlbedo(Double3 f0, double scale, double bias);
/// The fraction of specular ambient light that remains at a diffuse `visibility` of 1 - O.
[[nodiscard]] double computeSpecularVisibility(const SurfacePoint& surface, double visibility);
[[nodiscard]] double computeMirrorReflectance(const SurfacePoint& surface);
/// Evaluates real spherical harmonics of bands 0 to 2, clamped to 0.
[[nodiscard]] Double3 evaluateSh(const std::array<Rgb, 9>& coefficients, Double3 direction);
[[nodiscard]] double computeFogFactor(const Fog& fog, double distance);

}  // namespace skylume::oracle
