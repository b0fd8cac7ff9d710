#include "render/geometry/surface_pass.hpp"

#include <algorithm>
#include <glm/trigonometric.hpp>
#include <shaders/masked_shadow_frag.hpp>
#include <shaders/mirror_frag.hpp>
#include <shaders/occlusion_geometry_frag.hpp>
#include <shaders/shadow_vert.hpp>
#include <shaders/surface_frag.hpp>
#include <shaders/surface_vert.hpp>
#include <utility>

#include "base/parallel.hpp"
#include "render/geometry/object_transform.hpp"
#include "render/geometry/shape_meshes.hpp"
#include "render/resource_reuse.hpp"

namespace skylume {
namespace {

using Instance = InstanceGroup::Instance;

constexpr std::size_t instancesPerTask = 4096;

std::uint32_t getMaterialFeatures(Material material) {
    constexpr std::array features{0U, glsl::withMirror, glsl::withPbr};
    return features.at(std::to_underlying(material));
}

std::uint32_t getSubmeshFeatures(const GpuSubmesh& submesh) {
    std::uint32_t features = submesh.material->alphaCutoff ? glsl::withAlphaMask : 0;
    for (std::uint32_t i = 0; i < submesh.maps.size(); ++i) {
        features |= submesh.maps[i].texture != nullptr ? glsl::withBaseColorMap << i : 0;
    }
    return features;
}

glsl::DrawConstants makeDrawConstants(const ModelMaterial& material) {
    return {.baseColor = toGlm(material.baseColor),
            .emissive = toGlm(material.emissive),
            .alphaCutoff = material.alphaCutoff.value_or(0),
            .roughness = material.roughness,
            .metallic = material.metallic,
            .normalScale = material.normalScale,
            .transmission = material.transmission,
            .isBlended = material.isBlended ? 1U : 0U};
}

std::uint32_t selectSegmentCount(const Object& object, Shape shape, const RenderView& view) {
    if (shape != Shape::sphere) {
        return shape == Shape::plane && std::max(object.size.x, object.size.z) > 200 ? 3 : 1;
    }
    const float radius = 0.5F * std::max({object.size.x, object.size.y, object.size.z});
    const float centerDistance = glm::distance(toGlm(object.position), view.position);
    const float silhouetteDistance =
        std::sqrt(std::max(centerDistance * centerDistance - radius * radius, 1e-6F));
    return selectSphereSegmentCount(radius / view.computePixelFootprint(silhouetteDistance));
}

FrustumSidePlanes computeViewSidePlanes(const RenderView& view) {
    const std::array normals{
        view.forward * view.tanHalfFov.x + view.right, view.forward * view.tanHalfFov.x - view.right,
        view.forward * view.tanHalfFov.y + view.up, view.forward * view.tanHalfFov.y - view.up};
    FrustumSidePlanes sidePlanes{};
    for (std::size_t i = 0; i < sidePlanes.size(); ++i) {
        const glm::dvec3 normal(glm::normalize(normals[i]));
        sidePlanes[i] = {normal, -glm::dot(normal, glm::dvec3(view.position))};
    }
    return sidePlanes;
}

bool intersectsFrustum(const Instance& instance, glm::vec3 maxAbsPosition,
                       const FrustumSidePlanes& sidePlanes) {
    const glm::dvec4 center{glm::vec3(instance[0]), 1};
    // A bounding sphere, with a margin for the GPU's rounding errors.
    const double radius =
        glm::length(glm::dvec3(instance[1]) * glm::dvec3(maxAbsPosition)) + 1e-5 * glm::length(center);
    return std::ranges::all_of(
        sidePlanes, [&](const glm::dvec4& plane) { return glm::dot(plane, center) >= -1.01 * radius; });
}

void appendVisibleInstances(const InstanceGroup& group, const FrustumSidePlanes& sidePlanes,
                            std::vector<const Instance*>& visibleInstances) {
    const std::size_t firstIndex = visibleInstances.size();
    visibleInstances.resize(firstIndex + group.instances.size());
    const std::span appended = std::span(visibleInstances).subspan(firstIndex);
    parallelFor(appended.size(), instancesPerTask, [&](std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index != end; ++index) {
            const Instance& instance = group.instances[index];
            appended[index] =
                intersectsFrustum(instance, group.model->maxAbsPosition, sidePlanes) ? &instance : nullptr;
        }
    });
    visibleInstances.resize(visibleInstances.size() - std::ranges::remove(appended, nullptr).size());
}

/// Makes each opaque pixel be shaded once, which pays when shading traces rays through meshes.
void prependDepthPrepass(std::vector<gpu::DrawCall>& draws) {
    std::vector<gpu::DrawCall> prepass;
    for (gpu::DrawCall& draw : draws) {
        if ((draw.variant & glsl::withAlphaMask) == 0) {
            prepass.push_back(draw);
            prepass.back().fragmentShader = nullptr;
            draw.state.depthTest = gpu::DepthTest::greaterOrEqual;
        }
    }
    draws.insert(draws.begin(), prepass.begin(), prepass.end());
}

/// Groups objects by mesh and feature bits, in order of first occurrence.
class InstanceGroupBuilder {
public:
    /// Reuses the memory of `previousGroups`, because faulting in new pages costs more than filling them.
    InstanceGroupBuilder(MeshCache& meshes, const RenderView& view, std::vector<InstanceGroup> previousGroups)
        : meshes_(meshes), view_(view), previousGroups_(std::move(previousGroups)) {}

    void addObject(const Object& object, std::uint32_t features) {
        const Shape* shape = std::get_if<Shape>(&object.geometry);
        const bool isSphere = shape != nullptr && *shape == Shape::sphere;
        const GpuModel& model = shape != nullptr
                                    ? meshes_.getShape(*shape, selectSegmentCount(object, *shape, view_))
                                    : meshes_.getModel(std::get<1>(object.geometry));
        features =
            shape == nullptr ? glsl::withModel | glsl::withPbr : features | (isSphere ? glsl::withSphere : 0);

        const auto [entry, isNew] = groupIndices_.try_emplace({&model, features}, groups.size());
        if (isNew) {
            groups.push_back({&model, features, isPlane(object)});
            for (InstanceGroup& previous : previousGroups_) {
                if (previous.model == &model && previous.features == features) {
                    groups.back().instances = std::move(previous.instances);
                    groups.back().instances.clear();
                }
            }
        }
        const float yaw = glm::radians(object.yaw);
        groups[entry->second].instances.push_back(
            {glm::vec4(toGlm(object.position), std::cos(yaw)),
             glm::vec4(object.size.x, isPlane(object) ? 1 : object.size.y, object.size.z, std::sin(yaw)),
             glm::vec4(toGlm(object.albedo), object.roughness), glm::vec4(object.metallic)});
    }

    std::vector<InstanceGroup> groups;

private:
    MeshCache& meshes_;
    const RenderView& view_;
    std::vector<InstanceGroup> previousGroups_;
    std::map<std::pair<const GpuModel*, std::uint32_t>, std::size_t> groupIndices_;
};

}  // namespace

void SurfacePass::groupInstances(std::span<const Object> objects, std::span<const Light> markerLights,
                                 const RenderView& view) {
    areGroupsReusable_ = false;
    meshes_.evictUnusedModels();
    InstanceGroupBuilder builder(meshes_, view, std::move(groups_));
    for (const Object& object : objects) {
        builder.addObject(object, getMaterialFeatures(object.material));
    }
    for (const Light& light : markerLights) {
        if (light.marker) {
            builder.addObject({.position = light.position,
                               .size = toVec3(glm::vec3(2 * markerRadius)),
                               .albedo = light.color},
                              glsl::withMarker);
        }
    }
    // Planes are drawn last, so that early depth testing rejects their occluded pixels.
    std::ranges::stable_partition(builder.groups, [](const InstanceGroup& group) { return !group.isPlane; });

    groups_ = std::move(builder.groups);
    // A sphere's mesh depends on the view.
    areGroupsReusable_ = std::ranges::none_of(
        groups_, [](const InstanceGroup& group) { return (group.features & glsl::withSphere) != 0; });
}

void SurfacePass::updateInstances(std::span<const Object> objects, std::span<const Light> markerLights,
                                  const RenderView& view) {
    if (!areGroupsReusable_ || !markerLights.empty()) {
        groupInstances(objects, markerLights, view);
    }
    const FrustumSidePlanes sidePlanes = computeViewSidePlanes(view);
    cullInstances({&sidePlanes, 1}, 0, cameraSet_);
}

void SurfacePass::cullInstances(std::span<const FrustumSidePlanes> views, std::uint32_t excludedFeatures,
                                VisibleSet& visibleSet) {
    visibleSet.batches.clear();
    std::vector<const Instance*> visibleInstances;
    for (std::size_t viewIndex = 0; viewIndex < views.size(); ++viewIndex) {
        for (const InstanceGroup& group : groups_) {
            const auto firstInstance = static_cast<std::uint32_t>(visibleInstances.size());
            if ((group.features & excludedFeatures) == 0) {
                appendVisibleInstances(group, views[viewIndex], visibleInstances);
            }
            const auto instanceCount = static_cast<std::uint32_t>(visibleInstances.size() - firstInstance);
            for (const GpuSubmesh& submesh :
                 instanceCount > 0 ? std::span(group.model->submeshes) : std::span<const GpuSubmesh>()) {
                DrawBatch batch{group.model, &submesh,  group.features, instanceCount,
                                {},          viewIndex, group.isPlane};
                if (submesh.material != nullptr) {
                    batch.features |= getSubmeshFeatures(submesh);
                    batch.constants = makeDrawConstants(*submesh.material);
                }
                batch.constants.firstInstance = firstInstance;
                visibleSet.batches.push_back(batch);
            }
        }
    }
    const std::size_t byteCount = visibleInstances.size() * sizeof(Instance);
    device_.writeResource(
        ensureBuffer(device_, visibleSet.instanceBuffer, {gpu::BufferUsage::texelRgba32f, byteCount}),
        byteCount, [&](auto mappedBytes) {
            const auto output = reinterpretSpan<Instance>(mappedBytes);
            parallelFor(output.size(), instancesPerTask, [&](std::size_t begin, std::size_t end) {
                for (std::size_t index = begin; index != end; ++index) {
                    output[index] = *visibleInstances[index];
                }
            });
        });
}

gpu::DrawCall SurfacePass::makeGeometryDrawCall(const DrawBatch& batch, const VisibleSet& visibleSet,
                                                std::span<const gpu::SampledTexture> maps,
                                                std::vector<gpu::Binding> bindings) const {
    bindings.push_back({glsl::drawSlot, gpu::makeUniformData(batch.constants)});
    bindings.push_back({glsl::verticesSlot, gpu::SampledBuffer{batch.model->vertexBuffer.get()}});
    bindings.push_back({glsl::instancesSlot, gpu::SampledBuffer{visibleSet.instanceBuffer.get()}});
    for (std::uint32_t i = 0; i < maps.size(); ++i) {
        const gpu::SampledTexture& map = maps[i];
        bindings.push_back(
            {glsl::baseColorSlot + i, map.texture != nullptr ? map : gpu::SampledTexture{&fallbackTexture_}});
    }
    return {.state = {.cullMode = gpu::CullMode::none},
            .bindings = std::move(bindings),
            .indexBuffer = batch.model->indexBuffer.get(),
            .firstIndex = batch.submesh->firstIndex,
            .vertexCount = batch.submesh->indexCount,
            .instanceCount = batch.instanceCount};
}

gpu::DrawCall SurfacePass::makeCameraDrawCall(const DrawBatch& batch, const gpu::Shader& fragmentShader,
                                              std::vector<gpu::Binding> bindings) const {
    gpu::DrawCall draw = makeGeometryDrawCall(batch, cameraSet_, batch.submesh->maps, std::move(bindings));
    draw.vertexShader = &shaders::surfaceVert;
    draw.fragmentShader = &fragmentShader;
    draw.variant = batch.features;
    if (batch.submesh->material == nullptr || !batch.submesh->material->doubleSided) {
        draw.state.cullMode = gpu::CullMode::back;
    }
    return draw;
}

std::vector<gpu::DrawCall> SurfacePass::buildShadedDraws(const Features& features,
                                                         const Bindings& bindings) const {
    std::vector<gpu::DrawCall> draws;
    for (const DrawBatch& batch : cameraSet_.batches) {
        const bool isMirror = (batch.features & glsl::withMirror) != 0;
        gpu::DrawCall& draw = draws.emplace_back(
            makeCameraDrawCall(batch, isMirror ? shaders::mirrorFrag : shaders::surfaceFrag,
                               isMirror ? bindings.mirrors : bindings.litSurfaces));
        draw.variant |= features.display;
        if ((batch.features & glsl::withMarker) == 0) {
            const std::uint64_t lighting = features.lighting | std::uint64_t{features.occluders} << 32U;
            draw.variant |= features.fog | (isMirror ? features.sky : lighting);
        }
        draw.variant |= batch.features == (glsl::withMirror | glsl::withSphere) ? features.curvedMirrors : 0;
    }
    constexpr std::uint32_t meshShadows = glsl::withLightShadows | glsl::withOccluderMeshes;
    if ((features.occluders & meshShadows) == meshShadows) {
        prependDepthPrepass(draws);
    }
    return draws;
}

std::vector<gpu::DrawCall> SurfacePass::buildOcclusionGeometryDraws(
    const gpu::Binding& frameConstants) const {
    std::vector<gpu::DrawCall> draws;
    for (const DrawBatch& batch : cameraSet_.batches) {
        if ((batch.features & (glsl::withMirror | glsl::withMarker)) == 0) {
            draws.push_back(makeCameraDrawCall(batch, shaders::occlusionGeometryFrag, {frameConstants}));
            draws.back().variant &= glsl::withSphere | glsl::withModel | glsl::withAlphaMask;
        }
    }
    return draws;
}

std::vector<gpu::DrawCall> SurfacePass::buildShadowCasterDraws(std::span<const ShadowAtlasTile> tiles,
                                                               bool includesPlanes) {
    // Culling nothing would shrink the instance buffer, which the next atlas then has to grow again.
    if (tiles.empty()) {
        return {};
    }
    std::vector<FrustumSidePlanes> views;
    for (const ShadowAtlasTile& tile : tiles) {
        views.push_back(tile.sidePlanes);
    }
    cullInstances(views, glsl::withMarker, shadowCasterSet_);
    std::vector<gpu::DrawCall> draws;
    for (const DrawBatch& batch : shadowCasterSet_.batches) {
        if (batch.isPlane && !includesPlanes) {
            continue;
        }
        std::array maps = batch.submesh->maps;
        maps[glsl::transmissionSlot - glsl::baseColorSlot] = batch.submesh->transmissionMap;
        gpu::DrawCall& draw = draws.emplace_back(
            makeGeometryDrawCall(batch, shadowCasterSet_, maps, {tiles[batch.viewIndex].frameConstants}));
        const bool mayTransmit = batch.constants.isBlended != 0 || batch.constants.transmission > 0;
        const std::uint32_t maskFeatures =
            (batch.features & glsl::withAlphaMask) | (mayTransmit ? glsl::withTransmittance : 0);
        draw.vertexShader = &shaders::shadowVert;
        draw.fragmentShader = maskFeatures != 0 ? &shaders::maskedShadowFrag : nullptr;
        draw.variant = (batch.features & glsl::withModel) | maskFeatures;
        draw.scissor = tiles[batch.viewIndex].scissor;
    }
    return draws;
}

}  // namespace skylume
