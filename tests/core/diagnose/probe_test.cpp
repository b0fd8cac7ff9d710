#include <gtest/gtest.h>

#include <bit>

#include "core/diagnose/pattern/pattern_layout.hpp"
#include "core/diagnose/screenshot_helpers.hpp"

namespace skylume::test {
namespace {

using namespace probe;

template <typename Visit>
void forEachMarkerCell(Visit visit) {
    for (const Face face : allFaces) {
        const std::vector<Cell> cells = getCells(face, CellKind::marker);
        ASSERT_EQ(cells.size(), 80U);
        for (const Cell cell : cells) {
            visit(cell);
        }
    }
}

TEST(Probe, EveryMarkerCodeDecodesToItsCellAndOrientation) {
    forEachMarkerCell([](Cell cell) {
        for (const Orientation orientation : allOrientations) {
            const auto decoded = decodeMarkerCode(orientMarkerCode(getMarkerCode(cell), orientation));
            ASSERT_TRUE(decoded);
            EXPECT_TRUE(decoded->cell == cell && decoded->orientation == orientation);
        }
    });
}

TEST(Probe, SingleBitErrorNeverDecodes) {
    forEachMarkerCell([](Cell cell) {
        for (int bit = 0; bit < bitsPerMarker; ++bit) {
            EXPECT_FALSE(decodeMarkerCode(static_cast<std::uint16_t>(getMarkerCode(cell) ^ (1U << bit))));
        }
    });
}

TEST(Probe, MarkerCodesStayCompatibleWithExportedProbes) {
    std::uint32_t hash = 0;
    forEachMarkerCell([&](Cell cell) { hash = std::rotl(hash, 5) ^ getMarkerCode(cell); });
    EXPECT_EQ(hash, 2224441066U);
}

TEST(Probe, IsDetectedAtFaceSizesFrom128) {
    for (const std::uint32_t size : {128U, 200U, 600U}) {
        const Diagnosis diagnosis = diagnose(renderSimulatedFrame(makeCornerView(), probeSky(size)).image);
        EXPECT_EQ(formatFindingKinds(diagnosis), "") << size;
    }
    EXPECT_EQ(probeSky(1).size(), 1U);
}

}  // namespace
}  // namespace skylume::test
