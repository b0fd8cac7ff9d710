#pragma once

#include <filesystem>
#include <span>

// Every function that writes files creates temporary files and renames them once all are complete.
namespace skylume {

/// Validates an output path without writing to it. Call it before long work.
/// Throws Error if `output` is a directory, a device or read-only, if its nearest existing parent directory
/// is not writable (not checked on Windows), or if it is the same file as one of `inputs`, through any link.
void checkOutput(const std::filesystem::path& output, std::span<const std::filesystem::path> inputs = {});

/// Removes the temporary files and newly created directories of all unfinished writes, for a process that
/// is about to terminate, as on Ctrl-C. Unfinished and later writes block forever, so call it only once.
/// It locks mutexes and is not async-signal-safe: call it from a thread that waits in sigwait(), or from a
/// Windows console control handler.
void abandonOutputs();

}  // namespace skylume
