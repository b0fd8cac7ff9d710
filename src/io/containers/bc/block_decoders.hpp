#pragma once

#include <cstddef>

// Each function decodes one block to 4x4 texels in row-major order: BC6H to rgba16f, the others to srgb8.
namespace skylume {

void decodeBc1(const std::byte* block, std::byte* texels);
void decodeBc1Opaque(const std::byte* block, std::byte* texels);
void decodeBc2(const std::byte* block, std::byte* texels);
void decodeBc3(const std::byte* block, std::byte* texels);
void decodeBc6hUnsigned(const std::byte* block, std::byte* texels);
void decodeBc6hSigned(const std::byte* block, std::byte* texels);
void decodeBc7(const std::byte* block, std::byte* texels);

}  // namespace skylume
