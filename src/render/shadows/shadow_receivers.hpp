#pragma once

#include <span>
#include <vector>

#include "render/render_view.hpp"
#include "render/shadows/oriented_box.hpp"

namespace skylume {

/// A scene's objects in light space, whose origin is the camera and whose +Z points towards the sun.
struct LightSpaceScene {
    LightSpaceScene(std::span<const Object> sceneObjects, glm::vec3 sunDirection, const RenderView& view);

    std::span<const Object> objects;
    glm::dmat3 worldToLight;
    std::vector<OrientedBox> boxes;      ///< Indexed like `objects`.
    std::vector<AxisAlignedBox> bounds;  ///< Indexed like `objects`.
};

/// A range of view-space depths, and the light-space bounds of the surfaces in it that may show a shadow.
struct ReceiverSlice {
    float nearDepth = 0;
    float farDepth = 0;
    AxisAlignedBox bounds;
};

/// Divides the view frustum into thin slices, and returns those that may show a shadow, nearest first.
/// `sunTangent` is the tangent of the sun's angular radius.
[[nodiscard]] std::vector<ReceiverSlice> findReceiverSlices(const LightSpaceScene& scene,
                                                            const RenderView& view, float sunTangent);

}  // namespace skylume
