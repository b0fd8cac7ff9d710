#include "skylume/lab.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include "base/fail.hpp"
#include "base/memory.hpp"
#include "base/spelling.hpp"
#include "base/text.hpp"
#include "lab/experiment_run.hpp"

namespace skylume {
namespace {

auto getAllExperiments() {
    return std::views::join(std::array{lab::getSkyExperiments(), lab::getLightExperiments()});
}

lab::ExperimentDefinition findExperiment(std::string_view name) {
    std::vector<std::string_view> names;
    for (const lab::ExperimentDefinition& definition : getAllExperiments()) {
        if (definition.experiment.name == name) {
            return definition;
        }
        names.push_back(definition.experiment.name);
    }
    fail("unknown experiment \"{}\"; the nearest is {}. Valid names: {}", name, findNearestWord(name, names),
         joinStrings(names));
}

/// Three significant digits below 100; otherwise an integer with thousands separators.
std::string formatFigureValue(double value) {
    if (!(value >= 100)) {
        return formatText("{:.3g}", value);
    }
    std::string digits = formatText("{:.0f}", value);
    for (std::size_t end = digits.size(); end > 3; end -= 3) {
        digits.insert(end - 3, 1, ',');
    }
    return digits;
}

}  // namespace

bool Figure::ok() const {
    return (!atLeast || measured >= *atLeast) && (!atMost || measured <= *atMost);
}

std::string Figure::text() const {
    return formatFigureValue(measured).append(unit);
}

std::string Figure::requirement() const {
    if (!atLeast && !atMost) {
        return {};
    }
    if (atLeast && atMost) {
        return (atLeast == atMost ? "" : formatFigureValue(*atLeast) + " to ") +
               formatFigureValue(*atMost).append(unit);
    }
    return formatText("at {} {}{}", atLeast ? "least" : "most",
                      formatFigureValue(atLeast ? *atLeast : *atMost), unit);
}

bool ExperimentResult::ok() const {
    return std::ranges::all_of(figures, &Figure::ok);
}

std::vector<Experiment> experimentsNamed(std::span<const std::string> names) {
    for (const std::string& name : names) {
        findExperiment(name);
    }
    std::vector<Experiment> selected;
    for (const lab::ExperimentDefinition& definition : getAllExperiments()) {
        if (names.empty() || std::ranges::contains(names, definition.experiment.name)) {
            selected.push_back(definition.experiment);
        }
    }
    return selected;
}

ExperimentResult runExperiment(Renderer& renderer, std::string_view name) try {
    const lab::ExperimentDefinition definition = findExperiment(name);
    lab::ExperimentRun run(renderer, definition.experiment);
    definition.execute(run);
    return std::move(run).takeResult();
} catch (const std::bad_alloc&) {
    failOutOfMemory("to run the experiment");
}

}  // namespace skylume
