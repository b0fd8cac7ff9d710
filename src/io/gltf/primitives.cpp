#include "io/gltf/primitives.hpp"

#include <algorithm>
#include <glm/mat3x3.hpp>
#include <numeric>
#include <ranges>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "io/gltf/accessors.hpp"
#include "io/gltf/tangent_space.hpp"

namespace skylume::gltf {
namespace {

/// Reads the vertex attributes of a primitive instance. An absent attribute yields an empty vector.
class AttributeReader {
public:
    AttributeReader(const Document& document, const PrimitiveInstance& instance)
        : document_(document),
          instance_(instance),
          vertexCount_(getPrimitiveSize(document, *instance.primitive).vertexCount) {}

    template <typename Element>
    [[nodiscard]] std::vector<Element> readAttribute(const std::string& name) const {
        return readFromAttributes<Element>(instance_.primitive->attributes, name);
    }

    [[nodiscard]] std::vector<glm::vec3> readMorphedAttribute(const std::string& name) const {
        std::vector<glm::vec3> values = readAttribute<glm::vec3>(name);
        for (const auto [target, morphWeight] :
             std::views::zip(instance_.primitive->targets, instance_.morphWeights)) {
            const auto weight = static_cast<float>(morphWeight);
            if (weight == 0 || values.empty()) {
                continue;
            }
            const std::vector<glm::vec3> offsets = readFromAttributes<glm::vec3>(target, name);
            for (std::size_t i = 0; i < offsets.size(); ++i) {
                values[i] += weight * offsets[i];
            }
        }
        return values;
    }

    /// Linear blend skinning: per vertex, the weighted sum of its joint matrices.
    [[nodiscard]] std::vector<glm::mat4> computeSkinMatrices() const {
        std::vector<glm::mat4> transforms;
        for (int set = 0; !instance_.jointMatrices.empty(); ++set) {
            const auto joints = readAttribute<glm::vec4>(formatText("JOINTS_{}", set));
            const auto weights = readAttribute<glm::vec4>(formatText("WEIGHTS_{}", set));
            if (joints.empty() || weights.empty()) {
                break;
            }
            transforms.resize(vertexCount_, glm::mat4(0));
            for (std::size_t i = 0; i < vertexCount_; ++i) {
                for (int k = 0; k < 4; ++k) {
                    transforms[i] +=
                        weights[i][k] == 0 ? glm::mat4(0) : weights[i][k] * getJointMatrix(joints[i][k]);
                }
            }
        }
        return transforms;
    }

private:
    template <typename Element>
    [[nodiscard]] std::vector<Element> readFromAttributes(const std::map<std::string, int>& attributes,
                                                          const std::string& name) const {
        const auto found = attributes.find(name);
        if (found == attributes.end()) {
            return {};
        }
        std::vector<Element> values = readAccessor<Element>(document_, found->second);
        if (values.size() != vertexCount_) {
            fail("a mesh has {} positions but {} values of {}", vertexCount_, values.size(), name);
        }
        return values;
    }

    [[nodiscard]] const glm::mat4& getJointMatrix(float index) const {
        if (index < 0 || index >= static_cast<float>(instance_.jointMatrices.size())) {
            fail("joint {} does not exist", formatNumber(index));
        }
        return instance_.jointMatrices[static_cast<std::size_t>(index)];
    }

    const Document& document_;
    const PrimitiveInstance& instance_;
    std::size_t vertexCount_;
};

/// An affine transform with its normal matrix and the sign of its determinant.
struct VertexTransform {
    explicit VertexTransform(const glm::mat4& toWorld) : linear(toWorld), translation(toWorld[3]) {
        // The cofactor matrix is det(M) * transpose(inverse(M)), and is also defined for a singular M.
        normalMatrix = {glm::cross(linear[1], linear[2]), glm::cross(linear[2], linear[0]),
                        glm::cross(linear[0], linear[1])};
        handedness = glm::dot(normalMatrix[0], linear[0]) > 0 ? 1.0F : -1.0F;
        normalMatrix *= handedness;
    }

    glm::mat3 linear;
    glm::vec3 translation;
    glm::mat3 normalMatrix{};
    float handedness = 1;
};

struct VertexAttributes {
    std::vector<glm::vec3> positions;
    std::vector<glm::vec3> normals;
    std::vector<glm::vec4> tangents;
    std::vector<glm::mat4> skinMatrices;

    [[nodiscard]] Vertex transformVertex(std::size_t i, const VertexTransform& transform) const {
        const glm::vec3 normal =
            safeNormalize(normals.empty() ? glm::vec3(0) : transform.normalMatrix * normals[i], {0, 1, 0});
        const bool hasTangents = !tangents.empty();
        return {
            .position = toVec3(transform.linear * positions[i] + transform.translation),
            .normal = toVec3(normal),
            .tangent =
                toVec3(hasTangents ? orthonormalizeTangent(normal, transform.linear * glm::vec3(tangents[i]))
                                   : computeArbitraryTangent(normal)),
            .bitangentSign = hasTangents && tangents[i].w < 0 ? -transform.handedness : transform.handedness};
    }
};

std::vector<std::uint32_t> buildTriangleList(const Document& document, const tinygltf::Primitive& primitive) {
    const PrimitiveSize size = getPrimitiveSize(document, primitive);
    std::vector<std::uint32_t> indices;
    if (primitive.indices >= 0) {
        indices = readAccessor<std::uint32_t>(document, primitive.indices);
        if (const std::uint32_t maxIndex = std::ranges::max(indices); maxIndex >= size.vertexCount) {
            fail("accessor {} refers to vertex {} of only {}", primitive.indices, maxIndex, size.vertexCount);
        }
    } else {
        indices.resize(size.vertexCount);
        std::iota(indices.begin(), indices.end(), 0U);
    }
    if (primitive.mode == TINYGLTF_MODE_TRIANGLES) {
        indices.resize(3 * size.triangleCount);
        return indices;
    }
    std::vector<std::uint32_t> triangleIndices;
    triangleIndices.reserve(3 * size.triangleCount);
    for (std::size_t i = 0; i < size.triangleCount; ++i) {
        if (primitive.mode == TINYGLTF_MODE_TRIANGLE_FAN) {
            triangleIndices.insert(triangleIndices.end(), {indices[i + 1], indices[i + 2], indices[0]});
        } else {
            triangleIndices.insert(triangleIndices.end(),
                                   {indices[i], indices[i + 1 + i % 2], indices[i + 2 - i % 2]});
        }
    }
    return triangleIndices;
}

void assignTextureCoordinates(const AttributeReader& reader, const UvMapping& mapping, ModelPart& part,
                              NoteSet& notes) {
    const auto coordinates = reader.readAttribute<glm::vec2>(formatText("TEXCOORD_{}", mapping.texCoordSet));
    if (coordinates.empty()) {
        notes.add("a textured mesh has no texture coordinates, so it samples a single texel");
    }
    for (std::size_t i = 0; i < coordinates.size(); ++i) {
        const glm::vec2 uv = mapping.transform * glm::vec3(coordinates[i], 1);
        part.vertices[i].u = uv.x;
        part.vertices[i].v = uv.y;
    }
}

void tintByVertexColors(const std::vector<glm::vec4>& colors, ModelMaterial& material, NoteSet& notes) {
    if (colors.empty()) {
        return;
    }
    if (std::ranges::adjacent_find(colors, std::not_equal_to()) != colors.end()) {
        notes.add("vertex colours are averaged over each mesh");
    }
    const glm::dvec4 sum = std::ranges::fold_left(colors, glm::dvec4(0), std::plus<glm::dvec4>());
    const glm::vec4 mean(glm::clamp(sum / static_cast<double>(colors.size()), 0.0, 1.0));
    const glm::vec4 tinted = toGlm(material.baseColor) * mean;
    material.baseColor = toRgba(glm::vec3(tinted), tinted.w);
}

}  // namespace

PrimitiveSize getPrimitiveSize(const Document& document, const tinygltf::Primitive& primitive) {
    const auto positions = primitive.attributes.find("POSITION");
    if (positions == primitive.attributes.end()) {
        return {};
    }
    const auto getCount = [&](int index) { return getItem(document.accessors, index, "accessor").count; };
    const std::uint64_t vertexCount = getCount(positions->second);
    const std::uint64_t indexCount = primitive.indices < 0 ? vertexCount : getCount(primitive.indices);
    switch (primitive.mode) {
        case TINYGLTF_MODE_TRIANGLES:
            return {vertexCount, indexCount / 3};
        case TINYGLTF_MODE_TRIANGLE_STRIP:
        case TINYGLTF_MODE_TRIANGLE_FAN:
            return {vertexCount, std::max<std::uint64_t>(indexCount, 2) - 2};
        default:
            return {vertexCount, 0};
    }
}

ModelPart buildPart(const Document& document, const PrimitiveInstance& instance,
                    const MaterialWithUvMapping& material, NoteSet& notes) {
    const AttributeReader reader(document, instance);
    ModelPart part{.indices = buildTriangleList(document, *instance.primitive),
                   .material = material.material};
    const bool normalMapped = part.material.normalMap.image != nullptr;
    const VertexAttributes source{
        reader.readMorphedAttribute("POSITION"), reader.readMorphedAttribute("NORMAL"),
        normalMapped ? reader.readAttribute<glm::vec4>("TANGENT") : std::vector<glm::vec4>(),
        reader.computeSkinMatrices()};
    const VertexTransform transform(source.skinMatrices.empty() ? instance.toWorld
                                                                : source.skinMatrices.front());
    part.vertices = makeLargeVector<Vertex>(source.positions.size());
    parallelFor(part.vertices.size(), elementsPerTask, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i) {
            part.vertices[i] = source.skinMatrices.empty()
                                   ? source.transformVertex(i, transform)
                                   : source.transformVertex(i, VertexTransform(source.skinMatrices[i]));
        }
    });
    // toWorld includes the reflection to left-handed space, so the winding is reversed unless the node
    // transform is also a reflection.
    if (transform.handedness < 0) {
        for (std::size_t first = 0; first < part.indices.size(); first += 3) {
            std::swap(part.indices[first + 1], part.indices[first + 2]);
        }
    }

    if (material.mapping) {
        assignTextureCoordinates(reader, *material.mapping, part, notes);
    }
    tintByVertexColors(reader.readAttribute<glm::vec4>("COLOR_0"), part.material, notes);
    if (source.normals.empty()) {
        generateFlatNormals(part);
    }
    if (normalMapped && (source.normals.empty() || source.tangents.empty())) {
        generateTangents(part);
    }
    return part;
}

}  // namespace skylume::gltf
