#pragma once

#include <glm/trigonometric.hpp>

#include "render/fixture.hpp"
#include "render/geometry/shape_meshes.hpp"

namespace skylume::test {

/// A model with the triangles of `shape`.
inline std::shared_ptr<const Model> makeShapeModel(Shape shape, std::uint32_t segmentCount,
                                                   const ModelMaterial& material = {.metallic = 0}) {
    auto model = std::make_shared<Model>(Model{.parts = {buildShapeMesh(shape, segmentCount)},
                                               .lower = {-0.5F, -0.5F, -0.5F},
                                               .upper = {0.5F, 0.5F, 0.5F}});
    model->parts.front().material = material;
    for (Vertex& vertex : model->parts.front().vertices) {
        vertex.u = vertex.position.x + 0.5F;
        vertex.v = vertex.position.z + 0.5F;
    }
    return model;
}

inline constexpr std::uint32_t floorViewSize = 101;

/// A 10 m square of white floor, seen from 0.2 m above its center, so that higher objects are not visible.
inline Scene makeFloorViewScene() {
    Scene scene = makeDarkScene({floorViewSize, floorViewSize});
    scene.camera = {.position = {0, 0.2F, 0}, .fov = 2 * glm::degrees(std::atan(25.0F)), .nearPlane = 0.01F};
    scene.objects = {makeFloor(20)};
    return scene;
}

/// The x and z at a pixel's center in that scene.
inline glm::vec2 getFloorPosition(std::uint32_t x, std::uint32_t y) {
    return (glm::vec2(x, y) + 0.5F) * glm::vec2(10, -10) / float{floorViewSize} + glm::vec2(-5, 5);
}

}  // namespace skylume::test
