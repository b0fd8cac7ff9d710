#include <nlohmann/json.hpp>
#include <set>

#include "base/text.hpp"
#include "io/files/paths.hpp"
#include "skylume/sky_io.hpp"
#include "support/cli.hpp"
#include "support/files.hpp"

namespace skylume::test {
namespace {

TEST(BakeCommand, WritesTheDocumentedFiles) {
    const TempDirectory directory;
    const CliResult result =
        runCli({"bake", "debug", "-o", toText(directory / "光"), "--size", "16", "--levels", "3",
                "--container", "ktx2", "--brdf", "--constants", "hlsl", "--json"});
    ASSERT_EQ(result.status, 0) << result.err;
    EXPECT_EQ(nlohmann::json::parse(result.out).at("files").size(), 5U);
    EXPECT_EQ(loadSky(directory / "光/specular.ktx2").levels(), 3U);
    EXPECT_EQ(loadSky(directory / "光/irradiance.ktx2").size(), 32U);
    EXPECT_CONTAINS(std::string(readFile(directory / "光/lighting.hlsl").getText()),
                    "static const float3 skySh[9]");

    const auto lighting = nlohmann::json::parse(readFile(directory / "光/lighting.json").getText());
    EXPECT_EQ(lighting.at("version"), 1);
    EXPECT_EQ(lighting.at("roughness"), nlohmann::json({0, 0.5, 1}));
    EXPECT_EQ(lighting.at("sh").size(), 9U);
    // The debug sky is green above and magenta below.
    EXPECT_GT(lighting.at("hemisphere").at("sky").at(1), lighting.at("hemisphere").at("ground").at(1));
    EXPECT_TRUE(lighting.at("sun").is_null());
}

TEST(BakeCommand, ReplacesThePreviousBakeAsOneSet) {
    const TempDirectory directory;
    const auto bakeAndListFiles = [&](const std::string& options) {
        std::vector<std::string> arguments = splitArguments("bake debug --size 4 --json " + options);
        arguments.insert(arguments.end(), {"-o", toText(directory.getPath())});
        const CliResult result = runCli(arguments);
        EXPECT_EQ(result.status, 0) << result.err;
        std::string warnings;
        const auto object = nlohmann::json::parse(result.out);
        for (const auto& warning : object.at("warnings")) {
            warnings += warning.get<std::string>() + '\n';
        }
        EXPECT_EQ(warnings, result.err);
        std::set<std::string> names;
        for (const auto& entry : std::filesystem::directory_iterator(directory.getPath())) {
            names.insert(toText(entry.path().filename()));
        }
        return joinStrings(names, " ");
    };
    directory.writeFile("preview.png", "the user's");
    EXPECT_EQ(bakeAndListFiles("--constants hlsl"),
              "irradiance.dds lighting.hlsl lighting.json preview.png specular.dds");
    EXPECT_EQ(bakeAndListFiles("--target three --page --set output.tonemap=agx"),
              "lighting.json preview.png sky.html sky.png");
    EXPECT_CONTAINS(std::string(readFile(directory / "sky.html").getText()), "THREE.AgXToneMapping");
    EXPECT_EQ(bakeAndListFiles("--container ktx2"),
              "irradiance.ktx2 lighting.json preview.png specular.ktx2");
}

TEST(BakeCommand, RotatesTheClassicSkySunByYaw) {
    const TempDirectory directory;
    const CliResult result = runCli({"bake", "classic", "-o", toText(directory.getPath()), "--size", "8",
                                     "--yaw", "90", "--set", "sun.direction=0,0.6,0.8", "--json"});
    ASSERT_EQ(result.status, 0) << result.err;
    const nlohmann::json sun = nlohmann::json::parse(result.out).at("sun");
    EXPECT_NEAR(sun.at("direction").at(0).get<double>(), 0.8, 1e-4);
    EXPECT_EQ(sun.at("extracted"), true);
    EXPECT_EQ(result.err, "") << "the sun is not measured in the clipped pixels";
}

TEST(BakeCommand, PrintsLoadingCodeAndReportsTheRotationForATarget) {
    const TempDirectory directory;
    for (const char* command : {"bake", "convert"}) {
        const CliResult result = runCli(
            {command, "debug", "-o", toText(directory / command), "--size", "16", "--target", "godot"});
        EXPECT_CONTAINS(result.out, R"(load("res://" + "sky.png"))");
        EXPECT_CONTAINS(result.err, "rotated the panorama by 180 degrees");
        EXPECT_EQ(loadSky(directory / command / "sky.png").size(), 16U);
    }
}

TEST(BakeCommand, WritesAThreeJsPageThatContainsTheLoadingCode) {
    const TempDirectory directory;
    const std::filesystem::path indexFile = directory.writeFile("index.html", "mine");
    std::vector<std::string> arguments{"bake",   "debug", "-o",    toText(directory.getPath()),
                                       "--size", "8",     "--page"};
    EXPECT_CONTAINS(runCli(arguments).err, "--page requires --target three");

    arguments.insert(arguments.end(), {"--target", "three", "--json"});
    const CliResult result = runCli(arguments);
    ASSERT_EQ(result.status, 0) << result.err;
    const std::string page(readFile(directory / "sky.html").getText());
    EXPECT_CONTAINS(page, nlohmann::json::parse(result.out).at("code").get<std::string>());
    EXPECT_CONTAINS(page, R"(loadAsync("sky.png"))");
    EXPECT_EQ(loadSky(directory / "sky.png").size(), 8U);
    EXPECT_CONTAINS(result.err, "npm install");
    EXPECT_EQ(readFile(indexFile).getText(), "mine");
}

TEST(BakeCommand, RejectsInvalidOptionsBeforeReadingTheSky) {
    const TempDirectory directory;
    const CliResult result =
        runCli({"bake", "missing.hdr", "-o", toText(directory / "out"), "--levels", "12"});
    EXPECT_EQ(result.status, 2);
    EXPECT_CONTAINS(result.err, "1 to 9 levels");
    EXPECT_TRUE(std::filesystem::is_empty(directory.getPath()));
}

}  // namespace
}  // namespace skylume::test
