#include "core/diagnose/pattern/pattern_layout.hpp"

#include <algorithm>
#include <bit>

namespace skylume::probe {
namespace {

constexpr int cellsPerFace = cellsPerSide * cellsPerSide;
constexpr float centerCellIndex = (cellsPerSide - 1) / 2.0F;
constexpr float centerBitIndex = (bitsPerSide - 1) / 2.0F;

int getCellIndex(Cell cell) {
    return static_cast<int>(cell.face) * cellsPerFace + cell.row * cellsPerSide + cell.column;
}

Cell makeCellFromIndex(int index) {
    return {static_cast<Face>(index / cellsPerFace), index % cellsPerSide,
            index % cellsPerFace / cellsPerSide};
}

/// Assigns a code to each marker cell. The assignment must never change, because previously exported probes
/// must stay decodable.
class MarkerDictionary {
public:
    MarkerDictionary() {
        std::uint16_t candidate = 0;
        for (int index = 0; index < 6 * cellsPerFace; ++index) {
            while (makeCellFromIndex(index).getKind() == CellKind::marker &&
                   !tryAssignCode(candidate, index)) {
                // Linear congruential generator of full period 2^16: it yields every code once.
                candidate = static_cast<std::uint16_t>(candidate * 25173U + 13849U);
            }
        }
    }

    std::array<std::uint16_t, 6 * cellsPerFace> codes{};
    /// Indexed by code: 1 + 8 * cell index + orientation index, or 0 if the code is unassigned.
    std::vector<std::uint16_t> decodeTable = std::vector<std::uint16_t>(1U << bitsPerMarker);

private:
    bool tryAssignCode(std::uint16_t code, int index) {
        // Distinct codes of even Hamming weight differ in at least two bits.
        const int hammingWeight = std::popcount(code);
        if ((hammingWeight != 8 && hammingWeight != 10) || decodeTable[code] != 0) {
            return false;
        }
        for (const Orientation orientation : std::span(allOrientations).subspan(1)) {
            if (std::popcount(static_cast<std::uint16_t>(orientMarkerCode(code, orientation) ^ code)) < 4) {
                return false;
            }
        }
        for (const Orientation orientation : allOrientations) {
            decodeTable[orientMarkerCode(code, orientation)] =
                static_cast<std::uint16_t>(1 + index * 8 + orientation.getIndex());
        }
        codes[index] = code;
        return true;
    }
};

const MarkerDictionary& getMarkerDictionary() {
    static const MarkerDictionary dictionary;
    return dictionary;
}

}  // namespace

CellKind Cell::getKind() const {
    const int columnFromEdge = std::min(column, cellsPerSide - 1 - column);
    const int rowFromEdge = std::min(row, cellsPerSide - 1 - row);
    if (columnFromEdge == 4 && rowFromEdge == 4) {
        return CellKind::centerLabel;
    }
    if (columnFromEdge == 1 && rowFromEdge == 1) {
        return CellKind::cornerLabel;
    }
    return (columnFromEdge == 1 || columnFromEdge == 3) && (rowFromEdge == 1 || rowFromEdge == 3)
               ? CellKind::grayStepTarget
               : CellKind::marker;
}

glm::vec2 Cell::getCenter() const {
    return (glm::vec2(column, row) - centerCellIndex) * cellPitch;
}

Cell findCell(Face face, glm::vec2 position) {
    const glm::ivec2 index =
        glm::clamp(position / cellPitch + centerCellIndex + 0.5F, 0.0F, cellsPerSide - 1.0F);
    return {face, index.x, index.y};
}

std::vector<Cell> getCells(Face face, CellKind kind) {
    std::vector<Cell> cells;
    for (int index = 0; index < cellsPerFace; ++index) {
        if (const Cell cell{face, index % cellsPerSide, index / cellsPerSide}; cell.getKind() == kind) {
            cells.push_back(cell);
        }
    }
    return cells;
}

glm::vec2 getBitOffset(int bit) {
    return (glm::vec2(bit % bitsPerSide, bit / bitsPerSide) - centerBitIndex) * bitPitch;
}

std::uint16_t orientMarkerCode(std::uint16_t code, Orientation orientation) {
    unsigned result = 0;
    for (int bit = 0; bit < bitsPerMarker; ++bit) {
        const glm::ivec2 target =
            orientOffset(getBitOffset(bit), orientation) / bitPitch + centerBitIndex + 0.5F;
        result |= ((code >> bit) & 1U) << (target.y * bitsPerSide + target.x);
    }
    return static_cast<std::uint16_t>(result);
}

std::uint16_t getMarkerCode(Cell cell) {
    return getMarkerDictionary().codes[getCellIndex(cell)];
}

std::optional<DecodedMarker> decodeMarkerCode(std::uint16_t code) {
    const int entry = getMarkerDictionary().decodeTable[code] - 1;
    if (entry < 0) {
        return std::nullopt;
    }
    return DecodedMarker{makeCellFromIndex(entry / 8), allOrientations[entry % 8]};
}

glm::vec3 getMarkerColor(glm::vec3 direction) {
    const glm::vec3 positiveX{250, 134, 116};
    const glm::vec3 negativeX{72, 214, 200};
    const glm::vec3 positiveY{110, 184, 250};
    const glm::vec3 negativeY{176, 204, 104};
    const glm::vec3 positiveZ{250, 200, 104};
    const glm::vec3 negativeZ{180, 148, 250};
    glm::vec3 weight = direction * direction;
    weight *= glm::sqrt(weight);
    return (weight.x * (direction.x > 0 ? positiveX : negativeX) +
            weight.y * (direction.y > 0 ? positiveY : negativeY) +
            weight.z * (direction.z > 0 ? positiveZ : negativeZ)) /
           (weight.x + weight.y + weight.z);
}

bool ownsMiddleEdgeLine(Face face, Face neighbor) {
    // Opposite edges of a face are identical, so wrap addressing gives the same unfiltered step as clamp
    // addressing.
    return (static_cast<int>(face) / 2 + 1) % 3 == static_cast<int>(neighbor) / 2;
}

}  // namespace skylume::probe
