#include "render/fixture.hpp"

namespace skylume::test {
namespace {

TEST(Planes, LargePlaneKeepsDepthPrecisionNearTheCamera) {
    Scene scene = makeDarkScene();
    scene.camera = {.position = {1, 3, -2}, .nearPlane = 0.01F};
    scene.ambient = {.mode = AmbientMode::uniform, .color = Rgb{1, 1, 1}};
    scene.objects = {makeFloor(20000), makeFloor(100)};
    scene.objects[0].yaw = 20;
    scene.objects[1].albedo = {0.5F, 0.5F, 0.5F};
    for (const auto& [height, visibleAlbedo] : {std::pair(0.01F, 0.5F), std::pair(-0.01F, 1.0F)}) {
        scene.objects[1].position.y = height;
        const Image image = renderLinear(scene);
        EXPECT_EQ(computeMaxOverPixels(
                      image, [&](auto x, auto y) { return std::abs(image.pixel(x, y).r - visibleAlbedo); }),
                  0);
    }
}

}  // namespace
}  // namespace skylume::test
