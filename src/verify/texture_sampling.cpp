#include "verify/texture_sampling.hpp"

#include <array>
#include <utility>

namespace skylume::oracle {
namespace {

struct FaceCoordinate {
    Face face;
    double s, t;
};

Double3 convertFaceCoordinateToDirection(FaceCoordinate coordinate) {
    const auto [face, s, t] = coordinate;
    const std::array<Double3, 6> directions{
        {{1, -t, -s}, {-1, -t, s}, {s, 1, t}, {s, -1, -t}, {s, -t, 1}, {-s, -t, -1}}};
    return directions[std::to_underlying(face)];
}

FaceCoordinate convertDirectionToFaceCoordinate(Double3 direction) {
    const double major = getMaxComponent(glm::abs(direction));
    const Double3 d = direction / major;
    if (std::abs(direction.x) == major) {
        return d.x > 0 ? FaceCoordinate{Face::px, -d.z, -d.y} : FaceCoordinate{Face::nx, d.z, -d.y};
    }
    if (std::abs(direction.y) == major) {
        return d.y > 0 ? FaceCoordinate{Face::py, d.x, d.z} : FaceCoordinate{Face::ny, d.x, -d.z};
    }
    return d.z > 0 ? FaceCoordinate{Face::pz, d.x, -d.y} : FaceCoordinate{Face::nz, -d.x, -d.y};
}

Double3 fetchClampedTexel(const Image& image, double column, double row) {
    return toDouble3(image.pixel(static_cast<std::uint32_t>(std::clamp(column, 0.0, image.width() - 1.0)),
                                 static_cast<std::uint32_t>(std::clamp(row, 0.0, image.height() - 1.0))));
}

/// A `column` or `row` just outside the face fetches from the adjacent face.
Double3 fetchCubeTexel(const Cubemap& cube, std::uint32_t level, Face face, double column, double row) {
    const double size = cube.size(level);
    if (std::min(column, row) >= 0 && std::max(column, row) < size) {
        return fetchClampedTexel(cube.face(face, level), column, row);
    }
    const auto clampNearEdge = [size](double texel) {
        return std::clamp((texel + 0.5) / size * 2 - 1, -1 - 1e-9, 1 + 1e-9);
    };
    const FaceCoordinate neighbor = convertDirectionToFaceCoordinate(
        convertFaceCoordinateToDirection({face, clampNearEdge(column), clampNearEdge(row)}));
    return fetchClampedTexel(cube.face(neighbor.face, level), (neighbor.s + 1) / 2 * size,
                             (neighbor.t + 1) / 2 * size);
}

using Taps = std::array<Double3, 4>;

BoundedColor blendBilinear(const Taps& taps, glm::dvec2 weight) {
    const Double3 top = glm::mix(taps[0], taps[1], weight.x);
    const Double3 bottom = glm::mix(taps[2], taps[3], weight.x);
    const Double3 horizontalGradient = glm::mix(taps[1] - taps[0], taps[3] - taps[2], weight.y);
    return {glm::mix(top, bottom, weight.y),
            (glm::abs(horizontalGradient) + glm::abs(bottom - top)) * fixedPointStep};
}

/// sRGB decoding may be off by half a code value. The transfer function's slope converts that to linear
/// units.
Double3 computeSrgbDecodeTolerance(Double3 color) {
    const auto computeSlope = [](double c) {
        return std::max(2.4 / 1.055 * std::pow(c, 1 - 1 / 2.4), 1 / 12.92);
    };
    return Double3(computeSlope(color.r), computeSlope(color.g), computeSlope(color.b)) * (0.5 / 255);
}

BoundedColor sampleCubeBilinear(const Cubemap& cube, Double3 direction, std::uint32_t level) {
    const FaceCoordinate coordinate = convertDirectionToFaceCoordinate(direction);
    const double size = cube.size(level);
    const glm::dvec2 texelPosition = (glm::dvec2(coordinate.s, coordinate.t) + 1.0) / 2.0 * size - 0.5;
    const glm::dvec2 baseTexel = glm::floor(texelPosition);
    const glm::dvec2 weight = texelPosition - baseTexel;

    Taps taps;
    std::size_t cornerTap = taps.size();
    for (std::size_t i = 0; i < taps.size(); ++i) {
        const glm::dvec2 texel = baseTexel + glm::dvec2(i & 1U, i >> 1U);
        taps[i] = fetchCubeTexel(cube, level, coordinate.face, texel.x, texel.y);
        if ((texel.x < 0 || texel.x >= size) && (texel.y < 0 || texel.y >= size)) {
            cornerTap = i;
        }
    }
    if (cornerTap == taps.size()) {
        return blendBilinear(taps, weight);
    }
    // Only three texels meet at a cube corner. The fourth tap should be their mean, but may be any convex
    // combination.
    const Double3 a = taps[cornerTap ^ 1U];
    const Double3 b = taps[cornerTap ^ 2U];
    const Double3 c = taps[cornerTap ^ 3U];
    const Double3 mean = (a + b + c) / 3.0;
    taps[cornerTap] = mean;
    Taps cornerTolerance{Double3(0), Double3(0), Double3(0), Double3(0)};
    cornerTolerance[cornerTap] =
        glm::max(glm::max(glm::abs(a - mean), glm::abs(b - mean)), glm::abs(c - mean));
    BoundedColor result = blendBilinear(taps, weight);
    result.tolerance += blendBilinear(cornerTolerance, weight).value;
    return result;
}

}  // namespace

BoundedColor sampleTexture(const Cubemap& cube, Double3 direction, std::uint32_t level) {
    BoundedColor result = sampleCubeBilinear(cube, direction, level);
    if (cube.format() == PixelFormat::srgb8) {
        result.tolerance += computeSrgbDecodeTolerance(result.value);
    }
    return result;
}

BoundedColor samplePrefilteredCube(const Cubemap& cube, Double3 direction, double roughness) {
    const double level = roughness * (cube.levels() - 1);
    const auto lowerLevel = static_cast<std::uint32_t>(level);
    const auto lowerSample = sampleTexture(cube, direction, lowerLevel);
    const auto upperSample = sampleTexture(cube, direction, std::min(lowerLevel + 1, cube.levels() - 1));
    const double weight = level - lowerLevel;
    return {glm::mix(lowerSample.value, upperSample.value, weight),
            glm::mix(lowerSample.tolerance, upperSample.tolerance, weight) +
                glm::abs(upperSample.value - lowerSample.value) * fixedPointStep};
}

Double3 sampleTexture(const Image& lut, double u, double v) {
    const glm::dvec2 texelPosition(u * lut.width() - 0.5, v * lut.height() - 0.5);
    const glm::dvec2 baseTexel = glm::floor(texelPosition);
    const Taps taps{fetchClampedTexel(lut, baseTexel.x, baseTexel.y),
                    fetchClampedTexel(lut, baseTexel.x + 1, baseTexel.y),
                    fetchClampedTexel(lut, baseTexel.x, baseTexel.y + 1),
                    fetchClampedTexel(lut, baseTexel.x + 1, baseTexel.y + 1)};
    return blendBilinear(taps, texelPosition - baseTexel).value;
}

}  // namespace skylume::oracle
