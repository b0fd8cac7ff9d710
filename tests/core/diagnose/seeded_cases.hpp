#pragma once

#include <string>

#include "core/diagnose/simulated_engine.hpp"
#include "skylume/diagnose.hpp"

namespace skylume::test {

/// A screenshot with a random camera, size, tone map and occluders, and at most one injected fault.
struct SeededCase {
    SimulatedEngine engine;
    Image screenshot;
    std::optional<FindingKind> expectedFault;
    std::optional<Face> expectedFace;  ///< Set if a face is misoriented in its own slot.
    bool isObservable = true;          ///< Determined from the engine's geometry alone.
    std::string description;
};

/// `maxHeight` bounds the rendered height, in pixels, before any rescaling.
[[nodiscard]] SeededCase makeSeededCase(std::uint32_t seed, std::uint32_t maxHeight = 1080);

/// Whether `diagnosis` reports exactly the injected fault, or no finding if there is none.
[[nodiscard]] bool matchesExpectedFinding(const SeededCase& testCase, const Diagnosis& diagnosis);

}  // namespace skylume::test
