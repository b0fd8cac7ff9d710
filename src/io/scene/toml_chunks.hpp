#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

namespace skylume::keys {

/// Receives a complete TOML document and the line of the file on which it starts.
using TomlChunkCallback = std::function<void(std::string_view chunk, std::uint32_t firstLine)>;

/// Bounds the input of each toml::parse call, because toml++ needs about 2 kB per light, recurses once per
/// segment of a dotted key, and takes quadratic time in the number of dotted keys and arrays of tables.
///
/// Passes `text` to `onChunk` in chunks of about 64 kB that end between tables. The elements of an array
/// arrive in order. Throws, naming `sourceName` and the line, if `text` exceeds limits::sceneNesting or
/// limits::sceneTableItems. Syntax errors are left to toml++.
void forEachTomlChunk(std::string_view text, std::string_view sourceName, const TomlChunkCallback& onChunk);

}  // namespace skylume::keys
