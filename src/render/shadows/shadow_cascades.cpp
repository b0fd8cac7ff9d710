#include "render/shadows/shadow_cascades.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <glm/trigonometric.hpp>
#include <limits>

#include "render/shadows/shadow_receivers.hpp"

namespace skylume {
namespace {

/// The margin around a cascade's contents for the PCF kernel.
constexpr float borderTexels = 8;
/// The largest texture of Direct3D feature level 11_0.
constexpr std::uint32_t maxAtlasWidth = 16384;
constexpr float maxSunDiameter = 45;
/// The smallest penumbra radius, in pixels, of a caster in a far layer.
constexpr float minFarRadiusPixels = 10;
/// The largest ratio between the distances of adjacent slices of a far layer's grid.
constexpr float maxSliceRatio = 1.25F;

/// A power of two above the image's longer side.
std::uint32_t selectTileSize(const RenderView& view) {
    const auto longerSide = static_cast<std::uint32_t>(std::max(view.viewportSize.x, view.viewportSize.y));
    return std::clamp(std::bit_ceil(longerSide + 1), 512U, 4096U);
}

float getLongerSide(const AxisAlignedBox& box) {
    return std::max(box.getSize().x, box.getSize().y);
}

/// With the sun above the horizon, a plane shadows only what is below it. Omitting the floor saves filling
/// the whole atlas.
bool canPlanesCastShadows(std::span<const Object> objects, const SunLight& sun) {
    float highestPlane = std::numeric_limits<float>::lowest();
    float lowestPoint = std::numeric_limits<float>::max();
    for (const Object& object : objects) {
        highestPlane = isPlane(object) ? std::max(highestPlane, object.position.y) : highestPlane;
        lowestPoint =
            std::min(lowestPoint, object.position.y + getLocalBounds(object).lower.y * object.size.y);
    }
    return sun.direction.y <= 0 || lowestPoint < highestPlane;
}

/// Greedily merges consecutive slices while a texel stays below `pixelsPerTexel` of their nearest pixels.
std::vector<ReceiverSlice> mergeSlices(std::span<const ReceiverSlice> slices, const RenderView& view,
                                       float tileSize, float pixelsPerTexel) {
    std::vector<ReceiverSlice> merged{slices.front()};
    for (const ReceiverSlice& slice : slices.subspan(1)) {
        ReceiverSlice extended{merged.back().nearDepth, slice.farDepth, merged.back().bounds};
        extended.bounds.includeBox(slice.bounds);
        if (getLongerSide(extended.bounds) <=
            tileSize * pixelsPerTexel * view.computePixelFootprint(extended.nearDepth)) {
            merged.back() = extended;
        } else {
            merged.push_back(slice);
        }
    }
    return merged;
}

/// Each further cascade must be justified by coarser texels: 0.875 pixels for one, and 1.25 for four.
std::vector<ReceiverSlice> partitionSlices(std::span<const ReceiverSlice> slices, const RenderView& view,
                                           std::uint32_t tileSize) {
    const std::uint32_t maxCount = std::min(glsl::maxCascades, maxAtlasWidth / tileSize);
    float pixelsPerTexel = 0.75F;
    for (std::uint32_t count = 1;; ++count) {
        pixelsPerTexel = count <= maxCount ? pixelsPerTexel + 0.125F : pixelsPerTexel * 1.1F;
        auto merged = mergeSlices(slices, view, static_cast<float>(tileSize), pixelsPerTexel);
        if (merged.size() <= std::min(count, maxCount)) {
            return merged;
        }
    }
}

/// A range of light-space z.
struct ZRange {
    float lower = std::numeric_limits<float>::max();
    float upper = std::numeric_limits<float>::lowest();

    void includeRange(ZRange range) {
        lower = std::min(lower, range.lower);
        upper = std::max(upper, range.upper);
    }
};

struct CasterExtent {
    float nearMaxZ = 0;             ///< Of the receivers, and of the casters that are not in `farRanges`.
    std::vector<ZRange> farRanges;  ///< Of each caster that extends beyond `splitZ`.
    float maxCoordinate = 0;        ///< The largest magnitude of a vertex's coordinates.

    /// The bounds of the parts of `farRanges` within `limits`.
    [[nodiscard]] ZRange clipFarRanges(ZRange limits) const {
        ZRange bounds;
        for (const auto [lower, upper] : farRanges) {
            if (lower <= limits.upper && upper >= limits.lower) {
                bounds.includeRange({std::max(lower, limits.lower), std::min(upper, limits.upper)});
            }
        }
        return bounds;
    }
};

/// The range of the part of `box` whose x and y are from `lower` to `upper`.
ZRange clipCaster(const OrientedBox& box, glm::vec2 lower, glm::vec2 upper) {
    const std::array<glm::dvec4, 4> planes{
        {{1, 0, 0, -lower.x}, {-1, 0, 0, upper.x}, {0, 1, 0, -lower.y}, {0, -1, 0, upper.y}}};
    ZRange range;
    for (int face = 0; face < OrientedBox::faceCount; ++face) {
        for (const glm::vec3 vertex : box.clipFace(face, planes)) {
            range.includeRange({vertex.z, vertex.z});
        }
    }
    return range;
}

/// The extent of the casters whose penumbra, of at most `maxRadius`, can overlap `receivers`.
CasterExtent measureCasters(const LightSpaceScene& scene, const ShadowCascades& layout,
                            const AxisAlignedBox& receivers, float maxRadius, float splitZ) {
    CasterExtent extent{receivers.upper.z};
    for (std::size_t i = 0; i < scene.bounds.size(); ++i) {
        const AxisAlignedBox& bounds = scene.bounds[i];
        const float distance = bounds.upper.z - receivers.lower.z;
        const float margin = glsl::blockerSearchScale * std::min(layout.sunTangent * distance, maxRadius) +
                             0.02F * getLongerSide(receivers);
        const glm::vec2 lower = glm::vec2(receivers.lower) - margin;
        const glm::vec2 upper = glm::vec2(receivers.upper) + margin;
        if (distance < 0 || bounds.lower.x > upper.x || bounds.lower.y > upper.y ||
            bounds.upper.x < lower.x || bounds.upper.y < lower.y ||
            (isPlane(scene.objects[i]) && !layout.planesCastShadows)) {
            continue;
        }
        const glm::vec3 magnitude = glm::max(-bounds.lower, bounds.upper);
        extent.maxCoordinate = std::max({extent.maxCoordinate, magnitude.x, magnitude.y, magnitude.z});
        const ZRange range =
            bounds.upper.z > extent.nearMaxZ ? clipCaster(scene.boxes[i], lower, upper) : ZRange{};
        if (range.upper > splitZ) {
            extent.farRanges.push_back(range);
        } else {
            extent.nearMaxZ = std::max(extent.nearMaxZ, range.upper);
        }
    }
    return extent;
}

/// The scale and offset of a tile that contains `receivers` and the kernel of a penumbra of `maxRadius`.
glm::vec4 fitTileArea(const AxisAlignedBox& receivers, float maxRadius, float tileSize, float minTexelSize) {
    const glm::vec2 size = glm::vec2(receivers.getSize()) + 2 * glsl::blockerSearchScale * maxRadius;
    // Texels much smaller than a pixel would only add taps to a penumbra.
    const float minSize = std::max(std::max(size.x, size.y) / 8, tileSize * minTexelSize);
    const glm::vec2 scale = (tileSize - 2 * borderTexels) / glm::max(size, minSize);
    return {scale, tileSize / 2 - scale * glm::vec2(receivers.lower + receivers.upper) / 2.0F};
}

glm::vec2 fitTileDepth(ZRange range, float margin) {
    return glm::vec2(1, margin - range.lower) / (range.upper - range.lower + 2 * margin);
}

/// Fits a cascade and its far layers to a slice of the receivers.
class CascadeFitter {
public:
    CascadeFitter(const ReceiverSlice& slice, const LightSpaceScene& scene, ShadowCascades& layout,
                  const RenderView& view)
        : slice_(slice),
          receivers_(slice.bounds),
          layout_(layout),
          nearPixelSize_(view.computePixelFootprint(slice.nearDepth)),
          pixelSize_(
              std::max(nearPixelSize_, getLongerSide(receivers_) / static_cast<float>(layout.tileSize))),
          viewWidth_(view.computePixelFootprint(slice.farDepth) *
                     std::max(view.viewportSize.x, view.viewportSize.y)),
          splitDistance_(std::max(minFarRadiusPixels * pixelSize_ / std::max(layout.sunTangent, 1e-9F),
                                  receivers_.getSize().z / 2)),
          casters_(measureCasters(scene, layout, receivers_, viewWidth_, getZ(splitDistance_))) {}

    void appendCascade() {
        // Each layer starts at twice the distance of the one before or more.
        ZRange range{receivers_.lower.z, std::max(casters_.nearMaxZ, clipLayer(0, splitDistance_).upper)};
        const ShadowCascade cascade{fitNearTile(range), slice_.farDepth};
        const float maxZ = casters_.clipFarRanges({receivers_.lower.z, infinity}).upper;
        for (float distance = splitDistance_; range.upper < maxZ; distance *= 2) {
            distance = casters_.clipFarRanges({getZ(distance), infinity}).lower - receivers_.upper.z;
            const float previousZ = range.upper;
            range = clipLayer(distance, 2 * distance);
            layout_.farLayers.emplace_back(fitFarLayer(range)).overlapsPrevious = range.lower <= previousZ;
        }
        layout_.cascades.push_back(cascade);
    }

private:
    static constexpr float infinity = std::numeric_limits<float>::infinity();

    [[nodiscard]] float getZ(float distance) const { return receivers_.upper.z + distance; }

    /// The bounds of the casters from `distance` to beyond `nextDistance`, where the next layer starts. The
    /// overlap keeps light from leaking where a caster is cut. The last possible layer has no end.
    [[nodiscard]] ZRange clipLayer(float distance, float nextDistance) const {
        const bool isLast = layout_.farLayers.size() + (distance > 0 ? 1 : 0) >= glsl::maxCascades ||
                            layout_.sunTangent * distance >= viewWidth_;
        return casters_.clipFarRanges(
            {getZ(0.99F * distance),
             isLast ? infinity : getZ((1.5F + 4 * layout_.sunTangent) * nextDistance)});
    }

    /// A tile must also contain the penumbra's kernel. Limiting that to the width of the view preserves
    /// resolution in an extreme close-up.
    [[nodiscard]] float computePenumbraRadius(float distance) const {
        return std::min(layout_.sunTangent * distance, viewWidth_);
    }

    [[nodiscard]] ShadowTile fitNearTile(ZRange range) const {
        const auto tileSize = static_cast<float>(layout_.tileSize);
        const float maxRadius = computePenumbraRadius(range.upper - range.lower);
        const glm::vec4 area = fitTileArea(receivers_, maxRadius, tileSize, nearPixelSize_ / 4);
        const float depthMargin = 0.01F * (range.upper - range.lower + tileSize / std::min(area.x, area.y));
        return {area, fitTileDepth(range, depthMargin), maxRadius, 0x1p-21F * casters_.maxCoordinate};
    }

    [[nodiscard]] FarShadowLayer fitFarLayer(ZRange range) const {
        const float depthMargin = 0.01F * (range.lower - receivers_.upper.z);
        const float minDistance = 99 * depthMargin;
        const float spacing = std::max(2.5F * pixelSize_, computePenumbraRadius(minDistance) / 12);
        const glm::vec2 cellCounts = glm::ceil(glm::vec2(receivers_.getSize()) / spacing) + 2.0F;
        AxisAlignedBox grid = receivers_;
        grid.lower -= glm::vec3(spacing, spacing, 0);
        grid.upper = grid.lower + glm::vec3(cellCounts * spacing, 0);

        const float octaveCount = std::log2(1.001F + receivers_.getSize().z / minDistance);
        const float sliceStepCount = std::ceil(octaveCount / std::log2(maxSliceRatio));
        const float maxRadius = computePenumbraRadius(range.upper - receivers_.lower.z);
        return {
            .cascadeIndex = static_cast<std::uint32_t>(layout_.cascades.size()),
            .tile = {fitTileArea(grid, maxRadius, static_cast<float>(layout_.getFarTileSize()), pixelSize_),
                     fitTileDepth(range, depthMargin), maxRadius},
            .gridScaleOffset = glm::vec4(1, 1, -grid.lower.x, -grid.lower.y) / spacing,
            .gridSize = glm::vec3(cellCounts, sliceStepCount) + 1.0F,
            .planeZ = range.lower - depthMargin,
            .minDistance = minDistance,
            .slicesPerOctave = sliceStepCount / octaveCount};
    }

    const ReceiverSlice& slice_;
    const AxisAlignedBox& receivers_;
    ShadowCascades& layout_;
    float nearPixelSize_;
    float pixelSize_;  ///< No smaller than a texel of the cascade.
    float viewWidth_;
    float splitDistance_;  ///< From the receivers to the first far layer.
    CasterExtent casters_;
};

}  // namespace

ShadowCascades fitShadowCascades(std::span<const Object> objects, const SunLight& sun,
                                 const RenderView& view) {
    const LightSpaceScene scene(objects, toGlm(sun.direction), view);
    const float sunTangent =
        std::tan(glm::radians(std::clamp(sun.angularDiameter, 0.0F, maxSunDiameter)) / 2);
    const std::vector<ReceiverSlice> slices = findReceiverSlices(scene, view, sunTangent);
    if (slices.empty()) {
        return {};
    }
    ShadowCascades layout{.origin = view.position,
                          .worldToLight = glm::mat3(scene.worldToLight),
                          .sunTangent = sunTangent,
                          .tileSize = selectTileSize(view),
                          .planesCastShadows = canPlanesCastShadows(objects, sun)};
    for (const ReceiverSlice& slice : partitionSlices(slices, view, layout.tileSize)) {
        CascadeFitter(slice, scene, layout, view).appendCascade();
    }
    layout.cascades.back().farViewDepth = std::numeric_limits<float>::max();
    return layout;
}

}  // namespace skylume
