#include "io/gltf/preparser.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <charconv>
#include <optional>
#include <utility>

#include "base/text.hpp"
#include "io/gltf/document.hpp"
#include "skylume/limits.hpp"

namespace skylume::gltf {
namespace {

constexpr std::size_t nodeRunBytes = 32768;

constexpr std::uint32_t invalidDigit = ~0U;
constexpr auto base64DecodeTable = [] {
    constexpr std::string_view alphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::array<std::uint32_t, 256> values{};
    values.fill(invalidDigit);
    for (std::uint32_t i = 0; i < alphabet.size(); ++i) {
        values[static_cast<unsigned char>(alphabet[i])] = i;
    }
    return values;
}();

/// Decodes each group of four base64 digits to three bytes (RFC 4648). Returns false for an invalid digit,
/// whose table entry sets the top byte of `combinedBits`.
bool decodeBase64Groups(const char* source, std::size_t groupCount, unsigned char* destination) {
    std::uint32_t combinedBits = 0;
    for (; groupCount > 0; --groupCount, source += 4, destination += 3) {
        const auto decodeDigit = [source](int i) {
            return base64DecodeTable[static_cast<unsigned char>(source[i])];
        };
        const std::uint32_t bits =
            decodeDigit(0) << 18U | decodeDigit(1) << 12U | decodeDigit(2) << 6U | decodeDigit(3);
        destination[0] = static_cast<unsigned char>(bits >> 16U);
        destination[1] = static_cast<unsigned char>(bits >> 8U);
        destination[2] = static_cast<unsigned char>(bits);
        combinedBits |= bits;
    }
    return combinedBits >> 24U == 0;
}

std::optional<std::vector<unsigned char>> decodeDataUri(std::string_view uri) {
    constexpr std::string_view base64Marker = ";base64,";
    const std::size_t start = uri.starts_with("data:") ? uri.find(base64Marker) : std::string_view::npos;
    if (start == std::string_view::npos) {
        return std::nullopt;
    }
    std::string_view text = uri.substr(start + base64Marker.size());
    text = text.substr(0, text.find_last_not_of('=') + 1);
    const std::size_t groupCount = text.size() / 4;
    auto bytes = makeLargeVector<unsigned char>(3 * groupCount + 3);
    std::string lastGroup(text.substr(4 * groupCount));
    lastGroup.resize(4, 'A');
    std::atomic<bool> isValid = decodeBase64Groups(lastGroup.data(), 1, &bytes[3 * groupCount]);
    parallelFor(groupCount, elementsPerTask, [&](std::size_t begin, std::size_t end) {
        if (!decodeBase64Groups(&text[4 * begin], end - begin, &bytes[3 * begin])) {
            isValid = false;
        }
    });
    bytes.resize(3 * groupCount + text.size() % 4 * 3 / 4);
    return isValid ? std::optional(std::move(bytes)) : std::nullopt;
}

/// Scans only JSON strings and brackets; it does not validate the syntax.
class GltfPreparser {
public:
    GltfPreparser(std::string_view json, std::string_view binary) : json_(json), binary_(binary) {}

    PreparsedGltf scanJson() && {
        for (offset_ = 0; offset_ < json_.size(); ++offset_) {
            const char c = json_[offset_];
            if (c == '"') {
                scanString();
            } else if (c == '[' || c == '{') {
                openBracket();
            } else if (c == ']' || c == '}') {
                closeBracket();
            } else if (c == ',' && isInNodes() && depth_ == 2 && offset_ - copiedEnd_ > nodeRunBytes) {
                const std::string_view nodes =
                    preparsed_.nodeRuns.emplace_back(json_.substr(copiedEnd_, offset_ - copiedEnd_));
                preparsed_.json.append(std::count(nodes.begin(), nodes.end(), '\n'), '\n');
                copiedEnd_ = offset_ + 1;
            }
        }
        copyJsonUpTo(json_.size());
        return std::move(preparsed_);
    }

private:
    [[nodiscard]] bool isInNodes() const { return topLevelArray_ == "nodes"; }

    void openBracket() {
        // tinygltf copies nested values recursively and would overflow the stack.
        if (++depth_ > std::ptrdiff_t{limits::modelNesting}) {
            fail("the JSON nesting depth exceeds the limit of {}", limits::modelNesting);
        }
        if (depth_ == 2 && json_[offset_] == '[') {
            topLevelArray_ = lastString_;
            copyJsonUpTo(offset_ + 1);
        }
    }

    void closeBracket() {
        if (--depth_ == 2 && topLevelArray_ == "buffers" && !binary_.empty()) {
            copyJsonUpTo(offset_);
            const Bytes chunk = asBytes(std::exchange(binary_, {}).substr(0, binaryLength_));
            auto bytes = makeLargeVector<unsigned char>(chunk.size());
            std::ranges::copy(chunk, reinterpret_cast<std::byte*>(bytes.data()));
            preparsed_.json += R"(,"uri":")";
            addPayload(std::move(bytes));
            preparsed_.json += '"';
        }
        topLevelArray_ = depth_ < 2 ? "" : topLevelArray_;
    }

    void scanBufferKey(std::string_view key) {
        const auto skipCharacterAndSpaces = [](std::string_view text) {
            return text.substr(std::min(text.find_first_not_of(" \t\r\n", 1), text.size()));
        };
        const std::string_view colon = skipCharacterAndSpaces(json_.substr(offset_));
        if (const std::string_view value = skipCharacterAndSpaces(colon);
            colon.starts_with(':') && key == "byteLength") {
            std::from_chars(value.data(), value.data() + value.size(), binaryLength_);
        } else if (colon.starts_with(':') && key == "uri" && !value.starts_with(R"("")")) {
            binary_ = {};
        }
    }

    void addPayload(std::vector<unsigned char> bytes) {
        preparsed_.json += formatText("data:{}", preparsed_.payloads.size());
        preparsed_.payloads.push_back(std::move(bytes));
    }

    void scanString() {
        const std::size_t start = offset_ + 1;
        // A quote is escaped if an odd number of backslashes precedes it.
        do {
            offset_ = std::min(json_.find('"', offset_ + 1), json_.size());
        } while (offset_ < json_.size() && (offset_ - json_.find_last_not_of('\\', offset_ - 1)) % 2 == 0);
        const std::string_view text = json_.substr(start, offset_ - start);
        if (auto bytes = lastString_ == "uri" && !isInNodes() ? decodeDataUri(text) : std::nullopt) {
            copyJsonUpTo(start);
            addPayload(std::move(*bytes));
            copiedEnd_ = offset_;
        }
        if (topLevelArray_ == "buffers" && depth_ == 3) {
            scanBufferKey(text);
        }
        lastString_ = text;
    }

    void copyJsonUpTo(std::size_t end) {
        preparsed_.json += json_.substr(copiedEnd_, end - copiedEnd_);
        copiedEnd_ = end;
    }

    std::string_view json_;
    std::string_view binary_;  ///< Empty once buffer 0 has been scanned.
    std::size_t binaryLength_ = 0;
    PreparsedGltf preparsed_;
    std::string_view lastString_;
    std::size_t offset_ = 0, copiedEnd_ = 0;
    std::ptrdiff_t depth_ = 0;
    std::string_view topLevelArray_;  ///< The key of the top-level array being scanned.
};

}  // namespace

PreparsedGltf extractGltfPayloads(std::string_view json, std::string_view binary) {
    return GltfPreparser(json, binary).scanJson();
}

}  // namespace skylume::gltf
