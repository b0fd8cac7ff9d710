#include "skylume/day.hpp"

#include <algorithm>
#include <numbers>
#include <set>

#include "base/fail.hpp"
#include "base/memory.hpp"
#include "base/text.hpp"
#include "core/image/face_size.hpp"
#include "io/export/day_export.hpp"
#include "render/sky/device_sky.hpp"
#include "skylume/limits.hpp"
#include "skylume/resample.hpp"
#include "skylume/scene_io.hpp"

namespace skylume {
namespace {

std::vector<double> computeFrameHours(const DayOptions& options) {
    if (!(options.from >= 0 && options.from <= options.to && options.to <= 24)) {
        fail("the hours must satisfy 0 <= from <= to <= 24, but from is {} and to is {}",
             formatNumber(options.from), formatNumber(options.to));
    }
    // A step such as 0.1 is inexact in binary, and must still reach `to`.
    const double tolerance = 1e-4;
    const double stepCount = (options.to - options.from + tolerance) / options.step;
    if (!(options.step > 0 && stepCount < limits::dayFrames + (options.to - options.from == 24 ? 1 : 0))) {
        fail("step must be above 0 and give at most {} frames, but is {:g} hours", limits::dayFrames,
             options.step);
    }
    std::vector<double> hours;
    for (int i = 0; i <= stepCount; ++i) {
        hours.push_back(std::min(options.from + i * options.step, options.to));
    }
    if (hours.back() - hours.front() > 24 - tolerance) {
        hours.pop_back();
    }
    return hours;
}

StoredSky makeScaledCopy(const Cubemap& cube, float intensity) {
    StoredSky sky{toCubemap(cube, {})};
    scaleSky(sky, intensity);
    return sky;
}

/// Forwards each distinct note once, and drops per-frame progress, which would hide the sequence's.
Observer makeFrameObserver(const Observer& observer) {
    return {.onNote = [&observer, seen = std::make_shared<std::set<std::string>>()](std::string_view text) {
        if (seen->emplace(text).second) {
            observer.note(text);
        }
    }};
}

}  // namespace

SavedDay saveDay(const std::filesystem::path& outputDirectory, const Sky& sky, const DayOptions& options,
                 const Observer& observer) try {
    validate({.sky = sky});
    if (sky.source != SkySource(BuiltinSky::physical) || sky.intensity == 0) {
        fail("a day requires sky.source = \"physical\" and sky.intensity above 0");
    }
    checkFaceSize(options.skyboxSize);
    const std::vector<double> frameHours = computeFrameHours(options);
    const Observer frameObserver = makeFrameObserver(observer);
    DayExporter exporter(outputDirectory, frameHours.size(), options.lighting, frameObserver);
    const auto device = gpu::createDevice({.backend = options.backend});
    gpu::RuntimeContext runtime(*device);
    std::unique_ptr<DeviceSky> deviceSky;

    SavedDay day;
    Sky frameSky = sky;
    SkyTime& time = frameSky.time.emplace(sky.time.value_or(SkyTime{}));
    for (const double hours : frameHours) {
        time.hours = hours;
        const SkyParameters parameters = getSkyParameters({.sky = frameSky});
        const double exposure = sky.autoExposure ? computeEphemeris(parameters).exposure : 1;
        const double luxPerUnit = std::numbers::pi / exposure / sky.intensity;
        const std::filesystem::path directory = exporter.beginFrame(hours, luxPerUnit);

        updateDeviceSky(deviceSky, runtime, parameters, {.faceSize = options.skyboxSize}, frameObserver);
        exporter.addFrameSkybox(
            makeScaledCopy(*deviceSky->getExportCubemap(options.skyboxSize, SunDisc::included),
                           sky.intensity),
            getRotation(sky));

        SunLight sun = deviceSky->getSunLight(sky.yaw).value_or(SunLight{.intensity = 0});
        sun.direction = toVec3(makeTiltMatrix(sky) * toGlm(sun.direction));
        sun.intensity *= deviceSky->getUnitScale() * sky.intensity;
        const auto skyWithoutSun = deviceSky->getExportCubemap(options.skyboxSize, SunDisc::excluded);
        const SavedLighting saved =
            exporter.addFrameLighting(makeScaledCopy(*skyWithoutSun, sky.intensity), getRotation(sky), sun);

        if (day.frames.empty()) {
            day.instructions = saved.instructions;
        }
        day.frames.push_back({.folder = directory,
                              .hours = hours,
                              .light = saved.sun.value_or(sun),
                              .luxPerUnit = luxPerUnit});
        observer.progress("rendering the day",
                          static_cast<float>(day.frames.size()) / static_cast<float>(frameHours.size()));
    }
    exporter.commit();
    return day;
} catch (const std::bad_alloc&) {
    failOutOfMemory("to render the day");
}

}  // namespace skylume
