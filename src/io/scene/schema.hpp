#pragma once

#include <array>
#include <cmath>
#include <concepts>
#include <limits>
#include <string_view>
#include <type_traits>

#include "io/scene/scene_description.hpp"
#include "skylume/limits.hpp"

// The scene file schema. The reader, the writer and the validator are visitors of it:
//
//   visitor(name, field[, range])           a key and the field that stores it
//   visitor.visitGroup(optional, visit)     keys that together form an optional struct
//   visitor.implyMode(name, field, mode)    the presence of the key selects `mode`, unless the mode is set
//   visitor.require(condition, name, rule)  a constraint that a range cannot express
namespace skylume::keys {

struct ValueRange {
    double min = -limits::sceneNumber;
    double max = limits::sceneNumber;
    bool excludesMin = false;
};

inline constexpr ValueRange nonNegative{.min = 0};
inline constexpr ValueRange positive{.min = 0, .excludesMin = true};
inline constexpr ValueRange positiveOrInfinite{0, std::numeric_limits<double>::infinity(), true};
inline constexpr ValueRange unitInterval{0, 1};

/// Wrappers for fields whose TOML representation does not follow from their C++ type.
template <typename Time>
struct DateField {
    Time& time;
};
template <typename Time>
struct TimeOfDayField {
    Time& time;
};
template <typename Owner>
struct SizeField {
    Owner& object;
};
template <typename Owner>
struct ShapeField {
    Owner& object;
};
template <typename Owner>
struct MeshField {
    Owner& object;
};

template <typename Type, typename Expected>
concept MaybeConst = std::same_as<std::remove_const_t<Type>, Expected>;

void visitKeys(auto& visitor, MaybeConst<Camera> auto& camera) {
    visitor("position", camera.position);
    visitor("target", camera.target);
    visitor("fov", camera.fov, {0.01, 179});
    visitor("near", camera.nearPlane, positive);
    visitor("far", camera.farPlane, positiveOrInfinite);
    visitor.require(camera.target != camera.position, "target", "must differ from the camera's position");
    visitor.require(camera.farPlane > camera.nearPlane, "far", "must be above near");
}

template <MaybeConst<SkyTime> Owner>
void visitKeys(auto& visitor, Owner& time) {
    visitor("date", DateField<Owner>{time});
    visitor("time", TimeOfDayField<Owner>{time}, {0, 24});
    visitor("utc_offset", time.utcOffset, {-14, 14});
    visitor("latitude", time.latitude, {-90, 90});
    visitor("longitude", time.longitude, {-180, 180});
}

/// `names` are the keys of the type, the altitude, the thickness and the density.
void visitKeys(auto& visitor, MaybeConst<CloudLayer> auto& layer,
               const std::array<std::string_view, 4>& names) {
    visitor(names[0], layer.type);
    visitor(names[1], layer.altitude, {0, 20000});
    visitor(names[2], layer.thickness, {50, 16000});
    visitor(names[3], layer.density, {0.01, 10});
}

void visitKeys(auto& visitor, MaybeConst<Atmosphere> auto& atmosphere) {
    visitor("rayleigh", atmosphere.rayleigh, unitInterval);
    visitor("mie", atmosphere.mie, unitInterval);
    visitor("mie_albedo", atmosphere.mieAlbedo, unitInterval);
    visitor("mie_anisotropy", atmosphere.mieAnisotropy, {0, 0.85});
    visitor("ozone", atmosphere.ozone, unitInterval);
    visitor("rayleigh_height", atmosphere.rayleighHeight, {1000, 30000});
    visitor("mie_height", atmosphere.mieHeight, {100, 30000});
    visitor("planet_radius", atmosphere.planetRadius, {1e6, 1e8});
    visitor("sun_color", atmosphere.sunColor, {0, 100});
}

void visitPhysicalSkyKeys(auto& visitor, MaybeConst<Sky> auto& sky) {
    visitKeys(visitor, sky.cloudLayer, {"cloud_type", "cloud_altitude", "cloud_thickness", "cloud_density"});
    visitor("second_clouds", sky.secondClouds, unitInterval);
    visitKeys(
        visitor, sky.secondCloudLayer,
        {"second_cloud_type", "second_cloud_altitude", "second_cloud_thickness", "second_cloud_density"});
    visitor("cirrus", sky.cirrus, unitInterval);
    visitor("cloud_evolution", sky.cloudEvolution, {0, 100});
    visitor("haze", sky.haze, {0, 1000});
    visitor("altitude", sky.altitude, {0, 4e7});
    visitor("ground_albedo", sky.groundAlbedo, unitInterval);
    visitor("terrain", sky.terrain);
    visitor("sea", sky.sea);
    visitor("waves", sky.waves, unitInterval);
    visitKeys(visitor, sky.atmosphere);
    visitor("moon_size", sky.moonSize, {0, 20});
    visitor("tint", sky.tint, {0, 10});
    visitor("saturation", sky.saturation, {0, 3});
    visitor("auto_exposure", sky.autoExposure);
    visitor.require(
        sky.clouds == 0 || sky.secondClouds == 0 || sky.cloudLayer.type != sky.secondCloudLayer.type,
        "second_cloud_type", "must differ from cloud_type");
}

void visitKeys(auto& visitor, MaybeConst<Sky> auto& sky) {
    visitor("source", sky.source);  // First, because a scene file as the source sets every other field.
    visitor("layout", sky.layout);
    visitor("linear", sky.linear);
    visitor("encoding", sky.encoding);
    visitor("rgbm_range", sky.rgbmRange, {1, 65504});
    visitor("yaw", sky.yaw);
    visitor("pitch", sky.pitch);
    visitor("roll", sky.roll);
    visitor("intensity", sky.intensity, nonNegative);
    visitor("draw", sky.draw);
    visitor("depth", sky.depth, {0, 1, true});
    visitor("clouds", sky.clouds, unitInterval);
    visitor("mountains", sky.mountains, {0, 100});
    visitor("seed", sky.seed);
    visitor("wind", sky.wind);
    visitor("time_scale", sky.timeScale, {-1e6, 1e6});
    visitor("discs", sky.discs);
    visitPhysicalSkyKeys(visitor, sky);
    visitor.visitGroup(sky.time, [&visitor](auto& time) { visitKeys(visitor, time); });
}

void visitKeys(auto& visitor, MaybeConst<Ambient> auto& ambient) {
    visitor.implyMode("color", ambient.mode, AmbientMode::uniform);
    visitor.implyMode("diffuse", ambient.mode, AmbientMode::sky);
    visitor("mode", ambient.mode);
    visitor("color", ambient.color, nonNegative);
    visitor("sky", ambient.sky, nonNegative);
    visitor("ground", ambient.ground, nonNegative);
    visitor("intensity", ambient.intensity, nonNegative);
    visitor("diffuse", ambient.diffuse);
    visitor("occlusion", ambient.occlusion);
}

void visitKeys(auto& visitor, MaybeConst<Sun> auto& sun) {
    visitor("direction", sun.direction);
    visitor("color", sun.color, nonNegative);
    visitor("intensity", sun.intensity, nonNegative);
    visitor("shadows", sun.shadows);
    visitor.require(sun.direction != Vec3{}, "direction", "must not be zero");
}

void visitKeys(auto& visitor, MaybeConst<Fog> auto& fog) {
    visitor.implyMode("start", fog.mode, FogMode::linear);
    visitor.implyMode("end", fog.mode, FogMode::linear);
    visitor.implyMode("density", fog.mode, FogMode::exp);
    visitor.implyMode("color", fog.mode, FogMode::exp);
    visitor("mode", fog.mode);
    visitor("density", fog.density, nonNegative);
    visitor("start", fog.start);
    visitor("end", fog.end);
    visitor("color", fog.color, nonNegative);
    visitor.require(fog.end > fog.start, "end", "must be above start");
}

void visitKeys(auto& visitor, MaybeConst<Spot> auto& spot) {
    visitor("direction", spot.direction);
    visitor("inner_angle", spot.innerAngle, {0, 180});
    visitor("outer_angle", spot.outerAngle, {0, 180, true});
    visitor.require(spot.direction != Vec3{}, "direction", "must not be zero");
    visitor.require(spot.innerAngle <= spot.outerAngle, "inner_angle", "must not be above outer_angle");
}

void visitKeys(auto& visitor, MaybeConst<Light> auto& light) {
    visitor("position", light.position);
    visitor("color", light.color, nonNegative);
    visitor("intensity", light.intensity, nonNegative);
    visitor("range", light.range, positiveOrInfinite);
    visitor("falloff", light.falloff);
    visitor("marker", light.marker);
    visitor("shadows", light.shadows);
    visitor.visitGroup(light.spot, [&visitor](auto& spot) { visitKeys(visitor, spot); });
    const bool needsRange = light.falloff == Falloff::windowed || light.falloff == Falloff::linear;
    visitor.require(!needsRange || std::isfinite(light.range), "range", "must be finite for this falloff");
}

void visitKeys(auto& visitor, MaybeConst<LightEntry> auto& entry) {
    visitKeys(visitor, entry.light);
    visitor("count", entry.count, {0, limits::scatteredLights});
    visitor("spread", entry.spread, nonNegative);
    visitor("seed", entry.seed);
    visitor("random_color", entry.randomColor);
}

template <MaybeConst<Object> Owner>
void visitKeys(auto& visitor, Owner& object) {
    visitor("shape", ShapeField<Owner>{object});
    visitor("mesh", MeshField<Owner>{object});
    visitor("position", object.position);
    visitor("size", SizeField<Owner>{object}, positive);
    visitor("yaw", object.yaw);
    visitor.implyMode("roughness", object.material, Material::pbr);
    visitor.implyMode("metallic", object.material, Material::pbr);
    visitor("material", object.material);
    visitor("albedo", object.albedo, unitInterval);
    visitor("roughness", object.roughness, unitInterval);
    visitor("metallic", object.metallic, unitInterval);
}

void visitKeys(auto& visitor, MaybeConst<Output> auto& output) {
    visitor("size", output.size, {1, limits::pictureSide});
    visitor("samples", output.samples);
    visitor("exposure", output.exposure, {-64, 64});
    visitor("tonemap", output.toneMap);
    visitor("transfer", output.transfer);
    visitor("background", output.background, nonNegative);
    visitor("dither", output.dither);
    visitor("bloom", output.bloom, unitInterval);
    visitor.require(output.samples == 1 || output.samples == 4, "samples", "must be 1 or 4");
}

void visitKeys(auto& visitor, MaybeConst<Pitfalls> auto& pitfalls) {
    visitor("cull_back_faces", pitfalls.cullBackFaces);
    visitor("unpinned_depth", pitfalls.unpinnedDepth);
    visitor("keep_translation", pitfalls.keepTranslation);
    visitor("sky_half_size", pitfalls.skyHalfSize, positive);
    visitor("mirrored_faces", pitfalls.mirroredFaces);
    visitor("unclamped_ridge", pitfalls.unclampedRidge);
    visitor("additive_hemisphere", pitfalls.additiveHemisphere);
}

/// Calls `visit(name, sectionValue)` for each [table] and each array of [[tables]].
void visitSections(MaybeConst<Scene> auto& scene, auto& lights, auto visit) {
    visit("camera", scene.camera);
    visit("sky", scene.sky);
    visit("ambient", scene.ambient);
    visit("sun", scene.sun);
    visit("fog", scene.fog);
    visit("output", scene.output);
    visit("pitfalls", scene.pitfalls);
    visit("object", scene.objects);
    visit("light", lights);
}

template <typename Section>
concept ArraySection = requires { typename std::remove_cvref_t<Section>::value_type; };

/// Default implementations of the optional visitor methods.
struct SchemaVisitor {
    static void implyMode(std::string_view /*name*/, const auto& /*field*/, auto /*mode*/) {}
    static void require(bool /*condition*/, std::string_view /*name*/, std::string_view /*rule*/) {}
    template <typename Value>
    static void visitGroup(const std::optional<Value>& value, auto visitGroupKeys) {
        if (value) {
            visitGroupKeys(*value);
        }
    }
};

}  // namespace skylume::keys
