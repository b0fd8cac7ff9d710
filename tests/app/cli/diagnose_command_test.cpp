#include <nlohmann/json.hpp>

#include "core/diagnose/screenshot_helpers.hpp"
#include "io/files/paths.hpp"
#include "skylume/image_io.hpp"
#include "skylume/sky_io.hpp"
#include "support/cli.hpp"
#include "support/files.hpp"

namespace skylume::test {
namespace {

class DiagnoseCommand : public testing::Test {
protected:
    [[nodiscard]] std::string getPath(std::string_view name) const { return toText(directory_ / name); }
    std::string saveScreenshot(std::string_view name, const SimulatedEngine& engine) const {
        writeImage(directory_ / name, renderScreenshot(engine));
        return getPath(name);
    }

private:
    TempDirectory directory_;
};

TEST_F(DiagnoseCommand, AnExportedProbeHasNoFindings) {
    for (const std::string_view name : {"probe.dds", "panorama.jpg"}) {
        ASSERT_EQ(runCli({"convert", "probe", "-o", getPath(name)}).status, 0);
        writeImage(toPath(getPath("shot.png")),
                   renderSimulatedFrame(makeCornerView(), loadSky(toPath(getPath(name)))).image);
        const CliResult result = runCli({"diagnose", getPath("shot.png"), "--json"});
        EXPECT_EQ(result.status, 0) << result.out;
        const auto json = nlohmann::json::parse(result.out);
        EXPECT_EQ(json["ok"], true);
        EXPECT_NEAR(json["fov"].get<double>(), 70, 0.1);
        EXPECT_NEAR(json["forward"][1].get<double>(), 0.5, 0.002);
        EXPECT_EQ(json["unseen"].dump(), R"(["-X","-Y","-Z"])");
    }
}

TEST_F(DiagnoseCommand, AFindingHasEvidenceAndThreeFixes) {
    SimulatedEngine engine = makeCornerView();
    engine.faces[getFaceIndex(Face::py)].orientation = {1};
    const std::string screenshot = saveScreenshot("shot.png", engine);
    const CliResult text = runCli({"diagnose", screenshot});
    EXPECT_EQ(text.status, 1);
    for (const char* part : {"+Y is rotated 90 degrees clockwise", "Direct3D", "Vulkan", "OpenGL",
                             "Next, look along (-1, -1, -1)"}) {
        EXPECT_CONTAINS(text.out, part);
    }
    const auto finding =
        nlohmann::json::parse(runCli({"diagnose", screenshot, "--json"}).out)["findings"].at(0);
    EXPECT_EQ(finding["kind"], "face");
    EXPECT_EQ(finding["face"], "+Y");
    EXPECT_GT(finding["evidence"].get<double>(), 10);
    EXPECT_EQ(finding["fix"].size(), 3U);
}

TEST_F(DiagnoseCommand, DetectsTheRendererPitfalls) {
    const std::vector<std::pair<std::vector<std::string>, std::string>> cases{
        {{}, "no mistake found"},
        {{"pitfalls.cull_back_faces=true"}, "no-sky"},
        {{"pitfalls.unpinned_depth=true", "pitfalls.sky_half_size=100", "camera.far=50"}, "no-sky"},
        {{"pitfalls.unpinned_depth=true", "pitfalls.sky_half_size=100", "camera.far=115",
          "camera.position=[-7,1,-7]"},
         "far-plane"},
        {{"pitfalls.cull_back_faces=true", "camera.position=[0,0.5,-2.5]", "camera.target=[0,-0.5,0]"},
         "no-sky"},
        {{"pitfalls.keep_translation=true"}, "parallax"},
        {{"pitfalls.keep_translation=true", "camera.position=[16,8,-18]"}, "parallax"},
        {{"pitfalls.mirrored_faces=true"}, "mirrored"},
        {{"output.transfer=linear"}, "gamma"},
    };
    for (const auto& [settings, expected] : cases) {
        std::vector<std::string> render{"render", "probe", "--size", "640x360", "-o", getPath("shot.png")};
        for (const std::string& setting : settings) {
            render.insert(render.end(), {"--set", setting});
        }
        ASSERT_EQ(runCli(render).status, 0);
        const std::string out = runCli({"diagnose", getPath("shot.png")}).out;
        EXPECT_CONTAINS(out, settings.empty() ? expected : "1 finding");
        EXPECT_CONTAINS(out, expected);
    }
}

TEST_F(DiagnoseCommand, WritesOneLineAndOneImagePerScreenshot) {
    SimulatedEngine clipped = makeCornerView();
    clipped.farPlane = 1.4F;
    const CliResult result =
        runCli({"diagnose", saveScreenshot("a.png", {}), saveScreenshot("b.png", clipped), "--json", "-o",
                getPath("marked.png")});
    EXPECT_EQ(result.status, 1);
    EXPECT_EQ(std::ranges::count(result.out, '\n'), 2);
    const auto countRedPixelsAboveCaption = [&](std::string_view name) {
        const Image marked = readImage(toPath(getPath(name)));
        int count = 0;
        for (std::uint32_t index = 0; index < 640 * 300; ++index) {
            const Rgba pixel = marked.pixel(index % 640, index / 640);
            count += pixel.r > 0.99F && pixel.g < 0.1F ? 1 : 0;
        }
        return count;
    };
    EXPECT_EQ(countRedPixelsAboveCaption("marked_1.png"), 0);
    EXPECT_GT(countRedPixelsAboveCaption("marked_2.png"), 500);
}

TEST_F(DiagnoseCommand, RejectsAMissingFileAndNeverOverwritesAScreenshot) {
    const CliResult missing = runCli({"diagnose", getPath("none.png")});
    EXPECT_EQ(missing.status, 2);
    EXPECT_CONTAINS(missing.err, "none.png");
    const std::string screenshot = saveScreenshot("shot.png", {});
    const auto size = std::filesystem::file_size(toPath(screenshot));
    EXPECT_EQ(runCli({"diagnose", screenshot, "-o", screenshot}).status, 2);
    EXPECT_EQ(std::filesystem::file_size(toPath(screenshot)), size);
}

}  // namespace
}  // namespace skylume::test
