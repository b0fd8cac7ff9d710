#pragma once

#include <string>

#include "core/diagnose/simulated_engine.hpp"
#include "skylume/diagnose.hpp"

namespace skylume::test {

inline const Cubemap& getDefaultProbe() {
    static const Cubemap probe = probeSky();
    return probe;
}

/// A fault-free engine with +X, +Y and +Z in view.
inline SimulatedEngine makeCornerView() {
    return {.fov = 70, .heading = 40, .pitch = 30};
}

inline Image renderScreenshot(const SimulatedEngine& engine) {
    return renderSimulatedFrame(engine, getDefaultProbe()).image;
}

/// The findings' kind names, separated by spaces.
inline std::string formatFindingKinds(const Diagnosis& diagnosis) {
    std::string kinds;
    for (const Finding& finding : diagnosis.findings) {
        kinds += (kinds.empty() ? "" : " ") + std::string(findingName(finding.kind));
    }
    return kinds;
}

}  // namespace skylume::test
