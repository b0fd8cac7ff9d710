#include "cli/commands.hpp"

namespace skylume::cli {

std::vector<Command> makeAllCommands() {
    return {makeRenderCommand(),  makeViewCommand(),     makeVerifyCommand(),    makeLabCommand(),
            makeConvertCommand(), makeCheckCommand(),    makeFixCommand(),       makeBakeCommand(),
            makeDayCommand(),     makeDiagnoseCommand(), makeCompletionCommand()};
}

Options makeSharedOptions(Context& context, SharedOptionLevel sharedOptionLevel) {
    Options options{
        {"--json", &context.json, "Print one JSON object per line, and nothing else, on standard output"}};
    if (sharedOptionLevel >= SharedOptionLevel::scenes) {
        options.push_back({"--set", &context.overrides, "Override a scene key, as in --set sky.yaw=90"});
    }
    if (sharedOptionLevel >= SharedOptionLevel::device) {
        options.push_back({"--backend", makeEnumChoice(context.backend), "The graphics API"});
    }
    if (sharedOptionLevel >= SharedOptionLevel::threads) {
        options.push_back(
            {"--threads", &context.maxThreadCount, "The maximum number of CPU threads (default: all)"});
    }
    return options;
}

Options getCommandOptions(const Command& command, Context& context) {
    return concatOptions({command.options, makeSharedOptions(context, command.sharedOptionLevel)});
}

}  // namespace skylume::cli
