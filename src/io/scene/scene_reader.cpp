#include "io/scene/scene_reader.hpp"

#include <algorithm>
#include <charconv>
#include <new>
#include <ranges>
#include <set>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "io/files/paths.hpp"
#include "io/scene/table_reader.hpp"
#include "io/scene/toml_chunks.hpp"

namespace skylume::keys {
namespace {

/// With GCC, toml++ converts floats through a std::stringstream, which swallows std::bad_alloc, and then
/// reports a valid literal as invalid. Its TOML_FLOAT_CHARCONV option avoids that, but rejects 1e-999.
bool isAllocationFailure(std::string_view message) {
    const char* const end = message.data() + message.size();
    double value = 0;
    const auto [rest, error] = std::from_chars(message.data() + (message.find('\'') + 1), end, value);
    return message.contains("floating-point") && error == std::errc() &&
           std::string_view(rest, end) == "' could not be interpreted as a value";
}

toml::table parseToml(std::string_view text, const TomlOrigin& origin) try {
    return toml::parse(text);
} catch (const toml::parse_error& error) {
    if (isAllocationFailure(error.description())) {
        throw std::bad_alloc();
    }
    auto lines =
        text | std::views::split('\n') | std::views::drop(std::max(error.source().begin.line, 1U) - 1);
    const bool hasBackslash = !lines.empty() && std::ranges::contains(lines.front(), '\\');
    failAtLocation(origin, error.source(),
                   formatText("{}{}{}", error.description(), hasBackslash ? "; " : "",
                              hasBackslash ? backslashHint : ""));
}

}  // namespace

void readSceneText(std::string_view text, const TomlOrigin& origin, SceneDescription& description,
                   AssetResolver& assets, ArraySections arraySections) {
    std::set<std::string> definedTables;  // toml++ detects redefinitions only within one chunk.
    forEachTomlChunk(text, origin.name, [&](std::string_view chunk, std::uint32_t firstLine) {
        const TomlOrigin chunkOrigin{origin.name, origin.directory, firstLine};
        toml::table root = parseToml(chunk, chunkOrigin);
        for (const auto& [key, value] : root) {
            if (value.is_table() && !definedTables.emplace(key.str()).second) {
                failAtLocation(chunkOrigin, key.source(),
                               formatText("cannot redefine existing table '{}'", key.str()));
            }
        }
        if (arraySections == ArraySections::skip) {
            root.erase("light");
            root.erase("object");
        }
        readRootTable(root, chunkOrigin, description, assets);
        if (description.scene.objects.size() > limits::sceneObjects) {
            fail("{}: the object count exceeds the limit of {}", origin.name, limits::sceneObjects);
        }
    });
}

void readSceneFile(const std::filesystem::path& file, SceneDescription& description, AssetResolver& assets,
                   ArraySections arraySections) {
    const std::string name = toText(file);
    std::error_code error;
    if (const auto size = std::filesystem::file_size(file, error); !error && size > limits::sceneFileBytes) {
        fail("{}: the file size of {} bytes exceeds the limit of {} for a scene file", name, size,
             limits::sceneFileBytes);
    }
    const Buffer bytes = readFile(file, limits::sceneFileBytes);
    readSceneText(bytes.getText(), {name, file.parent_path()}, description, assets, arraySections);
}

}  // namespace skylume::keys
