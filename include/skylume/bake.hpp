#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "skylume/cubemap.hpp"
#include "skylume/display.hpp"
#include "skylume/observer.hpp"

// Precomputed image-based lighting (IBL): the GGX-prefiltered specular cubemap and BRDF LUT of the split sum
// approximation, diffuse irradiance as a cubemap and as spherical harmonics, and sun extraction. All colors
// are linear. Every function runs on the CPU and throws Error if memory runs out.
namespace skylume {

/// Maps perceptual roughness r in [0, 1] to a mip level; M is the index of the last level.
enum class RoughnessMapping : std::uint8_t {
    linear,     ///< Level M r.
    quadratic,  ///< Level M r (2 - r), as in Filament.
};

struct BakeOptions {
    std::uint32_t size = 256;  ///< Face size of specular level 0 in texels, 1 to `limits::bakeSize`.
    /// Specular mip level count, 1 to floor(log2(size)) + 1. By default the last level's face size is 8 to 15
    /// if `size` is 128 or more, 4 to 7 if it is 8 to 127, and max(size / 2, 1) below that.
    std::optional<std::uint32_t> levels;
    bool extractSun = false;  ///< Removes the sun's energy from every output except `BakedLighting::sun`.
    float yaw = 0;            ///< Rotation about +Y in degrees; 90 maps +Z to +X.
    RoughnessMapping mapping = RoughnessMapping::linear;
    float pitch = 0;  ///< Rotation in degrees before `yaw`; 90 maps +Z to +Y.
    float roll = 0;   ///< Rotation in degrees before `pitch`; 90 maps +Y to +X.
};

struct BakedLighting {
    Cubemap specular;              ///< Level 0 is the sky; the other levels are GGX-prefiltered.
    std::vector<float> roughness;  ///< Perceptual roughness of each specular level, 0 to 1.
    Cubemap irradiance;            ///< Irradiance / pi in 32x32 faces; uniform radiance 1 gives 1.
    /// Irradiance / pi as coefficients of the real spherical harmonics 1, y, z, x, xy, yz, 3zz - 1, xz and xx
    /// - yy, each with its positive normalization constant (0.282095, 0.488603, ...). Windowed against
    /// ringing.
    std::array<Rgb, 9> sh;
    Hemisphere hemisphere;        ///< See `fitHemisphere`.
    std::optional<SunLight> sun;  ///< Set if a sun is detected, whether or not it is extracted.
    bool sunIsExtracted = false;  ///< If true, the caller must add `sun` as a directional light.
};

/// Bakes IBL from level 0 of `sky` or from an equirectangular `panorama`, of any size and format, by
/// integrating the source texels. Negative radiance is integrated as 0. The output cubemaps are rgba32f.
/// Throws Error if `options.size` or `options.levels` is out of range, or if the sky contains NaN or
/// infinity.
[[nodiscard]] BakedLighting bake(const Cubemap& sky, const BakeOptions& options = {},
                                 const Observer& observer = {});
[[nodiscard]] BakedLighting bake(const Image& panorama, const BakeOptions& options = {},
                                 const Observer& observer = {});

/// Returns the perceptual roughness of each specular level that `bake` produces for `options`.
/// Throws Error if `options.size` or `options.levels` is out of range.
[[nodiscard]] std::vector<float> levelRoughness(const BakeOptions& options);

/// Returns the least-squares fit of a non-negative hemisphere light to the irradiance of `sky`.
/// Throws Error if `sky` contains NaN or infinity.
[[nodiscard]] Hemisphere fitHemisphere(const Cubemap& sky);

struct SeparatedSun {
    SunLight sun;
    Cubemap remainder;  ///< The sky with the sun inpainted from its surroundings.
    /// The sky is clipped at 1, as 8-bit images are. The sun's direction is reliable, but its intensity is
    /// only what the clipped texels contain.
    bool clipped = false;
};

/// Splits `sky` into a directional light and the remaining radiance, or returns nullopt if no sun is
/// detected.
/// Throws Error if `sky` contains NaN or infinity.
[[nodiscard]] std::optional<SeparatedSun> separateSun(const Cubemap& sky);

/// Renders a 1260x460 srgb8 image of spheres lit by `baked`, which must come from `bake`: metal in the top
/// row, dielectric in the bottom row, and roughness from 0 on the left to 1 on the right.
/// `display.exposure` is added to an automatic exposure, and the default tone map is `filmic`.
[[nodiscard]] Image previewOf(const BakedLighting& baked, const DisplayOptions& display = {});

/// Returns the split sum BRDF LUT as a `size` x `size` rgba32f image; specular albedo is F0 * red + green.
/// N.V increases along x and perceptual roughness along y, both from 0 to 1 and sampled at texel centers.
/// Throws Error unless `size` is 1 to `limits::bakeSize`.
[[nodiscard]] Image brdfTable(std::uint32_t size);

}  // namespace skylume
