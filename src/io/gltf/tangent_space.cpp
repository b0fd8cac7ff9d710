#include "io/gltf/tangent_space.hpp"

#include <span>

namespace skylume::gltf {
namespace {

/// The directions of dP/du and -dP/dv, scaled by twice the triangle's area.
struct TriangleTangents {
    glm::vec3 tangent;
    glm::vec3 bitangent;
};

TriangleTangents computeTriangleTangents(const Vertex& a, const Vertex& b, const Vertex& c) {
    const glm::vec3 ab = toGlm(b.position) - toGlm(a.position);
    const glm::vec3 ac = toGlm(c.position) - toGlm(a.position);
    const glm::vec2 uvAb(b.u - a.u, b.v - a.v);
    const glm::vec2 uvAc(c.u - a.u, c.v - a.v);
    const float weight = glm::sign(uvAb.x * uvAc.y - uvAb.y * uvAc.x) * glm::length(glm::cross(ab, ac));
    // Solving ab = uvAb.x * dP/du + uvAb.y * dP/dv, and likewise for ac, by Cramer's rule gives these
    // numerators; only the sign of the determinant matters. dP/dv is negated because v points down.
    return {weight * safeNormalize(ab * uvAc.y - ac * uvAb.y, {}),
            weight * safeNormalize(ab * uvAc.x - ac * uvAb.x, {})};
}

}  // namespace

glm::vec3 orthonormalizeTangent(glm::vec3 normal, glm::vec3 tangent) {
    const glm::vec3 unitTangent = safeNormalize(tangent, {});
    const glm::vec3 projected = unitTangent - normal * glm::dot(normal, unitTangent);
    return glm::dot(projected, projected) > 1e-6F ? glm::normalize(projected)
                                                  : computeArbitraryTangent(normal);
}

void generateFlatNormals(ModelPart& part) {
    std::vector<Vertex> unweldedVertices;
    unweldedVertices.reserve(part.indices.size());
    for (std::uint32_t& index : part.indices) {
        unweldedVertices.push_back(part.vertices[index]);
        index = static_cast<std::uint32_t>(unweldedVertices.size() - 1);
    }
    for (std::size_t first = 0; first < unweldedVertices.size(); first += 3) {
        const std::span corners(&unweldedVertices[first], 3);
        const glm::vec3 ab = toGlm(corners[1].position) - toGlm(corners[0].position);
        const glm::vec3 ac = toGlm(corners[2].position) - toGlm(corners[0].position);
        const glm::vec3 normal = safeNormalize(glm::cross(ab, ac), {0, 1, 0});
        for (Vertex& vertex : corners) {
            vertex.normal = toVec3(normal);
            vertex.tangent = toVec3(computeArbitraryTangent(normal));
        }
    }
    part.vertices = std::move(unweldedVertices);
}

void generateTangents(ModelPart& part) {
    std::vector<Vertex>& vertices = part.vertices;
    for (Vertex& vertex : vertices) {
        vertex.tangent = {};
        vertex.bitangentSign = 0;
    }
    // Per vertex, the index of its copy with the opposite handedness; 0 (never a copy) means none.
    std::vector<std::uint32_t> mirroredCopies(vertices.size());
    for (std::size_t first = 0; first < part.indices.size(); first += 3) {
        const std::span corners(&part.indices[first], 3);
        const auto [tangent, bitangent] =
            computeTriangleTangents(vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]);
        for (std::uint32_t& index : corners) {
            const float sign =
                glm::sign(glm::dot(glm::cross(toGlm(vertices[index].normal), tangent), bitangent));
            if (sign * vertices[index].bitangentSign < 0) {
                if (mirroredCopies[index] == 0) {
                    mirroredCopies[index] = static_cast<std::uint32_t>(vertices.size());
                    vertices.push_back(vertices[index]);
                    vertices.back().tangent = {};
                }
                index = mirroredCopies[index];
            }
            if (sign != 0) {
                vertices[index].tangent = toVec3(toGlm(vertices[index].tangent) + tangent);
                vertices[index].bitangentSign = sign;
            }
        }
    }
    for (Vertex& vertex : vertices) {
        vertex.tangent = toVec3(orthonormalizeTangent(toGlm(vertex.normal), toGlm(vertex.tangent)));
        vertex.bitangentSign = vertex.bitangentSign < 0 ? -1.0F : 1.0F;
    }
}

}  // namespace skylume::gltf
