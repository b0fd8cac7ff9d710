#include "core/cubemap/orientation.hpp"

#include <algorithm>

#include "core/image/pixel_order.hpp"

namespace skylume {

std::string_view describeOrientation(Orientation orientation) {
    static constexpr std::array<std::string_view, 8> descriptions{"upright",
                                                                  "rotated 90 degrees clockwise",
                                                                  "rotated 180 degrees",
                                                                  "rotated 90 degrees counterclockwise",
                                                                  "mirrored left to right",
                                                                  "mirrored about its rising diagonal",
                                                                  "mirrored top to bottom",
                                                                  "mirrored about its falling diagonal"};
    return descriptions.at(orientation.getIndex());
}

PixelStrides computePixelStrides(Orientation orientation, glm::ivec2 originalSize) {
    const Orientation inverse = orientation.getInverse();
    const auto getPixelIndex = [&](glm::ivec2 p) { return std::ptrdiff_t{p.y} * originalSize.x + p.x; };
    const glm::ivec2 corner = (1 - inverse({1, 1})) / 2 * (originalSize - 1);
    return {getPixelIndex(corner), getPixelIndex(inverse({1, 0})), getPixelIndex(inverse({0, 1}))};
}

Image orientImage(const Image& image, Orientation orientation) {
    const glm::ivec2 sourceXAxis = orientation.getInverse()({1, 0});
    const glm::ivec2 sourceYAxis = orientation.getInverse()({0, 1});
    return normalizePixelOrder(image.clone(), {.transposed = sourceXAxis.x == 0,
                                               .rightToLeft = sourceXAxis.x + sourceXAxis.y < 0,
                                               .bottomToTop = sourceYAxis.x + sourceYAxis.y < 0});
}

Arrangement composeArrangements(const Arrangement& first, const Arrangement& second) {
    Arrangement result;
    std::ranges::transform(second, result.begin(), [&](Placement placement) {
        const Placement earlier = first.at(getFaceIndex(placement.source));
        return Placement{earlier.source, earlier.orientation.composeWith(placement.orientation)};
    });
    return result;
}

Arrangement makeArrangement(const glm::mat3& symmetry) {
    Arrangement result;
    for (const Face face : allFaces) {
        // The eight orientations map this point to distinct points, so it identifies them.
        const FacePoint transformed = projectToFace(symmetry * computeFaceDirection({face, 0.5F, 0.25F}));
        const glm::ivec2 offset = glm::round(4.0F * glm::vec2(transformed.s, transformed.t));
        const auto matches = [&](Orientation orientation) { return orientation({2, 1}) == offset; };
        result.at(getFaceIndex(transformed.face)) = {face, *std::ranges::find_if(allOrientations, matches)};
    }
    return result;
}

std::span<const Arrangement> getCubeSymmetries() {
    static const std::vector<Arrangement> symmetries = [] {
        std::vector<Arrangement> all;
        std::array axes{0, 1, 2};
        do {
            for (unsigned signs = 0; signs < 8; ++signs) {
                glm::mat3 matrix(0);
                for (int axis = 0; axis < 3; ++axis) {
                    matrix[axis][axes.at(axis)] = ((signs >> axis) & 1U) != 0 ? -1 : 1;
                }
                all.push_back(makeArrangement(matrix));
            }
        } while (std::ranges::next_permutation(axes).found);
        return all;
    }();
    return symmetries;
}

Cubemap::Faces arrangeFaces(Cubemap::Faces images, const Arrangement& arrangement) {
    Cubemap::Faces faces;
    std::ranges::transform(arrangement, faces.begin(), [&](Placement placement) {
        Image image = std::move(images.at(getFaceIndex(placement.source)));
        const bool isUnchanged = placement.orientation == Orientation{} || image.width() == 0;
        return isUnchanged ? std::move(image) : orientImage(image, placement.orientation);
    });
    return faces;
}

Cubemap rearrangeFaces(const Cubemap& cube, const Arrangement& arrangement) {
    Cubemap result;
    for (std::uint32_t level = 0; level < cube.levels(); ++level) {
        Cubemap::Faces faces;
        std::ranges::transform(arrangement, faces.begin(), [&](Placement placement) {
            return orientImage(cube.face(placement.source, level), placement.orientation);
        });
        result.addLevel(std::move(faces));
    }
    return result;
}

}  // namespace skylume
