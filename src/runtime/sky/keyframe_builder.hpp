#pragma once

#include <optional>
#include <tuple>

#include "runtime/sky/keyframe_blender.hpp"
#include "runtime/sky/sky_passes.hpp"

namespace skylume::runtime {

/// Builds keyframes as a sequence of steps that each take about as long. Caches what does not depend on the
/// sun: the optical depth and multiple scattering LUTs, the cloud noise and the terrain's geometry.
class KeyframeBuilder {
public:
    enum class Pacing : std::uint8_t {
        throughput,  ///< The least total time.
        latency,     ///< The shortest steps.
    };

    KeyframeBuilder(SkylumeContext& context, const SkylumeSkyDesc& desc, const SkyQuality& quality,
                    const KeyframeTextures& keyframes, const KeyframeBlender& blender, IblFilter& iblFilter);

    [[nodiscard]] std::uint32_t getStepCount() const;

    /// The ranges of a keyframe must follow each other from 0 to 1, with the same `pacing`.
    void dispatchWork(const KeyframeWork& work, const SkySettings& settings, Pacing pacing);

    /// Call it when dispatches were lost.
    void invalidateCaches();

private:
    /// Steps `begin` to `end`, exclusive, of a stage that has `count`.
    struct StepRange {
        std::uint32_t begin = 0;
        std::uint32_t end = 0;
        std::uint32_t count = 0;

        /// The first and the count of this range's lines, if the stage divides `lineCount` in units of
        /// `alignment`.
        [[nodiscard]] glm::uvec2 computeLineRange(std::uint32_t lineCount, std::uint32_t alignment) const;
    };
    struct Stage {
        void (KeyframeBuilder::*dispatch)(StepRange) = nullptr;
        std::uint32_t stepCount = 0;
    };

    void dispatchCachedPasses();
    void dispatchMultiScattering(StepRange steps);
    void dispatchInScatter(StepRange steps);
    void dispatchTerrainMarch(StepRange steps);
    void dispatchSeaReflection(StepRange steps);
    void dispatchTerrain(StepRange steps);
    void dispatchClouds(StepRange steps);
    void dispatchCloudRows(std::uint32_t firstRow, std::uint32_t rowCount);
    void dispatchCloudRound(std::uint32_t newestStrip);
    void dispatchCloudShadows(StepRange steps);
    void dispatchIbl(StepRange steps);

    SkylumeContext& context_;
    const SkyQuality& quality_;
    const KeyframeTextures& keyframes_;
    const KeyframeBlender& blender_;
    IblFilter& iblFilter_;
    SkylumeDiscs discsInLighting_;
    bool isStill_;
    bool hasPhysicalUnits_;
    std::uint32_t cloudStripHeight_;

    UniqueResource opticalDepthLut_;
    std::array<UniqueResource, 2> multiScatteringLuts_;  ///< The result is in the second.
    UniqueResource cloudNoise_;
    UniqueResource lightShaftLut_;
    UniqueResource terrainDistanceMap_;
    UniqueResource seaReflectionLut_;
    UniqueResource rayStates_;  ///< Null if the clouds are never marched in rounds.
    SkyViewTextures iblSkyView_;
    UniqueResource iblSource_;
    std::array<Stage, 8> stages_;

    struct CacheKeys {
        bool hasCloudNoise = false;
        bool areCloudPipelinesWarm = false;
        std::optional<std::tuple<float, float, float, std::uint32_t, std::uint32_t>> terrain;
        /// Of the optical depth and multiple scattering LUTs: the atmosphere, ground albedo and haze.
        std::optional<std::tuple<AtmosphereState, glm::vec3, float>> multiScattering;
        std::array<bool, KeyframeSchedule::layerCount> isCloudLayerClear{};
    } cached_;

    // The keyframe in progress.
    BlendedFrame frame_;
    sky_passes::KeyframeConstants constants_{};
    Pacing pacing_ = Pacing::throughput;
};

}  // namespace skylume::runtime
