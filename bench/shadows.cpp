// bench_shadows [MODEL] measures frames with shadowed lights: the town at several sizes, and a glTF model
// under 256 lights. It then measures the runtime's light culling alone.
#include <algorithm>
#include <iostream>

#include "base/median.hpp"
#include "light_field.hpp"
#include "render/lights/light_culling.hpp"
#include "skylume/renderer.hpp"
#include "timing.hpp"
#include "town.hpp"

namespace {

using namespace skylume;
using namespace skylume::bench;

constexpr Extent frameSize{1920, 1080};
constexpr std::uint32_t frameCount = 21;

void printSceneTimes(Renderer& renderer, const std::string& name, Scene scene) {
    const FrameTimes shadowed = renderer.measure(scene, frameCount);
    for (Light& light : scene.lights) {
        light.shadows = false;
    }
    printRow({name, formatInteger(static_cast<double>(scene.lights.size())),
              formatMeasurement(shadowed.frame), formatMeasurement(shadowed.gpu),
              formatMeasurement(renderer.measure(scene, frameCount).frame)});
}

/// The camera and an 8x4x8 grid of lights are inside the model's bounding box, as in a building.
Scene makeModelScene(const std::shared_ptr<const Model>& model) {
    const auto getPoint = [&](glm::vec3 fractions) {
        return toVec3(glm::mix(toGlm(model->lower), toGlm(model->upper), fractions));
    };
    Scene scene = makeTownScene(0, frameSize);
    scene.camera = {.position = getPoint({0.2F, 0.2F, 0.5F}), .target = getPoint({1, 0.3F, 0.5F})};
    scene.objects = {{.geometry = model}};
    const float range = glm::distance(toGlm(model->lower), toGlm(model->upper)) / 8;
    for (int index = 0; index < 256; ++index) {
        const glm::vec3 cell(glm::ivec3(index % 8, index / 8 % 4, index / 32));
        scene.lights.push_back({.position = getPoint((cell + 0.5F) / glm::vec3(8, 4, 8)), .range = range});
    }
    return scene;
}

/// The device time of skylumeUpdateLights for lights that are already in a buffer.
double measureCulling(const Scene& scene) {
    const auto device = gpu::createDevice();
    gpu::RuntimeContext runtime(*device);
    OccluderScene occluders(runtime);
    LightCulling culling(runtime);
    const RenderView view(scene.camera, scene.output.size);
    occluders.setObjects(scene.objects, view.position);
    glsl::FrameConstants frame{};
    view.writeViewConstants(frame);
    frame.cameraFromOrigin = view.position - occluders.getSummary().origin;
    const LightSummary summary = planLightPasses(scene.lights, view, occluders.getSummary(), {}).summary;
    culling.uploadLights({summary, {scene.lights}}, 0, occluders.getSummary().origin);
    std::vector<double> times;
    for (std::uint32_t index = 0; index < frameCount; ++index) {
        device->waitIdle();
        culling.cullLights(summary, occluders, scene.output.size, frame);
        times.push_back(device->waitIdle());
    }
    return computeMedian(times);
}

}  // namespace

int main(int argumentCount, char** arguments) try {
    Renderer renderer;
    printHeader(
        {"shadows, on " + renderer.device().name, "lights", "frame ms", "device ms", "without shadows"});
    for (const int boxesPerSide : {8, 64, 256}) {
        printSceneTimes(renderer, "town", makeTownScene(boxesPerSide, frameSize));
    }
    if (argumentCount > 1) {
        const auto model = std::make_shared<const Model>(loadModel(arguments[1]));
        printSceneTimes(renderer, model->file.stem().string(), makeModelScene(model));
    }
    std::cout << '\n';
    printHeader({"culling alone, on " + renderer.device().name, "lights", "device ms"});
    for (const auto& [name, scene] : {std::pair("light field", makeLightFieldScene(1U << 20U)),
                                      {"town", makeTownScene(256, frameSize)}}) {
        printRow({name, formatInteger(static_cast<double>(scene.lights.size())),
                  formatMeasurement(measureCulling(scene))});
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
