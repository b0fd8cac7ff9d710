#include "skylume/verify.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/scene_argument.hpp"
#include "skylume/image_io.hpp"
#include "skylume/output_files.hpp"

namespace skylume::cli {
namespace {

struct VerifyArguments {
    SceneArgument scene;
    std::optional<std::filesystem::path> inputImage;
    std::optional<std::filesystem::path> errorMap;
    std::optional<float> bound;
};

Json makeErrorSummaryJson(const ErrorSummary& errors) {
    return {{"max_error", errors.maxError},
            {"pixels", errors.pixels},
            {"failed", errors.failed},
            {"mean_error", errors.meanError},
            {"max_centre_error", errors.maxCentreError},
            {"worst", {errors.worstX, errors.worstY}}};
}

Json makeVerificationJson(const Verification& result) {
    Json json{{"ok", result.ok}};
    json.update(makeErrorSummaryJson(result.all));
    for (const Exclusion exclusion : allExclusions) {
        std::string key(exclusionName(exclusion));
        std::ranges::replace(key, ' ', '_');
        json["left_out"][key] = result.leftOut.at(static_cast<std::size_t>(exclusion));
    }
    json["sky"] = makeErrorSummaryJson(result.sky);
    json["objects"] = Json::array();
    for (const ErrorSummary& errors : result.objects) {
        json["objects"].push_back(makeErrorSummaryJson(errors));
    }
    return json;
}

std::string formatErrorRow(std::string_view name, const ErrorSummary& errors) {
    return formatText("{:<26}{:>9}{:>9}{:>9.3f}{:>9.3f}  {}, {}\n", name, errors.pixels, errors.failed,
                      errors.meanError, errors.maxError, errors.worstX, errors.worstY);
}

/// One row per visible object, limited to the 20 with the largest errors.
std::string formatObjectRows(const Verification& result, const Scene& scene) {
    constexpr std::size_t maxRowCount = 20;
    std::vector<std::size_t> visibleIndices;
    for (std::size_t index = 0; index < result.objects.size(); ++index) {
        if (result.objects[index].pixels > 0) {
            visibleIndices.push_back(index);
        }
    }
    std::string omittedSummary;
    if (visibleIndices.size() > maxRowCount) {
        const auto getMaxError = [&](std::size_t index) { return result.objects[index].maxError; };
        std::ranges::stable_sort(visibleIndices, std::ranges::greater{}, getMaxError);
        omittedSummary = formatText("and {} objects with smaller errors, which --json lists\n",
                                    visibleIndices.size() - maxRowCount);
        visibleIndices.resize(maxRowCount);
    }
    std::string rows;
    for (const std::size_t index : visibleIndices) {
        const Object& object = scene.objects[index];
        rows += formatErrorRow(formatText("object {}: {} {}", index, getEnumName(object.material),
                                          getEnumName(std::get<Shape>(object.geometry))),
                               result.objects[index]);
    }
    return rows + omittedSummary;
}

std::string formatVerification(const Verification& result, const Scene& scene, double bound) {
    std::string text =
        formatText("{:<26}{:>9}{:>9}{:>9}{:>9}  at\n", "errors in 1/255", "pixels", "failed", "mean", "max");
    text +=
        (result.sky.pixels > 0 ? formatErrorRow("sky", result.sky) : "") + formatObjectRows(result, scene);
    const double pixelCount = static_cast<double>(scene.output.size.width) * scene.output.size.height;
    text += formatText("Excluded: {:.2f}% of the image",
                       100 - 100 * static_cast<double>(result.all.pixels) / pixelCount);
    for (const Exclusion exclusion : allExclusions) {
        if (const auto count = result.leftOut.at(static_cast<std::size_t>(exclusion)); count > 0) {
            text += formatText(", {} {}", exclusionName(exclusion), count);
        }
    }
    if (result.all.pixels == 0) {
        return text + "\nFAILED: no pixel could be checked";
    }
    return text + (result.ok ? formatText("\nOK: all {} pixels are within {:g}/255", result.all.pixels, bound)
                             : formatText("\nFAILED: {} of {} pixels are off by more than {:g}/255",
                                          result.all.failed, result.all.pixels, bound));
}

/// See RenderOptions::verifiable and Oracle.
std::string describeUncheckedTerms(const Scene& scene, bool hasInputImage) {
    return formatText(
        "Not checked: the physical sky's evaluation at each pixel{}. {}",
        scene.fog.mode == FogMode::atmosphere ? ", and fog.mode = \"atmosphere\"" : "",
        hasInputImage ? "A pixel may differ from the formulas by as much as that changes Skylume's own image"
                      : "The image was rendered from the sky's cubemap, without aerial perspective");
}

ExitStatus runVerify(const VerifyArguments& arguments, const Context& context) {
    const Observer observer = context.makeObserver();
    auto [scene, inputs] = arguments.scene.load(context);
    std::optional<Image> inputImage;
    if (arguments.inputImage) {
        inputs.push_back(*arguments.inputImage);
        inputImage = readImage(*arguments.inputImage, observer, {.encoding = PixelEncoding::srgb});
        const bool hasExplicitSize = arguments.scene.size || isKeyOverridden("output.size", context);
        scene.output.size = hasExplicitSize ? scene.output.size : inputImage->extent();
    }
    VerifyOptions options{.errorMap = arguments.errorMap.has_value()};
    options.bound = arguments.bound ? *arguments.bound : options.bound;
    if (arguments.errorMap) {
        checkOutput(*arguments.errorMap, inputs);
        static_cast<void>(getOutputImageType(*arguments.errorMap));
    }

    Renderer renderer(context.backend, observer);
    Verification result = inputImage ? verify(*inputImage, Oracle(renderer, scene), options, observer)
                                     : verify(renderer, scene, options, observer);
    if (arguments.errorMap) {
        const auto takeErrorMap = [&](std::size_t) { return std::move(*result.errorMap); };
        writeImages({*arguments.errorMap}, takeErrorMap, inputs, observer);
    }
    if (scene.sky.source == SkySource(BuiltinSky::physical)) {
        context.printNote(describeUncheckedTerms(scene, inputImage.has_value()));
    }
    if (scene.output.bloom > 0) {
        context.printNote("Not checked: output.bloom, for which the oracle has no formula");
    }
    Json json = makeVerificationJson(result);
    if (!inputImage) {
        json["device"] = renderer.device().name;
        context.printNote("Rendered on " + renderer.device().name);
    }
    context.printResult(json, formatVerification(result, scene, options.bound));
    return result.ok ? ExitStatus::success : ExitStatus::faultFound;
}

}  // namespace

Command makeVerifyCommand() {
    auto arguments = std::make_shared<VerifyArguments>();
    return {"verify", "Compare a scene's pixels with the shading formulas",
            "skylume verify classic -o errors.png",
            concatOptions(
                {arguments->scene.makeOptions(),
                 {{"-o,--output,--error-map", &arguments->errorMap, "Write an error map image"},
                  {"--picture", &arguments->inputImage,
                   "Check this 8-bit image of the scene, such as your own engine's"},
                  {"--bound", &arguments->bound, "The largest error that passes, in 1/255 (default: 0.6)"}}}),
            [arguments](const Context& context) { return runVerify(*arguments, context); }};
}

}  // namespace skylume::cli
