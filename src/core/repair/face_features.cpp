#include "core/repair/face_features.hpp"

#include "base/parallel.hpp"

namespace skylume {

FaceFeatures extractFaceFeatures(const Cubemap& cube) {
    FaceFeatures features{extractFaceBorders(getFaces(cube))};
    const PerceptualEncoder encoder(features.borders);
    parallelFor(allFaces.size(), 1, [&](std::size_t i, std::size_t /*end*/) {
        features.thumbnails.at(i) = FaceThumbnail(cube.face(allFaces.at(i)), encoder);
    });
    return features;
}

}  // namespace skylume
