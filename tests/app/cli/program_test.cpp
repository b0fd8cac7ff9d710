#include "cli/commands.hpp"
#include "io/files/paths.hpp"
#include "support/cli.hpp"
#include "support/files.hpp"

namespace skylume::test {
namespace {

TEST(Program, ShowsAnExampleInEveryHelp) {
    const CliResult overview = runCli({"--help"});
    EXPECT_EQ(overview.status, 0);
    EXPECT_EQ(runCli({"help"}).out, overview.out);
    EXPECT_EQ(cli::makeAllCommands().size(), 11U);
    for (const cli::Command& command : cli::makeAllCommands()) {
        EXPECT_CONTAINS(overview.out, command.summary);
        EXPECT_CONTAINS(command.example, "skylume " + command.name);
        const std::string help = runCli({command.name, "--help"}).out;
        EXPECT_CONTAINS(help, "Example: " + command.example.substr(0, command.example.find('\n')));
        EXPECT_EQ(runCli({"help", command.name}).out, help);
    }
}

TEST(Program, SuggestsACorrectionForEachUsageError) {
    const std::vector<std::array<const char*, 2>> usageErrors{
        {"", "missing command"},
        {"covert debug -o a.dds", "did you mean convert?"},
        {"version", "did you mean --version?"},
        {"repair debug", "\"repair\" is not a command\nThe commands are render, view,"},
        {".", "put a command before the file name"},
        {"render", "render needs SCENE"},
        {"render debug", "render needs -o"},
        {"convert debug", "convert needs -o\n  -o  A .dds"},
        {"convert debug", "\nExample: skylume convert"},
        {"convert debug -o", "-o takes one value"},
        {"convert debug -o a.dds -o b.dds", "-o takes one value"},
        {"convert debug a.dds", "the output path follows -o"},
        {"fix 1 2 3 4 5 6 -o a.dds", "pass their directory"},
        {"convert debug --out a.dds", "did you mean --output?"},
        {"convert debug -o a.dds --sise=8", "no option --sise; did you mean --size?"},
        {"convert debug -o a.dds -mips", "did you mean --mips?"},
        {"bake debug -o a --mips", "bake has no option --mips; it takes --help, --output,"},
        {"convert physical -o a.exr --time 19:30", "write --set sky.time=VALUE"},
        {"convert physical -o a.exr --set sky.time 19:30", "are one argument"},
        {"convert physical -o a.exr --set sky.tim=19:30", "the nearest is sky.time"},
        {"convert sunst -o a.dds", "sunset"},
        {"convert debug -o a.tiff", "must end in .dds"},
        {"convert debug -o a.dds --size 8x8",
         "--size must be a non-negative integer, not \"8x8\"\n  --size  The face"},
        {"convert debug -o a.dds --yaw nan", "--yaw must be a finite number"},
        {"render debug --frames -1", "--frames must be a non-negative integer"},
        {"render debug --frames 1 --size 64", "such as 1920x1080"},
        {"bake debug -o a --target threejs", "did you mean three?"},
        {"render debug --backend metal", "must be one of vulkan, d3d11, not \"metal\""},
        {"lab --set sky.yaw=9", "lab has no option --set"},
        {"--set sky.yaw=9 lab", "--set does not apply"},
    };
    for (const auto& [line, expectedMessage] : usageErrors) {
        const CliResult result = runCli(splitArguments(line));
        EXPECT_EQ(result.status, 2) << line;
        EXPECT_EQ(result.out, "") << line;
        EXPECT_CONTAINS(result.err, expectedMessage);
    }
}

TEST(Program, AcceptsChoicesInAnyCaseAndReportsAnIneffectiveKey) {
    const TempDirectory directory;
    const std::string sky = toText(directory / "sky.dds");
    EXPECT_EQ(
        runCli({"convert", "debug", "-o", sky, "--size", "8", "--format", "BC6H", "--yaw", "+90"}).status, 0);
    const auto getNotesForOverride = [&](const char* setting) {
        return runCli({"convert", sky, "-o", toText(directory / "copy.dds"), "--set", setting}).err;
    };
    EXPECT_CONTAINS(getNotesForOverride("sky.time=19:30"), "time and weather do not change");
    EXPECT_EQ(getNotesForOverride("sky.yaw=90"), "");
}

}  // namespace
}  // namespace skylume::test
