#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <variant>
#include <vector>

#include "skylume/cubemap.hpp"

namespace skylume {

/// How a sky is arranged in its files.
enum class SkyLayout : std::uint8_t {
    equirect,  ///< An equirectangular (latitude-longitude) panorama.
    cross,     ///< 4x3 cells: -X +Z +X -Z, with +Y above +Z and -Y below it.
    vcross,    ///< 3x4 cells: as `cross`, with -Z rotated 180 degrees below -Y.
    strip,     ///< 6x1 cells in face order.
    vstrip,    ///< 1x6 cells in face order.
    faces,     ///< Six files.
    cube,      ///< A DDS or KTX cubemap.
    grid3x2,   ///< 3x2 cells in face order, by rows.
    grid2x3,   ///< 2x3 cells in face order, by rows.
    dome,      ///< Input only: the upper half of an equirectangular panorama. It is read into `equirect`.
    stereo,    ///< Input only: two panoramas, over-under. The upper one is read into `equirect`.
};

/// A sky at its stored resolution and format. Its values are finite and non-negative, and its faces follow
/// the Direct3D convention.
struct StoredSky {
    std::variant<Cubemap, Image> pixels;  ///< An Image is an equirectangular panorama.
    SkyLayout layout = SkyLayout::cube;
    std::vector<std::filesystem::path> files;  ///< The source files; in face order if there are six.
    bool namesSayNothing = false;              ///< The file names do not identify the faces, only sort them.
    bool bottomIsFilled = false;               ///< -Y had no file and was synthesized from the side faces.
    /// The counts of channel values that were replaced on reading.
    std::uint64_t nanValues = 0, infiniteValues = 0, negativeValues = 0;
    /// The file marks its mip levels as a roughness chain, whose level count must not change.
    bool isPrefiltered = false;
    /// The `sh` key of a KTX file, as Filament reads it: the coefficients of 1, y, z, x, xy, yz, 3zz - 1, xz
    /// and xx - yy, whose sum is irradiance / pi. `saveSky` rotates it with the sky.
    std::optional<std::array<Rgb, 9>> irradiancePolynomial;
    /// The names do not identify the faces, and no known order joins their edges. Saving, baking and
    /// `toCubemap` throw Error until `repair` has arranged them.
    bool facesAreUnordered = false;
    float minValue = 0;  ///< The lowest of the `negativeValues`, or 0.
};

/// Multiplies the color of every mip level by `factor`, which must be finite and non-negative. Unless
/// `factor` is 1, the format becomes rgba16f or rgba32f. Throws Error if memory runs out.
void scaleSky(StoredSky& sky, float factor);

}  // namespace skylume
