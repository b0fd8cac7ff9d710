#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "io/files/paths.hpp"
#include "skylume/diagnose.hpp"
#include "skylume/image_io.hpp"

namespace skylume::cli {
namespace {

struct DiagnoseArguments {
    std::vector<std::string> screenshots;
    std::optional<std::filesystem::path> output;
};

std::vector<std::string> getFaceNames(const std::vector<Face>& faces) {
    std::vector<std::string> names(faces.size());
    std::ranges::transform(faces, names.begin(), faceName);
    return names;
}

Json makeFindingJson(const Finding& finding) {
    Json object{{"kind", findingName(finding.kind)}, {"summary", finding.summary}};
    if (finding.face) {
        object["face"] = faceName(*finding.face);
    }
    object["evidence"] = finding.evidence;
    object["measure"] = finding.measure;
    if (!finding.alternative.empty()) {
        object["alternative"] = finding.alternative;
    }
    object["fix"] = {
        {"direct3d", finding.fix.direct3d}, {"vulkan", finding.fix.vulkan}, {"opengl", finding.fix.opengl}};
    return object;
}

Json makeDiagnosisJson(const std::string& file, const Diagnosis& diagnosis,
                       const std::optional<NextShot>& next) {
    Json object{{"file", file}, {"ok", diagnosis.ok()}, {"fov", nullptr}, {"forward", nullptr}};
    if (const auto& view = diagnosis.view) {
        object["fov"] = view->fov;
        object["forward"] = {view->forward.x, view->forward.y, view->forward.z};
        object["horizontal_fov"] = view->horizontalFov;
        object["heading"] = view->heading;
        object["pitch"] = view->pitch;
        object["tiles"] = view->tiles;
        object["error_px"] = view->error;
    }
    object["findings"] = Json::array();
    for (const Finding& finding : diagnosis.findings) {
        object["findings"].push_back(makeFindingJson(finding));
    }
    object["unchecked"] = diagnosis.unchecked;
    object["seen"] = getFaceNames(diagnosis.seen);
    object["unseen"] = next ? Json(getFaceNames(next->unseen)) : Json::array();
    object["look_next"] = next ? Json{next->forward.x, next->forward.y, next->forward.z} : Json();
    return object;
}

std::string formatDiagnosis(const std::string& file, const Diagnosis& diagnosis) {
    const std::size_t count = diagnosis.findings.size();
    std::string text =
        formatText("{}: {}", file,
                   count == 0 ? "no mistake found" : formatText("{} finding{}", count, count > 1 ? "s" : ""));
    if (const auto& view = diagnosis.view) {
        text +=
            formatText("\n  field of view {:.1f} degrees ({:.1f} across), heading {}, pitch {}; in view: {}",
                       view->fov, view->horizontalFov, std::lround(view->heading), std::lround(view->pitch),
                       joinStrings(getFaceNames(diagnosis.seen), " "));
    }
    for (const Finding& finding : diagnosis.findings) {
        text += formatText("\n  {}: {}\n    evidence  {:.3g} {}", findingName(finding.kind), finding.summary,
                           finding.evidence, finding.measure);
        if (!finding.alternative.empty()) {
            text += formatText("\n    or        {}; a view of a cube corner distinguishes them",
                               finding.alternative);
        }
        text += formatText("\n    Direct3D  {}\n    Vulkan    {}\n    OpenGL    {}", finding.fix.direct3d,
                           finding.fix.vulkan, finding.fix.opengl);
    }
    for (const std::string& reason : diagnosis.unchecked) {
        text += formatText("\n  not checked, {}", reason);
    }
    return text;
}

/// With several screenshots, the outputs are numbered: marked_1.png, marked_2.png.
std::filesystem::path getAnnotationPath(const std::filesystem::path& output, std::size_t index,
                                        std::size_t count) {
    const std::string name =
        formatText("{}_{}{}", toText(output.stem()), index + 1, toText(output.extension()));
    return count == 1 ? output : output.parent_path() / toPath(name);
}

ExitStatus runDiagnose(const DiagnoseArguments& arguments, const Context& context) {
    std::vector<std::filesystem::path> files;
    std::ranges::transform(arguments.screenshots, std::back_inserter(files), toPath);
    const std::vector<Diagnosis> diagnoses = diagnose(files, context.makeObserver());
    if (arguments.output) {
        std::vector<std::filesystem::path> outputFiles(files.size());
        for (std::size_t index = 0; index < files.size(); ++index) {
            outputFiles[index] = getAnnotationPath(*arguments.output, index, files.size());
        }
        const auto annotateScreenshot = [&](std::size_t index) {
            return annotated(readImage(files[index]), diagnoses[index]);
        };
        writeImages(outputFiles, annotateScreenshot, files, context.makeObserver());
    }

    const std::optional<NextShot> next = nextShot(diagnoses);
    for (std::size_t index = 0; index < files.size(); ++index) {
        const std::string& name = arguments.screenshots[index];
        context.printResult(makeDiagnosisJson(name, diagnoses[index], next),
                            formatDiagnosis(name, diagnoses[index]));
    }
    if (!context.json && !next) {
        context.printResult({}, "All six faces were seen.");
    } else if (!context.json && next->unseen.size() < allFaces.size()) {
        const auto getSign = [](float value) { return value < 0 ? -1 : 1; };
        context.printResult(
            {}, formatText("Not seen: {}. Next, look along ({}, {}, {}): heading {:.0f}, pitch {:.0f}.",
                           joinStrings(getFaceNames(next->unseen), " "), getSign(next->forward.x),
                           getSign(next->forward.y), getSign(next->forward.z), next->heading, next->pitch));
    }
    return std::ranges::all_of(diagnoses, &Diagnosis::ok) ? ExitStatus::success : ExitStatus::faultFound;
}

}  // namespace

Command makeDiagnoseCommand() {
    const auto arguments = std::make_shared<DiagnoseArguments>();
    return {
        .name = "diagnose",
        .summary = "Find the errors in another engine's skybox, from screenshots of the probe sky",
        .example =
            "skylume convert probe -o probe.dds    # Draw this in your engine, and take a screenshot.\n"
            "         skylume diagnose screenshot.png -o marked.png",
        .options = {{"SCREENSHOT", &arguments->screenshots,
                     "Screenshots of one engine that is drawing the probe sky", true},
                    {"-o,--output", &arguments->output,
                     "Write the screenshot with the findings drawn on it; several are numbered"}},
        .run = [arguments](const Context& context) { return runDiagnose(*arguments, context); },
        .sharedOptionLevel = SharedOptionLevel::threads,
    };
}

}  // namespace skylume::cli
