#pragma once

#include <span>

#include "cli/commands.hpp"

namespace skylume::cli {

/// Parses `arguments` into `context` and the selected command's option targets, and returns that command.
/// Returns null after printing the help or the version. Throws Error with a suggestion for invalid usage.
[[nodiscard]] const Command* parseArguments(std::span<const std::string> arguments,
                                            std::span<const Command> commands, Context& context);

}  // namespace skylume::cli
