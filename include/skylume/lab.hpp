#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "skylume/renderer.hpp"

namespace skylume {

/// A quantity measured from rendered pixels. A figure without bounds is informational and always passes.
struct Figure {
    std::string name;
    double measured = 0;
    std::string_view unit;
    std::string_view published;     ///< The value in the Direct3D 11 write-ups that describe the pitfall.
    std::optional<double> atLeast;  ///< Inclusive lower bound, in `unit`.
    std::optional<double> atMost;   ///< Inclusive upper bound, in `unit`.

    /// Whether `measured` is within the bounds. NaN fails any bound.
    [[nodiscard]] bool ok() const;
    /// The value with its unit, as in "52.1%".
    [[nodiscard]] std::string text() const;
    /// The bounds as text, such as "at most 3"; empty without bounds.
    [[nodiscard]] std::string requirement() const;
};

struct LabPicture {
    std::string caption;
    Image image;
};

struct FalloffSample {
    double distance = 0;  ///< From the light, in metres.
    double falloff = 0;   ///< The linear pixel value divided by albedo and N.L.
};

/// A light's falloff, measured from the pixels of a floor.
struct FalloffCurve {
    Light light;
    std::vector<FalloffSample> samples;
};

struct Experiment {
    std::string_view name;
    std::string_view symptom;
    std::string_view cause;
    std::string_view fix;
};

struct ExperimentResult {
    Experiment experiment;
    std::vector<Figure> figures;
    std::vector<LabPicture> pictures;
    std::vector<FalloffCurve> curves;

    /// Whether every figure is within its bounds.
    [[nodiscard]] bool ok() const;
};

/// The experiments in `names`, in the lab's order, or all if `names` is empty. Throws `Error` for an unknown
/// name.
[[nodiscard]] std::vector<Experiment> experimentsNamed(std::span<const std::string> names = {});

/// Renders the experiment's scenes with and without its fault, and measures the difference. Throws `Error` if
/// `name` is unknown or rendering fails.
[[nodiscard]] ExperimentResult runExperiment(Renderer& renderer, std::string_view name);

/// `result` as one line of JSON, in the schema of results.json.
[[nodiscard]] std::string toJson(const ExperimentResult& result);

/// Writes results.json and a self-contained index.html to `outputDirectory`, which is created if needed.
/// Writes both files or neither; throws `Error` if one cannot be written.
void writeLabReport(const std::filesystem::path& outputDirectory, std::span<const ExperimentResult> results,
                    const DeviceInfo& device);

}  // namespace skylume
