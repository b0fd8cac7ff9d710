#pragma once

#include <sstream>
#include <vector>

#include "cli/program.hpp"

namespace skylume::test {

struct CliResult {
    int status = 0;
    std::string out;
    std::string err;
};

/// Splits at white space; quotes are not interpreted.
inline std::vector<std::string> splitArguments(const std::string& line) {
    std::istringstream stream(line);
    std::vector<std::string> words;
    for (std::string word; stream >> word;) {
        words.push_back(word);
    }
    return words;
}

/// Runs the program inside the test's own process.
inline CliResult runCli(const std::vector<std::string>& arguments) {
    std::ostringstream out;
    std::ostringstream err;
    const auto status = static_cast<int>(cli::runProgram(arguments, {out, err}));
    return {status, out.str(), err.str()};
}

}  // namespace skylume::test
