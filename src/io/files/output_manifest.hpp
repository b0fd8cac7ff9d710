#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "base/bytes.hpp"

// The member "checksums" of lighting.json and day.json. It lists the files that were written with the JSON
// file, so that the next output to the same directory can tell them from the user's.
namespace skylume {

struct ManifestEntry {
    std::string name;  ///< Relative to the manifest's directory, with forward slashes.
    std::uint32_t checksum = 0;
};

/// CRC-32, as in zlib.
[[nodiscard]] std::uint32_t computeChecksum(Bytes bytes);
/// Throws Error if `file` cannot be read.
[[nodiscard]] std::uint32_t computeFileChecksum(const std::filesystem::path& file);

/// Returns a JSON object, indented as a member of the root object.
[[nodiscard]] std::string formatManifest(std::span<const ManifestEntry> entries);

/// Returns no entries if `jsonFile` is missing or has no manifest. Names that Skylume does not write, such as
/// those that leave the directory, are skipped.
[[nodiscard]] std::vector<ManifestEntry> readManifest(const std::filesystem::path& jsonFile);

}  // namespace skylume
