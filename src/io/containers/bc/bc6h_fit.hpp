#pragma once

#include <span>

#include "io/containers/bc/bc6h_block.hpp"

namespace skylume {

/// 16 RGBA texels as the bit patterns of finite, non-negative FP16 values.
using Fp16Block = std::array<std::uint16_t, 64>;

/// Chooses each block's mode, partition, endpoints and indices.
void fitBc6hBlocks(std::span<const Fp16Block> blocks, std::span<Bc6hFields> fields);

}  // namespace skylume
