#include "verify/shading_formulas.hpp"

namespace skylume::oracle {

double evaluateFalloff(const Light& light, double distance) {
    const double window = std::max(1 - square(square(distance / light.range)), 0.0);
    switch (light.falloff) {
        case Falloff::windowed:
            return light.intensity * square(window) / (square(distance) + 1);
        case Falloff::linear:
            return light.intensity * std::max(1 - distance / light.range, 0.0);
        case Falloff::gltf:
            return light.intensity * window / std::max(square(distance), 1e-4);
        case Falloff::inverseSquare:
            return light.intensity / std::max(square(distance), 1e-4);
        case Falloff::quadratic:
            break;
    }
    return light.intensity / (1 + 0.09 * distance + 0.032 * square(distance));
}

double getAttenuationRadius(const Light& light) {
    const bool isUnbounded = light.falloff == Falloff::inverseSquare || light.falloff == Falloff::quadratic;
    return isUnbounded ? infinity : light.range;
}

double evaluateSpotCone(const Spot& spot, Double3 fromLight) {
    const double cosInner = std::cos(toRadians(spot.innerAngle));
    const double cosOuter = std::cos(toRadians(spot.outerAngle));
    const double cosine = glm::dot(glm::normalize(toDouble3(spot.direction)), fromLight);
    return square(saturate((cosine - cosOuter) / std::max(cosInner - cosOuter, 0.001)));
}

Double3 evaluateDirectLight(const SurfacePoint& surface, Double3 toLight) {
    const double nDotL = glm::dot(surface.normal, toLight);
    if (!(nDotL > 0)) {
        return Double3(0);
    }
    if (surface.object.material == Material::matte) {
        return toDouble3(surface.object.albedo) * nDotL;
    }
    // Cook-Torrance: GGX distribution, height-correlated Smith visibility (Heitz 2014) and Schlick's Fresnel.
    const Double3 halfVector = glm::normalize(toLight + surface.toCamera);
    const double nDotV = surface.getNDotV();
    const double alphaSquared = square(square(surface.getRoughness()));
    const double distribution =
        alphaSquared /
        (std::numbers::pi * square(square(glm::dot(surface.normal, halfVector)) * (alphaSquared - 1) + 1));
    const double visibility = 0.5 / (nDotL * std::sqrt(square(nDotV) * (1 - alphaSquared) + alphaSquared) +
                                     nDotV * std::sqrt(square(nDotL) * (1 - alphaSquared) + alphaSquared));
    const double oneMinusCosine = 1 - glm::dot(surface.toCamera, halfVector);
    const Double3 f0 = surface.getF0();
    const Double3 fresnel = f0 + (1.0 - f0) * square(square(oneMinusCosine)) * oneMinusCosine;
    return nDotL * (surface.getDiffuseColor() + std::numbers::pi * distribution * visibility * fresnel);
}

Double3 computeSpecularAlbedo(Double3 f0, double scale, double bias) {
    return (f0 * scale + bias) * (1.0 + f0 * (1 / (scale + bias) - 1));
}

double computeSpecularVisibility(const SurfacePoint& surface, double visibility) {
    const double exponent = std::exp2(-16 * surface.getRoughness() * surface.getRoughness() - 1);
    return std::clamp(std::pow(surface.getNDotV() + visibility, exponent) - 1 + visibility, 0.0, 1.0);
}

double computeMirrorReflectance(const SurfacePoint& surface) {
    const double oneMinusCosine = 1 - std::max(glm::dot(surface.normal, surface.toCamera), 0.0);
    return glm::mix(0.55, 1.0, 0.2 + 0.8 * square(oneMinusCosine) * oneMinusCosine);
}

Double3 evaluateSh(const std::array<Rgb, 9>& coefficients, Double3 direction) {
    const double x = direction.x;
    const double y = direction.y;
    const double z = direction.z;
    const double band0 = std::sqrt(1 / (4 * std::numbers::pi));
    const double band1 = band0 * std::sqrt(3.0);
    const double band2 = band0 * std::sqrt(15.0);
    const std::array basis{band0,
                           band1 * y,
                           band1 * z,
                           band1 * x,
                           band2 * x * y,
                           band2 * y * z,
                           band0 * std::sqrt(5.0) / 2 * (3 * z * z - 1),
                           band2 * x * z,
                           band2 / 2 * (x * x - y * y)};
    Double3 sum(0);
    for (std::size_t i = 0; i < basis.size(); ++i) {
        sum += toDouble3(coefficients[i]) * basis[i];
    }
    return glm::max(sum, 0.0);
}

double computeFogFactor(const Fog& fog, double distance) {
    switch (fog.mode) {
        case FogMode::linear:
            return saturate((distance - fog.start) / (double{fog.end} - fog.start));
        case FogMode::exp:
            return 1 - std::exp(-fog.density * distance);
        case FogMode::exp2:
            return 1 - std::exp(-square(fog.density * distance));
        case FogMode::none:
        case FogMode::atmosphere:  // See RenderOptions::verifiable.
            break;
    }
    return 0;
}

}  // namespace skylume::oracle
