#include "io/scene/toml_chunks.hpp"

#include <algorithm>
#include <string>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "skylume/limits.hpp"

namespace skylume::keys {
namespace {

constexpr std::size_t tomlChunkBytes = 65536;

/// The offset just past the string or comment that starts at `start`.
std::size_t skipStringOrComment(std::string_view text, std::size_t start) {
    const char opener = text[start];
    if (opener == '#') {
        return std::min(text.find('\n', start), text.size());
    }
    const bool multiLine = text.substr(start, 3) == std::string(3, opener);
    const std::string_view delimiter = text.substr(start, multiLine ? 3 : 1);
    std::size_t offset = start + delimiter.size();
    while (offset < text.size() && !text.substr(offset).starts_with(delimiter)) {
        if (text[offset] == '\n' && !multiLine) {
            return offset;
        }
        offset += opener == '"' && text[offset] == '\\' ? 2 : 1;
    }
    // A multi-line string may end in quotes of its own.
    return std::min(multiLine ? text.find_first_not_of(opener, offset) : offset + 1, text.size());
}

class TomlChunker {
public:
    TomlChunker(std::string_view text, std::string_view sourceName, const TomlChunkCallback& onChunk)
        : text_(text), sourceName_(sourceName), onChunk_(onChunk) {}

    void scanText() {
        for (std::size_t offset = 0; offset < text_.size();) {
            const char c = text_[offset];
            if (c == '#' || c == '"' || c == '\'') {
                offset = skipStringOrComment(text_, offset);
            } else {
                scanCharacter(offset++);
            }
        }
        emitTables(text_.size());
    }

private:
    void scanCharacter(std::size_t offset) {
        const char c = text_[offset];
        if (c == '\n' && depth_ == 0) {
            statementStart_ = offset + 1;
            inValue_ = false;
            arrayPrefix_ = {};
        } else if (c == '[' && depth_ == 0 && !inValue_) {
            if (inRootTable_ || statementStart_ - chunkStart_ > tomlChunkBytes) {
                emitTables(statementStart_);
            }
            inRootTable_ = false;
            tableItemCount_ = 0;
        } else if (c == '[' && depth_ == 0 && inRootTable_ && arrayPrefix_.empty()) {
            arrayPrefix_ = text_.substr(statementStart_, offset + 1 - statementStart_);
            rootText_ += consumeText(offset + 1);
        } else if (c == ',' && depth_ == 1 && previousToken_ == '}' && !arrayPrefix_.empty()) {
            if (offset - chunkStart_ > tomlChunkBytes) {
                emitInlineTables(offset + 1);
            }
            elementItemCount_ = 0;
        }
        if (c == '=' || c == '.' || c == ',' || c == '[' || c == '{' || c == ']' || c == '}') {
            countToken(offset);
        }
    }

    void countToken(std::size_t offset) {
        const char c = previousToken_ = text_[offset];
        inValue_ |= c == '=';
        if (c == ']' || c == '}') {
            depth_ -= depth_ > 0 ? 1 : 0;
        } else if ((c == '[' || c == '{') && ++depth_ > limits::sceneNesting) {
            fail("{}:{}: bracket nesting depth exceeds the limit of {}; check for an unclosed bracket",
                 sourceName_, getLine(offset), limits::sceneNesting);
        } else if (++(arrayPrefix_.empty() ? tableItemCount_ : elementItemCount_) > limits::sceneTableItems) {
            fail("{}:{}: the number of keys and values in one table exceeds the limit of {}", sourceName_,
                 getLine(offset), limits::sceneTableItems);
        }
    }

    void emitTables(std::size_t end) {
        const std::uint32_t firstLine = inRootTable_ ? 1 : chunkLine_;
        const std::string_view tables = consumeText(end);
        onChunk_(inRootTable_ ? std::string_view(rootText_.append(tables)) : tables, firstLine);
    }

    /// Emits the leading elements of a root-level array, and leaves blank lines for them in `rootText_`.
    void emitInlineTables(std::size_t end) {
        const std::uint32_t firstLine = chunkLine_;
        onChunk_(formatText("{}{}]", arrayPrefix_, consumeText(end)), firstLine);
        rootText_.append(chunkLine_ - firstLine, '\n');
    }

    std::string_view consumeText(std::size_t end) {
        const std::string_view consumed = text_.substr(chunkStart_, end - chunkStart_);
        chunkLine_ = getLine(end);
        chunkStart_ = end;
        return consumed;
    }

    [[nodiscard]] std::uint32_t getLine(std::size_t offset) const {
        const auto lineCount = std::ranges::count(text_.substr(chunkStart_, offset - chunkStart_), '\n');
        return chunkLine_ + static_cast<std::uint32_t>(lineCount);
    }

    std::string_view text_, sourceName_;
    const TomlChunkCallback& onChunk_;
    std::string rootText_;          ///< The text before the first table header.
    std::string_view arrayPrefix_;  ///< "light = [" in the statement of a root-level array, else empty.
    std::size_t chunkStart_ = 0, statementStart_ = 0;
    std::uint32_t chunkLine_ = 1, depth_ = 0, tableItemCount_ = 0, elementItemCount_ = 0;
    char previousToken_ = 0;
    bool inValue_ = false, inRootTable_ = true;
};

}  // namespace

void forEachTomlChunk(std::string_view text, std::string_view sourceName, const TomlChunkCallback& onChunk) {
    TomlChunker(text, sourceName, onChunk).scanText();
}

}  // namespace skylume::keys
