#include "runtime/sky/keyframe_builder.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "runtime/sky/keyframe_constants.hpp"

namespace skylume::runtime {
namespace {

using sky_passes::computeGroupCounts;
using sky_passes::makeBinding;
using sky_passes::skyGroupSize;

/// The LUT converges to about 1% in this many iterations. It is odd, so that the result is in the second
/// texture.
constexpr std::uint32_t multiScatteringIterationCount = 3;
constexpr std::uint32_t maxCloudStripCount = 96;
/// Keeps a dispatch well below the Windows GPU timeout (TDR).
constexpr std::uint32_t maxCloudTexelsPerDispatch = 1U << 19U;
/// Large enough for any ray, and small enough for Mesa's limit of 65535 loop iterations per thread.
constexpr std::uint32_t unlimitedIterationCount = 256;

}  // namespace

KeyframeBuilder::KeyframeBuilder(SkylumeContext& context, const SkylumeSkyDesc& desc,
                                 const SkyQuality& quality, const KeyframeTextures& keyframes,
                                 const KeyframeBlender& blender, IblFilter& iblFilter)
    : context_(context),
      quality_(quality),
      keyframes_(keyframes),
      blender_(blender),
      iblFilter_(iblFilter),
      discsInLighting_(desc.discsInLighting ? SKYLUME_DISCS_ALL : SKYLUME_DISCS_WITHOUT_KEY_LIGHT),
      isStill_(desc.isStill),
      hasPhysicalUnits_(desc.world.physicalUnits),
      cloudStripHeight_(skyGroupSize *
                        divideRoundingUp(quality.cloudMapSize, skyGroupSize * maxCloudStripCount)),
      iblSkyView_(context, quality, blender.getCelestialTable()) {
    using namespace sky_passes;
    constexpr SkylumeResourceType flat = SKYLUME_RESOURCE_TEXTURE_2D;
    opticalDepthLut_ =
        createTexture(context, "optical depth LUT", flat, {opticalDepthLutWidth, opticalDepthLutHeight, 1},
                      SKYLUME_FORMAT_RGBA32_FLOAT);
    for (UniqueResource& lut : multiScatteringLuts_) {
        lut =
            createTexture(context, "multiple scattering LUT", flat,
                          {multiScatteringLutWidth, multiScatteringLutHeight * multiScatteringPlaneCount, 1},
                          SKYLUME_FORMAT_RGBA32_FLOAT);
    }
    cloudNoise_ = createTexture(context, "cloud noise", SKYLUME_RESOURCE_TEXTURE_3D,
                                glm::uvec3(cloudNoiseSize), SKYLUME_FORMAT_RGBA8_UNORM);
    lightShaftLut_ =
        createTexture(context, "light shaft LUT", flat, {lightShaftLutWidth, lightShaftLutHeight, 1});
    terrainDistanceMap_ = createTexture(
        context, "terrain distance map", flat,
        {quality.terrainMapSize + glm::uvec2(0, terrainMarchStateRowCount), 1}, SKYLUME_FORMAT_R32_UINT);
    seaReflectionLut_ = createTexture(context, "sea reflection LUT", flat,
                                      {seaReflectionLutWidth, seaReflectionLutHeight, 1});
    iblSource_ = createTexture(context, "IBL source", SKYLUME_RESOURCE_TEXTURE_CUBE,
                               glm::uvec3(2 * quality.radianceFaceSize));
    // A software driver has no idle lanes to lose, and would execute the whole shader for each finished ray.
    const bool hasRounds = !desc.isStill && !context.getBackend().isSoftwareDevice();
    if (hasRounds) {
        rayStates_ =
            createTexture(context, "cloud ray states", SKYLUME_RESOURCE_TEXTURE_2D_ARRAY,
                          {quality.cloudMapSize, cloudStripHeight_ * quality.roundCount, rayStateLayerCount},
                          SKYLUME_FORMAT_R32_UINT);
    }
    stages_ = {{
        {&KeyframeBuilder::dispatchMultiScattering, multiScatteringIterationCount},
        {&KeyframeBuilder::dispatchInScatter, 4},
        {&KeyframeBuilder::dispatchTerrainMarch, 8},
        {&KeyframeBuilder::dispatchCloudShadows, 1},
        {&KeyframeBuilder::dispatchClouds, maxCloudStripCount + (hasRounds ? quality.roundCount - 1 : 0)},
        {&KeyframeBuilder::dispatchSeaReflection, 1},
        {&KeyframeBuilder::dispatchTerrain, 12},
        {&KeyframeBuilder::dispatchIbl, desc.skipLighting ? 0 : 1 + iblFilter.getStepCount()},
    }};
}

std::uint32_t KeyframeBuilder::getStepCount() const {
    std::uint32_t stepCount = 0;
    for (const Stage& stage : stages_) {
        stepCount += stage.stepCount;
    }
    return stepCount;
}

void KeyframeBuilder::dispatchWork(const KeyframeWork& work, const SkySettings& settings, Pacing pacing) {
    if (work.begin == 0) {
        frame_ = {.inputs = {work.keyframe.state, settings}, .keyframes = {work.keyframe, work.keyframe}};
        constants_ = makeKeyframeConstants(frame_.inputs, quality_, work.keyframe.layer);
        constants_.twilightAlbedoGain *= hasPhysicalUnits_ ? 0 : 1;
        pacing_ = rayStates_ ? pacing : Pacing::throughput;
        dispatchCachedPasses();
    }
    const auto begin = static_cast<std::uint32_t>(std::lround(work.begin * getStepCount()));
    const auto end = static_cast<std::uint32_t>(std::lround(work.end * getStepCount()));
    std::uint32_t stageBegin = 0;
    for (const Stage& stage : stages_) {
        const std::uint32_t stageEnd = stageBegin + stage.stepCount;
        const StepRange steps{std::clamp(begin, stageBegin, stageEnd) - stageBegin,
                              std::clamp(end, stageBegin, stageEnd) - stageBegin, stage.stepCount};
        if (steps.begin < steps.end) {
            constants_.firstTexel = {};
            (this->*stage.dispatch)(steps);
        }
        stageBegin = stageEnd;
    }
}

void KeyframeBuilder::invalidateCaches() {
    cached_ = {};
}

glm::uvec2 KeyframeBuilder::StepRange::computeLineRange(std::uint32_t lineCount,
                                                        std::uint32_t alignment) const {
    const std::uint32_t unitCount = lineCount / alignment;
    const std::uint32_t firstUnit = unitCount * begin / count;
    return glm::uvec2(firstUnit, unitCount * end / count - firstUnit) * alignment;
}

void KeyframeBuilder::dispatchCachedPasses() {
    using namespace sky_passes;
    // An animated sky needs the noise from the start, so that the first cloud does not cost a long frame.
    if ((constants_.cloudLayerCount > 0 || !isStill_) && !std::exchange(cached_.hasCloudNoise, true)) {
        context_.dispatchPass(cloudNoise, {makeBinding(cloudNoise_)}, constants_,
                              computeGroupCounts(glm::uvec2(cloudNoiseSize), cloudNoiseSize));
    }
    // Some drivers compile a pipeline at its first dispatch. These results are overwritten.
    if (!isStill_ && !std::exchange(cached_.areCloudPipelinesWarm, true)) {
        context_.dispatchPass(cloudMapClear, {makeBinding(keyframes_.cloudMap)}, constants_, {1, 1, 1});
        if (rayStates_) {
            dispatchCloudRound(0);
        }
    }
}

void KeyframeBuilder::dispatchMultiScattering(StepRange steps) {
    using namespace sky_passes;
    const std::tuple key(frame_.inputs.state.atmosphere, constants_.groundAlbedo, constants_.aerosolScale);
    if (cached_.multiScattering == key) {
        return;
    }
    cached_.multiScattering = steps.end == steps.count ? std::optional(key) : std::nullopt;
    if (steps.begin == 0) {
        context_.dispatchPass(opticalDepthLut, {makeBinding(opticalDepthLut_)}, constants_,
                              computeGroupCounts({opticalDepthLutWidth, opticalDepthLutHeight}));
        context_.dispatchPass(multiScatteringClear, {makeBinding(multiScatteringLuts_[0])}, constants_,
                              computeGroupCounts({multiScatteringLutWidth,
                                                  multiScatteringLutHeight * multiScatteringPlaneCount}));
    }
    for (std::uint32_t iteration = steps.begin; iteration < steps.end; ++iteration) {
        context_.dispatchPass(
            multiScatteringLut,
            {makeBinding(multiScatteringLuts_[1 - iteration % 2]), makeBinding(opticalDepthLut_),
             makeBinding(multiScatteringLuts_[iteration % 2])},
            constants_, {multiScatteringLutWidth, multiScatteringLutHeight, 1});
    }
}

void KeyframeBuilder::dispatchInScatter(StepRange steps) {
    if (steps.begin == 0) {
        context_.dispatchPass(sky_passes::ambientLight,
                              {makeBinding(keyframes_.ambientLight[constants_.layer]),
                               makeBinding(opticalDepthLut_), makeBinding(multiScatteringLuts_[1])},
                              constants_, {1, 1, 1});
    }
    const glm::uvec2 columns = steps.computeLineRange(quality_.inScatterSliceSize.x, skyGroupSize);
    constants_.firstTexel.x = columns.x;
    context_.dispatchPass(sky_passes::inScatterLut,
                          {makeBinding(keyframes_.inScatterLut), makeBinding(opticalDepthLut_),
                           makeBinding(multiScatteringLuts_[1])},
                          constants_, computeGroupCounts({columns.y, quality_.inScatterSliceSize.y}));
}

void KeyframeBuilder::dispatchTerrainMarch(StepRange steps) {
    sky_passes::TerrainConstants& terrain = constants_.terrain;
    const std::tuple key(terrain.observerHeight, terrain.scale, constants_.medium.planetRadius,
                         constants_.seed, terrain.kind);
    if (cached_.terrain == key) {
        return;
    }
    cached_.terrain = steps.end == steps.count ? std::optional(key) : std::nullopt;
    terrain.marchInterval = glm::vec2(steps.begin, steps.end) / static_cast<float>(steps.count);
    context_.dispatchPass(sky_passes::terrainRayMarch, {makeBinding(terrainDistanceMap_)}, constants_,
                          {quality_.terrainMapSize.x / sky_passes::terrainColumnsPerGroup, 1, 1});
}

void KeyframeBuilder::dispatchSeaReflection(StepRange /*steps*/) {
    using namespace sky_passes;
    if (frame_.inputs.settings.hasSea) {
        context_.dispatchPass(seaReflectionLut,
                              {makeBinding(seaReflectionLut_), makeBinding(keyframes_.inScatterLut),
                               makeBinding(keyframes_.ambientLight[constants_.layer]),
                               makeBinding(terrainDistanceMap_), makeBinding(keyframes_.cloudMap)},
                              constants_,
                              computeGroupCounts({seaReflectionLutWidth, seaReflectionLutHeight}));
    }
}

void KeyframeBuilder::dispatchTerrain(StepRange steps) {
    const glm::uvec2 columns =
        steps.computeLineRange(quality_.terrainMapSize.x, sky_passes::terrainColumnsPerGroup);
    constants_.firstTexel.x = columns.x;
    const auto dispatchShading = [&](const Pass& pass, auto... seaBindings) {
        context_.dispatchPass(
            pass,
            {makeBinding(keyframes_.terrainMap), makeBinding(opticalDepthLut_),
             makeBinding(multiScatteringLuts_[1]), makeBinding(keyframes_.inScatterLut),
             makeBinding(keyframes_.ambientLight[constants_.layer]), makeBinding(terrainDistanceMap_),
             makeBinding(lightShaftLut_), seaBindings...},
            constants_, {columns.y / sky_passes::terrainColumnsPerGroup, quality_.terrainMapSize.y / 2, 1});
    };
    if (frame_.inputs.settings.hasSea) {
        dispatchShading(sky_passes::terrainSeaShading, makeBinding(seaReflectionLut_));
    } else {
        const sky_passes::TerrainConstants& terrain = constants_.terrain;
        const bool isLocal = context_.getBackend().isSoftwareDevice() && terrain.regionalWeight == 0 &&
                             terrain.observerHeight >= sky_passes::maxNearGroundHeight;
        dispatchShading(isLocal ? sky_passes::terrainLocalShading : sky_passes::terrainShading);
    }
}

void KeyframeBuilder::dispatchClouds(StepRange steps) {
    const std::uint32_t size = quality_.cloudMapSize;
    const glm::uvec2 rows = steps.computeLineRange(size, skyGroupSize);
    bool& isLayerClear = cached_.isCloudLayerClear[constants_.layer];
    if (constants_.cloudLayerCount == 0 && constants_.cirrus == 0) {
        constants_.firstTexel.y = rows.x;
        context_.dispatchPass(sky_passes::cloudMapClear, {makeBinding(keyframes_.cloudMap)}, constants_,
                              computeGroupCounts({size, isLayerClear ? 0 : rows.y}));
        isLayerClear = isLayerClear || steps.end == steps.count;
        return;
    }
    isLayerClear = false;
    if (pacing_ == Pacing::latency) {
        for (std::uint32_t step = steps.begin; step < steps.end; ++step) {
            dispatchCloudRound(step);
        }
        return;
    }
    // Narrow strips follow the outline of the projection's disc more closely, but leave a GPU's lanes idle.
    const std::uint32_t maxRowCount =
        context_.getBackend().isSoftwareDevice() ? size / 24 : maxCloudTexelsPerDispatch / size;
    const std::uint32_t rowsPerDispatch = divideRoundingUp(maxRowCount, skyGroupSize) * skyGroupSize;
    for (std::uint32_t row = 0; row < rows.y; row += rowsPerDispatch) {
        dispatchCloudRows(rows.x + row, std::min(rowsPerDispatch, rows.y - row));
    }
}

void KeyframeBuilder::dispatchCloudRows(std::uint32_t firstRow, std::uint32_t rowCount) {
    // Only the chord of the disc that skylumeComputeCloudUv samples, with a margin for filtering.
    const double center = quality_.cloudMapSize / 2.0;
    const bool isOneDisc = constants_.cloudMapping.x == 1;
    const double distance =
        isOneDisc ? std::max({firstRow - center, center - (firstRow + rowCount), 0.0}) : 0;
    const double halfChord = std::sqrt((center + 1) * (center + 1) - distance * distance);
    const auto firstColumn =
        static_cast<std::uint32_t>(std::max(center - halfChord, 0.0)) / skyGroupSize * skyGroupSize;
    constants_.firstTexel = {firstColumn, firstRow};
    constants_.clustersPerRound = constants_.samplesPerCluster = constants_.skipsPerSample =
        unlimitedIterationCount;
    // A GPU keeps to one pipeline, which its first frame has made the driver compile.
    const bool isCumulusFromBelow = context_.getBackend().isSoftwareDevice() &&
                                    constants_.cloudLayerCount <= 1 && constants_.areCloudsOverTerrain == 0 &&
                                    constants_.cloudLayers[0].shape == sky_passes::cumulusShape;
    context_.dispatchPass(isCumulusFromBelow ? sky_passes::cloudMapCumulus : sky_passes::cloudMap,
                          {makeBinding(keyframes_.cloudMap), makeBinding(opticalDepthLut_),
                           makeBinding(multiScatteringLuts_[1]), makeBinding(keyframes_.inScatterLut),
                           makeBinding(keyframes_.ambientLight[constants_.layer]), makeBinding(cloudNoise_),
                           makeBinding(terrainDistanceMap_), makeBinding(lightShaftLut_)},
                          constants_,
                          computeGroupCounts({quality_.cloudMapSize - 2 * firstColumn, rowCount}));
}

void KeyframeBuilder::dispatchCloudRound(std::uint32_t newestStrip) {
    const std::uint32_t oldestStrip = newestStrip - std::min(newestStrip, quality_.roundCount - 1);
    const std::uint32_t endRow = std::min((newestStrip + 1) * cloudStripHeight_, quality_.cloudMapSize);
    const std::uint32_t firstRow = std::min(oldestStrip * cloudStripHeight_, endRow);
    constants_.firstTexel = {0, firstRow};
    constants_.stripHeight = cloudStripHeight_;
    constants_.newestStrip = newestStrip;
    constants_.roundCount = quality_.roundCount;
    constants_.clustersPerRound = quality_.clustersPerRound;
    constants_.samplesPerCluster = quality_.samplesPerCluster;
    constants_.skipsPerSample = quality_.skipsPerSample;
    context_.dispatchPass(
        sky_passes::cloudMapResumable,
        {makeBinding(keyframes_.cloudMap), makeBinding(opticalDepthLut_),
         makeBinding(multiScatteringLuts_[1]), makeBinding(keyframes_.inScatterLut),
         makeBinding(keyframes_.ambientLight[constants_.layer]), makeBinding(cloudNoise_),
         makeBinding(terrainDistanceMap_), makeBinding(lightShaftLut_), makeBinding(rayStates_)},
        constants_, computeGroupCounts({quality_.cloudMapSize, endRow - firstRow}));
}

void KeyframeBuilder::dispatchCloudShadows(StepRange /*steps*/) {
    context_.dispatchPass(sky_passes::cloudShadowMap,
                          {makeBinding(keyframes_.cloudShadowMap), makeBinding(cloudNoise_)}, constants_,
                          computeGroupCounts(glm::uvec2(quality_.cloudShadowMapSize)));
    context_.dispatchPass(
        sky_passes::lightShafts, {makeBinding(lightShaftLut_), makeBinding(keyframes_.cloudShadowMap)},
        constants_, computeGroupCounts({sky_passes::lightShaftLutWidth, sky_passes::lightShaftLutHeight}));
}

void KeyframeBuilder::dispatchIbl(StepRange steps) {
    for (std::uint32_t step = steps.begin; step < steps.end; ++step) {
        if (step == 0) {
            blender_.blendSkyView(frame_, iblSkyView_);
            blender_.renderCubemap(frame_, iblSkyView_, *iblSource_, discsInLighting_);
        } else {
            iblFilter_.dispatchStep(step - 1, *iblSource_, keyframes_.ibl[constants_.layer]);
        }
    }
}

}  // namespace skylume::runtime
