// Every option and every --set key either changes a command's result or is refused by name.
#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "io/files/paths.hpp"
#include "skylume/scene_io.hpp"
#include "support/cli.hpp"
#include "support/skies.hpp"

namespace skylume::test {
namespace {

/// Returns "key=value" with a value that loads and changes the default scene of `source`.
std::string makeChangingOverride(std::string key, const std::string& source) {
    if (key.starts_with("light.") || key.starts_with("object.")) {
        key.insert(key.find('.'), ".0");
    }
    const Scene unchanged = loadScene(source);
    for (const char* value :
         {"1e-1", "0.75",       "200",      "1",       "9",     "true",    "false", "0.5,0.25,1",
          "8,4",  "2026-01-02", "agx",      "linear",  "first", "uniform", "sh",    "box",
          "pbr",  "probe",      "equirect", "stratus", "2000",  "2e6"}) {
        const std::string setting = formatText("{}={}", key, value);
        if (Scene scene; captureErrorMessage([&] { scene = loadScene(source, {&setting, 1}); }).empty() &&
                         scene != unchanged) {
            return setting;
        }
    }
    return {};
}

class OptionAudit : public testing::Test {
protected:
    OptionAudit() {
        // An HDR sky with a sun, so that the tone map and --extract-sun have an effect.
        saveSky(directory_ / "sky.exr",
                makeCubemap(16, PixelFormat::rgba16f,
                            [](glm::vec3 d) {
                                return d.y > 0.995F ? Rgba{900, 900, 900} : computeWavePattern(0.3F * d);
                            }),
                {.layout = SkyLayout::cross});
    }

    [[nodiscard]] std::string getSkyFile() const { return toText(directory_ / "sky.exr"); }

    /// Runs `line`, whose SKY and OUT stand for paths. `out` includes the contents of the written files.
    [[nodiscard]] CliResult runCommand(const std::string& line) const {
        std::filesystem::remove_all(directory_ / "out");
        std::filesystem::create_directory(directory_ / "out");
        std::vector<std::string> arguments = splitArguments(line);
        for (std::string& argument : arguments) {
            argument = argument == "SKY"             ? getSkyFile()
                       : argument.starts_with("OUT") ? toText(directory_ / "out" / argument)
                                                     : argument;
        }
        CliResult result = runCli(arguments);
        std::set<std::string> contents;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(directory_ / "out")) {
            contents.emplace(entry.is_regular_file() ? readFile(entry.path()).getText() : "");
        }
        result.out += joinStrings(contents);
        return result;
    }

    void expectAppliedOrRefused(const std::string& line, const CliResult& baseline,
                                const std::string& addition, const std::string& name) const {
        const CliResult result = runCommand(line + ' ' + addition);
        if (result.status == 2) {
            EXPECT_CONTAINS(result.err, name) << line << ' ' << addition;
        } else {
            EXPECT_FALSE(result.out == baseline.out) << line << ' ' << addition << " has no effect";
        }
    }

    TempDirectory directory_;
};

constexpr std::array auditedLines{"convert SKY -o OUT.png", "convert SKY -o OUT.ktx2", "fix SKY -o OUT.jpg",
                                  "check SKY -o OUT.png", "bake SKY -o OUT --size 4"};

TEST_F(OptionAudit, SkyCommandsApplyOrRefuseEveryKey) {
    std::map<std::string, std::string> settings;
    for (const std::string& key : getSceneKeys()) {
        // These have their own tests: their valid values depend on the input, or equal the default's effect.
        constexpr std::array skippedKeys{"object.mesh", "output.dither",  "sky.encoding", "sky.layout",
                                         "sky.linear",  "sky.rgbm_range", "sky.source"};
        if (!std::ranges::contains(skippedKeys, key)) {
            settings[key] = makeChangingOverride(key, getSkyFile());
            ASSERT_NE(settings[key], "") << "add a valid value for " << key;
        }
    }
    for (const std::string line : auditedLines) {
        const CliResult baseline = runCommand(line);
        ASSERT_LT(baseline.status, 2) << baseline.err;
        for (const auto& [key, setting] : settings) {
            expectAppliedOrRefused(line, baseline, "--set " + setting, key);
        }
    }
}

TEST_F(OptionAudit, SkyCommandsApplyOrRefuseEveryOption) {
    const std::vector<cli::Command> commands = cli::makeAllCommands();
    for (const std::string line : {"convert SKY -o OUT.png", "convert SKY -o OUT.ktx2", "fix SKY -o OUT.jpg",
                                   "bake SKY -o OUT --size 8"}) {
        const CliResult baseline = runCommand(line);
        const auto command = std::ranges::find(commands, splitArguments(line)[0], &cli::Command::name);
        for (const cli::Option& option : command->options) {
            const std::string name = option.getSpellings().back();
            // The first four describe the input, and the readers' tests cover them. --preview is slow.
            constexpr std::array skippedOptions{"--encoding", "--from", "--linear", "--rgbm-range",
                                                "--preview"};
            if (option.required || line.contains(name) || std::ranges::contains(skippedOptions, name)) {
                continue;
            }
            const auto* choice = std::get_if<cli::EnumChoice>(&option.target);
            const std::string value = choice != nullptr                              ? choice->names.back()
                                      : std::holds_alternative<bool*>(option.target) ? ""
                                                                                     : "3";
            // A refusal may name the value, as in "target unity requires".
            const std::string expectedName =
                choice != nullptr && name != "--tonemap" ? value : name.substr(2, 3);
            expectAppliedOrRefused(line, baseline, formatText("{} {}", name, value), expectedName);
        }
    }
}

TEST_F(OptionAudit, RefusesByNameWhatWouldHaveNoEffect) {
    const std::vector<std::array<const char*, 2>> refusals{
        {"convert physical -o OUT.exr --set sun.color=1,0,0", "sun.color"},
        {"convert physical -o OUT.exr --set sun={color=1}", "sun.color"},
        {"convert physical -o OUT.exr --set sky.wind=5,0,0", "sky.wind"},
        {"convert classic -o OUT.png --set sky.haze=5", "sky.haze"},
        {"convert classic -o OUT.png --set sky.moon_size=2", "sky.moon_size"},
        {"convert classic -o OUT.png --set sky.auto_exposure=false", "sky.auto_exposure"},
        {"render classic -o OUT.png --set sky.rayleigh=0.1", "sky.rayleigh"},
        {"convert physical -o OUT.exr --set sky.waves=1", "sky.waves"},
        {"convert physical -o OUT.exr --set sky.cloud_evolution=2", "sky.cloud_evolution"},
        {"day -o OUT --set sky.second_cloud_density=2", "sky.second_cloud_density"},
        {"convert debug -o OUT.png --linear", "--linear"},
        {"convert SKY -o OUT.exr --set output.dither=true", "output.dither"},
        {"bake SKY -o OUT --target three --page --set output.dither=true", "output.dither"},
        {"day -o OUT --set sky.time=9", "sky.time"},
        {"day -o OUT --set sun.direction=0,1,0", "sun.direction"},
        {"day -o OUT --set camera.fov=30", "camera.fov"},
        {"day -o OUT --set output.exposure=1", "output.exposure"},
        {"render SKY -o OUT.exr --set output.exposure=1", "output.exposure"},
        {"render SKY -o OUT.png --set sky.clouds=1", "sky.clouds"},
        {"render SKY -o OUT.png --set fog.mode=none --set sky.time_scale=60", "sky.time_scale"},
        {"verify physical --set sky.wind=5,0,0", "sky.wind"},
        {"verify classic --set pitfalls.sky_half_size=3", "pitfalls.sky_half_size"},
        {"view --move sun", "--move"},
        {"--backend vulkan diagnose a.png", "--backend"},
        {"--threads 1 completion", "--threads"},
    };
    for (const auto& [line, name] : refusals) {
        const CliResult result = runCommand(line);
        EXPECT_EQ(result.status, 2) << line;
        EXPECT_EQ(result.out, "") << line;
        EXPECT_CONTAINS(result.err, name) << line;
    }
}

TEST_F(OptionAudit, OnlyWarnsOfAKeyThatAnotherOverrideDisables) {
    const CliResult result =
        runCommand("render debug --size 4x4 -o OUT.png --json --set fog.mode=none --set fog.density=1");
    EXPECT_EQ(result.status, 0);
    EXPECT_CONTAINS(result.out, R"("warnings":["--set fog.density does not apply)");
}

}  // namespace
}  // namespace skylume::test
