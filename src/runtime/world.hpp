#pragma once

#include <glm/mat3x3.hpp>

#include "runtime/failure.hpp"

namespace skylume::runtime {

/// The matrix from world space to sky space, in which +X is east, +Y is up and +Z is north. Throws with the
/// parameter's `name` if `axes` is not an enumerator.
[[nodiscard]] inline glm::mat3 getWorldToSkyRotation(SkylumeAxes axes, std::string_view name) {
    requireInRange<int>(axes, SKYLUME_AXES_LEFT_HANDED_Y_UP, SKYLUME_AXES_LEFT_HANDED_Z_UP, name);
    const glm::vec3 east(1, 0, 0);
    const glm::vec3 up(0, 1, 0);
    const bool isNorthPositive =
        axes == SKYLUME_AXES_LEFT_HANDED_Y_UP || axes == SKYLUME_AXES_RIGHT_HANDED_Z_UP;
    const glm::vec3 northAxis(0, 0, isNorthPositive ? 1 : -1);
    return axes <= SKYLUME_AXES_RIGHT_HANDED_Y_UP ? glm::mat3(east, up, northAxis)
                                                  : glm::mat3(east, northAxis, up);
}

}  // namespace skylume::runtime
