#include "runtime/sky/sky_textures.hpp"

#include "runtime/sky/sky_passes.hpp"

namespace skylume::runtime {
namespace {

UniqueResource createConstantBuffer(SkylumeContext& context, const char* name, std::uint32_t rowCount) {
    return createTexture(context, name, SKYLUME_RESOURCE_CONSTANT_BUFFER, {rowCount, 1, 1},
                         SKYLUME_FORMAT_RGBA32_FLOAT);
}

}  // namespace

UniqueResource createTexture(SkylumeContext& context, const char* name, SkylumeResourceType type,
                             glm::uvec3 size, SkylumeFormat format) {
    return context.createResource(
        {.name = name, .type = type, .format = format, .width = size.x, .height = size.y, .depth = size.z});
}

KeyframeTextures::KeyframeTextures(SkylumeContext& context, const SkyQuality& quality,
                                   std::uint32_t layerCount, const IblFilter& iblFilter) {
    constexpr SkylumeResourceType array = SKYLUME_RESOURCE_TEXTURE_2D_ARRAY;
    const glm::uvec2 sliceSize = quality.inScatterSliceSize;
    inScatterLut = createTexture(context, "in-scatter LUT", array,
                                 {sliceSize.x, sliceSize.y * SKYLUME_SLICE_COUNT, 2 * layerCount});
    terrainMap = createTexture(context, "terrain map", array, {quality.terrainMapSize, layerCount});
    cloudMap = createTexture(context, "cloud map", array, {glm::uvec2(quality.cloudMapSize), layerCount});
    cloudShadowMap =
        createTexture(context, "cloud shadow map", array,
                      {glm::uvec2(quality.cloudShadowMapSize), layerCount}, SKYLUME_FORMAT_RGBA8_UNORM);
    for (std::uint32_t layer = 0; layer < layerCount; ++layer) {
        ambientLight[layer] =
            createConstantBuffer(context, "ambient light", sizeof(sky_passes::AmbientLight) / 16);
        ibl[layer] = iblFilter.createResources();
    }
}

SkyViewTextures::SkyViewTextures(SkylumeContext& context, const SkyQuality& quality,
                                 const CelestialTable& table)
    : constants(createConstantBuffer(context, "sky constants", sky_passes::skyConstantsRowCount)),
      skyViewLut(createTexture(context, "sky-view LUT", SKYLUME_RESOURCE_TEXTURE_2D_ARRAY,
                               {quality.inScatterSliceSize, table.getLutLayerCount()},
                               SKYLUME_FORMAT_RGBA32_FLOAT)) {}

}  // namespace skylume::runtime
