#pragma once

#include <cstddef>
#include <glm/vec3.hpp>
#include <span>

#include "skylume/display.hpp"
#include "skylume/types.hpp"

// shaders/skylume/display.hlsli compiled as C++, so that the CPU and the GPU share one output transform.
namespace skylume {

[[nodiscard]] glm::vec3 applyToneMap(ToneMap toneMap, glm::vec3 color);

/// Multiplies the color of `pixels` by `scale` and tone maps it.
void applyToneMap(ToneMap toneMap, float scale, std::span<Rgba> pixels);

struct RowQuantization {
    bool isSrgb = true;
    bool dither = false;
    int y = 0;  ///< The row's index, which selects its dither noise.
};

/// Encodes a whole `row`, whose colors are in [0, 1], as RGBA8 in `target`.
void quantizeRow(std::span<const Rgba> row, const RowQuantization& quantization, std::byte* target);

}  // namespace skylume
