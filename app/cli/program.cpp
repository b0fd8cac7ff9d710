#include "cli/program.hpp"

#include <tbb/global_control.h>

#include "base/parallel.hpp"
#include "cli/parser.hpp"

namespace skylume::cli {
namespace {

ExitStatus parseAndRun(std::span<const std::string> arguments, Context& context) {
    const std::vector<Command> commands = makeAllCommands();
    const Command* command = parseArguments(arguments, commands, context);
    std::optional<tbb::global_control> threadLimit;
    if (const std::size_t maxThreadCount = context.maxThreadCount.value_or(0); maxThreadCount > 0) {
        threadLimit.emplace(tbb::global_control::max_allowed_parallelism,
                            std::min(maxThreadCount, getThreadCount()));
    }
    return command != nullptr ? command->run(context) : ExitStatus::success;
}

}  // namespace

ExitStatus runProgram(std::span<const std::string> arguments, const Console& console) {
    Context context{console};
    try {
        const ExitStatus status = parseAndRun(arguments, context);
        context.flushResults();
        return status;
    } catch (const std::bad_alloc&) {
        context.printNote("skylume: not enough memory for this command");
    } catch (const std::exception& error) {
        context.printNote(std::string("skylume: ") + error.what());
    }
    return ExitStatus::error;
}

}  // namespace skylume::cli
