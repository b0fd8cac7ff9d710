#pragma once

#include <functional>
#include <optional>

#include "core/cubemap/orientation.hpp"

// A CPU skybox renderer that can inject every fault that `diagnose` detects.
namespace skylume::test {

enum class EdgeFilter : std::uint8_t { seamless, clamp, blackBorder };
enum class SimulatedToneMap : std::uint8_t { none, reinhard, aces, hable, logarithmic, highContrast };

struct SimulatedEngine {
    Extent size{640, 360};
    float fov = 60, heading = 0, pitch = 0, roll = 0;
    SimulatedToneMap toneMap = SimulatedToneMap::none;
    float exposure = 1;
    glm::vec3 clearColor{0.1F, 0.2F, 0.4F};

    glm::mat3 lookupTransform{1};  ///< Applied to the direction before the cubemap lookup.
    Arrangement faces = identityArrangement;
    glm::vec3 eye{0};  ///< In half sizes of the sky mesh.
    bool usesSphereMesh = false;
    float aspectScale = 1;
    float farPlane = 100;
    int decodeCount = 1, encodeCount = 1;
    bool swapsRedAndBlue = false;
    EdgeFilter edgeFilter = EdgeFilter::seamless;

    /// Returns the occluder's sRGB colour in [0, 1] at a uv in [0, 1]^2, or nullopt if there is none.
    std::function<std::optional<glm::vec3>(glm::vec2)> foreground;

    [[nodiscard]] glm::vec3 getForward() const;
};

struct SimulatedFrame {
    Image image;
    /// Fractions of the image; the arrays are indexed by slot.
    std::array<float, 6> visibleFractions{};
    std::array<float, 6> clippedFractions{};
    float occludedFraction = 0;
    /// Length of cube edge, in image heights, along which a texel spans at least two pixels.
    float magnifiedEdgeLength = 0;
};

[[nodiscard]] SimulatedFrame renderSimulatedFrame(const SimulatedEngine& engine, const Cubemap& sky);

/// Resizes in sRGB codes with no prefilter, as image viewers and chat clients do.
[[nodiscard]] Image resizeBilinear(const Image& image, Extent size);
[[nodiscard]] Image roundTripJpeg(const Image& image, int quality);

}  // namespace skylume::test
