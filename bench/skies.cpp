// Benchmarks the procedural skies. Each result is the median wall time until the device is idle, an upper
// bound on the device time.
#include <algorithm>
#include <iostream>

#include "base/text.hpp"
#include "render/sky/environment_cache.hpp"
#include "skylume/scene_io.hpp"
#include "timing.hpp"

namespace {

using namespace skylume;
using namespace skylume::bench;

/// The first run includes pipeline compilation and the LUTs. Each later run moves the sun.
void benchmarkSky(gpu::Device& device, const std::string& name, Scene scene, SkyQuality quality,
                  int runCount) {
    EnvironmentCache cache(device, {});
    const auto renderSky = [&] {
        static_cast<void>(cache.prepareEnvironment(scene, {quality}));
        device.waitIdle();
    };
    const double firstMilliseconds = measureMilliseconds(renderSky);
    std::vector<double> times;
    for (int run = 0; run < runCount && (run == 0 || times.back() < 2000); ++run) {
        scene.sky.time = scene.sky.time.value_or(SkyTime{});
        scene.sky.time->hours += 0.01;
        times.push_back(measureMilliseconds(renderSky));
    }
    std::ranges::sort(times);
    printRow({name, formatMeasurement(firstMilliseconds), formatMeasurement(times[times.size() / 2])});
}

Scene loadSceneWithoutAmbient(const std::string& name) {
    Scene scene = loadScene(name);
    scene.ambient.mode = AmbientMode::none;
    return scene;
}

}  // namespace

/// Arguments, if any, are the names of the presets to benchmark.
int main(int argumentCount, char** arguments) try {
    const auto device = gpu::createDevice();
    printHeader({"sky, on " + device->getInfo().name, "first ms", "after the sun has moved"});
    const std::vector<std::string> names(arguments + 1, arguments + argumentCount);
    if (names.empty()) {
        benchmarkSky(*device, "`classic`, 1024 cube", loadSceneWithoutAmbient("classic"), SkyQuality::full,
                     5);
        benchmarkSky(*device, "`clear-noon`, still", loadSceneWithoutAmbient("clear-noon"), SkyQuality::full,
                     5);
        benchmarkSky(*device, "`fair-clouds`, preview with IBL", loadScene("fair-clouds"),
                     SkyQuality::preview, 15);
        benchmarkSky(*device, "`sunset`, preview with IBL", loadScene("sunset"), SkyQuality::preview, 15);
    }
    for (const std::string& name : names.empty() ? std::vector<std::string>{"fair-clouds"} : names) {
        benchmarkSky(*device, formatText("`{}`, still", name), loadSceneWithoutAmbient(name),
                     SkyQuality::full, 5);
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
}
