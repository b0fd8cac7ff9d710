#pragma once

#include <span>

#include "cli/commands.hpp"

// Messages for usage errors. Each suggests a correction.
namespace skylume::cli {

[[nodiscard]] std::string describeUnknownCommand(const std::string& argument,
                                                 std::span<const Command> commands);

/// Describes the arguments that no option of `command` consumed.
[[nodiscard]] std::string describeUnexpectedArguments(std::string_view command, const Options& options,
                                                      std::span<const std::string> arguments);

[[nodiscard]] std::string describeMissingOption(std::string_view command, const Option& option);

/// For an option that has no value or was given twice.
[[nodiscard]] std::string describeWrongValueCount(const Option& option);

[[nodiscard]] std::string describeInvalidValue(const Option& option, std::string_view expected,
                                               std::string_view actual);

}  // namespace skylume::cli
