#pragma once

#include "runtime/sky/sky_textures.hpp"

namespace skylume::runtime {

/// An instant between two keyframes.
struct BlendedFrame {
    SkyInputs inputs;
    std::array<Keyframe, 2> keyframes;
    float blend = 0;
    glm::vec3 cameraPosition{0};  ///< World space.
    float pixelAngle = 0;
    bool operator==(const BlendedFrame&) const = default;
};

/// Dispatches the passes that turn two keyframes into what an application's shaders read.
class KeyframeBlender {
public:
    KeyframeBlender(SkylumeContext& context, const WorldSpace& world, const SkyQuality& quality,
                    const KeyframeTextures& keyframes, CelestialTable& celestialTable)
        : context_(context),
          world_(world),
          quality_(quality),
          keyframes_(keyframes),
          celestialTable_(celestialTable) {}

    [[nodiscard]] const CelestialTable& getCelestialTable() const { return celestialTable_; }

    void blendSkyView(const BlendedFrame& frame, const SkyViewTextures& output) const;
    void blendAerialPerspective(const BlendedFrame& frame, const UniqueResource& output) const;
    void blendRadiance(const BlendedFrame& frame, const UniqueResource& output) const;

    /// `skyView` must be the result of blendSkyView for `frame`.
    void renderCubemap(const BlendedFrame& frame, const SkyViewTextures& skyView,
                       const SkylumeResource& cubemap, SkylumeDiscs discs, float scale = 1) const;

private:
    SkylumeContext& context_;
    const WorldSpace& world_;
    const SkyQuality& quality_;
    const KeyframeTextures& keyframes_;
    CelestialTable& celestialTable_;
};

}  // namespace skylume::runtime
