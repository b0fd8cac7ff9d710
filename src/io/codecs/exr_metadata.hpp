#pragma once

#include <ImfForward.h>

#include "core/color/color_description.hpp"
#include "core/image/projection_metadata.hpp"

namespace skylume {

/// Uses the first of acesImageContainerFlag, colorInteropID and chromaticities, as the Color Interop Forum
/// recommends. Throws Error for an unknown colorInteropID without chromaticities.
void readExrColor(const Imf::Header& header, ColorDescription& color);

[[nodiscard]] ProjectionMetadata readExrProjection(const Imf::Header& header);

}  // namespace skylume
