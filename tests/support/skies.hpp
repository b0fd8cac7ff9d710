#pragma once

#include <algorithm>
#include <array>
#include <string>

#include "core/cubemap/fill.hpp"
#include "core/cubemap/orientation.hpp"
#include "skylume/image_io.hpp"
#include "support/files.hpp"
#include "support/images.hpp"

namespace skylume::test {

/// Smooth, between 0 and 1, and without any symmetry.
inline Rgba computeWavePattern(glm::vec3 d) {
    const auto wave = [&](glm::vec3 axis, float phase) {
        return 0.45F + 0.4F * std::sin(glm::dot(d, axis) + phase);
    };
    return {wave({5, 2, -1}, 0.3F), wave({-2, 6, 3}, 1.1F), wave({1, -3, 7}, 2.6F)};
}

inline Cubemap makeCubemap(std::uint32_t size, PixelFormat format = PixelFormat::srgb8,
                           const std::function<Rgba(glm::vec3)>& computeColor = computeWavePattern) {
    Cubemap cube(size, format);
    fillCubemap(cube, computeColor);
    return cube;
}

/// A blue sky with clouds and a sun over a textured ground, without any symmetry.
inline Rgba computeLandscapePattern(glm::vec3 d) {
    const glm::vec3 wave = toGlm(computeWavePattern(d));
    if (d.y < 0.15F * (wave.x - 0.45F)) {
        const glm::vec3 texture = toGlm(computeWavePattern(d / std::max(-d.y, 0.1F)));
        return toRgba(glm::vec3(0.1F, 0.1F, 0.03F) * (0.5F + texture));
    }
    const float sun = std::pow(std::max(glm::dot(d, glm::vec3(0.48F, 0.6F, 0.64F)), 0.0F), 60.0F);
    return toRgba(glm::mix(glm::vec3(0.1F, 0.25F, 0.7F), glm::vec3(1), std::max(wave.y * wave.z, sun)));
}

/// Black, with random white texels.
inline Cubemap makeStarfield(std::uint32_t size, std::uint32_t seed) {
    std::mt19937 random(seed);
    Cubemap cube(size, PixelFormat::srgb8);
    for (Image& face : getFaces(cube)) {
        face = generateImage({size, size}, PixelFormat::srgb8, [&](std::uint32_t, std::uint32_t) {
            return random() % 80 == 0 ? Rgba{1, 1, 1} : Rgba{};
        });
    }
    return cube;
}

inline bool haveSameFaces(const Cubemap& a, const Cubemap& b, std::uint32_t level = 0) {
    return std::ranges::equal(getFaces(a, level), getFaces(b, level), haveSamePixels);
}

inline bool isEqualUpToSymmetry(const Cubemap& a, const Cubemap& b) {
    return std::ranges::any_of(getCubeSymmetries(), [&](const Arrangement& symmetry) {
        return haveSameFaces(rearrangeFaces(a, symmetry), b);
    });
}

/// A copy of `cube` with `face` rotated or mirrored.
inline Cubemap reorientFace(const Cubemap& cube, Face face, Orientation orientation) {
    Arrangement arrangement = identityArrangement;
    arrangement.at(getFaceIndex(face)).orientation = orientation;
    return rearrangeFaces(cube, arrangement);
}

using FaceSuffixes = std::array<std::string_view, 6>;
inline constexpr FaceSuffixes axisSuffixes{"px", "nx", "py", "ny", "pz", "nz"};

/// Each face's suffix replaces the * in `pattern`. A face with an empty suffix is skipped.
inline void writeFaces(const TempDirectory& directory, const Cubemap& cube,
                       std::string_view pattern = "*.png", const FaceSuffixes& suffixes = axisSuffixes) {
    for (const Face face : allFaces) {
        if (const std::string_view suffix = suffixes.at(getFaceIndex(face)); !suffix.empty()) {
            writeImage(directory / std::string(pattern).replace(pattern.find('*'), 1, suffix),
                       cube.face(face));
        }
    }
}

}  // namespace skylume::test
