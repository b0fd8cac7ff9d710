#include "render/shadows/shadow_atlas.hpp"

#include <glm/gtc/matrix_access.hpp>
#include <glm/matrix.hpp>
#include <shaders/shadow_pyramid_base_comp.hpp>
#include <shaders/shadow_pyramid_reduce_comp.hpp>
#include <utility>

#include "render/resource_reuse.hpp"

namespace skylume {
namespace {

/// In world space.
FrustumSidePlanes computeTileSidePlanes(const ShadowCascades& layout, glm::dvec4 scaleOffset,
                                        double tileSize) {
    const auto makeEdgePlane = [&](int axis, double texel) {
        const glm::dvec3 normal(glm::row(layout.worldToLight, axis));
        return glm::dvec4(normal, (scaleOffset[2 + axis] - texel) / scaleOffset[axis] -
                                      glm::dot(normal, glm::dvec3(layout.origin)));
    };
    return {makeEdgePlane(0, 0), -makeEdgePlane(0, tileSize), makeEdgePlane(1, 0),
            -makeEdgePlane(1, tileSize)};
}

/// From camera-relative world space to the clip space of the whole atlas.
glm::mat4 computeTileProjection(const ShadowCascades& layout, const ShadowTile& tile,
                                std::uint32_t firstColumn, Extent extent) {
    const auto makeRow = [&](int axis, float scale, float offset) {
        return glm::vec4(glm::row(layout.worldToLight, axis) * scale, offset);
    };
    const glm::vec2 texelToClip = glm::vec2(2, -2) / glm::vec2(extent.width, extent.height);
    const glm::vec4 unitW(0, 0, 0, 1);
    const glm::vec4 x = makeRow(0, tile.scaleOffset.x, tile.scaleOffset.z + static_cast<float>(firstColumn));
    const glm::vec4 y = makeRow(1, tile.scaleOffset.y, tile.scaleOffset.w);
    return glm::transpose(glm::mat4(x * texelToClip.x - unitW, y * texelToClip.y + unitW,
                                    makeRow(2, tile.depthScaleOffset.x, tile.depthScaleOffset.y), unitW));
}

}  // namespace

void ShadowAtlas::renderTiles(const ShadowCascades& layout, std::vector<ShadowTile> tiles,
                              std::uint32_t tileSize, SurfacePass& surfacePass) {
    tiles_ = std::move(tiles);
    tileSize_ = tileSize;
    const auto tileCount = static_cast<std::uint32_t>(tiles_.size());
    const Extent extent = tileCount == 0 ? Extent{1, 1} : Extent{tileCount * tileSize, tileSize};
    std::vector<glsl::FrameConstants> tileConstants(tileCount);
    std::vector<ShadowAtlasTile> casterTiles;
    for (std::uint32_t tile = 0; tile < tileCount; ++tile) {
        tileConstants[tile].viewProjection =
            computeTileProjection(layout, tiles_[tile], tile * tileSize, extent);
        tileConstants[tile].cameraPosition = layout.origin;
        casterTiles.push_back({{glsl::frameSlot, gpu::makeUniformData(tileConstants[tile])},
                               {tile * tileSize, 0, {tileSize, tileSize}},
                               computeTileSidePlanes(layout, tiles_[tile].scaleOffset, tileSize)});
    }
    const std::vector<gpu::DrawCall> draws =
        surfacePass.buildShadowCasterDraws(casterTiles, layout.planesCastShadows);
    const gpu::TextureDesc desc{
        .extent = extent, .format = gpu::Format::depth32f, .usage = gpu::TextureUsage::renderTarget};
    device_.executePass(
        gpu::RenderPass{.depthTarget = &ensureTexture(device_, atlas_, desc), .draws = draws});
    buildDepthPyramid();
}

/// shaders/render/shadow_pyramid.glsl describes the layout.
void ShadowAtlas::buildDepthPyramid() {
    const Extent atlasExtent = atlas_->getDesc().extent;
    const glm::uvec2 cellCounts = glm::uvec2(atlasExtent.width, atlasExtent.height) / glsl::shadowCellSize;
    ensureBuffer(device_, depthPyramid_,
                 {gpu::BufferUsage::storageR32ui, sizeof(std::uint32_t) * 3 * cellCounts.x * cellCounts.y});
    const auto dispatchLevel = [&](const gpu::Shader& shader, std::uint32_t level) {
        const glm::uvec4 constants(cellCounts, level, 0);
        device_.executePass(gpu::ComputePass{
            .shader = &shader,
            .bindings = {{glsl::drawSlot, gpu::makeUniformData(constants)},
                         {glsl::shadowMapSlot, gpu::SampledTexture{atlas_.get(), {gpu::Filter::nearest}}},
                         {glsl::shadowPyramidStorageSlot, gpu::StorageBuffer{depthPyramid_.get()}}},
            .groupCounts = {gpu::computeGroupCount(cellCounts.x >> level, glsl::shadowPyramidGroupSize),
                            gpu::computeGroupCount(cellCounts.y >> level, glsl::shadowPyramidGroupSize), 1}});
    };
    if (cellCounts.y > 0) {
        dispatchLevel(shaders::shadowPyramidBaseComp, 0);
    }
    for (std::uint32_t level = 0; cellCounts.y >> level > 0; ++level) {
        dispatchLevel(shaders::shadowPyramidReduceComp, level);
    }
}

void ShadowAtlas::writeConstants(glsl::FrameConstants& frame) const {
    frame.shadowTileSize = static_cast<float>(tileSize_);
    frame.cascadeCount = static_cast<std::uint32_t>(tiles_.size());
    for (std::size_t i = 0; i < tiles_.size(); ++i) {
        const ShadowTile& tile = tiles_[i];
        frame.cascades[i] = {tile.scaleOffset, tile.depthScaleOffset, tile.maxPenumbraRadius,
                             tile.positionError};
    }
}

void ShadowAtlas::appendBindings(std::vector<gpu::Binding>& bindings) const {
    bindings.push_back({glsl::shadowMapSlot, gpu::SampledTexture{atlas_.get(), {gpu::Filter::nearest}}});
    bindings.push_back({glsl::shadowPyramidSlot, gpu::SampledBuffer{depthPyramid_.get()}});
}

}  // namespace skylume
