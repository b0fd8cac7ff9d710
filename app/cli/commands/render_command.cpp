#include <nlohmann/json.hpp>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/scene_argument.hpp"
#include "io/files/paths.hpp"
#include "skylume/image_io.hpp"
#include "skylume/output_files.hpp"
#include "skylume/renderer.hpp"

namespace skylume::cli {
namespace {

struct RenderArguments {
    SceneArgument scene;
    std::optional<std::filesystem::path> output;
    std::optional<std::uint32_t> frameCount;
    bool noCulling = false;
};

ExitStatus runRender(const RenderArguments& arguments, const Context& context) {
    if (!arguments.output && !arguments.frameCount) {
        fail("render needs -o, to write an image (as in -o image.png), or --frames, to measure frame times");
    }
    const Observer observer = context.makeObserver();
    const RenderOptions options{
        .linear = arguments.output && isHighDynamicRange(getOutputImageType(*arguments.output)),
        .cullLights = !arguments.noCulling};
    const auto [scene, inputs] = arguments.scene.load(
        context, {options.linear ? SceneUsage::Kind::linearImage : SceneUsage::Kind::image,
                  arguments.frameCount.has_value()});
    if (arguments.output) {
        checkOutput(*arguments.output, inputs);
    }

    Renderer renderer(context.backend, observer);
    const DeviceInfo& device = renderer.device();
    context.printNote(
        formatText("Rendering on {}{}", device.name, device.software ? ", a software driver" : ""));
    Json result{{"device", device.name}, {"size", {scene.output.size.width, scene.output.size.height}}};
    std::string text;
    std::optional<Image> lastFrame;
    if (arguments.frameCount) {
        FrameTimes times;
        if (arguments.output) {
            FrameSequence sequence = renderer.renderSequence(scene, *arguments.frameCount, options);
            times = sequence.times;
            lastFrame = std::move(sequence.lastFrame);
        } else {
            times = renderer.measure(scene, *arguments.frameCount, options);
        }
        result["frame_ms"] = times.frame;
        result["gpu_ms"] = times.gpu;
        result["frame_ms_mean"] = times.frameMean;
        result["frame_ms_max"] = times.frameMax;
        text = formatText("{:.2f} ms per frame, {:.2f} ms of it on the device", times.frame, times.gpu);
    }
    if (arguments.output) {
        const auto renderImage = [&](std::size_t) {
            return lastFrame ? std::move(*lastFrame) : renderer.render(scene, options);
        };
        writeImages({*arguments.output}, renderImage, inputs, observer);
        result["output"] = toText(*arguments.output);
    }
    context.printResult(result, text);
    return ExitStatus::success;
}

}  // namespace

Command makeRenderCommand() {
    auto arguments = std::make_shared<RenderArguments>();
    return {
        "render", "Render a scene or a sky to an image",
        "skylume render sky.hdr -o image.png --size 1920x1080 --set sky.yaw=90",
        concatOptions({arguments->scene.makeOptions(),
                       {{"-o,--output", &arguments->output,
                         ".png or .jpg; or .exr, for linear radiance before exposure and tone mapping"},
                        {"--frames", &arguments->frameCount,
                         "Time this many frames, each sky.time_scale / 60 seconds later; -o gets the last"},
                        {"--no-culling", &arguments->noCulling,
                         "Disable light culling: shade every light at every pixel"}}}),
        [arguments](const Context& context) { return runRender(*arguments, context); }};
}

}  // namespace skylume::cli
