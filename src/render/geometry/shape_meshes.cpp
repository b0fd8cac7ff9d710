#include "render/geometry/shape_meshes.hpp"

#include <numbers>

#include "core/cubemap/face_basis.hpp"

namespace skylume {
namespace {

/// `corners` is top left, top right, bottom left, bottom right, as seen from outside.
void addQuad(ModelPart& mesh, std::array<std::uint32_t, 4> corners) {
    mesh.indices.insert(mesh.indices.end(),
                        {corners[0], corners[1], corners[2], corners[2], corners[1], corners[3]});
}

void addCubeFace(ModelPart& mesh, Face face, float distance) {
    const FaceBasis& basis = getFaceBasis(face);
    const auto baseVertex = static_cast<std::uint32_t>(mesh.vertices.size());
    for (const float t : {-0.5F, 0.5F}) {
        // FaceBasis is defined from inside the cube, so `right` points left when seen from outside.
        for (const float s : {0.5F, -0.5F}) {
            mesh.vertices.push_back(
                {.position = toVec3(distance * basis.forward + s * basis.right + t * basis.down),
                 .normal = toVec3(basis.forward)});
        }
    }
    addQuad(mesh, {baseVertex, baseVertex + 1, baseVertex + 2, baseVertex + 3});
}

/// 3x3 quads, of which the vertex shader keeps the center one around the camera. Depth interpolated from
/// vertices kilometers away has too little precision near the camera.
ModelPart buildLargePlaneMesh() {
    constexpr std::array<float, 4> edges{-0.5F, 0, 0, 0.5F};
    constexpr std::array<float, 4> cameraOffsets{0, -32, 32, 0};
    ModelPart mesh;
    for (std::uint32_t i = 0; i < 16; ++i) {
        const std::uint32_t x = i % 4;
        const std::uint32_t z = i / 4;
        mesh.vertices.push_back({{edges[x], 0, edges[z]}, cameraOffsets[x], {0, 1, 0}, cameraOffsets[z]});
        if (x > 0 && z > 0) {
            addQuad(mesh, {i - 1, i, i - 5, i - 4});
        }
    }
    return mesh;
}

ModelPart buildSphereMesh(std::uint32_t segmentCount) {
    ModelPart mesh;
    const float step = 2 * std::numbers::pi_v<float> / static_cast<float>(segmentCount);
    for (std::uint32_t ring = 0; ring <= segmentCount / 2; ++ring) {
        const float polarAngle = step * static_cast<float>(ring);
        const float radius = ring == segmentCount / 2 ? 0 : std::sin(polarAngle);
        for (std::uint32_t i = 0; i < segmentCount; ++i) {
            const float azimuth = step * static_cast<float>(i);
            const glm::vec3 normal(radius * std::cos(azimuth), std::cos(polarAngle),
                                   radius * std::sin(azimuth));
            mesh.vertices.push_back({.position = toVec3(0.5F * normal), .normal = toVec3(normal)});
            if (ring > 0) {
                const std::uint32_t current = ring * segmentCount + i;
                const std::uint32_t next = ring * segmentCount + (i + 1) % segmentCount;
                addQuad(mesh, {current - segmentCount, next - segmentCount, current, next});
            }
        }
    }
    return mesh;
}

}  // namespace

ModelPart buildShapeMesh(Shape shape, std::uint32_t segmentCount) {
    if (shape == Shape::sphere) {
        return buildSphereMesh(segmentCount);
    }
    if (shape == Shape::plane && segmentCount > 1) {
        return buildLargePlaneMesh();
    }
    ModelPart mesh;
    if (shape == Shape::plane) {
        addCubeFace(mesh, Face::py, 0);
    } else {
        for (const Face face : allFaces) {
            addCubeFace(mesh, face, 0.5F);
        }
    }
    return mesh;
}

std::uint32_t selectSphereSegmentCount(float radiusInPixels) {
    // A quad's center lies radius * step^2 / 4 inside the sphere. With step = 2 pi / n, an error of at most
    // 0.3 pixels requires n >= pi * sqrt(radius / 0.3).
    const float minSegmentCount = std::numbers::pi_v<float> * std::sqrt(radiusInPixels / 0.3F);
    for (const std::uint32_t segmentCount : {6U, 8U, 12U, 16U, 24U, 32U, 48U, 64U, 96U, 128U, 192U, 256U}) {
        if (static_cast<float>(segmentCount) >= minSegmentCount) {
            return segmentCount;
        }
    }
    return 512;
}

}  // namespace skylume
