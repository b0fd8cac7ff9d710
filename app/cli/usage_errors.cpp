#include "cli/usage_errors.hpp"

#include <algorithm>
#include <cctype>

#include "base/spelling.hpp"
#include "base/text.hpp"
#include "io/files/paths.hpp"
#include "skylume/scene_io.hpp"

namespace skylume::cli {
namespace {

std::string_view stripLeadingDashes(std::string_view name) {
    return name.substr(std::min(name.find_first_not_of('-'), name.size()));
}

/// Returns "; did you mean NAME?" if the input is a prefix of the nearest candidate or differs from it in at
/// most about a third of its characters. Otherwise returns an empty string.
std::string formatSuggestion(std::string_view input, const std::vector<std::string>& candidates) {
    const std::vector<std::string_view> views(candidates.begin(), candidates.end());
    const std::string lower = toLowerCase(input);
    const std::string_view nearest = findNearestWord(lower, views);
    const std::string_view strippedCandidate = stripLeadingDashes(nearest);
    const std::string_view strippedInput = stripLeadingDashes(lower);
    const bool isNear =
        strippedCandidate.starts_with(strippedInput) ||
        computeEditDistance(strippedInput, strippedCandidate) <= (strippedCandidate.size() + 2) / 3;
    return isNear && !strippedInput.empty() ? formatText("; did you mean {}?", nearest) : "";
}

std::string formatOptionHelp(const Option& option) {
    return formatText("\n  {}  {}", option.getSpellings().front(), option.help);
}

std::string describeUnknownOption(std::string_view command, const Options& options,
                                  std::string_view argument) {
    const std::string_view name = argument.substr(0, argument.find('='));
    const std::string prefix = formatText("{} has no option {}", command, name);
    std::vector<std::string> names{"--help"};
    for (const Option& option : options) {
        std::ranges::copy_if(option.getSpellings(), std::back_inserter(names),
                             [](const std::string& spelling) { return spelling.starts_with("--"); });
    }
    if (std::ranges::contains(names, "--set")) {
        for (const std::string& key : getSceneKeys()) {
            if (name == "--" + key.substr(key.find('.') + 1)) {
                return formatText("{}; for the scene key, write --set {}=VALUE", prefix, key);
            }
        }
    }
    const std::string suggestion = formatSuggestion(name, names);
    return prefix + (suggestion.empty() ? "; it takes " + joinStrings(names) : suggestion);
}

}  // namespace

std::string describeUnknownCommand(const std::string& argument, std::span<const Command> commands) {
    std::vector<std::string> names(commands.size());
    std::ranges::transform(commands, names.begin(), &Command::name);
    const std::string list = joinStrings(names);
    names.insert(names.end(), {"--help", "--version"});
    std::error_code ignoredError;
    const std::string suggestion = std::filesystem::exists(toPath(argument), ignoredError)
                                       ? "; put a command before the file name"
                                       : formatSuggestion(argument, names);
    return formatText("\"{}\" is not a command{}\nThe commands are {}.", argument, suggestion, list);
}

std::string describeUnexpectedArguments(std::string_view command, const Options& options,
                                        std::span<const std::string> arguments) {
    for (const std::string& argument : arguments) {
        if (argument.starts_with('-')) {
            return describeUnknownOption(command, options, argument);
        }
    }
    std::string text = formatText("{} did not expect \"{}\"", command, arguments.front());
    const bool hasOutputOption =
        std::ranges::any_of(options, [](const Option& option) { return option.name.starts_with("-o,"); });
    if (arguments.size() >= 4) {
        text += "; for six faces, pass their directory or any one of them";
    } else if (hasOutputOption && std::isdigit(static_cast<unsigned char>(arguments.front()[0])) != 0) {
        text += "; a scene key and its value are one argument, as in --set sky.time=19:30";
    } else if (hasOutputOption) {
        text += "; it reads one input, and the output path follows -o";
    }
    return text;
}

std::string describeMissingOption(std::string_view command, const Option& option) {
    return formatText("{} needs {}{}", command, option.getSpellings().front(), formatOptionHelp(option));
}

std::string describeWrongValueCount(const Option& option) {
    return formatText("{} takes one value{}", option.getSpellings().front(), formatOptionHelp(option));
}

std::string describeInvalidValue(const Option& option, std::string_view expected, std::string_view actual) {
    const auto* choice = std::get_if<EnumChoice>(&option.target);
    return formatText("{} must be {}, not \"{}\"{}", option.getSpellings().front(), expected, actual,
                      choice != nullptr ? formatSuggestion(actual, choice->names) : formatOptionHelp(option));
}

}  // namespace skylume::cli
