#include "verify/illumination.hpp"

#include <algorithm>

#include "skylume/bake.hpp"
#include "skylume/model.hpp"

namespace skylume::oracle {

std::vector<Light> collectLights(const Scene& scene) {
    std::vector<Light> lights = scene.lights;
    for (const Object& object : scene.objects) {
        const auto* model = std::get_if<std::shared_ptr<const Model>>(&object.geometry);
        if (model == nullptr) {
            continue;
        }
        const YawRotation yaw(object.yaw);
        const Double3 scale = toDouble3(object.size);
        for (Light light : (*model)->lights) {
            light.position =
                toVec3(toDouble3(object.position) + yaw.rotateVector(toDouble3(light.position) * scale));
            if (light.spot) {
                light.spot->direction = toVec3(yaw.rotateVector(toDouble3(light.spot->direction) * scale));
            }
            lights.push_back(light);
        }
    }
    return lights;
}

LightSet::LightSet(std::vector<Light> lights) : lights_(std::move(lights)) {
    const auto firstUnbounded = std::partition(lights_.begin(), lights_.end(), [](const Light& light) {
        return std::isfinite(getAttenuationRadius(light));
    });
    boundedLightCount_ = firstUnbounded - lights_.begin();
    std::vector<Aabb> bounds;
    for (const Light& light : getLights().first(boundedLightCount_)) {
        bounds.push_back({toDouble3(light.position) - getAttenuationRadius(light),
                          toDouble3(light.position) + getAttenuationRadius(light)});
    }
    bvh_ = Bvh(bounds);
}

LightSet::DirectLighting LightSet::computeDirectLighting(const SurfacePoint& surface,
                                                         const OccluderSet& occluders,
                                                         std::size_t objectIndex, double margin) const {
    DirectLighting sum;
    const auto accumulateLight = [&](std::size_t index) {
        const Light& light = lights_[index];
        const Double3 offset = toDouble3(light.position) - surface.position;
        const double distance = glm::length(offset);
        const double intensity = evaluateFalloff(light, distance) *
                                 (light.spot ? evaluateSpotCone(*light.spot, -offset / distance) : 1);
        if (intensity <= 0) {
            return;
        }
        const Visibility visibility =
            light.shadows && glm::dot(offset, surface.normal) > 0
                ? occluders.traceSegment({surface.position, offset}, objectIndex, margin)
                : Visibility::visible;
        sum.isAtShadowEdge |= visibility == Visibility::uncertain;
        if (visibility != Visibility::blocked) {
            sum.color += toDouble3(light.color) * intensity * evaluateDirectLight(surface, offset / distance);
            ++sum.lightCount;
        }
    };
    const auto containsPoint = [point = surface.position](const Aabb& bounds) {
        return getMinComponent(glm::min(point - bounds.lower, bounds.upper - point)) >= 0;
    };
    bvh_.traverse(containsPoint, accumulateLight);
    for (std::size_t index = boundedLightCount_; index < lights_.size(); ++index) {
        accumulateLight(index);
    }
    return sum;
}

EnvironmentLighting::EnvironmentLighting(const Scene& scene, SceneLighting lighting,
                                         std::shared_ptr<const Cubemap> sky)
    : ambient_(scene.ambient),
      lighting_(std::move(lighting)),
      sky_(std::move(sky)),
      worldToSky_(scene.sky.yaw, scene.sky.pitch, scene.sky.roll),
      intensity_(scene.sky.intensity),
      background_(toDouble3(scene.output.background)),
      fogColor_(scene.fog.color) {
    // Explicit colours come from `scene`, so only fitted ones are trusted inputs.
    const bool isUniform = ambient_.mode == AmbientMode::uniform;
    Hemisphere& colors = lighting_.hemisphere;
    colors = {(isUniform ? ambient_.color : ambient_.sky).value_or(colors.sky),
              (isUniform ? ambient_.color : ambient_.ground).value_or(colors.ground)};
    for (const Double3 axis : {Double3(1, 0, 0), Double3(0, 1, 0), Double3(0, 0, 1)}) {
        maxIrradiance_ =
            glm::max(maxIrradiance_, glm::max(sampleIrradiance(axis).value, sampleIrradiance(-axis).value));
    }
}

BoundedColor EnvironmentLighting::sampleSky(Double3 direction) const {
    return sky_ ? sampleTexture(*sky_, worldToSky_.rotateVector(direction)) * intensity_
                : BoundedColor{background_};
}

BoundedColor EnvironmentLighting::samplePrefiltered(Double3 direction, double roughness) const {
    if (!sky_ || !lighting_.baked) {
        return {background_};
    }
    return samplePrefilteredCube(lighting_.baked->specular, worldToSky_.rotateVector(direction), roughness) *
           intensity_;
}

BoundedColor EnvironmentLighting::sampleIrradiance(Double3 normal) const {
    if (ambient_.mode != AmbientMode::sky) {
        return {glm::mix(toDouble3(lighting_.hemisphere.ground), toDouble3(lighting_.hemisphere.sky),
                         0.5 + 0.5 * normal.y)};
    }
    if (!sky_ || !lighting_.baked) {
        return {background_};
    }
    if (ambient_.diffuse == SkyDiffuse::sh) {
        return {evaluateSh(lighting_.baked->sh, worldToSky_.rotateVector(normal)) * intensity_};
    }
    return sampleTexture(lighting_.baked->irradiance, worldToSky_.rotateVector(normal)) * intensity_;
}

BoundedColor EnvironmentLighting::computeOccludedIrradiance(Double3 normal,
                                                            const Occlusion& occlusion) const {
    const Double3 bentNormal = glm::normalize(0.67 * normal - occlusion.blockedDirection);
    return sampleIrradiance(bentNormal) * (1 - occlusion.blockedFraction) +
           BoundedColor{Double3(0), occlusion.tolerance * maxIrradiance_};
}

BoundedColor EnvironmentLighting::computeAmbient(const SurfacePoint& surface,
                                                 const Occlusion& occlusion) const {
    if (ambient_.mode == AmbientMode::none) {
        return {};
    }
    const BoundedColor irradiance = computeOccludedIrradiance(surface.normal, occlusion);
    if (surface.object.material == Material::matte) {
        return irradiance * toDouble3(surface.object.albedo) * ambient_.intensity;
    }
    static const Image brdfLut = brdfTable(64);
    const Double3 scaleAndBias = sampleTexture(brdfLut, surface.getNDotV(), surface.getRoughness());
    const Double3 dielectricAlbedo = computeSpecularAlbedo(Double3(0.04), scaleAndBias.x, scaleAndBias.y);
    const Double3 metalAlbedo =
        computeSpecularAlbedo(toDouble3(surface.object.albedo), scaleAndBias.x, scaleAndBias.y);
    const Double3 specularAlbedo = glm::mix(dielectricAlbedo, metalAlbedo, double{surface.object.metallic});
    const Double3 reflection = surface.getReflectionDirection();
    const BoundedColor prefiltered = ambient_.mode == AmbientMode::sky
                                         ? samplePrefiltered(reflection, surface.object.roughness)
                                         : sampleIrradiance(reflection);
    const Double3 diffuseAlbedo = (1.0 - dielectricAlbedo) * surface.getDiffuseColor();
    const auto getSpecularVisibility = [&](double error) {
        return computeSpecularVisibility(surface,
                                         std::clamp(1 - occlusion.blockedFraction + error, 0.0, 1.0));
    };
    const double specularVisibility = getSpecularVisibility(0);
    const double specularError = std::max(getSpecularVisibility(occlusion.tolerance) - specularVisibility,
                                          specularVisibility - getSpecularVisibility(-occlusion.tolerance));
    const BoundedColor specular =
        prefiltered * specularVisibility + BoundedColor{Double3(0), prefiltered.value * specularError};
    return (specular * specularAlbedo + irradiance * diffuseAlbedo) * ambient_.intensity;
}

BoundedColor EnvironmentLighting::computeFogColor(Double3 direction) const {
    return fogColor_ ? BoundedColor{toDouble3(*fogColor_)} : samplePrefiltered(direction, 0.25);
}

}  // namespace skylume::oracle
