#pragma once

#include <string_view>

#include "io/containers/texture_container.hpp"
#include "skylume/stored_sky.hpp"

namespace skylume {

/// Reflects every mip level of `sky`, which holds a cubemap, and its irradiance polynomial in the XY plane.
void mirrorSkyInZ(StoredSky& sky);

/// Copies `metadata` to the `sky` that was read with it, and reverts the mirroring or rotation of an engine
/// target. Notes are prefixed with `name`.
void applySkyMetadata(StoredSky& sky, const SkyMetadata& metadata, std::string_view name,
                      const Observer& observer);

}  // namespace skylume
