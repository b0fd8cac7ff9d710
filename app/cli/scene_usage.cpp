#include "cli/scene_usage.hpp"

#include <algorithm>
#include <optional>
#include <ranges>
#include <set>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "skylume/error.hpp"
#include "skylume/scene_io.hpp"

namespace skylume::cli {
namespace {

/// Space-separated keys or sections that have no effect while `isActive`, except for those in `exceptions`.
struct KeyRestriction {
    bool isActive = false;
    std::string_view keys;
    std::string_view reason;
    std::string_view selectorKey;  ///< The key whose value causes the restriction.
    std::string_view exceptions;
};

using KeyRestrictions = std::vector<KeyRestriction>;

/// The key of "light.0.range=5" is "light.range", and that of "light=[]" is "light".
std::string parseOverrideKey(std::string_view text) {
    std::string key(text.substr(0, text.find('=')));
    std::erase(key, ' ');
    const std::size_t firstDot = key.find('.');
    return firstDot == std::string::npos ? key : key.erase(firstDot, key.rfind('.') - firstDot);
}

bool containsKey(std::string_view keys, std::string_view key) {
    return std::ranges::any_of(std::views::split(keys, ' '), [key](auto part) {
        const std::string_view item(part.begin(), part.end());
        return item == key || item == key.substr(0, key.find('.'));
    });
}

KeyRestrictions getCommandRestrictions(const Scene& scene, const SceneUsage& usage) {
    using enum SceneUsage::Kind;
    if (usage.kind == image || usage.kind == linearImage) {
        const Output& output = scene.output;
        const bool isLinear = usage.kind == linearImage;
        const std::string_view reason =
            "an HDR image stores linear radiance, before exposure and tone mapping";
        return {{isLinear && output.exposure != 0, "output.exposure", reason},
                {isLinear && output.toneMap != ToneMap::none, "output.tonemap", reason},
                {isLinear && output.transfer != Transfer::linear, "output.transfer", reason},
                {isLinear && output.dither == true, "output.dither", reason},
                {!usage.advancesClock && scene.sky.timeScale != 0, "sky.time_scale",
                 "the clock advances only in `render --frames` and `view`"}};
    }
    const bool isProcedural = isProceduralSky(scene.sky.source);
    return {
        {.isActive = true,
         .keys = "camera ambient sun fog light object output pitfalls sky.draw sky.depth sky.time_scale",
         .reason = "this command uses the scene's sky and does not draw the scene",
         .exceptions = "output.exposure output.tonemap output.dither sun.direction pitfalls.mirrored_faces "
                       "pitfalls.unclamped_ridge"},
        {!usage.displayRestriction.empty(), "output", usage.displayRestriction},
        {!isProcedural, "sun pitfalls", "it changes only `classic` and `physical`; --yaw rotates any sky"},
        {usage.kind == skyFaces, "sky.yaw sky.pitch sky.roll", "the faces are examined as they are stored"},
        {usage.kind == day, "sun sky.time", "--from, --to and --step set the time, which positions the sun"},
        {usage.kind == day, "pitfalls", "a day has no pitfalls"},
    };
}

KeyRestrictions getSkyRestrictions(const Scene& scene, const SceneUsage& usage) {
    const Sky& sky = scene.sky;
    const bool isClassic = sky.source == SkySource(BuiltinSky::classic);
    const bool hasClock =
        sky.time || usage.kind == SceneUsage::Kind::day || (usage.advancesClock && sky.timeScale != 0);
    return {
        {sky.source == SkySource(BuiltinSky::none), "sky", "the scene has no sky", "sky.source",
         "sky.source"},
        {!isProceduralSky(sky.source), "sky",
         "time and weather do not change this sky; they apply only to `classic` and `physical`", "sky.source",
         "sky.source sky.layout sky.linear sky.encoding sky.rgbm_range sky.yaw sky.pitch sky.roll "
         "sky.intensity sky.draw sky.depth"},
        {isClassic, "sky", "it applies only to `physical`, not to `classic`", "sky.source",
         "sky.source sky.layout sky.linear sky.encoding sky.rgbm_range sky.yaw sky.pitch sky.roll "
         "sky.intensity sky.draw sky.depth sky.clouds sky.mountains sky.seed sky.wind sky.time_scale "
         "sky.discs sky.date sky.time sky.utc_offset sky.latitude sky.longitude"},
        {!isClassic, "pitfalls.unclamped_ridge", "only `classic` has that ridge", "sky.source"},
        {!hasClock && sky.wind != Vec3{}, "sky.wind",
         "the wind moves the clouds with the time of day, so set sky.time"},
        {!hasClock && sky.cloudEvolution.value_or(0) != 0, "sky.cloud_evolution",
         "the clouds evolve with the time of day, so set sky.time"},
        {sky.clouds == 0, "sky.cloud_type sky.cloud_altitude sky.cloud_thickness sky.cloud_density",
         "it requires sky.clouds above 0", "sky.clouds"},
        {sky.secondClouds == 0,
         "sky.second_cloud_type sky.second_cloud_altitude sky.second_cloud_thickness "
         "sky.second_cloud_density",
         "it requires sky.second_clouds above 0", "sky.second_clouds"},
        {sky.clouds == 0 && sky.secondClouds == 0 && sky.cirrus.value_or(0) == 0, "sky.cloud_evolution",
         "the sky has no clouds", "sky.clouds"},
        {!sky.sea, "sky.waves", "it requires sky.sea=true", "sky.sea"},
        {!isClassic && !sky.terrain, "sky.mountains", "it requires sky.terrain=true", "sky.terrain"},
        {sky.haze == 0, "sky.mie sky.mie_albedo sky.mie_anisotropy sky.mie_height",
         "it requires sky.haze above 0", "sky.haze"},
    };
}

KeyRestrictions getModeRestrictions(const Scene& scene) {
    const AmbientMode ambient = scene.ambient.mode;
    const FogMode fog = scene.fog.mode;
    const bool isExponential = fog == FogMode::exp || fog == FogMode::exp2;
    const auto hasRange = [](const Light& light) {
        return light.falloff != Falloff::inverseSquare && light.falloff != Falloff::quadratic;
    };
    const auto hasShape = [&](auto isMaterial) {
        return std::ranges::any_of(scene.objects, [&](const Object& object) {
            return std::holds_alternative<Shape>(object.geometry) && isMaterial(object.material);
        });
    };
    return {
        {ambient == AmbientMode::none, "ambient", "ambient.mode is none", "ambient.mode", "ambient.mode"},
        {ambient != AmbientMode::uniform && !scene.pitfalls.additiveHemisphere, "ambient.color",
         "it requires ambient.mode=uniform", "ambient.mode"},
        {ambient != AmbientMode::hemisphere, "ambient.sky ambient.ground",
         "it requires ambient.mode=hemisphere", "ambient.mode"},
        {ambient != AmbientMode::sky, "ambient.diffuse", "it requires ambient.mode=sky", "ambient.mode"},
        {!isExponential, "fog.density", "it requires fog.mode=exp or exp2", "fog.mode"},
        {fog != FogMode::linear, "fog.start fog.end", "it requires fog.mode=linear", "fog.mode"},
        {!isExponential && fog != FogMode::linear, "fog.color", "it requires fog.mode=linear, exp or exp2",
         "fog.mode"},
        {std::ranges::none_of(scene.lights, hasRange), "light.range", "no light's falloff has a range",
         "light.falloff"},
        {!hasShape([](Material) { return true; }), "object.material", "a mesh keeps its own materials",
         "object.mesh"},
        {!hasShape([](Material material) { return material != Material::mirror; }), "object.albedo",
         "no shape is matte or pbr", "object.material"},
        {!hasShape([](Material material) { return material == Material::pbr; }),
         "object.roughness object.metallic", "no shape is pbr", "object.material"},
        {!scene.pitfalls.unpinnedDepth && !scene.pitfalls.keepTranslation &&
             scene.pitfalls.skyHalfSize != Pitfalls{}.skyHalfSize,
         "pitfalls.sky_half_size", "it requires pitfalls.unpinned_depth or pitfalls.keep_translation",
         "pitfalls.keep_translation"},
    };
}

std::optional<KeyRestriction> findRestriction(std::string_view key, const Scene& scene,
                                              const SceneUsage& usage) {
    for (const KeyRestrictions& restrictions :
         {getCommandRestrictions(scene, usage), getSkyRestrictions(scene, usage),
          getModeRestrictions(scene)}) {
        for (const KeyRestriction& restriction : restrictions) {
            if (restriction.isActive && containsKey(restriction.keys, key) &&
                !containsKey(restriction.exceptions, key)) {
                return restriction;
            }
        }
    }
    return std::nullopt;
}

/// The keys that one override sets: its own, or those of an inline table such as sky={yaw=90}.
std::vector<std::string> listOverriddenKeys(std::string_view text) {
    const std::string key = parseOverrideKey(text);
    if (key.contains('.') || key == "light" || key == "object") {
        return {key};
    }
    std::string table(text.substr(text.find('=') + 1));
    std::erase(table, ' ');
    std::ranges::replace(table, '{', ',');
    std::vector<std::string> keys = getSceneKeys();
    std::erase_if(keys, [&](std::string_view candidate) {
        return !candidate.starts_with(key + '.') ||
               !table.contains(formatText(",{}=", candidate.substr(key.size() + 1)));
    });
    return keys;
}

std::set<std::string> getOverriddenKeys(const Context& context) {
    std::set<std::string> keys;
    for (const std::string& text : context.overrides) {
        const std::vector<std::string> listed = listOverriddenKeys(text);
        keys.insert(listed.begin(), listed.end());
    }
    return keys;
}

}  // namespace

bool isKeyOverridden(std::string_view key, const Context& context) {
    return getOverriddenKeys(context).contains(std::string(key));
}

Scene loadSceneForUsage(const std::filesystem::path& source, std::span<const std::string> overrides,
                        const SceneUsage& usage, const Context& context) {
    // Deferred, so that an error is not preceded by a note on the same key.
    std::vector<std::string> notes;
    Scene scene = loadScene(
        source, overrides,
        {[&](std::string_view text) { notes.emplace_back(text); }, context.makeObserver().onProgress});
    for (const std::string& key : getOverriddenKeys(context)) {
        if (const std::optional<KeyRestriction> restriction = findRestriction(key, scene, usage)) {
            notes.push_back(formatText("--set {} does not apply: {}", key, restriction->reason));
            if (!isKeyOverridden(restriction->selectorKey, context)) {
                throw Error(notes.back());
            }
        }
    }
    for (const std::string& text : notes) {
        context.printNote(text);
    }
    return scene;
}

DisplayOptions getDisplayOptions(const Scene& scene) {
    return {scene.output.exposure, scene.output.toneMap, scene.output.dither};
}

DisplayOptions getOverriddenDisplayOptions(const Scene& scene, const Context& context) {
    return {isKeyOverridden("output.exposure", context) ? scene.output.exposure : 0,
            isKeyOverridden("output.tonemap", context) ? scene.output.toneMap : std::nullopt,
            isKeyOverridden("output.dither", context) ? scene.output.dither : std::nullopt};
}

}  // namespace skylume::cli
