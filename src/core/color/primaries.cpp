#include "core/color/primaries.hpp"

#include <cmath>
#include <glm/common.hpp>
#include <glm/matrix.hpp>
#include <glm/vector_relational.hpp>

#include "base/fail.hpp"

namespace skylume {

namespace {

glm::dvec3 expandChromaticity(Chromaticity color) {
    return {color.x, color.y, 1 - color.x - color.y};
}

glm::dvec3 computeUnitLuminanceXyz(Chromaticity color) {
    return expandChromaticity(color) / color.y;
}

glm::dmat3 scaleColumns(const glm::dmat3& matrix, glm::dvec3 scale) {
    return {matrix[0] * scale.x, matrix[1] * scale.y, matrix[2] * scale.z};
}

/// False if an element is NaN.
bool isWithinTolerance(const glm::dmat3& matrix, double tolerance) {
    const auto isColumnWithin = [&](int column) {
        return glm::all(glm::lessThanEqual(glm::abs(matrix[column]), glm::dvec3(tolerance)));
    };
    return isColumnWithin(0) && isColumnWithin(1) && isColumnWithin(2);
}

}  // namespace

glm::dmat3 computeRgbToXyz(const Primaries& primaries) {
    const glm::dmat3 unscaled(expandChromaticity(primaries.red), expandChromaticity(primaries.green),
                              expandChromaticity(primaries.blue));
    return scaleColumns(unscaled, glm::inverse(unscaled) * computeUnitLuminanceXyz(primaries.white));
}

glm::dmat3 computeXyzToRec709(glm::dvec3 neutral) {
    const glm::dmat3 bradford(0.8951, -0.7502, 0.0389, 0.2664, 1.7135, -0.0685, -0.1614, 0.0367, 1.0296);
    const glm::dvec3 coneGain = bradford * computeUnitLuminanceXyz(white_points::d65) / (bradford * neutral);
    return scaleColumns(glm::inverse(bradford * computeRgbToXyz(standard_primaries::rec709)), coneGain) *
           bradford;
}

glm::dmat3 computeRgbToRec709(const Primaries& primaries, std::optional<Chromaticity> adoptedNeutral) {
    const glm::dmat3 toXyz = computeRgbToXyz(primaries);
    const Chromaticity neutral =
        adoptedNeutral.value_or(isNearIdentity(toXyz) ? white_points::d65 : primaries.white);
    const glm::dmat3 matrix = computeXyzToRec709(computeUnitLuminanceXyz(neutral)) * toXyz;
    if (!isWithinTolerance(matrix, 100) || std::abs(glm::determinant(matrix)) < 1e-4 || neutral.y <= 0) {
        const auto& [red, green, blue, white] = primaries;
        fail(
            "invalid chromaticities: red ({:g}, {:g}), green ({:g}, {:g}), blue ({:g}, {:g}) and white "
            "({:g}, {:g}) do not define a color space",
            red.x, red.y, green.x, green.y, blue.x, blue.y, neutral.x, neutral.y);
    }
    return matrix;
}

bool isNearIdentity(const glm::dmat3& matrix) {
    return isWithinTolerance(matrix - glm::dmat3(1), 0.002);
}

}  // namespace skylume
