#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "skylume/cubemap.hpp"
#include "skylume/observer.hpp"
#include "skylume/probe.hpp"

namespace skylume {

enum class FindingKind : std::uint8_t {
    notProbe,
    noSky,
    mirrored,
    upsideDown,
    sideways,
    face,
    parallax,
    aspect,
    gamma,
    redBlue,
    farPlane,
    seams,
};

/// The name of `kind` in reports: "no-sky", "upside-down" and so on.
[[nodiscard]] std::string_view findingName(FindingKind kind);

/// A line segment in pixels, from the screenshot's top left corner, y down.
struct ScreenLine {
    float fromX = 0, fromY = 0, toX = 0, toY = 0;
};

/// Instructions that fix a finding, for each graphics API.
struct Remedy {
    std::string direct3d, vulkan, opengl;
};

/// One fault of the engine that rendered the screenshot.
struct Finding {
    FindingKind kind = FindingKind::notProbe;
    std::string summary;
    double evidence = 0;
    std::string measure;       ///< The unit of `evidence` and its expected value.
    std::optional<Face> face;  ///< For FindingKind::face: the misplaced or misoriented face.
    std::string alternative;   ///< Other faults that give the same screenshot; usually empty.
    Remedy fix;
    std::vector<ScreenLine> marks;  ///< Overlay lines that locate the fault.
};

/// The camera estimated from a screenshot. Angles are in degrees.
struct ProbeView {
    float fov = 0;  ///< Vertical field of view.
    float horizontalFov = 0;
    Vec3 forward;                   ///< Unit view direction, in the cubemap's space.
    float heading = 0;              ///< In [-180, 180]: 0 along +Z, 90 along +X.
    float pitch = 0;                ///< In [-90, 90]; positive above the horizon.
    std::uint32_t tiles = 0;        ///< Count of fiducial markers decoded, fully or partly.
    float error = 0;                ///< RMS reprojection error, in pixels.
    std::vector<ScreenLine> edges;  ///< The cube's edges, projected and clipped to the viewport.
};

struct Diagnosis {
    std::optional<ProbeView> view;  ///< Empty if the probe was not detected.
    std::vector<Face> seen;
    std::vector<Finding> findings;
    std::vector<std::string> unchecked;  ///< The checks that this screenshot does not allow, with reasons.

    [[nodiscard]] bool ok() const { return findings.empty(); }
};

/// Detects the probe sky in `screenshot`, estimates the camera and reports the engine's skybox faults. The
/// camera must be approximately upright. Any size and pixel format is accepted, and alpha is ignored. An
/// image without the probe gives a notProbe or noSky finding.
/// Throws Error if memory is insufficient.
[[nodiscard]] Diagnosis diagnose(const Image& screenshot);

/// Diagnoses image files from one engine, and resolves the ambiguities of each with the others. Returns one
/// Diagnosis per file, in order. `observer` receives progress and the decoders' notes.
/// Throws Error if there are more than limits::screenshots files, a file cannot be read or decoded, or memory
/// is insufficient.
[[nodiscard]] std::vector<Diagnosis> diagnose(std::span<const std::filesystem::path> screenshots,
                                              const Observer& observer = {});

/// A suggested view direction for the next screenshot: the unit vector to a cube corner, and its heading and
/// pitch in degrees, as in ProbeView.
struct NextShot {
    std::vector<Face> unseen;
    Vec3 forward;
    float heading = 0, pitch = 0;
};

/// Suggests a view of faces that none of `diagnoses` has seen. Returns nullopt if all six were seen.
[[nodiscard]] std::optional<NextShot> nextShot(std::span<const Diagnosis> diagnoses);

/// Returns an opaque 8-bit sRGB copy of `screenshot` with the marks and summaries of `diagnosis` drawn on it.
/// Throws Error if memory is insufficient.
[[nodiscard]] Image annotated(const Image& screenshot, const Diagnosis& diagnosis);

}  // namespace skylume
