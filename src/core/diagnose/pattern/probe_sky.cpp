#include "skylume/probe.hpp"

#include <algorithm>
#include <numbers>
#include <utility>

#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "core/diagnose/pattern/pattern_layout.hpp"
#include "core/diagnose/pattern/stroke_font.hpp"
#include "core/image/srgb_lut.hpp"

namespace skylume {
namespace probe {
namespace {

/// Decodes a fractional 8-bit sRGB code to linear by interpolating the LUT.
float decodeSrgbCode(float code) {
    const auto lowerCode = std::min(static_cast<std::size_t>(code), std::size_t{254});
    return glm::mix(getSrgb8DecodeLut()[lowerCode], getSrgb8DecodeLut()[lowerCode + 1],
                    code - static_cast<float>(lowerCode));
}

glm::vec3 decodeSrgbCode(glm::vec3 codes) {
    return {decodeSrgbCode(codes.r), decodeSrgbCode(codes.g), decodeSrgbCode(codes.b)};
}

struct StrokeShape {
    std::vector<Stroke> strokes;
    float radius = 0;

    [[nodiscard]] float computeSignedDistance(glm::vec2 point) const {
        float minDistance = faceHalfSize;
        for (const Stroke& stroke : strokes) {
            minDistance = std::min(minDistance, stroke.computeDistance(point));
        }
        return minDistance - radius;
    }
};

StrokeShape makeUpArrow(float tip, float halfWidth, float radius) {
    const float base = tip + 0.7F * halfWidth;
    return {{{{-halfWidth, base}, {0, tip}}, {{0, tip}, {halfWidth, base}}}, radius};
}

/// Signed distance from `offset` to the set bits of `code`. Adjacent bits merge into capsules.
float computeCodeSignedDistance(std::uint16_t code, glm::vec2 offset) {
    const auto isSet = [code](int x, int y) {
        return std::min(x, y) >= 0 && std::max(x, y) < bitsPerSide &&
               ((code >> (y * bitsPerSide + x)) & 1) != 0;
    };
    const glm::ivec2 bit = glm::floor(offset / bitPitch + bitsPerSide / 2.0F);
    if (!isSet(bit.x, bit.y)) {
        return bitPitch;
    }
    glm::vec2 delta = offset - getBitOffset(bit.y * bitsPerSide + bit.x);
    const glm::ivec2 next = bit + glm::ivec2(delta.x < 0 ? -1 : 1, delta.y < 0 ? -1 : 1);
    const bool joinsHorizontally = isSet(next.x, bit.y);
    const bool joinsVertically = isSet(bit.x, next.y);
    if (joinsHorizontally && joinsVertically && !isSet(next.x, next.y)) {
        delta = {std::min(std::abs(delta.x), std::abs(delta.y)), 0};
    } else {
        delta = {joinsHorizontally ? 0 : delta.x, joinsVertically ? 0 : delta.y};
    }
    return glm::length(delta) - 0.43F * bitPitch;
}

/// Evaluates the pattern's linear colour on one face, antialiased over a square of side `footprint`.
class ProbeFaceShader {
public:
    ProbeFaceShader(Face face, float footprint) : face_(face), footprint_(footprint) {
        static constexpr std::array<std::string_view, 6> faceWords{"right",  "left",  "top",
                                                                   "bottom", "front", "back"};
        centerLabel_ = {makeUpArrow(-7.8F, 2.2F, 0.5F),
                        {makeTextStrokes(faceName(face), {0, 0}, 6.6F), 0.6F},
                        {makeTextStrokes(faceWords.at(std::to_underlying(face)), {0, 6.2F}, 1.8F), 0.2F}};
        cornerLabel_ = {makeUpArrow(-3.1F, 1.2F, 0.3F),
                        {makeTextStrokes(faceName(face), {0, 0.7F}, 3), 0.32F}};
    }

    [[nodiscard]] glm::vec3 shadePoint(glm::vec2 position) const {
        if (std::max(std::abs(position.x), std::abs(position.y)) > cellPitch * cellsPerSide / 2) {
            return shadeEdgeLines(position);
        }
        const Cell cell = findCell(face_, position);
        const glm::vec2 offset = position - cell.getCenter();
        switch (cell.getKind()) {
            case CellKind::marker:
                return blendMarkerColor(position, computeMarkerCoverage(cell, offset));
            case CellKind::grayStepTarget:
                return shadeGrayStepTarget(offset);
            case CellKind::cornerLabel:
                return shadeLabel(position, offset, markerHalfSize, cornerLabel_);
            case CellKind::centerLabel:
                break;
        }
        return shadeLabel(position, position, cellPitch / 2 + markerHalfSize, centerLabel_);
    }

private:
    /// Fraction of the footprint inside a shape at signed `distance` (negative inside).
    [[nodiscard]] float computeCoverage(float distance) const {
        return std::clamp(0.5F - distance / footprint_, 0.0F, 1.0F);
    }

    [[nodiscard]] glm::vec3 blendMarkerColor(glm::vec2 position, float coverage) const {
        return coverage > 0
                   ? glm::mix(background_, decodeSrgbCode(getMarkerColor(getCubePoint(face_, position))),
                              coverage)
                   : background_;
    }

    [[nodiscard]] float computeMarkerCoverage(Cell cell, glm::vec2 offset) const {
        constexpr float cornerRadius = 1.5F;
        const float signedDistance =
            glm::length(glm::max(glm::abs(offset) - (markerHalfSize - cornerRadius), 0.0F)) - cornerRadius;
        return computeCoverage(signedDistance) -
               computeCoverage(computeCodeSignedDistance(getMarkerCode(cell), offset));
    }

    [[nodiscard]] glm::vec3 shadeGrayStepTarget(glm::vec2 offset) const {
        constexpr float sectorAngle = std::numbers::pi_v<float> / 3;
        const float radius = glm::length(offset);
        const float sectorPosition = std::atan2(offset.x, -offset.y) / sectorAngle + 6;
        const auto sector = static_cast<std::size_t>(sectorPosition);
        const float boundaryDistance =
            (sectorPosition - static_cast<float>(sector) - 0.5F) * sectorAngle * radius;
        const float gray =
            glm::mix(decodeSrgbCode(grayStepLevels[(sector + 1) % 6]),
                     decodeSrgbCode(grayStepLevels[sector % 6]), computeCoverage(boundaryDistance));
        return glm::mix(background_, glm::vec3(gray), computeCoverage(radius - markerHalfSize));
    }

    [[nodiscard]] glm::vec3 shadeLabel(glm::vec2 position, glm::vec2 offset, float radius,
                                       const std::vector<StrokeShape>& shapes) const {
        const float signedDistance = glm::length(offset) - radius;
        const float ringCoverage =
            computeCoverage(signedDistance) - computeCoverage(signedDistance + 0.06F * radius);
        float textCoverage = 0;
        for (const StrokeShape& shape : shapes) {
            textCoverage = std::max(textCoverage, computeCoverage(shape.computeSignedDistance(offset)));
        }
        return glm::mix(blendMarkerColor(position, ringCoverage),
                        glm::vec3(decodeSrgbCode(grayStepLevels[0])), textCoverage);
    }

    [[nodiscard]] glm::vec3 shadeEdgeLines(glm::vec2 position) const {
        const glm::vec2 absPosition = glm::abs(position);
        const glm::vec2 outward =
            absPosition.x > absPosition.y ? glm::vec2(position.x, 0) : glm::vec2(0, position.y);
        const Face neighbor = projectToFace(getCubePoint(face_, 2.0F * outward)).face;
        const float edgeDistance = faceHalfSize - std::max(absPosition.x, absPosition.y);
        const auto computeBandCoverage = [&](float from, float to) {
            return (computeCoverage(edgeDistance - to) - computeCoverage(edgeDistance - from)) *
                   computeCoverage(std::min(absPosition.x, absPosition.y) - edgeLineHalfLength);
        };
        const bool ownsMiddleLine = ownsMiddleEdgeLine(face_, neighbor);
        const float lineCoverage = ownsMiddleLine ? computeBandCoverage(0, 1) + computeBandCoverage(2, 3)
                                                  : computeBandCoverage(1, 2);
        const float gapCoverage = ownsMiddleLine ? computeBandCoverage(1, 2) : computeBandCoverage(0, 1);
        return background_ * (1 - lineCoverage - gapCoverage) + lineCoverage * decodeSrgbCode(edgeLineGray) +
               gapCoverage * decodeSrgbCode(edgeLineGapGray);
    }

    Face face_;
    float footprint_;
    glm::vec3 background_ = decodeSrgbCode(backgroundColor);
    std::vector<StrokeShape> centerLabel_, cornerLabel_;
};

void renderProbeFace(Face face, Image& image) {
    // Coverage from a signed distance is valid only for a footprint smaller than the shapes, so small faces
    // are supersampled.
    constexpr std::uint32_t minSampleGridSize = 512;
    const std::uint32_t size = image.width();
    const std::uint32_t samplesPerAxis = (minSampleGridSize + size - 1) / size;
    const std::uint32_t sampleGridSize = size * samplesPerAxis;
    const ProbeFaceShader shader(face, 2 * faceHalfSize / static_cast<float>(sampleGridSize));
    parallelFor(size, 8, [&](std::size_t begin, std::size_t end) {
        std::vector<Rgba> row(size);
        for (auto y = static_cast<std::uint32_t>(begin); y < end; ++y) {
            for (std::uint32_t x = 0; x < size; ++x) {
                glm::vec3 sum(0);
                for (std::uint32_t dy = 0; dy < samplesPerAxis; ++dy) {
                    for (std::uint32_t dx = 0; dx < samplesPerAxis; ++dx) {
                        const glm::vec2 uv(getTexelCoordinate(x * samplesPerAxis + dx, sampleGridSize),
                                           getTexelCoordinate(y * samplesPerAxis + dy, sampleGridSize));
                        sum += shader.shadePoint(faceHalfSize * uv);
                    }
                }
                row[x] = toRgba(sum / static_cast<float>(samplesPerAxis * samplesPerAxis));
            }
            image.write(0, y, row);
        }
    });
}

}  // namespace
}  // namespace probe

Cubemap probeSky(std::uint32_t size) try {
    Cubemap cube(size, PixelFormat::srgb8);
    for (const Face face : allFaces) {
        probe::renderProbeFace(face, cube.face(face));
    }
    return cube;
} catch (const std::bad_alloc&) {
    failOutOfMemory("to generate the probe sky");
}

}  // namespace skylume
