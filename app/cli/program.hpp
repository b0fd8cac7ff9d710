#pragma once

#include <iosfwd>
#include <span>
#include <string>

namespace skylume::cli {

enum class ExitStatus { success = 0, faultFound = 1, error = 2 };

struct Console {
    std::ostream& out;
    std::ostream& err;
    bool errIsTerminal = false;
};

/// Runs the program. `arguments` are UTF-8 and exclude the program name.
ExitStatus runProgram(std::span<const std::string> arguments, const Console& console);

}  // namespace skylume::cli
