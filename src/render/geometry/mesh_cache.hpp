#pragma once

#include <array>
#include <map>

#include "base/math.hpp"
#include "render/gpu/device.hpp"
#include "skylume/model.hpp"
#include "skylume/scene.hpp"

namespace skylume {

/// Consecutive parts of a model that share one material.
struct GpuSubmesh {
    std::uint32_t firstIndex = 0;
    std::uint32_t indexCount = 0;
    const ModelMaterial* material = nullptr;  ///< Null for a shape.
    /// In binding slot order. `texture` is null for a map that the material lacks.
    std::array<gpu::SampledTexture, 4> maps;
    gpu::SampledTexture transmissionMap;  ///< Only the shadow map pass samples it.
};

/// All submeshes share one vertex and one index buffer, because a device may allow only 4096 allocations.
struct GpuModel {
    std::shared_ptr<const Model> source;  ///< Null for a shape.
    std::unique_ptr<gpu::Buffer> vertexBuffer;
    std::unique_ptr<gpu::Buffer> indexBuffer;
    std::vector<GpuSubmesh> submeshes;
    glm::vec3 maxAbsPosition{0};  ///< The maximum absolute vertex coordinate per axis.
    std::map<const Image*, std::unique_ptr<gpu::Texture>> textures;
};

/// GPU copies of shapes and models, uploaded on first use.
class MeshCache {
public:
    explicit MeshCache(gpu::Device& device) : device_(device) {}

    const GpuModel& getShape(Shape shape, std::uint32_t segmentCount);
    const GpuModel& getModel(const std::shared_ptr<const Model>& model);

    /// Frees the models that only this cache still references.
    void evictUnusedModels();

private:
    void uploadMesh(std::span<const ModelPart> parts, GpuModel& gpuModel);
    gpu::SampledTexture getTexture(const TextureMap& map, GpuModel& owner);

    gpu::Device& device_;
    std::map<std::pair<Shape, std::uint32_t>, GpuModel> shapes_;
    std::map<const Model*, GpuModel> models_;
};

}  // namespace skylume
