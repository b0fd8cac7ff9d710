// Frame times of the light field scene, with light culling and by brute force. Arguments are light counts.
#include <iostream>

#include "light_field.hpp"
#include "skylume/renderer.hpp"
#include "timing.hpp"

using namespace skylume::bench;

int main(int argc, char** argv) try {
    std::vector<std::string> counts(argv + 1, argv + argc);
    if (counts.empty()) {
        counts = {"0", "255", "4096", "65536", "1048576"};
    }
    skylume::Renderer renderer;
    printHeader({"lights, on " + renderer.device().name, "frame ms", "device ms", "plain loop ms"});
    const std::size_t maxBruteForceLightCount = renderer.device().software ? 255 : 65536;
    for (const std::string& count : counts) {
        const skylume::Scene scene = makeLightFieldScene(std::stoul(count));
        const skylume::FrameTimes culled = renderer.measure(scene, 21);
        const std::string bruteForceTime =
            scene.lights.size() <= maxBruteForceLightCount
                ? formatMeasurement(renderer.measure(scene, 1, {.cullLights = false}).frame)
                : "";
        printRow({formatInteger(std::stod(count)), formatMeasurement(culled.frame),
                  formatMeasurement(culled.gpu), bruteForceTime});
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
