#include "runtime/ibl/ibl_filter.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>
#include <runtime_shaders/ibl_ambient_comp.hpp>
#include <runtime_shaders/ibl_clusters_comp.hpp>
#include <runtime_shaders/ibl_ggx_comp.hpp>

#include "runtime/shader_types.hpp"

namespace skylume::runtime {
namespace ibl {
namespace {

using uint = std::uint32_t;
#include "runtime/ibl/constants.h"

// Angles are relative to the lobe's width.
/// The cut refines a cluster that is wider than this, or than this times its distance from the tile.
constexpr float maxClusterAngle = 0.55F;
/// The pyramid's finest level, and the source, must resolve this angle. `bake` has the same bound.
constexpr double maxLeafAngle = 0.6;
/// Larger tiles have longer cuts, and smaller ones spend more of their time on finding the cut.
constexpr double maxTileAngle = 2.5;

/// The width in radians from which a lobe has enough weight at the horizon to need the diffuse level there.
constexpr double minRoughLobeWidth = 0.2;
constexpr uint maxLeafSize = 2 * iblRootSize * iblClusterGroupSize;

constexpr std::array<SkylumeBindingLayout, 3> clusterBindings{{{1, SKYLUME_BINDING_SAMPLED_TEXTURE},
                                                               {2, SKYLUME_BINDING_STORAGE_TEXTURE},
                                                               {3, SKYLUME_BINDING_STORAGE_TEXTURE}}};
constexpr std::array<SkylumeBindingLayout, 2> ggxBindings{
    {{1, SKYLUME_BINDING_SAMPLED_TEXTURE}, {2, SKYLUME_BINDING_STORAGE_TEXTURE}}};
constexpr std::array<SkylumeBindingLayout, 3> ambientBindings{{{1, SKYLUME_BINDING_SAMPLED_TEXTURE},
                                                               {2, SKYLUME_BINDING_SAMPLED_TEXTURE},
                                                               {3, SKYLUME_BINDING_STORAGE_BUFFER}}};
constexpr Pass clusterPass{&runtime_shaders::iblClustersComp, clusterBindings};
constexpr Pass ggxPass{&runtime_shaders::iblGgxComp, ggxBindings};
constexpr Pass ambientPass{&runtime_shaders::iblAmbientComp, ambientBindings};

/// The kernel is max(1 - t / 2, 0) / (t + offset)^2 for t = |n - l|^2, as core/ibl/ggx_prefilter.hpp derives.
double computeLobeOffset(float roughness) {
    const double alpha2 = std::pow(static_cast<double>(roughness), 4);
    return 4 * alpha2 / std::max(1 - alpha2, 2e-5);
}

/// The smallest face size whose texels resolve the lobe.
uint computeResolvingSize(float roughness) {
    return static_cast<uint>(std::ceil(2 / (maxLeafAngle * std::sqrt(computeLobeOffset(roughness)))));
}

uint computeLeafSize(float roughness) {
    return std::clamp(std::bit_ceil(computeResolvingSize(roughness)), iblDiffuseClusterSize, maxLeafSize);
}

uint computeTileSize(uint faceSize, double lobeWidth, bool isSoftwareDevice) {
    // The tile's texel centers span (tileSize - 1) * 2 / faceSize radians.
    const auto maxTileSize = static_cast<uint>(maxTileAngle * lobeWidth * faceSize / 2) + 1;
    // A GPU needs many groups, and their short loops, more than it needs little work.
    const uint minTilesPerRow = isSoftwareDevice ? 1 : 4;
    return std::clamp(std::bit_floor(std::min(maxTileSize, faceSize / minTilesPerRow)), 2U, iblMaxTileSize);
}

}  // namespace
}  // namespace ibl

IblFilter::IblFilter(SkylumeContext& context, std::uint32_t faceSize, std::uint32_t levelCount, glm::vec3 up)
    : context_(context), faceSize_(faceSize), levelCount_(levelCount), up_(up) {
    for (const Pass* pass : {&ibl::clusterPass, &ibl::ggxPass, &ibl::ambientPass}) {
        context.preparePass(*pass);
    }
    const std::uint32_t leafSize = ibl::computeLeafSize(getRoughness(1));
    pyramid_ = context.createResource({.name = "IBL cluster pyramid",
                                       .type = SKYLUME_RESOURCE_TEXTURE_2D_ARRAY,
                                       .format = SKYLUME_FORMAT_RGBA32_FLOAT,
                                       .width = 2 * leafSize,
                                       .height = leafSize,
                                       .depth = 6 * 3});
    irradiance_ = context.createResource({.name = "IBL irradiance",
                                          .type = SKYLUME_RESOURCE_TEXTURE_2D_ARRAY,
                                          .width = ibl::iblIrradianceSize,
                                          .height = ibl::iblIrradianceSize,
                                          .depth = 6});
}

IblResources IblFilter::createResources() const {
    UniqueResource radiance = context_.createResource({.name = "IBL radiance",
                                                       .type = SKYLUME_RESOURCE_TEXTURE_CUBE,
                                                       .width = faceSize_,
                                                       .levelCount = levelCount_});
    return {std::move(radiance), context_.createResource({.name = "IBL ambient",
                                                          .type = SKYLUME_RESOURCE_CONSTANT_BUFFER,
                                                          .format = SKYLUME_FORMAT_RGBA32_FLOAT,
                                                          .width = sizeof(SkylumeAmbient) / sizeof(float4)})};
}

std::uint32_t IblFilter::getStepCount() const {
    return levelCount_ + 1;
}

void IblFilter::dispatchStep(std::uint32_t step, const SkylumeResource& source, const IblResources& output) {
    if (step == 0) {
        dispatchClusters(source, *output.radiance);
    } else if (step < levelCount_) {
        dispatchGgx(getRoughness(step), *output.radiance, step);
    } else {
        dispatchAmbient(*output.ambient);
    }
}

void IblFilter::dispatchClusters(const SkylumeResource& source, const SkylumeResource& radiance) {
    const std::uint32_t sourceSize = source.desc.width;
    const auto dispatch = [&](std::uint32_t baseLevelSize, std::uint32_t leafSize, bool isInterpolated) {
        context_.dispatchPass(ibl::clusterPass, {{&source}, {&radiance}, {pyramid_.get()}},
                              ibl::IblClusterConstants{sourceSize, baseLevelSize, leafSize, isInterpolated},
                              {ibl::iblRootSize, ibl::iblRootSize, 6});
    };
    // Like `bake`, interpolate where the source's texels would show as blocks or as separate lights.
    const bool isBaseLevelInterpolated = 100 * sourceSize < 59 * faceSize_;
    const bool isPyramidInterpolated = sourceSize < std::max(ibl::computeResolvingSize(getRoughness(1)), 32U);
    const std::uint32_t leafSize = pyramid_->desc.height;
    if (isBaseLevelInterpolated == isPyramidInterpolated) {
        dispatch(faceSize_, leafSize, isBaseLevelInterpolated);
    } else {
        dispatch(faceSize_, 0, isBaseLevelInterpolated);
        dispatch(0, leafSize, isPyramidInterpolated);
    }
}

void IblFilter::dispatchGgx(float roughness, const SkylumeResource& target, std::uint32_t level) {
    const double offset = ibl::computeLobeOffset(roughness);
    const double lobeWidth = std::sqrt(offset);
    const double lobeIntegral = std::numbers::pi / 2 * (2 / offset - std::log1p(2 / offset));
    const std::uint32_t size = target.desc.width >> level;
    const ibl::IblGgxConstants constants{
        .faceSize = size,
        .tileSize = ibl::computeTileSize(size, lobeWidth, context_.getBackend().isSoftwareDevice()),
        .coarsestSize = lobeWidth < ibl::minRoughLobeWidth ? ibl::iblRootSize : ibl::iblDiffuseClusterSize,
        .finestSize = ibl::computeLeafSize(roughness),
        .lobeOffset = static_cast<float>(offset),
        .lobeNormalization = static_cast<float>(1 / lobeIntegral),
        .maxClusterAngle = ibl::maxClusterAngle};
    const std::uint32_t tilesPerRow = divideRoundingUp(size, constants.tileSize);
    context_.dispatchPass(ibl::ggxPass, {{pyramid_.get()}, {&target, level}}, constants,
                          {tilesPerRow, tilesPerRow, 6});
}

void IblFilter::dispatchAmbient(const SkylumeResource& ambient) {
    dispatchGgx(1, *irradiance_, 0);
    context_.dispatchPass(ibl::ambientPass, {{pyramid_.get()}, {irradiance_.get()}, {&ambient}},
                          ibl::IblAmbientConstants{.up = up_}, {1, 1, 1});
}

float IblFilter::getRoughness(std::uint32_t level) const {
    return static_cast<float>(level) / static_cast<float>(levelCount_ - 1);
}

}  // namespace skylume::runtime
