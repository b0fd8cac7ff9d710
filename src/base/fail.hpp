#pragma once

#include "base/text.hpp"
#include "skylume/error.hpp"

namespace skylume {

/// Throws an Error whose message is formatted as by std::format.
template <typename... Arguments>
[[noreturn]] void fail(std::format_string<const Arguments&...> format, const Arguments&... arguments) {
    throw Error(formatText(format, arguments...));
}

}  // namespace skylume
