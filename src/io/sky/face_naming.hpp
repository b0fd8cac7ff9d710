#pragma once

#include <string>
#include <vector>

#include "core/cubemap/face_order.hpp"

namespace skylume {

/// Six tokens that identify the faces in file names. They are usually suffixes, but match at any position.
struct FaceSuffixSet {
    /// The lower-case spellings of each suffix, the most common first.
    std::array<std::vector<std::string>, 6> spellings;
    /// In decreasing order of prior probability. `Placement::source` indexes `spellings`.
    std::vector<FaceConvention> conventions;
    /// A series of whole panoramas can have the same names.
    bool isSerialNumber = false;
};

[[nodiscard]] const std::vector<FaceSuffixSet>& getFaceSuffixSets();

/// The empty suffix set, for files whose names only sort them.
[[nodiscard]] const FaceSuffixSet& getNumberedSuffixSet();

}  // namespace skylume
