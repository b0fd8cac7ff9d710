#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace skylume {

struct CodePoint {
    std::string_view bytes;
    std::optional<char32_t> code;  ///< Empty for an invalid byte, which a Linux file name may contain.

    /// Whether it is a C0 or C1 control, a line separator or a bidirectional control.
    [[nodiscard]] bool isControl() const;
};

/// Decodes and removes the first code point of `text`, which must not be empty.
CodePoint decodeCodePoint(std::string_view& text);

[[nodiscard]] bool isUtf8(std::string_view text);

/// For quoting a file's metadata in a message: at most 120 characters, with '?' for each unprintable byte.
[[nodiscard]] std::string toPrintableAscii(std::string_view text);

}  // namespace skylume
