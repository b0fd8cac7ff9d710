#include "io/sky/face_search.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "base/fail.hpp"
#include "io/files/paths.hpp"
#include "skylume/sky_io.hpp"

namespace skylume {
namespace {

namespace fs = std::filesystem;

/// A pattern that fewer files share is treated as a coincidence.
constexpr std::size_t minFaceSetSize = 3;

/// Which parts of their names the files of a set must share, the strictest first.
enum class NameMatch { exceptSuffix, exceptSuffixAndExtension, any };

std::string makeGroupKey(const FaceSet& set, NameMatch match) {
    const std::size_t tailLength =
        match == NameMatch::exceptSuffix ? std::string::npos : set.nameTail.rfind('.');
    return match == NameMatch::any ? ""
                                   : toLowerCase(set.namePrefix + '/' + set.nameTail.substr(0, tailLength));
}

/// Groups files whose names are equal except for a suffix from `suffixSet`.
std::map<std::string, FaceSet> groupBySuffix(const PathList& files, const FaceSuffixSet& suffixSet,
                                             NameMatch match) {
    std::map<std::string, FaceSet> sets;
    for (const fs::path& file : files) {
        const std::string name = toText(file.filename());
        const std::string stem = toLowerCase(toText(file.stem()));
        for (std::size_t slot = 0; slot < 6; ++slot) {
            for (const std::string& suffix : suffixSet.spellings.at(slot)) {
                for (auto position = stem.find(suffix); position != std::string::npos;
                     position = stem.find(suffix, position + 1)) {
                    const FaceSet pattern{
                        &suffixSet, {}, name.substr(0, position), name.substr(position + suffix.size())};
                    FaceSet& set = sets.try_emplace(makeGroupKey(pattern, match), pattern).first->second;
                    set.files.at(slot) = set.files.at(slot).empty() ? file : set.files.at(slot);
                }
            }
        }
    }
    return sets;
}

void addNamedSets(std::vector<FaceSet>& sets, const PathList& files, NameMatch match) {
    for (const FaceSuffixSet& suffixSet : getFaceSuffixSets()) {
        if (match == NameMatch::any && suffixSet.spellings[0][0].size() == 1) {
            continue;  // Single letters are ambiguous in unrelated names.
        }
        for (const auto& [key, set] : groupBySuffix(files, suffixSet, match)) {
            const bool distinct = std::set(set.files.begin(), set.files.end()).size() == 6;
            if (match == NameMatch::any ? set.getFileCount() == 6 && distinct
                                        : set.getFileCount() >= minFaceSetSize) {
                sets.push_back(set);
            }
        }
    }
}

/// Adds the groups of six files whose names differ only in their last number.
void addNumberedSets(std::vector<FaceSet>& sets, const PathList& files) {
    std::map<std::string, PathList> groups;
    for (const fs::path& file : files) {
        std::string key = toLowerCase(toText(file.filename()));
        const std::size_t last = key.find_last_of("0123456789", key.rfind('.'));
        const std::size_t first =
            last == std::string::npos ? last : key.find_last_not_of("0123456789", last) + 1;
        groups[last == std::string::npos ? key : key.replace(first, last + 1 - first, "/")].push_back(file);
    }
    for (const auto& [key, group] : groups) {
        if (group.size() == 6) {
            std::ranges::copy(group, sets.emplace_back(FaceSet{&getNumberedSuffixSet()}).files.begin());
        }
    }
}

/// Whether `stem` is a prefix of `reference`, then a face suffix, then a tail of `reference`.
bool differsOnlyBySuffix(std::string_view stem, std::string_view reference) {
    static const auto suffixes = [] {
        std::set<std::string_view> all;
        for (const FaceSuffixSet& suffixSet : getFaceSuffixSets()) {
            for (const auto& spellings : suffixSet.spellings) {
                all.insert(spellings.begin(), spellings.end());
            }
        }
        return all;
    }();
    static const std::size_t maxSuffixLength = std::ranges::max(suffixes, {}, &std::string_view::size).size();
    const std::size_t latestStart = std::ranges::mismatch(stem, reference).in1 - stem.begin();
    const std::size_t earliestEnd =
        stem.rend() - std::mismatch(stem.rbegin(), stem.rend(), reference.rbegin(), reference.rend()).first;
    for (std::size_t start = earliestEnd - std::min(earliestEnd, maxSuffixLength); start <= latestStart;
         ++start) {
        for (std::size_t end = std::max(start, earliestEnd);
             end <= std::min(start + maxSuffixLength, stem.size()); ++end) {
            if (suffixes.contains(stem.substr(start, end - start))) {
                return true;
            }
        }
    }
    return false;
}

}  // namespace

PathList listImageFiles(const fs::path& directory) {
    PathList files;
    std::error_code error;
    for (fs::directory_iterator entry(directory.empty() ? "." : directory, error), end;
         !error && entry != end; entry.increment(error)) {
        const fs::path name = entry->path().filename();
        std::error_code ignoredError;
        if (hasImageExtension(name) && !toText(name).starts_with('.') &&
            entry->is_regular_file(ignoredError)) {
            files.push_back(directory / name);
        }
    }
    if (error) {
        fail("{}: cannot list the directory: {}", toText(directory), error.message());
    }
    // Shorter names first, so that 9 sorts before 10.
    std::ranges::sort(files, [](const fs::path& a, const fs::path& b) {
        return a.native().size() != b.native().size() ? a.native().size() < b.native().size() : a < b;
    });
    return files;
}

std::vector<FaceSet> groupFaceSets(const PathList& files, const PathList& suffixCandidates) {
    std::vector<FaceSet> candidates;
    addNamedSets(candidates, suffixCandidates, NameMatch::exceptSuffix);
    addNamedSets(candidates, suffixCandidates, NameMatch::exceptSuffixAndExtension);
    if (files.size() == 6) {
        addNamedSets(candidates, suffixCandidates, NameMatch::any);
    }
    addNumberedSets(candidates, files);
    std::ranges::stable_sort(candidates, std::greater(), &FaceSet::getFileCount);
    if (files.size() == 6 && (candidates.empty() || candidates[0].getFileCount() == minFaceSetSize)) {
        candidates.assign(1, {&getNumberedSuffixSet()});
        std::ranges::copy(files, candidates[0].files.begin());
        std::ranges::sort(candidates[0].files);
    }

    std::vector<FaceSet> sets;
    std::set<fs::path> assignedFiles;
    const auto isAssigned = [&](const fs::path& file) { return assignedFiles.contains(file); };
    for (const FaceSet& set : candidates) {
        if (std::ranges::none_of(set.files, isAssigned)) {
            std::ranges::copy_if(set.files, std::inserter(assignedFiles, assignedFiles.end()),
                                 [](const fs::path& file) { return !file.empty(); });
            sets.push_back(set);
        }
    }
    return sets;
}

std::vector<FaceSet> findSiblingFaceSets(const fs::path& file) {
    // In a large directory, grouping every file would take far longer than reading the sky.
    constexpr std::size_t fullSearchLimit = 100;
    const PathList files = listImageFiles(file.parent_path());
    const std::string stem = toLowerCase(toText(file.stem()));
    PathList similarFiles;
    std::ranges::copy_if(files, std::back_inserter(similarFiles), [&](const fs::path& other) {
        return files.size() <= fullSearchLimit ||
               differsOnlyBySuffix(toLowerCase(toText(other.stem())), stem);
    });
    return groupFaceSets(files, similarFiles);
}

}  // namespace skylume
