#include "base/utf8.hpp"

#include <array>
#include <bit>

namespace skylume {
namespace {

CodePoint peekCodePoint(std::string_view text) {
    const auto lead = static_cast<unsigned char>(text[0]);
    const auto length = static_cast<std::size_t>(std::countl_one(lead));
    const CodePoint single{text.substr(0, 1), length == 0 ? std::optional<char32_t>(lead) : std::nullopt};
    if (length < 2 || length > 4 || length > text.size()) {
        return single;
    }
    char32_t code = lead & 0x7FU >> length;
    for (const char byte : text.substr(1, length - 1)) {
        if ((byte & 0xC0) != 0x80) {
            return single;
        }
        code = code << 6U | (byte & 0x3FU);
    }
    constexpr std::array<char32_t, 3> minimumByLength{0x80, 0x800, 0x10000};
    const bool valid =
        code >= minimumByLength[length - 2] && code <= 0x10FFFF && (code < 0xD800 || code > 0xDFFF);
    return valid ? CodePoint{text.substr(0, length), code} : single;
}

}  // namespace

bool CodePoint::isControl() const {
    const auto isInRange = [this](char32_t first, char32_t last) { return code >= first && code <= last; };
    return isInRange(0, 0x1F) || isInRange(0x7F, 0x9F) || isInRange(0x2028, 0x202E) ||
           isInRange(0x2066, 0x2069);
}

CodePoint decodeCodePoint(std::string_view& text) {
    const CodePoint codePoint = peekCodePoint(text);
    text.remove_prefix(codePoint.bytes.size());
    return codePoint;
}

bool isUtf8(std::string_view text) {
    while (!text.empty()) {
        if (!decodeCodePoint(text).code) {
            return false;
        }
    }
    return true;
}

std::string toPrintableAscii(std::string_view text) {
    std::string result(text.substr(0, 120));
    for (char& character : result) {
        character = character >= ' ' && character <= '~' ? character : '?';
    }
    return result;
}

}  // namespace skylume
