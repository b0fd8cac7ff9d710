#include "skylume/lab.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

#include "io/files/paths.hpp"
#include "support/cli.hpp"
#include "support/files.hpp"
#include "support/renderer.hpp"
#include "verify/shading_formulas.hpp"

namespace skylume::test {
namespace {

std::string readTextFile(const std::filesystem::path& file) {
    return std::string(readFile(file).getText());
}

TEST(Lab, AllTwelveExperimentsPass) {
    const std::vector<Experiment> experiments = experimentsNamed();
    EXPECT_EQ(experiments.size(), 12U);
    std::size_t sampleCount = 0;
    for (const Experiment& experiment : experiments) {
        const ExperimentResult result = runExperiment(getSharedRenderer(), experiment.name);
        EXPECT_TRUE(result.ok()) << toJson(result);
        EXPECT_GE(result.figures.size(), 2U) << experiment.name;
        EXPECT_GE(result.pictures.size(), 2U);
        for (const FalloffCurve& curve : result.curves) {
            for (const FalloffSample& sample : curve.samples) {
                EXPECT_NEAR(sample.falloff, oracle::evaluateFalloff(curve.light, sample.distance), 0.03);
                ++sampleCount;
            }
        }
    }
    EXPECT_GT(sampleCount, 100U);
}

TEST(Lab, FigureFailsOutsideBounds) {
    Figure figure{.measured = 54552, .unit = " px", .atLeast = 20000, .atMost = 99999};
    EXPECT_TRUE(figure.ok());
    EXPECT_EQ(figure.text(), "54,552 px");
    EXPECT_EQ(figure.requirement(), "20,000 to 99,999 px");
    for (const double outOfBounds : {19999.0, 100000.0, std::nan("")}) {
        figure.measured = outOfBounds;
        EXPECT_FALSE(figure.ok());
    }
}

TEST(Lab, ReportShowsFailureAndEscapesHtml) {
    const TempDirectory directory;
    const ExperimentResult result{.experiment = {"made-up"},
                                  .figures = {{.name = "a < b", .measured = 2, .atMost = 1}}};
    writeLabReport(directory.getPath(), {&result, 1}, {.name = "<script>"});
    const std::string page = readTextFile(directory / "index.html");
    EXPECT_CONTAINS(page, "0 of 1 passed");
    EXPECT_CONTAINS(page, "a &#60; b");
    EXPECT_EQ(page.find("<script>"), std::string::npos);
    EXPECT_EQ(nlohmann::json::parse(readTextFile(directory / "results.json"))["ok"], false);
}

TEST(LabCommand, RunsNamedExperiments) {
    const TempDirectory directory;
    const CliResult run = runCli({"lab", "debug-cube", "-o", toText(directory / "new"), "--json"});
    EXPECT_EQ(run.status, 0) << run.err;
    const auto results = nlohmann::json::parse(readTextFile(directory / "new/results.json"));
    auto printed = nlohmann::json::parse(run.out);
    EXPECT_EQ(printed.erase("warnings"), 1U);
    EXPECT_EQ(results["experiments"], nlohmann::json::array({printed}));
    EXPECT_EQ(results["experiments"][0]["figures"][0]["measured"], 6);
    EXPECT_CONTAINS(readTextFile(directory / "new/index.html"), "src=\"data:image/jpeg;base64,/9j/");

    const CliResult typo = runCli({"lab", "fallof"});
    EXPECT_EQ(typo.status, 2);
    EXPECT_CONTAINS(typo.err, "the nearest is falloff");
}

}  // namespace
}  // namespace skylume::test
