#pragma once

#include <span>
#include <string_view>

#include "skylume/cubemap.hpp"

// Completes a cubemap whose faces differ in size or format, or whose bottom face is missing.
namespace skylume {

/// Upscales `faces` to the largest width or height among them, converts them to a common format, and returns
/// that size. Empty faces stay empty. Throws Error, prefixed with `name`, if the size exceeds
/// limits::faceSize.
std::uint32_t unifyFaces(Cubemap::Faces& faces, std::string_view name);

/// Whether the four side faces are twice as wide as they are high, and the top face is square.
[[nodiscard]] bool hasHalfHeightSides(std::span<const Image, 6> faces);

/// Makes each half-height side the upper half of its face and repeats its last row below, as Source does.
void extendHalfHeightSides(Cubemap::Faces& faces);

/// Synthesizes -Y by extending the bottom rows of the four side faces, with a blur that widens towards the
/// center.
[[nodiscard]] Image synthesizeBottomFace(std::span<const Image, 6> faces);

}  // namespace skylume
