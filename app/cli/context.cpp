#include "cli/context.hpp"

#include <cerrno>
#include <nlohmann/json.hpp>
#include <ostream>
#include <utility>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"

namespace skylume::cli {
namespace {

constexpr std::string_view eraseLine = "\r\x1b[K";

/// Escapes control characters, so that text from a file cannot inject terminal escape sequences.
std::string escapeControlCharacters(std::string_view text) {
    std::string escaped;
    while (!text.empty()) {
        const CodePoint codePoint = decodeCodePoint(text);
        if (codePoint.isControl() && codePoint.code != U'\n' && codePoint.code != U'\t') {
            escaped += formatText("\\u{:04X}", static_cast<std::uint32_t>(*codePoint.code));
        } else {
            escaped += codePoint.bytes;
        }
    }
    return escaped;
}

}  // namespace

void Context::printResult(Json object, std::string_view text) const {
    if (json) {
        object["warnings"] = std::exchange(warnings, {});
        console.out << object.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n';
    } else if (!text.empty()) {
        console.out << escapeControlCharacters(text) << '\n';
    }
    flushResults();
}

void Context::printResultWithCode(Json object, std::string text, std::string_view code) const {
    if (!code.empty()) {
        object["code"] = code;
        text.append("\n\n").append(code.substr(0, code.size() - 1));
    }
    printResult(std::move(object), text);
}

void Context::flushResults() const {
    if (!console.out.flush()) {
        fail("standard output cannot be written: {}", std::generic_category().message(errno));
    }
}

void Context::printNote(std::string_view text) const {
    console.err << (console.errIsTerminal ? eraseLine : "") << escapeControlCharacters(text) << '\n'
                << std::flush;
    if (json) {
        warnings.emplace_back(text);
    }
}

Observer Context::makeObserver() const {
    Observer result{.onNote = [this](std::string_view text) { printNote(text); }};
    if (console.errIsTerminal) {
        result.onProgress = [this](std::string_view task, float fraction) {
            const std::string line = fraction < 1 ? formatText("{} {:.0f}%", task, 100 * fraction) : "";
            console.err << eraseLine << line << std::flush;
        };
    }
    return result;
}

}  // namespace skylume::cli
