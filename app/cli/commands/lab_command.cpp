#include "skylume/lab.hpp"

#include <nlohmann/json.hpp>
#include <ranges>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "io/files/paths.hpp"
#include "skylume/output_files.hpp"

namespace skylume::cli {
namespace {

struct LabArguments {
    std::vector<std::string> names;
    std::optional<std::filesystem::path> outputDirectory;
};

std::string formatExperimentResult(const ExperimentResult& result) {
    std::string text = formatText("{}: {}", result.experiment.name, result.ok() ? "passed" : "FAILED");
    for (const Figure& figure : result.figures) {
        text += formatText("\n  {:<54}{:>12}", figure.name, figure.text());
        if (!figure.requirement().empty()) {
            text += formatText("  {} {}", figure.ok() ? "must be" : "IS NOT", figure.requirement());
        }
    }
    return text;
}

ExitStatus runLab(const LabArguments& arguments, const Context& context) {
    const std::vector<Experiment> experiments = experimentsNamed(arguments.names);
    if (arguments.outputDirectory) {
        checkOutput(*arguments.outputDirectory / "index.html");
    }
    Renderer renderer(context.backend, context.makeObserver());
    context.printNote("Rendering on " + renderer.device().name);
    std::vector<ExperimentResult> results;
    std::size_t passedCount = 0;
    for (const Experiment& experiment : experiments) {
        const ExperimentResult& result = results.emplace_back(runExperiment(renderer, experiment.name));
        context.printResult(Json::parse(toJson(result)), formatExperimentResult(result));
        passedCount += result.ok() ? 1 : 0;
    }
    std::string summary = formatText("{} of {} passed", passedCount, results.size());
    if (arguments.outputDirectory) {
        writeLabReport(*arguments.outputDirectory, results, renderer.device());
        summary += "; the report is " + toText(*arguments.outputDirectory / "index.html");
    }
    if (!context.json) {
        context.printNote(summary);
    }
    return passedCount == results.size() ? ExitStatus::success : ExitStatus::faultFound;
}

}  // namespace

Command makeLabCommand() {
    auto arguments = std::make_shared<LabArguments>();
    const std::string names = joinStrings(experimentsNamed() | std::views::transform(&Experiment::name));
    return {"lab",
            "Reproduce each skybox and lighting pitfall, and measure it",
            "skylume lab culling falloff -o report",
            {{"EXPERIMENT", &arguments->names, "By default all of: " + names},
             {"-o,--output", &arguments->outputDirectory,
              "The output directory for index.html and results.json"}},
            [arguments](const Context& context) { return runLab(*arguments, context); },
            SharedOptionLevel::device};
}

}  // namespace skylume::cli
