#pragma once

#include <functional>

#include "cli/context.hpp"
#include "cli/options.hpp"

namespace skylume::cli {

/// The shared options that a command accepts. Each level includes the preceding ones.
enum class SharedOptionLevel : std::uint8_t { none, threads, device, scenes };

/// `run` owns, through a shared_ptr, the struct that the options point into.
struct Command {
    std::string name;
    std::string summary;
    std::string example;
    Options options;
    std::function<ExitStatus(const Context&)> run;
    SharedOptionLevel sharedOptionLevel = SharedOptionLevel::scenes;
};

[[nodiscard]] std::vector<Command> makeAllCommands();

/// The options that write to `context`.
[[nodiscard]] Options makeSharedOptions(Context& context, SharedOptionLevel sharedOptionLevel);

/// The command's own options, followed by the shared options that it accepts.
[[nodiscard]] Options getCommandOptions(const Command& command, Context& context);

Command makeRenderCommand();
Command makeViewCommand();
Command makeVerifyCommand();
Command makeLabCommand();
Command makeConvertCommand();
Command makeCheckCommand();
Command makeFixCommand();
Command makeBakeCommand();
Command makeDayCommand();
Command makeDiagnoseCommand();
Command makeCompletionCommand();

}  // namespace skylume::cli
