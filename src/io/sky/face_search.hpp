#pragma once

#include "io/sky/face_sets.hpp"

// Groups the file names in a directory into face sets.
namespace skylume {

using PathList = std::vector<std::filesystem::path>;

/// The image and texture files in `directory`, without hidden files, sorted by name length and then by name.
[[nodiscard]] PathList listImageFiles(const std::filesystem::path& directory);

/// Returns disjoint sets of `files`, the most complete first. Only `suffixCandidates` are searched for face
/// suffixes.
[[nodiscard]] std::vector<FaceSet> groupFaceSets(const PathList& files, const PathList& suffixCandidates);

/// The face sets in the directory of `file`. In a large directory, only those that could contain `file`.
[[nodiscard]] std::vector<FaceSet> findSiblingFaceSets(const std::filesystem::path& file);

}  // namespace skylume
