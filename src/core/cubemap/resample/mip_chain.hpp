#pragma once

#include "skylume/resample.hpp"

namespace skylume {

/// Like toCubemap, but the result has mip levels if `sky` has. Each level is filtered from the stored level
/// of the same index, except that a plain chain is regenerated when the size changes. A prefiltered chain
/// with more levels than the new size allows is interpolated to span the same roughness range.
[[nodiscard]] Cubemap resampleMipChain(const Cubemap& sky, const ResampleOptions& options, bool isPrefiltered,
                                       const Observer& observer);

}  // namespace skylume
