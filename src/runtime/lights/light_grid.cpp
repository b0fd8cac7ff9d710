// Light culling. light_grid.hlsli describes the grid.
#include "runtime/lights/light_grid.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>
#include <runtime_shaders/light_clear_comp.hpp>
#include <runtime_shaders/light_levels_comp.hpp>
#include <runtime_shaders/occluder_ranges_comp.hpp>
#include <runtime_shaders/point_light_bounds_comp.hpp>
#include <runtime_shaders/point_light_insertion_comp.hpp>
#include <runtime_shaders/spot_light_bounds_comp.hpp>
#include <runtime_shaders/spot_light_insertion_comp.hpp>
#include <utility>

#include "runtime/lights/light_packing.hpp"
#include "runtime/lights/occluders.hpp"

namespace skylume::runtime::lights {
namespace {

constexpr std::array<SkylumeBindingLayout, 1> clearBindings{{{2, SKYLUME_BINDING_STORAGE_BUFFER}}};
constexpr std::array<SkylumeBindingLayout, 3> boundsBindings{{{1, SKYLUME_BINDING_SAMPLED_BUFFER},
                                                              {2, SKYLUME_BINDING_STORAGE_BUFFER},
                                                              {3, SKYLUME_BINDING_STORAGE_BUFFER}}};
constexpr std::array<SkylumeBindingLayout, 2> levelBindings{
    {{2, SKYLUME_BINDING_STORAGE_BUFFER}, {3, SKYLUME_BINDING_STORAGE_BUFFER}}};
constexpr std::array<SkylumeBindingLayout, 4> insertionBindings{{{1, SKYLUME_BINDING_SAMPLED_BUFFER},
                                                                 {2, SKYLUME_BINDING_SAMPLED_BUFFER},
                                                                 {3, SKYLUME_BINDING_STORAGE_BUFFER},
                                                                 {4, SKYLUME_BINDING_CONSTANT_BUFFER}}};
constexpr std::array<SkylumeBindingLayout, 4> rangeBindings{{{1, SKYLUME_BINDING_SAMPLED_BUFFER},
                                                             {2, SKYLUME_BINDING_SAMPLED_BUFFER},
                                                             {3, SKYLUME_BINDING_STORAGE_BUFFER},
                                                             {4, SKYLUME_BINDING_SAMPLED_BUFFER}}};
constexpr Pass clearPass{&runtime_shaders::lightClearComp, clearBindings};
constexpr Pass levelPass{&runtime_shaders::lightLevelsComp, levelBindings};
constexpr Pass rangePass{&runtime_shaders::occluderRangesComp, rangeBindings};
// Without and with cones.
constexpr std::array<Pass, 2> boundsPasses{{{&runtime_shaders::pointLightBoundsComp, boundsBindings},
                                            {&runtime_shaders::spotLightBoundsComp, boundsBindings}}};
constexpr std::array<Pass, 2> insertionPasses{
    {{&runtime_shaders::pointLightInsertionComp, insertionBindings},
     {&runtime_shaders::spotLightInsertionComp, insertionBindings}}};

constexpr uint texelsPerPointLight = 2;
constexpr uint texelsPerSpotLight = 3;
constexpr uint constantTexelCount = 10;
constexpr uint octantCount = 8;
constexpr uint minCellsPerAxis = 2;
constexpr uint maxCellsPerAxis = 8;
/// skylumeComputeBucket needs this many buckets in each of up to 8 levels.
constexpr uint minBucketsPerLevel = 1U << 13U;
constexpr uint minBucketBits = 16;
constexpr uint maxBucketsPerInvocation = 16;

/// A light owns a power of two of links, one for each cell of its bounding cube.
uint computeLinkShift(uint cellsPerAxis) {
    return static_cast<uint>(std::bit_width(cellsPerAxis * cellsPerAxis * cellsPerAxis - 1));
}

/// A multiple of minBucketsPerLevel, so that a float stores the index of a level's first bucket exactly.
uint computeLinkCapacity(uint maxLightCount) {
    const std::uint64_t ownerCount = maxLightCount + 1;
    const std::uint64_t linkCount =
        std::max(std::min<std::uint64_t>(ownerCount << computeLinkShift(maxCellsPerAxis), 1U << 24U),
                 ownerCount << computeLinkShift(minCellsPerAxis));
    return divideRoundingUp(static_cast<uint>(linkCount), minBucketsPerLevel) * minBucketsPerLevel;
}

/// Hash collisions add lights to a cell's list, so the load factor stays low while the table is small.
uint computeBucketBits(uint cellCount) {
    return std::max(static_cast<uint>(std::bit_width(std::clamp(1U << 20U, cellCount / 4, 2 * cellCount))),
                    minBucketBits);
}

void writeViewConstants(const SkylumeLightView& view, LightPassConstants& constants) {
    const auto requireFinite = [](std::span<const float> values, std::string_view name) {
        if (!std::ranges::all_of(values, [](float value) { return std::isfinite(value); })) {
            throwFailure(SKYLUME_ERROR_INVALID_ARGUMENT, "view.{} must be finite", name);
        }
    };
    requireFinite(view.position, "position");
    requireFinite(view.viewProjection, "viewProjection");
    constants.cameraPosition = glm::make_vec3(view.position);
    const glm::dmat4 rows = glm::transpose(glm::make_mat4(view.viewProjection));
    for (int index = 0; index < 4; ++index) {
        const glm::dvec4 plane = rows[3] + rows[index / 2] * (index % 2 == 0 ? 1.0 : -1.0);
        const double normalLength = glm::length(glm::dvec3(plane));
        constants.viewPlanes[index] = normalLength > 0 ? vec4(plane / normalLength) : vec4(0);
    }

    const vec3 lower = glm::make_vec3(view.boundsMin);
    const vec3 upper = glm::make_vec3(view.boundsMax);
    if (!glm::all(glm::lessThanEqual(lower, upper))) {
        throwFailure(SKYLUME_ERROR_INVALID_ARGUMENT, "view.boundsMin must not exceed view.boundsMax");
    }
    const bool hasBounds = lower != vec3(0) || upper != vec3(0);
    constants.boundsMin = hasBounds ? glm::max(lower, -unboundedRange) : vec3(-unboundedRange);
    constants.boundsMax = hasBounds ? glm::min(upper, unboundedRange) : vec3(unboundedRange);
}

/// Replaces defaults by their values.
SkylumeLightGridDesc validateGridDesc(const SkylumeContext& context, SkylumeLightGridDesc desc) {
    requireInRange<uint>(desc.maxLightCount, 1, SKYLUME_MAX_LIGHT_COUNT, "desc.maxLightCount");
    desc.lightStride = desc.lightStride != 0 ? desc.lightStride : sizeof(SkylumePackedLight);
    if (desc.lightBuffer == nullptr) {
        return desc;
    }
    context.requireImportedBuffer(desc.lightBuffer, "desc.lightBuffer");
    if (desc.lightStride % sizeof(vec4) != 0 || desc.lightStride < texelsPerPointLight * sizeof(vec4)) {
        throwFailure(SKYLUME_ERROR_INVALID_ARGUMENT,
                     "desc.lightStride must be a multiple of 16 and at least 32, not {}", desc.lightStride);
    }
    const std::size_t capacity = desc.lightBuffer->desc.width * sizeof(vec4) / desc.lightStride;
    if (capacity < desc.maxLightCount) {
        throwFailure(SKYLUME_ERROR_INVALID_ARGUMENT,
                     "desc.maxLightCount is {}, but desc.lightBuffer holds {} lights", desc.maxLightCount,
                     capacity);
    }
    return desc;
}

}  // namespace
}  // namespace skylume::runtime::lights

SkylumeLightGrid::SkylumeLightGrid(SkylumeContext& context, const SkylumeLightGridDesc& desc)
    : context_(context),
      desc_(desc),
      linkCapacity_(skylume::runtime::lights::computeLinkCapacity(desc.maxLightCount)),
      lightTexels_(&context.getAllocator()) {
    using namespace skylume::runtime::lights;
    const auto createBuffer = [&](const char* name, SkylumeResourceType type, SkylumeFormat format,
                                  uint width) {
        return context.createResource({.name = name, .type = type, .format = format, .width = width});
    };
    if (desc.lightBuffer == nullptr) {
        lightTexels_.resize(std::size_t{desc.maxLightCount} * texelsPerSpotLight);
        uploadBuffer_ = createBuffer("lights", SKYLUME_RESOURCE_DYNAMIC_BUFFER, SKYLUME_FORMAT_RGBA32_FLOAT,
                                     desc.maxLightCount * texelsPerSpotLight);
    }
    constantBuffer_ = createBuffer("light constants", SKYLUME_RESOURCE_CONSTANT_BUFFER,
                                   SKYLUME_FORMAT_RGBA32_FLOAT, constantTexelCount);
    boundsBuffer_ = createBuffer("light bounds", SKYLUME_RESOURCE_STORAGE_BUFFER, SKYLUME_FORMAT_R32_UINT,
                                 extentOctaveCount + desc.maxLightCount);
    gridBuffer_ = createBuffer("light grid", SKYLUME_RESOURCE_STORAGE_BUFFER, SKYLUME_FORMAT_R32_UINT,
                               linkCapacity_ + (1U << computeBucketBits(linkCapacity_)));
    rangeBuffer_ =
        createBuffer("occluder ranges", SKYLUME_RESOURCE_STORAGE_BUFFER, SKYLUME_FORMAT_RGBA32_FLOAT,
                     desc.skipShadows ? 1 : octantCount * desc.maxLightCount);
    for (const auto* pass : {&clearPass, &levelPass, &rangePass, &boundsPasses.front(), &boundsPasses.back(),
                             &insertionPasses.front(), &insertionPasses.back()}) {
        context.preparePass(*pass);
    }
}

std::uint32_t SkylumeLightGrid::uploadLights(std::span<const SkylumeLight> lights) {
    using namespace skylume::runtime;
    bool hasCones = false;
    for (std::size_t index = 0; index < lights.size(); ++index) {
        validateLight(lights[index], index);
        hasCones |= lights[index].outerAngle != 0;
    }
    const std::uint32_t texelsPerLight = hasCones ? lights::texelsPerSpotLight : lights::texelsPerPointLight;
    for (std::size_t index = 0; index < lights.size(); ++index) {
        // Without cones, the next light overwrites the third texel.
        const auto texels =
            std::bit_cast<std::array<glm::vec4, lights::texelsPerSpotLight>>(packLight(lights[index]));
        std::ranges::copy(texels, &lightTexels_[index * texelsPerLight]);
    }
    context_.scheduleUpload(*uploadBuffer_,
                            std::as_bytes(std::span(lightTexels_).first(lights.size() * texelsPerLight)));
    return texelsPerLight;
}

/// Smaller cells list fewer lights that miss a point, but each light needs more links. A cone fills few of
/// its cells, so it gets more.
std::uint32_t SkylumeLightGrid::selectCellsPerAxis(const Constants& constants,
                                                   std::uint32_t pixelCount) const {
    using namespace skylume::runtime::lights;
    const double softwareLinksPerPixel = constants.texelsPerLight > texelsPerPointLight ? 2 : 1.0 / 8;
    const double linkBudget = (context_.getBackend().isSoftwareDevice() ? softwareLinksPerPixel : 4) *
                              (pixelCount != 0 ? pixelCount : 1920 * 1080);
    const double cellBudget = std::cbrt(linkBudget / std::max(constants.lightCount, 1U));
    uint cellsPerAxis = std::clamp(static_cast<uint>(cellBudget), minCellsPerAxis, maxCellsPerAxis);
    while (std::uint64_t{constants.lightCount + 1} << computeLinkShift(cellsPerAxis) > linkCapacity_) {
        --cellsPerAxis;
    }
    return cellsPerAxis;
}

void SkylumeLightGrid::dispatchPasses(const Constants& constants, const SkylumeOccluders* occluders) {
    using namespace skylume::runtime;
    using namespace skylume::runtime::lights;
    const SkylumeBinding lightBuffer{&getLightBuffer()};
    const SkylumeBinding bounds{boundsBuffer_.get()};
    const SkylumeBinding grid{gridBuffer_.get()};
    const std::size_t variant = constants.texelsPerLight > texelsPerPointLight ? 1 : 0;
    const std::uint32_t groupCount = divideRoundingUp(constants.lightCount, lightGroupSize);
    if (std::exchange(lostFrameCountAtClear_, context_.getLostFrameCount()) != context_.getLostFrameCount()) {
        context_.dispatchPass(clearPass, {bounds}, constants, {1, 1, 1});
    }
    context_.dispatchPass(boundsPasses[variant], {lightBuffer, bounds, grid}, constants,
                          {constants.invocationCount / lightGroupSize, 1, 1});
    context_.dispatchPass(levelPass, {bounds, {constantBuffer_.get()}}, constants, {1, 1, 1});
    context_.dispatchPass(insertionPasses[variant], {lightBuffer, bounds, grid, {constantBuffer_.get()}},
                          constants, {groupCount, constants.cellsPerAxis, 1});
    if (occluders != nullptr) {
        const SkylumeBinding instances{occluders->getResources().instances};
        context_.dispatchPass(rangePass, {lightBuffer, bounds, {rangeBuffer_.get()}, instances}, constants,
                              {groupCount, octantCount, 1});
    }
}

void SkylumeLightGrid::updateLights(const SkylumeLight* lights, std::uint32_t lightCount,
                                    const SkylumeOccluders* occluders, const SkylumeLightView& view) {
    using namespace skylume::runtime;
    context_.requireFrame();
    requireInRange(lightCount, 0, desc_.maxLightCount, "lightCount");
    if (occluders != nullptr && (desc_.skipShadows || &occluders->getContext() != &context_)) {
        throwFailure(SKYLUME_ERROR_INVALID_ARGUMENT, "occluders {}",
                     desc_.skipShadows ? "must be null, because lightGrid has skipShadows"
                                       : "belongs to another context");
    }
    if (desc_.lightBuffer != nullptr && lights != nullptr) {
        throwFailure(SKYLUME_ERROR_INVALID_ARGUMENT,
                     "lights must be null, because lightGrid has a lightBuffer");
    }
    Constants constants{.lightCount = lightCount,
                        .firstBucket = linkCapacity_,
                        .occluderEnd = occluders != nullptr ? occluders->getEndAddress() : 0};
    lights::writeViewConstants(view, constants);
    constants.texelsPerLight =
        desc_.lightBuffer != nullptr
            ? static_cast<std::uint32_t>(desc_.lightStride / sizeof(glm::vec4))
            : uploadLights({lightCount != 0 ? requireNonNull(lights, "lights") : nullptr, lightCount});
    const std::uint32_t cellsPerAxis = constants.cellsPerAxis =
        selectCellsPerAxis(constants, view.pixelCount);
    constants.linkShift = lights::computeLinkShift(cellsPerAxis);
    constants.bucketBits = lights::computeBucketBits(lightCount * cellsPerAxis * cellsPerAxis * cellsPerAxis);
    constants.invocationCount =
        std::max(divideRoundingUp(lightCount, lights::lightGroupSize) * lights::lightGroupSize,
                 (1U << constants.bucketBits) / lights::maxBucketsPerInvocation);
    dispatchPasses(constants, occluders);
}

SkylumeResult skylumeCreateLightGrid(SkylumeContext* context, const SkylumeLightGridDesc* desc,
                                     SkylumeLightGrid** lightGrid) {
    using namespace skylume::runtime;
    return runOnContext(context, [&](SkylumeContext& self) {
        *requireNonNull(lightGrid, "lightGrid") = nullptr;
        *lightGrid = self.getAllocator().createObject<SkylumeLightGrid>(
            self, lights::validateGridDesc(self, *requireNonNull(desc, "desc")));
    });
}

void skylumeDestroyLightGrid(SkylumeLightGrid* lightGrid) {
    if (lightGrid != nullptr) {
        lightGrid->getContext().getAllocator().destroyObject(lightGrid);
    }
}

SkylumeResult skylumeUpdateLights(SkylumeLightGrid* lightGrid, const SkylumeLight* lights,
                                  uint32_t lightCount, const SkylumeOccluders* occluders,
                                  const SkylumeLightView* view) {
    return skylume::runtime::runOnObject(lightGrid, "lightGrid", [&](SkylumeLightGrid& self) {
        self.updateLights(lights, lightCount, occluders, view != nullptr ? *view : SkylumeLightView{});
    });
}

SkylumeResult skylumeGetLightResources(const SkylumeLightGrid* lightGrid, SkylumeLightResources* resources) {
    using namespace skylume::runtime;
    return runOnObject(lightGrid, "lightGrid", [&](const SkylumeLightGrid& self) {
        *requireNonNull(resources, "resources") = self.getResources();
    });
}
