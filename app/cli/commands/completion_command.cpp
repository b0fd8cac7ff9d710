#include <nlohmann/json.hpp>

#include "base/text.hpp"
#include "cli/commands.hpp"
#include "skylume/lab.hpp"
#include "skylume/scene_io.hpp"

namespace skylume::cli {
namespace {

/// Each shell's `_skylume` gets the completion candidates from `_skylume_offers`.
constexpr std::string_view shellFunctions = R"(
if [[ -n ${ZSH_VERSION-} ]]; then
    _skylume() {
        local offers files
        _skylume_offers $((CURRENT - 1)) "$words[2]" "$words[CURRENT-1]" "$PREFIX"
        if [[ $offers == *= ]]; then compadd -S '' -- ${=offers}; else compadd -- ${=offers}; fi
        if [[ $files ]]; then _files; fi
        ((compstate[nmatches]))
    }
    whence compdef >/dev/null || { autoload -Uz compinit && compinit; }
    compdef _skylume skylume
else
    _skylume() {
        local offers files word=${COMP_WORDS[COMP_CWORD]}
        _skylume_offers "$COMP_CWORD" "${COMP_WORDS[1]}" "${COMP_WORDS[COMP_CWORD-1]}" "$word"
        COMPREPLY=($(compgen -W "$offers" -- "$word"))
        # With no reply at all, bash completes a file's name by itself.
        if [[ $files && ${COMPREPLY[0]-} ]]; then
            local IFS=$'\n'
            COMPREPLY+=($(compgen -f -- "$word"))
            compopt -o filenames
        elif [[ ${COMPREPLY[0]-} == *= ]]; then
            compopt -o nospace
        fi
    }
    complete -o default -F _skylume skylume
fi)";

/// The completion candidates of an option or positional argument, excluding file names.
std::vector<std::string> getCompletionCandidates(const Option& option) {
    std::vector<std::string> candidates;
    if (const auto* choice = std::get_if<EnumChoice>(&option.target)) {
        candidates = choice->names;
    } else if (option.name == "--set") {
        for (const std::string& key : getSceneKeys()) {
            candidates.push_back(key + "=");
        }
    } else if (option.name == "SKY" || option.name == "SCENE") {
        candidates.assign(enumNames<BuiltinSky>.begin(), enumNames<BuiltinSky>.end());
        std::erase(candidates, getEnumName(BuiltinSky::none));
        for (const std::string_view name : getPresetNames()) {
            candidates.emplace_back(name);
        }
    } else if (option.name == "EXPERIMENT") {
        for (const Experiment& experiment : experimentsNamed()) {
            candidates.emplace_back(experiment.name);
        }
    }
    return candidates;
}

std::string formatShellCase(const std::string& pattern, const std::vector<std::string>& candidates,
                            bool completeFiles) {
    return formatText("    {}) offers='{}' files={} ;;\n", pattern, joinStrings(candidates, " "),
                      completeFiles ? "1" : "");
}

/// Shell `case` branches that match "COMMAND PREVIOUS_WORD CURRENT_WORD". The first match applies.
std::string formatCommandCases(const Command& command, const Options& options) {
    std::string cases;
    std::vector<std::string> flags{"--help"};
    std::vector<std::string> positionals;
    for (const Option& option : options) {
        if (option.isPositional()) {
            positionals = getCompletionCandidates(option);
            continue;
        }
        const std::vector<std::string> candidates = getCompletionCandidates(option);
        for (const std::string& spelling : option.getSpellings()) {
            flags.push_back(spelling);
            if (!std::holds_alternative<bool*>(option.target)) {
                cases += formatShellCase(formatText("'{} {} '*", command.name, spelling), candidates,
                                         candidates.empty());
            }
        }
    }
    return cases + formatShellCase(formatText("'{} '*' -'*", command.name), flags, false) +
           formatShellCase(formatText("'{} '[!=]*", command.name), positionals, true);
}

ExitStatus runCompletion(Context context) {
    std::vector<std::string> names{"--help", "--version"};
    std::string cases;
    for (const Command& command : makeAllCommands()) {
        names.push_back(command.name);
        cases += formatCommandCases(command, getCommandOptions(command, context));
    }
    const std::string script = formatText(R"(_skylume_offers() {{
    offers='{}' files=
    (($1 == 1)) && return
    case "$2 $3 $4" in
{}    *) offers= files=1 ;;
    esac
}}{})",
                                          joinStrings(names, " "), cases, shellFunctions);
    context.printResult({{"script", script}}, script);
    return ExitStatus::success;
}

}  // namespace

Command makeCompletionCommand() {
    return {.name = "completion",
            .summary = "Print tab completion for bash and zsh",
            .example = "eval \"$(skylume completion)\"",
            .run = runCompletion,
            .sharedOptionLevel = SharedOptionLevel::none};
}

}  // namespace skylume::cli
