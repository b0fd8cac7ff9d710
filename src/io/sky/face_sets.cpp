#include "io/sky/face_sets.hpp"

#include <algorithm>

#include "base/fail.hpp"
#include "base/spelling.hpp"
#include "base/text.hpp"
#include "io/files/paths.hpp"
#include "io/sky/face_search.hpp"
#include "skylume/limits.hpp"

namespace skylume {
namespace {

namespace fs = std::filesystem;

/// The spelling of the suffix at `slot` in the style of the files that exist ("posx" implies "negx").
std::string inferSuffixSpelling(const FaceSet& set, std::size_t slot) {
    const auto& spellings = set.suffixSet->spellings;
    for (std::size_t other = 0; other < 6; ++other) {
        const std::string fileName = toLowerCase(toText(set.files.at(other).filename()));
        for (std::size_t i = 0;
             i < spellings.at(other).size() && spellings.at(other).size() == spellings.at(slot).size(); ++i) {
            if (fileName == toLowerCase(set.namePrefix + spellings.at(other)[i] + set.nameTail)) {
                return spellings.at(slot)[i];
            }
        }
    }
    return spellings.at(slot)[0];
}

std::string getExpectedFileName(const FaceSet& set, std::size_t slot) {
    return set.namePrefix + inferSuffixSpelling(set, slot) + set.nameTail;
}

fs::path getSetDirectory(const FaceSet& set) {
    return std::ranges::max_element(set.files)->parent_path();
}

/// The images in the directory of `set` that belong to no set.
PathList listUnassignedFiles(const FaceSet& set) {
    PathList files = listImageFiles(getSetDirectory(set));
    if (files.size() > limits::folderPictures) {
        return {};
    }
    for (const FaceSet& other : groupFaceSets(files, files)) {
        for (const fs::path& file : other.files) {
            std::erase(files, file);
        }
    }
    return files;
}

/// The file whose stem is within edit distance 2 (less for short stems) of `expectedName`, or an empty path.
fs::path findNearestName(const std::string& expectedName, const PathList& files) {
    const std::string stem = toLowerCase(toText(toPath(expectedName).stem()));
    fs::path nearest;
    std::size_t minDistance = std::min<std::size_t>(stem.size() / 2, 2) + 1;
    for (const fs::path& file : files) {
        if (const std::size_t distance = computeEditDistance(stem, toLowerCase(toText(file.stem())));
            distance < minDistance) {
            minDistance = distance;
            nearest = file;
        }
    }
    return nearest;
}

}  // namespace

std::size_t FaceSet::getFileCount() const {
    return std::ranges::count_if(files, [](const fs::path& file) { return !file.empty(); });
}

bool FaceSet::isUsable() const {
    return getFileCount() == (files[getFaceIndex(Face::ny)].empty() ? 5 : 6);
}

FaceSet findFaceSetInDirectory(const fs::path& directory) {
    const PathList files = listImageFiles(directory);
    if (files.size() > limits::folderPictures) {
        fail(
            "{}: the directory contains {} images, which exceeds the limit of {}; specify one of the sky's "
            "files",
            toText(directory), files.size(), limits::folderPictures);
    }
    std::vector<FaceSet> sets = groupFaceSets(files, files);
    if (sets.empty()) {
        fail("{}: the directory contains no set of six faces; for a single-file sky, specify that file",
             toText(directory));
    }
    const auto end =
        std::stable_partition(sets.begin(), sets.end(), [](const FaceSet& set) { return set.isUsable(); });
    if (end - sets.begin() > 1) {
        std::string list;
        std::for_each(sets.begin(), end, [&](const FaceSet& set) { list += "\n  " + toText(set.files[0]); });
        fail("{}: the directory contains {} skies; select one by specifying any of its faces:{}",
             toText(directory), end - sets.begin(), list);
    }
    return sets[0];
}

std::optional<FaceSet> findFaceSetForFile(const fs::path& file) {
    const std::string name = toText(file.filename());
    const auto isSameFile = [&](const fs::path& other) {
        std::error_code ignoredError;
        return toLowerCase(toText(other.filename())) == toLowerCase(name) &&
               fs::equivalent(other, file, ignoredError);
    };
    std::optional<FaceSet> misspelledSet;
    for (const FaceSet& set : findSiblingFaceSets(file)) {
        if (std::ranges::any_of(set.files, isSameFile)) {
            return set;
        }
        if (!misspelledSet && !set.isUsable() && name.starts_with(set.namePrefix) &&
            name.ends_with(set.nameTail)) {
            misspelledSet = set;
        }
    }
    return misspelledSet;
}

PathList findFaceFiles(const fs::path& sky) {
    std::error_code ignoredError;
    const std::optional<FaceSet> set =
        fs::is_directory(sky, ignoredError) ? findFaceSetInDirectory(sky) : findFaceSetForFile(sky);
    return set && set->isUsable() ? PathList(set->files.begin(), set->files.end()) : PathList();
}

FaceSet assignMisnamedFiles(FaceSet set) {
    PathList unassignedFiles = listUnassignedFiles(set);
    std::vector<std::size_t> missingSlots;
    for (std::size_t slot = 0; slot < set.files.size(); ++slot) {
        if (set.files.at(slot).empty()) {
            set.files.at(slot) = findNearestName(getExpectedFileName(set, slot), unassignedFiles);
            std::erase(unassignedFiles, set.files.at(slot));
        }
        if (set.files.at(slot).empty()) {
            missingSlots.push_back(slot);
        }
    }
    // Many skies have no bottom face, so do not assign an unrelated image, such as a preview, to -Y alone.
    if (missingSlots.size() == 1 || missingSlots.size() != unassignedFiles.size()) {
        std::erase(missingSlots, getFaceIndex(Face::ny));
    }
    for (std::size_t i = 0; i < missingSlots.size() && missingSlots.size() == unassignedFiles.size(); ++i) {
        set.files.at(missingSlots[i]) = unassignedFiles[i];
    }
    return set;
}

void requireUsableSet(const FaceSet& set) {
    if (set.isUsable()) {
        return;
    }
    const PathList unassignedFiles = listUnassignedFiles(set);
    std::string problems;
    for (const Face face : allFaces) {
        const std::size_t slot =
            getFaceIndex(set.suffixSet->conventions[0].arrangement.at(getFaceIndex(face)).source);
        if (!set.files.at(slot).empty() || face == Face::ny) {
            continue;
        }
        const std::string expectedName = getExpectedFileName(set, slot);
        const std::string nearest = toText(findNearestName(expectedName, unassignedFiles).filename());
        problems += formatText("{}face {} is missing: expected {}", problems.empty() ? "" : "; ",
                               faceName(face), expectedName);
        problems += nearest.empty() ? "" : formatText(" (is {} a misspelling of it?)", nearest);
    }
    fail(
        "{}: {}{}", toText(getSetDirectory(set).empty() ? "." : getSetDirectory(set)), problems,
        assignMisnamedFiles(set).isUsable() ? "; `skylume fix` accepts misnamed faces of the same size" : "");
}

void requireOrderedFaces(const StoredSky& sky) {
    if (sky.facesAreUnordered) {
        fail(
            "{}: the file names do not identify the faces, and no known order joins their edges; `skylume "
            "fix` "
            "assembles them, and --from faces takes them in file name order",
            sky.files.empty() ? "the sky" : toText(sky.files[0]));
    }
}

}  // namespace skylume
