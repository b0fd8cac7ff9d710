#include <nlohmann/json.hpp>

#include "io/files/paths.hpp"
#include "skylume/image_io.hpp"
#include "support/cli.hpp"
#include "support/files.hpp"

namespace skylume::test {
namespace {

constexpr std::string_view litFloorScene = R"(
    sky.source = "none"
    output.size = [96, 54]
    light = [{marker = true}]
    object = [{shape = "plane", size = 40}])";

TEST(VerifyCommand, PassesCorrectImageAndFailsIncorrectImage) {
    const TempDirectory directory;
    const std::string scene = toText(directory.writeFile("floor.toml", litFloorScene));
    const CliResult passing = runCli({"verify", scene, "--json"});
    EXPECT_EQ(passing.status, 0) << passing.err;
    const auto json = nlohmann::json::parse(passing.out);
    EXPECT_EQ(json["ok"], true);
    EXPECT_LE(json["max_error"], 0.6);
    EXPECT_EQ(json["pixels"].get<int>() + json["left_out"]["marker"].get<int>() +
                  json["left_out"]["silhouette"].get<int>(),
              96 * 54);

    const CliResult failing = runCli(
        {"verify", scene, "--set", "pitfalls.additive_hemisphere=true", "-o", toText(directory / "map.png")});
    EXPECT_EQ(failing.status, 1);
    EXPECT_CONTAINS(failing.out, "FAILED");
    EXPECT_EQ(readImage(directory / "map.png").pixel(48, 50).r, 1);
}

TEST(VerifyCommand, VerifiesImageFile) {
    const TempDirectory directory;
    const std::string scene = toText(directory.writeFile("floor.toml", litFloorScene));
    const std::string image = toText(directory / "image.png");
    ASSERT_EQ(runCli({"render", scene, "-o", image, "--size", "64x64"}).status, 0);
    EXPECT_EQ(runCli({"verify", scene, "--picture", image}).status, 0);
    EXPECT_EQ(runCli({"verify", scene, "--picture", image, "--set", "light.range=12"}).status, 1);
    EXPECT_EQ(runCli({"verify", scene, "--picture", image, "-o", image}).status, 2);
}

}  // namespace
}  // namespace skylume::test
