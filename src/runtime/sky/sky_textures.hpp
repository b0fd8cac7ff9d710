#pragma once

#include "runtime/ibl/ibl_filter.hpp"
#include "runtime/sky/celestial_table.hpp"
#include "runtime/sky/keyframe_schedule.hpp"
#include "runtime/sky/sky_quality.hpp"

namespace skylume::runtime {

/// The results of all keyframes. An array texture has a layer for each, and `inScatterLut` two.
struct KeyframeTextures {
    KeyframeTextures(SkylumeContext& context, const SkyQuality& quality, std::uint32_t layerCount,
                     const IblFilter& iblFilter);

    UniqueResource inScatterLut;
    UniqueResource terrainMap;
    UniqueResource cloudMap;
    UniqueResource cloudShadowMap;
    std::array<UniqueResource, KeyframeSchedule::layerCount> ambientLight;
    std::array<IblResources, KeyframeSchedule::layerCount> ibl;
};

/// What skylumeSampleSky needs for one instant, besides the keyframes' maps.
struct SkyViewTextures {
    SkyViewTextures(SkylumeContext& context, const SkyQuality& quality, const CelestialTable& table);

    UniqueResource constants;
    UniqueResource skyViewLut;
};

[[nodiscard]] UniqueResource createTexture(SkylumeContext& context, const char* name,
                                           SkylumeResourceType type, glm::uvec3 size,
                                           SkylumeFormat format = SKYLUME_FORMAT_RGBA16_FLOAT);

}  // namespace skylume::runtime
