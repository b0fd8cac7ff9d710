#pragma once

#include <algorithm>
#include <deque>
#include <iterator>

#include "skylume/lab.hpp"

namespace skylume::lab {

struct FigureBounds {
    std::optional<double> minimum;
    std::optional<double> maximum;
};

inline FigureBounds requireAtLeast(double minimum) {
    return {.minimum = minimum};
}
inline FigureBounds requireAtMost(double maximum) {
    return {.maximum = maximum};
}
inline FigureBounds requireBetween(double minimum, double maximum) {
    return {minimum, maximum};
}
inline FigureBounds requireExactly(double value) {
    return {value, value};
}

struct Quantity {
    double value = 0;
    std::string_view unit;
};

inline Quantity makePercentage(double fraction) {
    return {100 * fraction, "%"};
}
inline Quantity makePixelCount(double count) {
    return {count, " px"};
}
inline Quantity makeCodeValue(double count) {
    return {count, "/255"};
}
inline Quantity makeRatio(double value) {
    return {value, "×"};
}
inline Quantity makeUnitless(double value) {
    return {value, ""};
}

/// One run of an experiment. It renders scenes and collects the images, figures and curves for the report.
class ExperimentRun {
public:
    ExperimentRun(Renderer& renderer, const Experiment& experiment)
        : renderer_(renderer), result_{experiment} {}

    [[nodiscard]] Renderer& getRenderer() { return renderer_; }
    [[nodiscard]] Image renderScene(const Scene& scene) { return renderer_.render(scene); }

    /// Renders `scene` and adds the image to the report. The reference is valid until `takeResult`.
    const Image& addImage(std::string caption, const Scene& scene) {
        return addImage(std::move(caption), renderScene(scene));
    }
    const Image& addImage(std::string caption, Image image) {
        return images_.emplace_back(LabPicture{std::move(caption), std::move(image)}).image;
    }

    void addFigure(std::string name, Quantity measured, std::string_view published,
                   FigureBounds bounds = {}) {
        result_.figures.push_back(
            {std::move(name), measured.value, measured.unit, published, bounds.minimum, bounds.maximum});
    }
    void addCurve(FalloffCurve curve) { result_.curves.push_back(std::move(curve)); }

    [[nodiscard]] ExperimentResult takeResult() && {
        std::ranges::move(images_, std::back_inserter(result_.pictures));
        return std::move(result_);
    }

private:
    Renderer& renderer_;
    ExperimentResult result_;
    std::deque<LabPicture> images_;  ///< A deque keeps the references from `addImage` valid.
};

struct ExperimentDefinition {
    Experiment experiment;
    void (*execute)(ExperimentRun&);
};

/// To add an experiment, add a function and a table row to the file that defines one of these.
[[nodiscard]] std::span<const ExperimentDefinition> getSkyExperiments();
[[nodiscard]] std::span<const ExperimentDefinition> getLightExperiments();

}  // namespace skylume::lab
