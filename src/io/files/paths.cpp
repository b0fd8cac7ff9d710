#include "io/files/paths.hpp"

#include "io/files/byte_source.hpp"
#include "io/files/file_context.hpp"

namespace skylume {

std::filesystem::path toPath(std::string_view text) try {
    return std::u8string(text.begin(), text.end());
} catch (const std::system_error&) {
    fail("{}: the file name is not UTF-8", text);  // Windows cannot convert it; Linux keeps the bytes.
}

std::string toText(const std::filesystem::path& path) try {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
} catch (const std::system_error&) {
    fail("a file name is not valid Unicode");
}

std::string toLowerCase(std::string_view text) {
    std::string lower(text);
    for (char& character : lower) {
        if (character >= 'A' && character <= 'Z') {
            character = static_cast<char>(character - 'A' + 'a');
        }
    }
    return lower;
}

std::string getExtension(const std::filesystem::path& file) {
    return toLowerCase(toText(file.extension()));
}

Buffer readFile(const std::filesystem::path& file, std::size_t maxByteCount) {
    return withFileContext(toText(file), {}, [&](const Observer&) {
        return ByteSource(file).getPrefix(maxByteCount).copyToBuffer();
    });
}

}  // namespace skylume
