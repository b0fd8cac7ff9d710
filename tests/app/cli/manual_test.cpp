// Checks the manual against the program: commands parse, links resolve, and every option and scene key is
// documented.
#include <algorithm>
#include <map>
#include <set>

#include "base/text.hpp"
#include "cli/parser.hpp"
#include "io/files/paths.hpp"
#include "skylume/scene_io.hpp"
#include "support/cli.hpp"
#include "support/files.hpp"

namespace skylume::test {
namespace {

const std::map<std::filesystem::path, std::string>& getManualPages() {
    static const auto pages = [] {
        std::map<std::filesystem::path, std::string> found;
        for (const char* directory : {"docs", "docs/.."}) {
            for (const auto& entry : std::filesystem::directory_iterator(getProjectFile(directory))) {
                if (entry.path().extension() == ".md") {
                    std::erase(found[entry.path().lexically_normal()] = readFile(entry.path()).getText(),
                               '\r');
                }
            }
        }
        return found;
    }();
    return pages;
}

/// Returns each substring that follows `prefix` and ends before the next character in `terminators`.
std::vector<std::string> extractSubstrings(const std::string& text, std::string_view prefix,
                                           const char* terminators) {
    std::vector<std::string> substrings;
    for (std::size_t offset = text.find(prefix); offset != std::string::npos;
         offset = text.find(prefix, offset)) {
        offset += prefix.size();
        substrings.push_back(text.substr(offset, text.find_first_of(terminators, offset) - offset));
    }
    return substrings;
}

/// Returns the usage error for the arguments after "skylume". A line without options only mentions a command,
/// so it may omit required arguments.
std::string getUsageError(const std::string& line) {
    std::ostringstream printed;
    cli::Context context{{printed, printed}};
    const std::vector<cli::Command> commands = cli::makeAllCommands();
    const std::string error =
        captureErrorMessage([&] { return cli::parseArguments(splitArguments(line), commands, context); });
    const bool isMention = line.find(" -") == std::string::npos && error.find(" needs ") != std::string::npos;
    return isMention ? "" : error;
}

TEST(Manual, EveryCommandLineParses) {
    std::string text = runCli({"--help"}).out;
    for (const cli::Command& command : cli::makeAllCommands()) {
        text += "\n" + command.example;
    }
    for (const auto& [page, contents] : getManualPages()) {
        text += "\n" + contents;
    }
    std::size_t count = 0;
    for (const char* prefix : {"\nskylume ", "  skylume ", "`skylume ", "$ skylume ", "\n./run "}) {
        for (const std::string& line : extractSubstrings(text, prefix, "`#>\n")) {
            if (!splitArguments(line).empty() && !line.starts_with("COMMAND") &&
                !line.starts_with("[OPTIONS]")) {
                EXPECT_EQ(getUsageError(line), "") << line;
                ++count;
            }
        }
    }
    EXPECT_GT(count, 60U);
}

std::set<std::string> collectAnchors(const std::string& page) {
    std::set<std::string> anchors;
    for (const std::string& heading : extractSubstrings(page, "## ", "\n")) {
        std::string anchor = toLowerCase(heading);
        std::ranges::replace(anchor, ' ', '-');
        std::erase_if(anchor, [](unsigned char c) { return std::isalnum(c) == 0 && c != '-' && c != '_'; });
        anchors.insert(anchor);
    }
    return anchors;
}

TEST(Manual, EveryLinkResolves) {
    std::size_t linkCount = 0;
    for (const auto& [page, text] : getManualPages()) {
        for (const std::string& link : extractSubstrings(text, "](", ")")) {
            const std::size_t fragmentOffset = link.find('#');
            const auto file =
                fragmentOffset == 0 ? page : page.parent_path() / toPath(link.substr(0, fragmentOffset));
            if (link.starts_with("https://")) {
                continue;
            }
            ++linkCount;
            ASSERT_TRUE(std::filesystem::exists(file)) << page << ": " << link;
            EXPECT_TRUE(fragmentOffset == std::string::npos ||
                        collectAnchors(getManualPages().at(file.lexically_normal()))
                            .contains(link.substr(fragmentOffset + 1)))
                << page << ": " << link;
        }
    }
    EXPECT_GT(linkCount, 50U);
}

TEST(Manual, DocumentsEveryOption) {
    std::size_t optionCount = 0;
    std::string text;
    for (const auto& [page, contents] : getManualPages()) {
        text += contents;
    }
    const std::vector<std::string> documentedOptions = extractSubstrings(text, "--", " `\n");
    std::ostringstream printed;
    cli::Context context{{printed, printed}};
    for (const cli::Command& command : cli::makeAllCommands()) {
        for (const cli::Option& option : cli::getCommandOptions(command, context)) {
            const std::string name = option.getSpellings().back();
            EXPECT_TRUE(option.isPositional() || std::ranges::contains(documentedOptions, name.substr(2)))
                << name;
            ++optionCount;
        }
    }
    EXPECT_GT(optionCount, 100U);
}

TEST(Manual, ListsTheSceneKeysAndNoOthers) {
    std::set<std::string> listed;
    std::string section;
    for (const std::string& line : extractSubstrings(
             getManualPages().at(getProjectFile("docs/scene.md").lexically_normal()), "\n", "\n")) {
        if (line.starts_with("##")) {
            section = line.starts_with("### ") ? line.substr(4) : "";
            std::erase_if(section, [](char c) { return c == '`' || c == '[' || c == ']'; });
        } else if (!section.empty() && line.starts_with("| `")) {
            for (const std::string& name : extractSubstrings(line.substr(0, line.find('|', 1)), " `", "`")) {
                listed.insert(formatText("{}.{}", section, name));
            }
        }
    }
    const std::vector<std::string> sceneKeys = getSceneKeys();
    EXPECT_GT(sceneKeys.size(), 50U);
    EXPECT_EQ(listed, std::set(sceneKeys.begin(), sceneKeys.end()));
}

}  // namespace
}  // namespace skylume::test
