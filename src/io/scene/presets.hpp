#pragma once

#include <span>
#include <string_view>

#include "base/name_table.hpp"

namespace skylume {

/// The name and TOML of each preset, embedded from examples/scenes at build time.
[[nodiscard]] std::span<const NamedValue<std::string_view>> getPresets();

}  // namespace skylume
