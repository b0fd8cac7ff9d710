#pragma once

#include <algorithm>

#include "runtime/lights/light_constants.hpp"
#include "skylume/runtime.h"

namespace skylume::runtime::lights {

/// The distance beyond which a light contributes nothing, or `unboundedRange`.
[[nodiscard]] inline float getEffectiveRange(SkylumeFalloff falloff, float range) {
    const bool ignoresRange =
        falloff == SKYLUME_FALLOFF_INVERSE_SQUARE || falloff == SKYLUME_FALLOFF_QUADRATIC;
    return ignoresRange ? unboundedRange : std::min(range, unboundedRange);
}

}  // namespace skylume::runtime::lights
