#pragma once

#include "cli/context.hpp"
#include "skylume/repair.hpp"

// Report formatting that `check` and `fix` share.
namespace skylume::cli {

/// Rounds to three decimals, so that JSON output omits a float's insignificant digits.
[[nodiscard]] double roundForJson(float value);

[[nodiscard]] Json makeCheckJson(const std::string& name, const StoredSky& sky, const SkyCheck& check);

[[nodiscard]] std::string formatCheckHeading(const std::string& name, const StoredSky& sky,
                                             const SkyCheck& check);

/// One line per fault and remark, each preceded by a newline.
[[nodiscard]] std::string formatCheckFindings(const SkyCheck& check);

}  // namespace skylume::cli
