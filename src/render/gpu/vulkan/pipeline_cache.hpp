#pragma once

#include <map>

#include "render/gpu/vulkan/context.hpp"

namespace skylume::gpu::vulkan {

struct Pipeline {
    SharedHandle<VkDescriptorSetLayout> setLayout;
    SharedHandle<VkPipelineLayout> layout;
    SharedHandle<VkPipeline> handle;
    VkPipelineBindPoint bindPoint = VK_PIPELINE_BIND_POINT_GRAPHICS;
};

/// Creates each pipeline and sampler on first use.
class PipelineCache {
public:
    explicit PipelineCache(const Context& context) : context_(context) {}

    const Pipeline& getPipeline(const DrawCall& draw, const RenderPass& pass);
    const Pipeline& getPipeline(const ComputePass& dispatch);
    VkSampler getSampler(SamplerDesc desc);

private:
    struct Key {
        const Shader* vertexOrComputeShader = nullptr;
        const Shader* fragmentShader = nullptr;
        std::uint64_t variant = 0;
        std::uint32_t slotMask = 0;
        RasterState state;
        VkFormat colorFormat = VK_FORMAT_UNDEFINED;
        VkFormat depthFormat = VK_FORMAT_UNDEFINED;
        std::uint32_t sampleCount = 1;
        auto operator<=>(const Key&) const = default;
    };

    [[nodiscard]] Pipeline createLayouts(const std::vector<Binding>& bindings,
                                         VkShaderStageFlags stages) const;
    [[nodiscard]] SharedHandle<VkPipeline> createGraphicsPipeline(const Key& key,
                                                                  VkPipelineLayout layout) const;

    const Context& context_;
    std::map<Key, Pipeline> pipelines_;
    std::map<SamplerDesc, SharedHandle<VkSampler>> samplers_;
};

}  // namespace skylume::gpu::vulkan
