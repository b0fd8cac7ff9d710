#include "io/files/output_manifest.hpp"

#include <libdeflate.h>

#include <charconv>
#include <ranges>
#include <string_view>

#include "base/text.hpp"
#include "io/files/byte_source.hpp"
#include "io/files/paths.hpp"

namespace skylume {
namespace {

constexpr std::string_view checksumPrefix = "crc32:";
constexpr std::size_t maxManifestBytes = 1U << 22U;

bool isManifestName(std::string_view name) {
    return !name.empty() && !name.starts_with('/') && !name.contains("..") &&
           name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_./") == std::string_view::npos;
}

}  // namespace

std::uint32_t computeChecksum(Bytes bytes) {
    return libdeflate_crc32(0, bytes.data(), bytes.size());
}

std::uint32_t computeFileChecksum(const std::filesystem::path& file) {
    constexpr std::uint64_t chunkSize = 1U << 18U;
    std::uint32_t checksum = 0;
    Buffer scratch;
    for (ByteSource source(file); source.size() > 0;) {
        const Bytes chunk = source.takePrefix(source.getPrefix(chunkSize).size()).readBytes(scratch);
        checksum = libdeflate_crc32(checksum, chunk.data(), chunk.size());
    }
    return checksum;
}

std::string formatManifest(std::span<const ManifestEntry> entries) {
    const auto formatEntry = [](const ManifestEntry& entry) {
        return formatText(R"(    "{}": "{}{:08x}")", entry.name, checksumPrefix, entry.checksum);
    };
    return formatText("{{\n{}\n  }}", joinStrings(entries | std::views::transform(formatEntry), ",\n"));
}

// No string of these files has an escape sequence, so a name is two quotation marks before its checksum.
std::vector<ManifestEntry> readManifest(const std::filesystem::path& jsonFile) {
    if (std::error_code ignored; !std::filesystem::is_regular_file(jsonFile, ignored)) {
        return {};
    }
    const Buffer contents = readFile(jsonFile, maxManifestBytes);
    std::vector<ManifestEntry> entries;
    std::string_view previous;
    std::string_view name;
    for (const auto part : std::views::split(contents.getText(), '"')) {
        const std::string_view token(part.begin(), part.end());
        if (std::uint32_t checksum = 0;
            token.starts_with(checksumPrefix) && isManifestName(name) &&
            std::from_chars(token.data() + checksumPrefix.size(), token.data() + token.size(), checksum, 16)
                    .ec == std::errc()) {
            entries.push_back({std::string(name), checksum});
        }
        name = previous;
        previous = token;
    }
    return entries;
}

}  // namespace skylume
