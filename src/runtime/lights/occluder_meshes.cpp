#include "runtime/lights/occluder_meshes.hpp"

#include <algorithm>
#include <array>

#include "runtime/context.hpp"

namespace skylume::runtime {
namespace {

constexpr std::uint32_t maxTrianglesPerLeaf = 3;

void validateMesh(const SkylumeOccluderMesh& mesh, std::size_t meshIndex) {
    if (mesh.indexCount % 3 != 0) {
        throwFailure(SKYLUME_ERROR_INVALID_ARGUMENT, "meshes[{}].indexCount must be a multiple of 3, not {}",
                     meshIndex, mesh.indexCount);
    }
    if (mesh.positionStride % 4 != 0 || (mesh.positionStride != 0 && mesh.positionStride < 12)) {
        throwFailure(SKYLUME_ERROR_INVALID_ARGUMENT,
                     "meshes[{}].positionStride must be a multiple of 4 and at least 12, not {}", meshIndex,
                     mesh.positionStride);
    }
    if (mesh.indexCount != 0 && (mesh.positions == nullptr || mesh.indices == nullptr)) {
        throwFailure(SKYLUME_ERROR_INVALID_ARGUMENT, "meshes[{}].positions and indices must not be null",
                     meshIndex);
    }
    for (const std::uint32_t index : std::span(mesh.indices, mesh.indexCount)) {
        if (index >= mesh.vertexCount) {
            throwFailure(SKYLUME_ERROR_INVALID_ARGUMENT,
                         "meshes[{}] has the index {} but a vertexCount of {}", meshIndex, index,
                         mesh.vertexCount);
        }
    }
}

std::array<glm::vec3, 3> getTriangle(const SkylumeOccluderMesh& mesh, std::size_t triangleIndex) {
    const std::size_t floatsPerVertex = mesh.positionStride != 0 ? mesh.positionStride / sizeof(float) : 3;
    std::array<glm::vec3, 3> vertices{};
    for (std::size_t corner = 0; corner < vertices.size(); ++corner) {
        const float* position = mesh.positions + mesh.indices[3 * triangleIndex + corner] * floatsPerVertex;
        vertices[corner] = {position[0], position[1], position[2]};
    }
    return vertices;
}

Aabb computeTriangleBounds(const std::array<glm::vec3, 3>& vertices) {
    Aabb bounds;
    for (const glm::vec3& vertex : vertices) {
        for (const float coordinate : {vertex.x, vertex.y, vertex.z}) {
            requireInRange(coordinate, -maxCoordinate, maxCoordinate, "each of a mesh's positions");
        }
        bounds.includeBox({vertex, vertex});
    }
    return bounds;
}

}  // namespace

OccluderMeshes::OccluderMeshes(std::span<const SkylumeOccluderMesh> sources,
                               std::pmr::memory_resource& allocator)
    : meshes(sources.size(), &allocator), texels(&allocator) {
    for (std::size_t meshIndex = 0; meshIndex < sources.size(); ++meshIndex) {
        const SkylumeOccluderMesh& source = sources[meshIndex];
        validateMesh(source, meshIndex);
        Mesh& mesh = meshes[meshIndex];
        std::pmr::vector<BvhPrimitive> triangles(source.indexCount / 3, &allocator);
        for (std::uint32_t index = 0; index < triangles.size(); ++index) {
            triangles[index] = {computeTriangleBounds(getTriangle(source, index)), index};
            mesh.bounds.includeBox(triangles[index].bounds);
        }
        BvhBuilder builder(triangles.size(), maxTrianglesPerLeaf, allocator);
        builder.buildTree(triangles);
        builder.refitTree(triangles);

        mesh.address = texels.size();
        mesh.endAddress = mesh.address + builder.getTexelCount(SKYLUME_TRIANGLE_TEXELS);
        if (mesh.endAddress > maxBufferElementCount) {
            throwFailure(SKYLUME_ERROR_INVALID_ARGUMENT,
                         "the occluder meshes exceed the limit of {} texels, about 28 million triangles",
                         maxBufferElementCount);
        }
        texels.resize(mesh.endAddress);
        builder.writeTexels(triangles, SKYLUME_TRIANGLE_TEXELS, texels, mesh.address,
                            [&](std::uint32_t index, std::span<glm::vec4> triangleTexels) {
                                const auto [a, b, c] = getTriangle(source, index);
                                triangleTexels[0] = {a, -1};
                                triangleTexels[1] = {b - a, 0};
                                triangleTexels[2] = {c - a, 0};
                            });
    }
    texels.resize(std::max<std::size_t>(texels.size(), 1));
}

}  // namespace skylume::runtime
