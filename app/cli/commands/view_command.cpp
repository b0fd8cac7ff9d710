#include <nlohmann/json.hpp>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/sky_argument.hpp"
#include "render/frame_renderer.hpp"
#include "viewer/viewer.hpp"

template <>
inline constexpr auto skylume::enumNames<skylume::viewer::Motion> =
    std::to_array<std::string_view>({"camera", "sun"});

namespace skylume::cli {
namespace {

struct ViewArguments {
    std::filesystem::path scene = "classic";
    std::optional<std::uint32_t> frameCount;
    std::optional<viewer::Motion> motion;
    SkyReadOptions readOptions;
};

void printMotionTimes(const Context& context, const viewer::Viewport& viewport,
                      const viewer::MotionTimes& times) {
    const Extent size = viewport.getSize();
    const double framesPerSecond = 1000 / times.mean;
    context.printResult(
        {{"device", viewport.getDeviceInfo().name},
         {"size", {size.width, size.height}},
         {"fps", framesPerSecond},
         {"frame_ms", times.median},
         {"worst_ms", times.worst},
         {"scale", times.lastFrame.scale},
         {"scene_ms", times.lastFrame.sceneMs},
         {"relight_ms", times.lastFrame.environmentMs}},
        formatText("{:.1f} frames per second at {}x{}, drawn at {:.0f}%: median {:.1f} ms, worst {:.1f} ms",
                   framesPerSecond, size.width, size.height, 100 * times.lastFrame.scale, times.median,
                   times.worst));
}

ExitStatus runView(const ViewArguments& arguments, const Context& context) {
    if (arguments.motion && !arguments.frameCount) {
        fail("--move requires --frames");
    }
    checkTimedFrameCount(arguments.frameCount.value_or(1));
    viewer::Session session(arguments.scene, listSceneOverrides(context, arguments.readOptions),
                            context.makeObserver());
    viewer::Viewer viewer(session, context.backend, context.makeObserver());
    context.printNote("Rendering on " + viewer.getViewport().getDeviceInfo().name);
    if (arguments.frameCount) {
        printMotionTimes(
            context, viewer.getViewport(),
            viewer.measureMotion(arguments.motion.value_or(viewer::Motion::camera), *arguments.frameCount));
    } else {
        viewer.runEventLoop();
    }
    return ExitStatus::success;
}

}  // namespace

Command makeViewCommand() {
    auto arguments = std::make_shared<ViewArguments>();
    return {
        "view", "Open a scene in a window, to edit its sky and lights live",
        "skylume view physical --set ambient.mode=sky",
        concatOptions(
            {{{"SCENE", &arguments->scene, "A scene file, a sky or a glTF model (default: classic)"},
              {"--frames", &arguments->frameCount,
               "Draw this many moving frames, print their times and close"},
              {"--move", makeEnumChoice(arguments->motion), "What moves in those frames (default: camera)"}},
             makeSkyReadOptions(arguments->readOptions)}),
        [arguments](const Context& context) { return runView(*arguments, context); }};
}

}  // namespace skylume::cli
