#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <vector>

#include "core/cubemap/orientation.hpp"

// Layout of the probe sky's test pattern, shared by its generator and its detector. Positions on a face are
// in pattern units: x runs right and y down, both in [-64, 64].
namespace skylume::probe {

inline constexpr float faceHalfSize = 64;

/// A face is a grid of cells. Most hold a fiducial marker: a bright rounded square with a dark 4x4-bit code
/// that identifies the cell. The public API and the JSON call markers "tiles".
inline constexpr int cellsPerSide = 10;
inline constexpr float markerHalfSize = 4.8F;
/// Distance from the outermost markers to the cube edge. It falls on a texel boundary of a cubemap and,
/// beside the vertical edges, on a pixel boundary of an equirectangular image, so these marker edges stay as
/// sharp as the cube edge in both.
inline constexpr float markerMargin = 6;
inline constexpr float cellPitch = 2 * (faceHalfSize - markerMargin - markerHalfSize) / (cellsPerSide - 1);
/// Distances from a marker's centre to the middle of its bright border, and of the adjacent background.
inline constexpr float borderOffset = markerHalfSize - 0.85F;
inline constexpr float backgroundOffset = cellPitch / 2;
inline constexpr int bitsPerSide = 4;
inline constexpr int bitsPerMarker = bitsPerSide * bitsPerSide;
inline constexpr float bitPitch = 1.6F;

/// 8-bit sRGB codes of a grey step target's six sectors, clockwise from the top. They sample the engine's
/// transfer function.
inline constexpr std::array<float, 6> grayStepLevels{240, 184, 132, 88, 52, 24};

/// Three grey edge lines, one unit wide and one unit apart, run along each cube edge. One side of the middle
/// line is the cube edge; the other five sides are references for a correctly filtered step. The gaps are
/// grey too, so that a black border colour or a crack is detectable.
inline constexpr float edgeLineGray = 208;
inline constexpr float edgeLineGapGray = 88;
inline constexpr float edgeLineHalfLength = 59;

inline const glm::vec3 backgroundColor{14, 20, 44};

enum class CellKind : std::uint8_t { marker, grayStepTarget, cornerLabel, centerLabel };

struct Cell {
    Face face = Face::px;
    int column = 0, row = 0;
    bool operator==(const Cell&) const = default;

    /// Identical on all faces, and invariant under the eight orientations.
    [[nodiscard]] CellKind getKind() const;
    [[nodiscard]] glm::vec2 getCenter() const;
};

/// The cell that contains `position`, clamped to the grid.
[[nodiscard]] Cell findCell(Face face, glm::vec2 position);

/// All cells of `kind` on `face`, in row-major order.
[[nodiscard]] std::vector<Cell> getCells(Face face, CellKind kind);

/// Maps a position on `face` to the surface of the cube [-1, 1]^3.
inline glm::vec3 getCubePoint(Face face, glm::vec2 position) {
    return computeFaceDirection({face, position.x / faceHalfSize, position.y / faceHalfSize});
}

/// Offset of a code bit from the marker's centre. `bit` is a row-major index in [0, 16).
[[nodiscard]] glm::vec2 getBitOffset(int bit);

inline glm::vec2 orientOffset(glm::vec2 offset, Orientation orientation) {
    return offset.x * glm::vec2(orientation({1, 0})) + offset.y * glm::vec2(orientation({0, 1}));
}

/// A set bit is dark. Codes have a Hamming distance of at least 2 across all eight orientations.
[[nodiscard]] std::uint16_t getMarkerCode(Cell cell);
[[nodiscard]] std::uint16_t orientMarkerCode(std::uint16_t code, Orientation orientation);

struct DecodedMarker {
    Cell cell;
    Orientation orientation;  ///< Applied to the cell's code to give the observed one.
};
[[nodiscard]] std::optional<DecodedMarker> decodeMarkerCode(std::uint16_t code);

/// In 8-bit sRGB codes. Continuous in `direction`; red and blue differ at the centre of every face.
[[nodiscard]] glm::vec3 getMarkerColor(glm::vec3 direction);

/// Whether the middle line of the edge between `face` and `neighbor` lies on `face`.
[[nodiscard]] bool ownsMiddleEdgeLine(Face face, Face neighbor);

}  // namespace skylume::probe
