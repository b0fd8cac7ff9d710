#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/memory.hpp"
#include "io/files/output_transaction.hpp"
#include "lab/html_report.hpp"

namespace skylume {
namespace {

using LabJson = nlohmann::ordered_json;

LabJson convertToJson(const Figure& figure) {
    const auto convertBound = [](std::optional<double> value) { return value ? LabJson(*value) : LabJson(); };
    const std::string_view unit = figure.unit.substr(figure.unit.starts_with(' ') ? 1 : 0);
    return {{"name", figure.name},
            {"ok", figure.ok()},
            {"measured", figure.measured},
            {"unit", unit},
            {"published", figure.published},
            {"at_least", convertBound(figure.atLeast)},
            {"at_most", convertBound(figure.atMost)}};
}

LabJson convertToJson(const ExperimentResult& result) {
    LabJson figures = LabJson::array();
    for (const Figure& figure : result.figures) {
        figures.push_back(convertToJson(figure));
    }
    return {{"name", result.experiment.name}, {"ok", result.ok()}, {"figures", figures}};
}

}  // namespace

std::string toJson(const ExperimentResult& result) {
    return convertToJson(result).dump(-1, ' ', false, LabJson::error_handler_t::replace);
}

void writeLabReport(const std::filesystem::path& outputDirectory, std::span<const ExperimentResult> results,
                    const DeviceInfo& device) try {
    LabJson experiments = LabJson::array();
    for (const ExperimentResult& result : results) {
        experiments.push_back(convertToJson(result));
    }
    const bool ok = std::ranges::all_of(results, &ExperimentResult::ok);
    const LabJson summary{{"ok", ok}, {"device", device.name}, {"experiments", experiments}};
    OutputTransaction outputs;
    outputs.addFile(outputDirectory / "index.html", asBytes(lab::generateHtmlReport(results, device)));
    outputs.addFile(outputDirectory / "results.json",
                    asBytes(summary.dump(2, ' ', false, LabJson::error_handler_t::replace) + '\n'));
    outputs.commit();
} catch (const std::bad_alloc&) {
    failOutOfMemory("to write the report");
}

}  // namespace skylume
