#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "io/files/paths.hpp"
#include "render/sky/sky_fixtures.hpp"
#include "skylume/bake.hpp"
#include "skylume/sky_io.hpp"
#include "support/cli.hpp"
#include "support/files.hpp"

namespace skylume::test {
namespace {

nlohmann::json readJsonFile(const std::filesystem::path& file) {
    return nlohmann::json::parse(readFile(file).getText());
}

TEST(Day, WritesNumberedFramesWithSunInSkyboxAndNotInIbl) {
    const TempDirectory directory;
    const CliResult result = runCli({"day", "clear-noon", "-o", toText(directory / "day"), "--step", "8",
                                     "--size", "16", "--skybox-size", "128", "--set", "sky.yaw=90"});
    ASSERT_EQ(result.status, 0) << result.err;
    const auto frames = readJsonFile(directory / "day/day.json")["frames"];
    ASSERT_EQ(frames.size(), 3);
    EXPECT_EQ(frames[1]["folder"], "001");
    EXPECT_EQ(frames[1]["hours"], 8);
    EXPECT_LT(frames[0]["lux_per_unit"], 1);

    const auto sun = readJsonFile(directory / "day/001/lighting.json")["sun"];
    const glm::vec3 direction(sun["direction"][0].get<float>(), sun["direction"][1].get<float>(),
                              sun["direction"][2].get<float>());
    EXPECT_GT(direction.x, 0.7F);
    const SunLight skyboxSun = separateSun(loadSky(directory / "day/001/skybox.dds")).value().sun;
    EXPECT_LT(computeAngleDegrees(toGlm(skyboxSun.direction), direction), 0.3F);
    EXPECT_NEAR(skyboxSun.intensity / sun["intensity"].get<float>(), 1, 0.1F);
    EXPECT_FALSE(separateSun(loadSky(directory / "day/001/specular.dds")));
}

TEST(Day, AShorterDayRemovesTheLaterFrames) {
    const TempDirectory directory;
    for (const char* lastHour : {"10", "9"}) {
        const CliResult result = runCli({"day", "-o", toText(directory.getPath()), "--from", "9", "--to",
                                         lastHour, "--size", "4", "--skybox-size", "8"});
        ASSERT_EQ(result.status, 0) << result.err;
        EXPECT_EQ(std::filesystem::exists(directory / "001"), lastHour == std::string_view("10"));
    }
    EXPECT_TRUE(std::filesystem::exists(directory / "000/skybox.dds"));
}

TEST(Day, LeavesTheDiscsOutOfSkyboxesButKeepsTheLight) {
    const TempDirectory directory;
    const CliResult result = runCli({"day", "clear-noon", "-o", toText(directory / "day"), "--from", "9",
                                     "--to", "9", "--size", "16", "--skybox-size", "64", "--no-discs"});
    ASSERT_EQ(result.status, 0) << result.err;
    EXPECT_FALSE(separateSun(loadSky(directory / "day/000/skybox.dds")));
    EXPECT_GT(readJsonFile(directory / "day/000/lighting.json")["sun"]["intensity"].get<float>(), 1);
}

TEST(Day, RejectsInvalidOptionsWithoutWritingFiles) {
    const TempDirectory directory;
    const std::vector<std::vector<std::string>> invalidArguments{
        {"classic"},           {"--step", "0"},   {"--step", "0.001"},
        {"--to", "25"},        {"--from", "nan"}, {"--from", "9", "--to", "8"},
        {"--skybox-size", "0"}};
    for (std::vector<std::string> arguments : invalidArguments) {
        arguments.insert(arguments.begin(), {"day", "-o", toText(directory / "day")});
        EXPECT_EQ(runCli(arguments).status, 2) << arguments.back();
        EXPECT_FALSE(std::filesystem::exists(directory / "day"));
    }
}

}  // namespace
}  // namespace skylume::test
