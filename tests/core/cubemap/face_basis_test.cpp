#include "core/cubemap/face_basis.hpp"

#include <gtest/gtest.h>

namespace skylume {
namespace {

TEST(FaceBasis, FollowsDirect3D) {
    const float s = 0.25F;
    const float t = 0.5F;
    const std::array<glm::vec3, 6> expected{
        {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}}};
    for (const Face face : allFaces) {
        const glm::vec3 direction = computeFaceDirection({face, s, t});
        EXPECT_EQ(direction, expected.at(static_cast<std::size_t>(face)));

        const FacePoint projected = projectToFace(4.0F * direction);
        EXPECT_EQ(projected.face, face);
        EXPECT_EQ(glm::vec2(projected.s, projected.t), glm::vec2(s, t));
    }
}

}  // namespace
}  // namespace skylume
