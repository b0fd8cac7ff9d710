#include "render/occluders/model_occluders.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <ranges>
#include <span>

#include "base/math.hpp"
#include "render/shader_interface.hpp"

namespace skylume {
namespace {

/// Less emission than this, as from compression noise in a map, leaves a surface opaque.
constexpr float minEmission = 0.05F;
/// Subdivision takes at most this many texture samples for a model, or one for each triangle.
constexpr double maxOpacitySampleCount = 1 << 20;
constexpr int maxSubdivisionDepth = 8;

enum class Opacity : std::uint8_t { clear, emissive, opaque, mixed };

std::uint32_t wrapTexelIndex(float coordinate, std::uint32_t size, Wrap wrap) {
    if (wrap == Wrap::repeat) {
        coordinate = glm::fract(coordinate);
    } else if (wrap == Wrap::mirror) {
        coordinate = 1 - std::abs(2 * glm::fract(coordinate / 2) - 1);
    }
    const auto extent = static_cast<float>(size);
    return static_cast<std::uint32_t>(std::fmin(std::fmax(coordinate * extent, 0.0F), extent - 1));
}

glm::vec4 sampleNearestTexel(const TextureMap& map, glm::vec2 uv) {
    return map.image ? toGlm(map.image->pixel(wrapTexelIndex(uv.x, map.image->width(), map.wrapU),
                                              wrapTexelIndex(uv.y, map.image->height(), map.wrapV)))
                     : glm::vec4(1);
}

bool isEmissive(glm::vec3 emission) {
    return std::max({emission.r, emission.g, emission.b}) >= minEmission;
}

/// shaders/render/masked_shadow.frag finds the same clear points for the sun.
Opacity classifyPoint(const ModelMaterial& material, glm::vec2 uv) {
    const float alpha = material.baseColor.a * sampleNearestTexel(material.baseColorMap, uv).a;
    // A metal transmits nothing.
    const float transmission =
        material.transmission * sampleNearestTexel(material.transmissionMap, uv).r *
        (1 - material.metallic * sampleNearestTexel(material.metallicRoughnessMap, uv).b);
    const float transmittance = 1 - (material.isBlended ? alpha : 1) * (1 - transmission);
    if (alpha < material.alphaCutoff.value_or(0) || transmittance >= glsl::minTransmittance) {
        return Opacity::clear;
    }
    return isEmissive(toGlm(material.emissive) * glm::vec3(sampleNearestTexel(material.emissiveMap, uv)))
               ? Opacity::emissive
               : Opacity::opaque;
}

/// The largest side of the maps that classifyPoint depends on, or 0 if its result is constant.
std::uint32_t getOpacityMapSize(const ModelMaterial& material) {
    const auto getSize = [](const TextureMap& map) {
        return map.image ? std::max(map.image->width(), map.image->height()) : 0;
    };
    const bool isTransmissive = material.transmission > 0;
    return std::max({material.alphaCutoff || material.isBlended ? getSize(material.baseColorMap) : 0,
                     isTransmissive ? getSize(material.transmissionMap) : 0,
                     isTransmissive && material.metallic > 0 ? getSize(material.metallicRoughnessMap) : 0,
                     isEmissive(toGlm(material.emissive)) ? getSize(material.emissiveMap) : 0});
}

struct TexturedCorner {
    glm::vec3 position;
    glm::vec2 uv;
};
using TexturedTriangle = std::array<TexturedCorner, 3>;

/// Null for a surface that blocks nothing.
TriangleMesh* selectMesh(ModelOccluders& occluders, Opacity opacity) {
    if (opacity == Opacity::opaque) {
        return &occluders.opaque;
    }
    return opacity == Opacity::emissive ? &occluders.emissive : nullptr;
}

void appendTriangle(const TexturedTriangle& triangle, Opacity opacity, ModelOccluders& occluders) {
    if (TriangleMesh* mesh = selectMesh(occluders, opacity)) {
        for (const TexturedCorner& corner : triangle) {
            mesh->indices.push_back(static_cast<std::uint32_t>(mesh->positions.size()));
            mesh->positions.push_back(toVec3(corner.position));
        }
    }
}

/// Returns the triangle's opacity if it is uniform. Otherwise appends its largest uniform parts.
// NOLINTNEXTLINE(misc-no-recursion): at most maxSubdivisionDepth deep.
Opacity subdivideTriangle(const TexturedTriangle& triangle, const ModelMaterial& material, int depth,
                          ModelOccluders& occluders) {
    const auto& [a, b, c] = triangle;
    if (depth <= 0) {
        return classifyPoint(material, (a.uv + b.uv + c.uv) / 3.0F);
    }
    const auto computeMidpoint = [](const TexturedCorner& p, const TexturedCorner& q) {
        return TexturedCorner{0.5F * (p.position + q.position), 0.5F * (p.uv + q.uv)};
    };
    const TexturedCorner ab = computeMidpoint(a, b);
    const TexturedCorner bc = computeMidpoint(b, c);
    const TexturedCorner ca = computeMidpoint(c, a);
    const std::array<TexturedTriangle, 4> parts{{{a, ab, ca}, {ab, b, bc}, {ca, bc, c}, {ab, bc, ca}}};
    std::array<Opacity, 4> opacities{};
    for (auto&& [part, opacity] : std::views::zip(parts, opacities)) {
        opacity = subdivideTriangle(part, material, depth - 1, occluders);
    }
    if (std::ranges::count(opacities, opacities.front()) == 4) {
        return opacities.front();
    }
    for (const auto& [part, opacity] : std::views::zip(parts, opacities)) {
        appendTriangle(part, opacity, occluders);
    }
    return Opacity::mixed;
}

/// Whether half of the triangle emits, as a lampshade with a frame or a pattern does.
bool isMostlyEmissive(const TexturedTriangle& triangle, const ModelMaterial& material) {
    constexpr int sampleCount = 24;
    const auto& [a, b, c] = triangle;
    int emissiveCount = 0;
    for (int index = 0; index < sampleCount; ++index) {
        // The R2 sequence, folded into the triangle.
        glm::vec2 weights = glm::fract(0.5F + static_cast<float>(index) * glm::vec2(0.7548777F, 0.5698403F));
        weights = weights.x + weights.y > 1 ? 1.0F - weights : weights;
        const glm::vec2 uv = a.uv + weights.x * (b.uv - a.uv) + weights.y * (c.uv - a.uv);
        emissiveCount += classifyPoint(material, uv) == Opacity::emissive ? 1 : 0;
    }
    return 2 * emissiveCount >= sampleCount;
}

void appendTexturedPart(const ModelPart& part, int maxDepth, ModelOccluders& occluders) {
    const auto mapSize = static_cast<float>(getOpacityMapSize(part.material));
    for (std::size_t first = 0; first + 2 < part.indices.size(); first += 3) {
        TexturedTriangle triangle{};
        for (std::size_t corner = 0; corner < triangle.size(); ++corner) {
            const Vertex& vertex = part.vertices[part.indices[first + corner]];
            triangle[corner] = {toGlm(vertex.position), {vertex.u, vertex.v}};
        }
        const auto& [a, b, c] = triangle;
        // Even a small map has edges, which need parts smaller than its texels.
        const float edgeTexels =
            std::max(mapSize, 64.0F) *
            std::max({glm::distance(a.uv, b.uv), glm::distance(b.uv, c.uv), glm::distance(c.uv, a.uv)});
        const int depth = std::min(std::ilogb(std::fmax(edgeTexels, 1.0F)), maxDepth);
        // A shade diffuses its light, so the pattern on it casts no shadow.
        const bool isShade = depth > 0 && isEmissive(toGlm(part.material.emissive)) &&
                             isMostlyEmissive(triangle, part.material);
        appendTriangle(
            triangle,
            isShade ? Opacity::emissive : subdivideTriangle(triangle, part.material, depth, occluders),
            occluders);
    }
}

void appendUniformPart(const ModelPart& part, TriangleMesh& mesh) {
    const auto baseVertex = static_cast<std::uint32_t>(mesh.positions.size());
    for (const Vertex& vertex : part.vertices) {
        mesh.positions.push_back(vertex.position);
    }
    for (const std::uint32_t index : std::span(part.indices).first(part.indices.size() / 3 * 3)) {
        mesh.indices.push_back(baseVertex + index);
    }
}

}  // namespace

ModelOccluders buildModelOccluders(const Model& model) {
    double texturedIndexCount = 3;
    for (const ModelPart& part : model.parts) {
        texturedIndexCount +=
            getOpacityMapSize(part.material) > 0 ? static_cast<double>(part.indices.size()) : 0;
    }
    const int maxDepth =
        std::min(std::ilogb(3 * maxOpacitySampleCount / texturedIndexCount) / 2, maxSubdivisionDepth);

    ModelOccluders occluders;
    for (const ModelPart& part : model.parts) {
        if (getOpacityMapSize(part.material) > 0) {
            appendTexturedPart(part, maxDepth, occluders);
        } else if (TriangleMesh* mesh = selectMesh(occluders, classifyPoint(part.material, {}))) {
            appendUniformPart(part, *mesh);
        }
    }
    return occluders;
}

}  // namespace skylume
