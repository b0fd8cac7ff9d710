#pragma once

#include <algorithm>
#include <cmath>
#include <glm/vec3.hpp>

#include "runtime/sky/sky_passes.hpp"
#include "runtime/sky/sky_state.hpp"

namespace skylume::runtime {
namespace medium {

using glm::vec3;
using std::abs;
using std::exp;
using std::max;
using std::pow;
using std::sqrt;

/// The atmosphere's model, compiled from the shaders' source.
struct Medium : sky_passes::MediumParameters {
    /// Clamps the state, which extrapolation may have taken out of range.
    explicit Medium(const SkyInputs& inputs);

    [[nodiscard]] SkylumeInScatterMapping computeInScatterMapping(float observerHeight) const;

#define MEDIUM_FUNCTION [[nodiscard]]
#define MEDIUM_CONST const
#include "runtime/sky/medium.h"
#undef MEDIUM_CONST
#undef MEDIUM_FUNCTION
};

}  // namespace medium

using medium::Medium;

}  // namespace skylume::runtime
