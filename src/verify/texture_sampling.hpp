#pragma once

#include "skylume/cubemap.hpp"
#include "verify/double_math.hpp"

// Texture filtering as specified by Direct3D and Vulkan.
namespace skylume::oracle {

struct BoundedColor {
    Double3 value{0};
    Double3 tolerance{0};  ///< Largest deviation that a conforming device may have, in either direction.
};

/// Bilinear, with seamless filtering across cube edges.
[[nodiscard]] BoundedColor sampleTexture(const Cubemap& cube, Double3 direction, std::uint32_t level = 0);

/// Trilinear. `roughness`, from 0 to 1, is linear in the mip level.
[[nodiscard]] BoundedColor samplePrefilteredCube(const Cubemap& cube, Double3 direction, double roughness);

/// Bilinear with clamp-to-edge addressing; `u` and `v` are from 0 to 1.
[[nodiscard]] Double3 sampleTexture(const Image& lut, double u, double v);

}  // namespace skylume::oracle
