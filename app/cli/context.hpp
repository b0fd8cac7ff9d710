#pragma once

#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cli/program.hpp"
#include "skylume/backend.hpp"
#include "skylume/observer.hpp"

namespace skylume::cli {

using Json = nlohmann::ordered_json;

/// The options that all commands share, and their only access to the console.
struct Context {
    Console console;
    bool json = false;
    std::vector<std::string> overrides;
    Backend backend = defaultBackend;
    std::optional<std::uint32_t> maxThreadCount;
    /// With --json, the notes since the last result.
    mutable std::vector<std::string> warnings;

    /// Prints one result to standard output: `object` and `warnings` with --json, otherwise `text`.
    void printResult(Json object, std::string_view text) const;
    /// As `printResult`, followed by the engine's loading `code` unless it is empty.
    void printResultWithCode(Json object, std::string text, std::string_view code) const;
    /// Throws if standard output is closed or full, so that a lost result is not reported as success.
    void flushResults() const;
    /// Prints a line to standard error.
    void printNote(std::string_view text) const;
    /// Returns an Observer that prints notes, and also progress if standard error is a terminal.
    [[nodiscard]] Observer makeObserver() const;
};

}  // namespace skylume::cli
