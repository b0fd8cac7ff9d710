#pragma once

#include <filesystem>
#include <string_view>

#include "base/text.hpp"

namespace skylume::viewer {

/// Returns the first of "BASE-001.EXT", "BASE-002.EXT", ... that does not exist, so that saving never
/// overwrites a file.
[[nodiscard]] inline std::filesystem::path findUnusedPath(const std::filesystem::path& base,
                                                          std::string_view extension) {
    for (int number = 1;; ++number) {
        std::filesystem::path file = base;
        file += formatText("-{:03}{}", number, extension);
        if (std::error_code ignoredError; !std::filesystem::exists(file, ignoredError)) {
            return file;
        }
    }
}

}  // namespace skylume::viewer
