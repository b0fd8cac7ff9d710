#include "skylume/scene_sky.hpp"

#include "base/fail.hpp"
#include "base/memory.hpp"
#include "render/sky/device_sky.hpp"
#include "render/sky/sky_parameters.hpp"
#include "skylume/debug_sky.hpp"
#include "skylume/probe.hpp"
#include "skylume/renderer.hpp"
#include "skylume/resample.hpp"
#include "skylume/scene_io.hpp"

namespace skylume {
namespace {

StoredSky loadSkySource(const Scene& scene, const SceneSkyOptions& options, const Observer& observer) {
    const SkySource& source = scene.sky.source;
    if (const auto* path = std::get_if<std::filesystem::path>(&source)) {
        return readSky(*path, getSkyReadOptions(scene.sky, options.read), observer);
    }
    if (const auto* cubemap = std::get_if<std::shared_ptr<const Cubemap>>(&source);
        cubemap != nullptr && *cubemap) {
        return {(*cubemap)->clone()};
    }
    if (isProceduralSky(source)) {
        // An export is seen from the origin, to which the default camera's position snaps.
        const Scene skyScene{.sky = scene.sky, .sun = scene.sun, .pitfalls = scene.pitfalls};
        // Only a cubemap of a given size holds the true luminance of the sun's disc.
        const auto size = scene.sky.autoExposure ? options.size : options.size.value_or(stillFaceSize);
        return {toCubemap(*Renderer(options.backend, observer).sky(skyScene, size), {})};
    }
    // The test patterns are generated on the CPU, so they need no device.
    if (source == SkySource(BuiltinSky::debug)) {
        return {options.size ? debugSky(*options.size) : debugSky()};
    }
    if (source == SkySource(BuiltinSky::probe)) {
        return {probeSky(options.size.value_or(defaultProbeSize))};
    }
    fail("the scene has no sky");
}

}  // namespace

SceneSky loadSceneSky(const Scene& scene, const SceneSkyOptions& options, const Observer& observer) try {
    SceneSky sky = withRotation(SceneSky{loadSkySource(scene, options, observer)}, getRotation(scene.sky));
    scaleSky(sky.stored, scene.sky.intensity);
    if (scene.sky.source == SkySource(BuiltinSky::classic)) {
        sky.separateSun = SunLight{.direction = getSunDirection(scene), .intensity = scene.sky.intensity};
    }
    return sky;
} catch (const std::bad_alloc&) {
    failOutOfMemory("to load the sky");
}

Vec3 getSunDirection(const Scene& scene) {
    const Vec3 direction = computeSunDirection(getSkyParameters(scene));
    return isProceduralSky(scene.sky.source) ? toVec3(makeTiltMatrix(scene.sky) * toGlm(direction))
                                             : direction;
}

}  // namespace skylume
