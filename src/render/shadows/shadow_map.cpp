#include "render/shadows/shadow_map.hpp"

#include <algorithm>
#include <glm/gtc/matrix_access.hpp>
#include <shaders/far_shadow_filter_comp.hpp>

#include "render/resource_reuse.hpp"

namespace skylume {
namespace {

std::vector<ShadowTile> collectShadowTiles(const auto& cascadesOrLayers) {
    std::vector<ShadowTile> tiles;
    tiles.reserve(cascadesOrLayers.size());
    for (const auto& item : cascadesOrLayers) {
        tiles.push_back(item.tile);
    }
    return tiles;
}

/// Returns the number of points in all grids.
std::uint32_t writeFarLayerConstants(const ShadowCascades& layout, glsl::FrameConstants& frame) {
    std::uint32_t pointCount = 0;
    for (std::size_t i = 0; i < layout.farLayers.size(); ++i) {
        const FarShadowLayer& layer = layout.farLayers[i];
        frame.farLayers[i] = {layer.gridScaleOffset,
                              layer.gridSize,
                              pointCount,
                              layer.planeZ,
                              layer.minDistance,
                              layer.slicesPerOctave,
                              layer.overlapsPrevious ? 1U : 0U};
        pointCount += layer.gridSize.x * layer.gridSize.y * layer.gridSize.z;
    }
    return pointCount;
}

}  // namespace

void ShadowMap::renderFarLayers(const ShadowCascades& layout, SurfacePass& surfacePass,
                                glsl::FrameConstants frame) {
    farAtlas_.renderTiles(layout, collectShadowTiles(layout.farLayers), layout.getFarTileSize(), surfacePass);
    farAtlas_.writeConstants(frame);
    ensureBuffer(
        device_, farGrids_,
        {gpu::BufferUsage::storageR32ui, sizeof(std::uint32_t) * writeFarLayerConstants(layout, frame)});
    for (std::uint32_t i = 0; i < layout.farLayers.size(); ++i) {
        const glm::uvec4 layerIndex(i);
        const glm::uvec3 size = layout.farLayers[i].gridSize;
        gpu::ComputePass filter{
            .shader = &shaders::farShadowFilterComp,
            .bindings = {{glsl::frameSlot, gpu::makeUniformData(frame)},
                         {glsl::drawSlot, gpu::makeUniformData(layerIndex)},
                         {glsl::farShadowGridStorageSlot, gpu::StorageBuffer{farGrids_.get()}}},
            .groupCounts = {gpu::computeGroupCount(size.x, glsl::farShadowGroupSize),
                            gpu::computeGroupCount(size.y, glsl::farShadowGroupSize), size.z}};
        farAtlas_.appendBindings(filter.bindings);
        device_.executePass(filter);
    }
}

void ShadowMap::updateShadowMap(const ShadowCascades& layout, SurfacePass& surfacePass,
                                glsl::FrameConstants& frame) {
    frame.lightSpaceX = glm::row(layout.worldToLight, 0);
    frame.lightSpaceY = glm::row(layout.worldToLight, 1);
    frame.sunTangent = layout.sunTangent;
    if (cachedLayout_ != layout) {
        cachedLayout_.reset();
        cascadeAtlas_.renderTiles(layout, collectShadowTiles(layout.cascades), layout.tileSize, surfacePass);
        renderFarLayers(layout, surfacePass, frame);
        cachedLayout_ = layout;
    }
    cascadeAtlas_.writeConstants(frame);
    writeFarLayerConstants(layout, frame);
    std::uint32_t layerCount = 0;
    for (std::uint32_t i = 0; i < glsl::maxCascades && !layout.cascades.empty(); ++i) {
        frame.cascadeFarDepths[i / 4][static_cast<int>(i % 4)] =
            layout.cascades[std::min(i, frame.cascadeCount - 1)].farViewDepth;
        frame.cascades[i].firstFarLayer = layerCount;
        layerCount += static_cast<std::uint32_t>(
            std::ranges::count(layout.farLayers, i, &FarShadowLayer::cascadeIndex));
        frame.cascades[i].endFarLayer = layerCount;
    }
}

void ShadowMap::appendBindings(std::vector<gpu::Binding>& bindings) const {
    cascadeAtlas_.appendBindings(bindings);
    bindings.push_back({glsl::farShadowGridSlot, gpu::SampledBuffer{farGrids_.get()}});
}

}  // namespace skylume
