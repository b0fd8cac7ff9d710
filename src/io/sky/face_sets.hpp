#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "io/sky/face_naming.hpp"
#include "skylume/stored_sky.hpp"

// Finds the six face files of a sky by their names alone.
namespace skylume {

struct FaceSet {
    const FaceSuffixSet* suffixSet = nullptr;
    /// In the order of `suffixSet`. A missing file has an empty path.
    std::array<std::filesystem::path, 6> files;
    /// The parts of the file names before and after the face suffix, such as "sky_" and ".png".
    std::string namePrefix, nameTail;

    [[nodiscard]] bool isNumbered() const { return suffixSet == &getNumberedSuffixSet(); }
    [[nodiscard]] std::size_t getFileCount() const;
    /// Whether every face except possibly -Y has a file.
    [[nodiscard]] bool isUsable() const;
};

/// The only usable set in `directory`, or else the most complete one. Throws Error if there is no set, or if
/// several are usable.
[[nodiscard]] FaceSet findFaceSetInDirectory(const std::filesystem::path& directory);

/// The most complete set that contains `file`, usable or not; otherwise an unusable set whose name pattern
/// `file` matches.
[[nodiscard]] std::optional<FaceSet> findFaceSetForFile(const std::filesystem::path& file);

/// The files of the usable set that `sky`, a directory or one face file, denotes; empty if there is none.
[[nodiscard]] std::vector<std::filesystem::path> findFaceFiles(const std::filesystem::path& sky);

/// Fills the missing faces of `set` with images of its directory that belong to no set: first by edit
/// distance, then the remaining images if their count equals that of the missing faces.
[[nodiscard]] FaceSet assignMisnamedFiles(FaceSet set);

/// Throws Error unless `set` is usable. The message names each missing face and any near match.
void requireUsableSet(const FaceSet& set);

/// Throws Error if `sky.facesAreUnordered`.
void requireOrderedFaces(const StoredSky& sky);

}  // namespace skylume
