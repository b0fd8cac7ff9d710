#include "render/geometry/mesh_cache.hpp"

#include <algorithm>
#include <utility>

#include "base/parallel.hpp"
#include "render/geometry/shape_meshes.hpp"
#include "render/resource_reuse.hpp"
#include "render/shader_interface.hpp"
#include "render/texture_transfer.hpp"

namespace skylume {
namespace {

static_assert(sizeof(Vertex) == glsl::texelsPerVertex * sizeof(glm::vec4));

/// 2x2 box filter, in linear color.
Image downsampleMipLevel(const Image& image) {
    Image halfSize({std::max(image.width() / 2, 1U), std::max(image.height() / 2, 1U)}, image.format());
    parallelFor(halfSize.height(), 1, [&](std::size_t row, std::size_t /*end*/) {
        const auto y = static_cast<std::uint32_t>(row);
        std::vector<Rgba> upperRow(image.width());
        std::vector<Rgba> lowerRow(image.width());
        image.read(0, 2 * y, upperRow);
        image.read(0, std::min(2 * y + 1, image.height() - 1), lowerRow);
        for (std::uint32_t x = 0; x < halfSize.width(); ++x) {
            const std::uint32_t left = 2 * x;
            const std::uint32_t right = std::min(left + 1, image.width() - 1);
            const glm::vec4 mean = 0.25F * (toGlm(upperRow[left]) + toGlm(upperRow[right]) +
                                            toGlm(lowerRow[left]) + toGlm(lowerRow[right]));
            upperRow[x] = toRgba(mean, mean.a);
        }
        halfSize.write(0, y, std::span(upperRow).first(halfSize.width()));
    });
    return halfSize;
}

std::unique_ptr<gpu::Texture> uploadWithMips(gpu::Device& device, const Image& image) {
    std::vector<Image> mips;
    for (const Image* last = &image; last->extent() != Extent{1, 1}; last = &mips.back()) {
        mips.push_back(downsampleMipLevel(*last));
    }
    return gpu::uploadImage(device, image, mips);
}

gpu::AddressMode toAddressMode(Wrap wrap) {
    constexpr std::array modes{gpu::AddressMode::repeat, gpu::AddressMode::clamp, gpu::AddressMode::mirror};
    return modes.at(std::to_underlying(wrap));
}

}  // namespace

void MeshCache::uploadMesh(std::span<const ModelPart> parts, GpuModel& gpuModel) {
    std::size_t vertexCount = 0;
    std::uint32_t indexCount = 0;
    gpuModel.submeshes.clear();
    for (const ModelPart& part : parts) {
        if (gpuModel.submeshes.empty() || *gpuModel.submeshes.back().material != part.material) {
            gpuModel.submeshes.push_back({.firstIndex = indexCount, .material = &part.material});
        }
        indexCount += static_cast<std::uint32_t>(part.indices.size());
        gpuModel.submeshes.back().indexCount = indexCount - gpuModel.submeshes.back().firstIndex;
        vertexCount += part.vertices.size();
    }
    if (indexCount == 0) {
        gpuModel.submeshes.clear();
        return;
    }
    const std::size_t byteCount = vertexCount * sizeof(Vertex);
    const gpu::Buffer& vertexBuffer =
        ensureBuffer(device_, gpuModel.vertexBuffer, {gpu::BufferUsage::texelRgba32f, byteCount});
    device_.writeResource(vertexBuffer, byteCount, [&](auto mappedBytes) {
        auto output = reinterpretSpan<Vertex>(mappedBytes).begin();
        for (const ModelPart& part : parts) {
            output = std::ranges::copy(part.vertices, output).out;
            for (const Vertex& vertex : part.vertices) {
                gpuModel.maxAbsPosition = glm::max(gpuModel.maxAbsPosition, glm::abs(toGlm(vertex.position)));
            }
        }
    });
    const gpu::BufferDesc indexBufferDesc{gpu::BufferUsage::index32, indexCount * sizeof(std::uint32_t)};
    const gpu::Buffer& indexBuffer = ensureBuffer(device_, gpuModel.indexBuffer, indexBufferDesc);
    device_.writeResource(indexBuffer, indexBufferDesc.byteCount, [&](auto mappedBytes) {
        auto output = reinterpretSpan<std::uint32_t>(mappedBytes).begin();
        std::uint32_t baseVertex = 0;
        for (const ModelPart& part : parts) {
            output = std::transform(part.indices.begin(), part.indices.end(), output,
                                    [baseVertex](std::uint32_t index) { return baseVertex + index; });
            baseVertex += static_cast<std::uint32_t>(part.vertices.size());
        }
    });
}

gpu::SampledTexture MeshCache::getTexture(const TextureMap& map, GpuModel& owner) {
    if (!map.image) {
        return {};
    }
    auto& texture = owner.textures[map.image.get()];
    if (!texture) {
        texture = uploadWithMips(device_, *map.image);
    }
    return {texture.get(),
            {map.nearest ? gpu::Filter::nearest : gpu::Filter::linear, toAddressMode(map.wrapU),
             toAddressMode(map.wrapV)}};
}

const GpuModel& MeshCache::getShape(Shape shape, std::uint32_t segmentCount) {
    GpuModel& cached = shapes_[{shape, segmentCount}];
    if (!cached.indexBuffer) {
        GpuModel uploaded;  // A failed upload must not leave a partial mesh in the cache.
        uploadMesh(std::array{buildShapeMesh(shape, segmentCount)}, uploaded);
        uploaded.submeshes.front().material = nullptr;
        cached = std::move(uploaded);
    }
    return cached;
}

const GpuModel& MeshCache::getModel(const std::shared_ptr<const Model>& model) {
    GpuModel& cached = models_[model.get()];
    if (!cached.source) {
        cached = {};
        uploadMesh(model->parts, cached);
        for (GpuSubmesh& submesh : cached.submeshes) {
            const ModelMaterial& material = *submesh.material;
            submesh.maps = {getTexture(material.baseColorMap, cached),
                            getTexture(material.metallicRoughnessMap, cached),
                            getTexture(material.normalMap, cached), getTexture(material.emissiveMap, cached)};
            submesh.transmissionMap = getTexture(material.transmissionMap, cached);
        }
        cached.source = model;
    }
    return cached;
}

void MeshCache::evictUnusedModels() {
    std::erase_if(models_, [](const auto& entry) { return entry.second.source.use_count() <= 1; });
}

}  // namespace skylume
