#include "render/gpu/vulkan/pipeline_cache.hpp"

#include <utility>

#include "render/gpu/vulkan/vulkan_resources.hpp"

namespace skylume::gpu::vulkan {
namespace {

/// The shader stages of one pipeline, specialized on its variant.
class ShaderStageList {
public:
    ShaderStageList(const Context& context, std::uint64_t variant) : context_(context), variant_(variant) {}
    ShaderStageList(const ShaderStageList&) = delete;
    ShaderStageList& operator=(const ShaderStageList&) = delete;

    void addStage(VkShaderStageFlagBits stage, const Shader& shader) {
        modules_.push_back(
            context_.createHandle(context_.vkCreateShaderModule, context_.vkDestroyShaderModule,
                                  {.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                   .codeSize = shader.spv.size(),
                                   .pCode = reinterpret_cast<const std::uint32_t*>(shader.spv.data())}));
        stageInfos.push_back({.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                              .stage = stage,
                              .module = modules_.back().get(),
                              .pName = "main",
                              .pSpecializationInfo = &specializationInfo_});
    }

    std::vector<VkPipelineShaderStageCreateInfo> stageInfos;

private:
    const Context& context_;
    std::uint64_t variant_;
    std::array<VkSpecializationMapEntry, 2> specializationEntries_{{{0, 0, 4}, {1, 4, 4}}};
    VkSpecializationInfo specializationInfo_{2, specializationEntries_.data(), sizeof(variant_), &variant_};
    std::vector<SharedHandle<VkShaderModule>> modules_;
};

std::uint32_t computeSlotMask(const std::vector<Binding>& bindings) {
    std::uint32_t mask = 0;
    for (const Binding& binding : bindings) {
        mask |= 1U << binding.slot;
    }
    return mask;
}

VkPipelineRasterizationStateCreateInfo makeRasterizationState(const RasterState& state) {
    constexpr std::array<VkCullModeFlags, 3> modes{VK_CULL_MODE_NONE, VK_CULL_MODE_BACK_BIT,
                                                   VK_CULL_MODE_FRONT_BIT};
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
            .cullMode = modes.at(std::to_underlying(state.cullMode)),
            .frontFace = VK_FRONT_FACE_CLOCKWISE,
            .lineWidth = 1};
}

VkPipelineDepthStencilStateCreateInfo makeDepthStencilState(const RasterState& state) {
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
            .depthTestEnable = state.depthTest != DepthTest::off ? VK_TRUE : VK_FALSE,
            .depthWriteEnable = state.depthWrite ? VK_TRUE : VK_FALSE,
            .depthCompareOp = state.depthTest == DepthTest::greater ? VK_COMPARE_OP_GREATER
                                                                    : VK_COMPARE_OP_GREATER_OR_EQUAL};
}

VkPipelineColorBlendAttachmentState makeBlendAttachmentState(const RasterState& state) {
    return {.blendEnable = state.alphaBlend ? VK_TRUE : VK_FALSE,
            .srcColorBlendFactor = VK_BLEND_FACTOR_SRC_ALPHA,
            .dstColorBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
            .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
            .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA,
            .colorWriteMask = 0xF};
}

}  // namespace

Pipeline PipelineCache::createLayouts(const std::vector<Binding>& bindings, VkShaderStageFlags stages) const {
    std::vector<VkDescriptorSetLayoutBinding> entries;
    entries.reserve(bindings.size());
    for (const Binding& binding : bindings) {
        entries.push_back({binding.slot, descriptorTypes.at(binding.resource.index()), 1, stages, nullptr});
    }
    Pipeline result;
    result.setLayout =
        context_.createHandle(context_.vkCreateDescriptorSetLayout, context_.vkDestroyDescriptorSetLayout,
                              {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                               .bindingCount = getCount32(entries),
                               .pBindings = entries.data()});
    VkDescriptorSetLayout setLayout = result.setLayout.get();
    result.layout = context_.createHandle(context_.vkCreatePipelineLayout, context_.vkDestroyPipelineLayout,
                                          {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                           .setLayoutCount = 1,
                                           .pSetLayouts = &setLayout});
    return result;
}

SharedHandle<VkPipeline> PipelineCache::createGraphicsPipeline(const Key& key,
                                                               VkPipelineLayout layout) const {
    ShaderStageList stages(context_, key.variant);
    stages.addStage(VK_SHADER_STAGE_VERTEX_BIT, *key.vertexOrComputeShader);
    if (key.fragmentShader != nullptr) {
        stages.addStage(VK_SHADER_STAGE_FRAGMENT_BIT, *key.fragmentShader);
    }
    const std::uint32_t colorCount = key.colorFormat != VK_FORMAT_UNDEFINED ? 1 : 0;
    const VkPipelineRenderingCreateInfo renderingInfo{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
        .colorAttachmentCount = colorCount,
        .pColorAttachmentFormats = &key.colorFormat,
        .depthAttachmentFormat = key.depthFormat};
    const VkPipelineVertexInputStateCreateInfo vertexInput{
        VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo inputAssembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .scissorCount = 1};
    const VkPipelineMultisampleStateCreateInfo multisample{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = static_cast<VkSampleCountFlagBits>(key.sampleCount)};
    const auto rasterization = makeRasterizationState(key.state);
    const auto depth = makeDepthStencilState(key.state);
    const auto attachmentBlend = makeBlendAttachmentState(key.state);
    const VkPipelineColorBlendStateCreateInfo blend{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = colorCount,
        .pAttachments = &attachmentBlend};
    constexpr std::array dynamicStates{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamicState{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = getCount32(dynamicStates),
        .pDynamicStates = dynamicStates.data()};
    const VkGraphicsPipelineCreateInfo createInfo{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                                  .pNext = &renderingInfo,
                                                  .stageCount = getCount32(stages.stageInfos),
                                                  .pStages = stages.stageInfos.data(),
                                                  .pVertexInputState = &vertexInput,
                                                  .pInputAssemblyState = &inputAssembly,
                                                  .pViewportState = &viewport,
                                                  .pRasterizationState = &rasterization,
                                                  .pMultisampleState = &multisample,
                                                  .pDepthStencilState = &depth,
                                                  .pColorBlendState = &blend,
                                                  .pDynamicState = &dynamicState,
                                                  .layout = layout};
    VkPipeline handle = VK_NULL_HANDLE;
    checkResult(context_.vkCreateGraphicsPipelines(context_.device.get(), VK_NULL_HANDLE, 1, &createInfo,
                                                   nullptr, &handle),
                "create a graphics pipeline");
    return context_.adoptHandle(handle, context_.vkDestroyPipeline);
}

const Pipeline& PipelineCache::getPipeline(const DrawCall& draw, const RenderPass& pass) {
    Key key{draw.vertexShader, draw.fragmentShader, draw.variant, computeSlotMask(draw.bindings), draw.state};
    for (const Texture* target : {pass.colorTarget, pass.depthTarget}) {
        if (target != nullptr) {
            (target == pass.colorTarget ? key.colorFormat : key.depthFormat) =
                toVkFormat(target->getDesc().format);
            key.sampleCount = target->getDesc().sampleCount;
        }
    }
    Pipeline& cached = pipelines_[key];
    if (!cached.handle) {
        cached = createLayouts(draw.bindings, VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT);
        cached.handle = createGraphicsPipeline(key, cached.layout.get());
    }
    return cached;
}

const Pipeline& PipelineCache::getPipeline(const ComputePass& dispatch) {
    Pipeline& cached =
        pipelines_[{dispatch.shader, nullptr, dispatch.variant, computeSlotMask(dispatch.bindings)}];
    if (!cached.handle) {
        cached = createLayouts(dispatch.bindings, VK_SHADER_STAGE_COMPUTE_BIT);
        cached.bindPoint = VK_PIPELINE_BIND_POINT_COMPUTE;
        ShaderStageList stages(context_, dispatch.variant);
        stages.addStage(VK_SHADER_STAGE_COMPUTE_BIT, *dispatch.shader);
        const VkComputePipelineCreateInfo createInfo{.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                                     .stage = stages.stageInfos[0],
                                                     .layout = cached.layout.get()};
        VkPipeline handle = VK_NULL_HANDLE;
        checkResult(context_.vkCreateComputePipelines(context_.device.get(), VK_NULL_HANDLE, 1, &createInfo,
                                                      nullptr, &handle),
                    "create a compute pipeline");
        cached.handle = context_.adoptHandle(handle, context_.vkDestroyPipeline);
    }
    return cached;
}

VkSampler PipelineCache::getSampler(SamplerDesc desc) {
    SharedHandle<VkSampler>& cached = samplers_[desc];
    if (!cached) {
        constexpr std::array modes{VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE, VK_SAMPLER_ADDRESS_MODE_REPEAT,
                                   VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT};
        const VkFilter filter = desc.filter == Filter::nearest ? VK_FILTER_NEAREST : VK_FILTER_LINEAR;
        cached = context_.createHandle(
            context_.vkCreateSampler, context_.vkDestroySampler,
            {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
             .magFilter = filter,
             .minFilter = filter,
             .mipmapMode = desc.filter == Filter::linear ? VK_SAMPLER_MIPMAP_MODE_LINEAR
                                                         : VK_SAMPLER_MIPMAP_MODE_NEAREST,
             .addressModeU = modes.at(std::to_underlying(desc.addressU)),
             .addressModeV = modes.at(std::to_underlying(desc.addressV)),
             .addressModeW = modes.at(std::to_underlying(desc.addressV)),
             .compareEnable = desc.filter == Filter::comparison ? VK_TRUE : VK_FALSE,
             .compareOp = VK_COMPARE_OP_GREATER_OR_EQUAL,
             .maxLod = VK_LOD_CLAMP_NONE});
    }
    return cached.get();
}

}  // namespace skylume::gpu::vulkan
