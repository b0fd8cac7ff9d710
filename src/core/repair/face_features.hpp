#pragma once

#include "core/cubemap/seams.hpp"
#include "core/repair/thumbnail.hpp"

namespace skylume {

/// The solver's inputs for six faces.
struct FaceFeatures {
    std::array<FaceBorder, 6> borders;  ///< Empty for a synthesized face.
    std::array<FaceThumbnail, 6> thumbnails;
    bool namesAreUnordered = false;

    [[nodiscard]] bool isSynthesized(Face face) const { return borders.at(getFaceIndex(face)).sides.empty(); }
};

[[nodiscard]] FaceFeatures extractFaceFeatures(const Cubemap& cube);

}  // namespace skylume
