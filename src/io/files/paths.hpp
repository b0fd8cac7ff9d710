#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "base/bytes.hpp"

namespace skylume {

/// All text is UTF-8, also on Windows, where a path's own conversions use the code page.
[[nodiscard]] std::filesystem::path toPath(std::string_view text);
[[nodiscard]] std::string toText(const std::filesystem::path& path);

/// Converts ASCII letters only.
[[nodiscard]] std::string toLowerCase(std::string_view text);

/// In lower case, with its dot: ".png".
[[nodiscard]] std::string getExtension(const std::filesystem::path& file);

/// Reads at most `maxByteCount` bytes. Throws an Error that names the file and the cause.
[[nodiscard]] Buffer readFile(const std::filesystem::path& file, std::size_t maxByteCount = SIZE_MAX);

}  // namespace skylume
