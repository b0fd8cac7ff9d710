// bench_diagnose [FIRST_SEED [COUNT [DIRECTORY]]]
// Diagnoses seeded screenshots from simulated engines and prints the accuracy as a Markdown table.
// Failed cases are listed on standard error and saved in DIRECTORY.

#include <algorithm>
#include <iostream>
#include <map>
#include <mutex>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "core/diagnose/seeded_cases.hpp"
#include "io/files/paths.hpp"
#include "skylume/image_io.hpp"

namespace {

using namespace skylume;

struct AccuracyCounts {
    int caseCount = 0, observableCount = 0, correctCount = 0;
    float maxFovError = 0;
};

/// Adds one case to `counts`. Returns a description of the failure, or an empty string.
std::string recordResult(AccuracyCounts& counts, const test::SeededCase& testCase,
                         const Diagnosis& diagnosis) {
    const bool isCorrect = matchesExpectedFinding(testCase, diagnosis);
    ++counts.caseCount;
    if (!testCase.isObservable) {
        return {};
    }
    ++counts.observableCount;
    counts.correctCount += isCorrect ? 1 : 0;
    std::string failure;
    if (!isCorrect) {
        failure = "found";
        for (const Finding& finding : diagnosis.findings) {
            failure += formatText(" [{}: {:.3g}]", finding.summary, finding.evidence);
        }
    }
    if (const auto& view = diagnosis.view) {
        const float fovError = std::abs(view->fov - testCase.engine.fov);
        counts.maxFovError = std::max(counts.maxFovError, fovError);
        failure += fovError > 1 ? formatText(" fov {:.1f}", view->fov) : "";
    }
    return failure;
}

void printRow(std::string_view name, const AccuracyCounts& counts) {
    std::cout << formatText("| {} | {} | {} | {} | {} |\n", name, counts.caseCount, counts.observableCount,
                            counts.correctCount,
                            counts.maxFovError > 0 ? formatText("{:.2f}", counts.maxFovError) : "");
}

void printTable(const std::map<std::optional<FindingKind>, AccuracyCounts>& countsByFault) {
    std::cout << formatText(
        "| engine | cases | in view | right | worst error in field of view |\n|---|---|---|---|---|\n");
    AccuracyCounts total;
    for (const auto& [fault, counts] : countsByFault) {
        printRow(fault ? formatText("`{}`", findingName(*fault)) : "healthy", counts);
        if (fault) {
            total = {total.caseCount + counts.caseCount, total.observableCount + counts.observableCount,
                     total.correctCount + counts.correctCount,
                     std::max(total.maxFovError, counts.maxFovError)};
        }
    }
    printRow("all mistakes", total);
}

}  // namespace

int main(int argc, char** argv) try {
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    const std::size_t firstSeed = arguments.empty() ? 5000000 : std::stoul(arguments[0]);
    const std::size_t caseCount = arguments.size() > 1 ? std::stoul(arguments[1]) : 512;
    std::map<std::optional<FindingKind>, AccuracyCounts> countsByFault;
    std::mutex mutex;
    static_cast<void>(test::makeSeededCase(0));  // Generates the probes outside the parallel loop.
    parallelFor(caseCount, 1, [&](std::size_t index, std::size_t) {
        const test::SeededCase testCase = test::makeSeededCase(static_cast<std::uint32_t>(firstSeed + index));
        const Diagnosis diagnosis = diagnose(testCase.screenshot);
        std::unique_lock lock(mutex);
        const std::string failure = recordResult(countsByFault[testCase.expectedFault], testCase, diagnosis);
        lock.unlock();
        if (!failure.empty()) {
            std::cerr << formatText("{}\n    {}\n", testCase.description, failure);
            if (arguments.size() > 2) {
                writeImage(toPath(arguments[2]) / formatText("{}.png", firstSeed + index),
                           testCase.screenshot);
            }
        }
    });
    printTable(countsByFault);
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 2;
}
