#include "scene_pass.h"

#include <skylume/runtime_vulkan.h>
#include <string.h>

#include "../common/error.h"

enum { bindingCount = 15 };  // Of bindings.glsl.

static const VkFormat colorFormat = VK_FORMAT_R8G8B8A8_UNORM;
static const VkFormat depthFormat = VK_FORMAT_D32_SFLOAT;
static const VkSampleCountFlagBits sampleCount = (VkSampleCountFlagBits)GAME_SAMPLE_COUNT;

static const uint32_t vertexShaderCode[] = {
#include "scene_vert.inc"
};
static const uint32_t fragmentShaderCode[] = {
#include "scene_frag.inc"
};

static VkDescriptorType getDescriptorType(uint32_t binding) {
    if (binding == 0 || binding == 1 || binding == 8) {
        return VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    }
    return binding < 8 ? VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER : VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER;
}

/// The runtime's handles never change, so the set is written once.
static void writeDescriptorSet(const Device* device, const ScenePass* pass, SkylumeContext* context,
                               const Lighting* lighting) {
    const SkylumeSkyResources sky = lighting->skyResources;
    const SkylumeLightResources lights = lighting->lightResources;
    const SkylumeOccluderResources occluders = lighting->occluderResources;
    // The first and the last are the game's own.
    const SkylumeResource* resources[bindingCount] = {NULL,
                                                      sky.constants,
                                                      sky.skyViewLut,
                                                      sky.cloudMap,
                                                      sky.terrainMap,
                                                      sky.aerialPerspectiveLut,
                                                      sky.cloudShadowMap,
                                                      sky.radiance,
                                                      lights.constants,
                                                      lights.lights,
                                                      lights.grid,
                                                      lights.occluderRanges,
                                                      occluders.instances,
                                                      occluders.meshes,
                                                      NULL};
    for (uint32_t i = 0; i < bindingCount; ++i) {
        const SkylumeResource* resource = resources[i];
        // Vulkan reads only the one of these three that matches the descriptor type.
        const VkDescriptorImageInfo image = {skylumeGetSamplerVulkan(context),
                                             skylumeGetImageViewVulkan(resource),
                                             VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
        const VkDescriptorBufferInfo buffer = {
            resource ? skylumeGetBufferVulkan(resource) : pass->constants.handle, 0, VK_WHOLE_SIZE};
        VkBufferView view = resource ? skylumeGetBufferViewVulkan(resource) : pass->objectView;
        const VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                            .dstSet = pass->descriptorSet,
                                            .dstBinding = i,
                                            .descriptorCount = 1,
                                            .descriptorType = getDescriptorType(i),
                                            .pImageInfo = &image,
                                            .pBufferInfo = &buffer,
                                            .pTexelBufferView = &view};
        vkUpdateDescriptorSets(device->handle, 1, &write, 0, NULL);
    }
}

static void createDescriptorSet(const Device* device, ScenePass* pass) {
    VkDescriptorSetLayoutBinding bindings[bindingCount];
    VkDescriptorPoolSize poolSizes[bindingCount];
    for (uint32_t i = 0; i < bindingCount; ++i) {
        bindings[i] = (VkDescriptorSetLayoutBinding){
            .binding = i,
            .descriptorType = getDescriptorType(i),
            .descriptorCount = 1,
            .stageFlags = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT};
        poolSizes[i] = (VkDescriptorPoolSize){getDescriptorType(i), 1};
    }
    const VkDescriptorSetLayoutCreateInfo layoutInfo = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
        .bindingCount = bindingCount,
        .pBindings = bindings};
    CHECK(vkCreateDescriptorSetLayout(device->handle, &layoutInfo, NULL, &pass->setLayout));

    const VkDescriptorPoolCreateInfo poolInfo = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                                 .maxSets = 1,
                                                 .poolSizeCount = bindingCount,
                                                 .pPoolSizes = poolSizes};
    CHECK(vkCreateDescriptorPool(device->handle, &poolInfo, NULL, &pass->descriptorPool));
    const VkDescriptorSetAllocateInfo setInfo = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                                 .descriptorPool = pass->descriptorPool,
                                                 .descriptorSetCount = 1,
                                                 .pSetLayouts = &pass->setLayout};
    CHECK(vkAllocateDescriptorSets(device->handle, &setInfo, &pass->descriptorSet));
}

static void createRenderPass(const Device* device, ScenePass* pass) {
    const VkAttachmentDescription attachments[] = {
        {.format = colorFormat,
         .samples = sampleCount,
         .loadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
         .storeOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
         .finalLayout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL},
        {.format = depthFormat,
         .samples = sampleCount,
         .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
         .storeOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
         .finalLayout = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL},
        {.format = colorFormat,
         .samples = VK_SAMPLE_COUNT_1_BIT,
         .loadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
         .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
         .finalLayout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL}};
    const VkSubpassDescription subpass = {
        .colorAttachmentCount = 1,
        .pColorAttachments = &(VkAttachmentReference){0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL},
        .pDepthStencilAttachment =
            &(VkAttachmentReference){1, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL},
        .pResolveAttachments = &(VkAttachmentReference){2, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL}};
    const VkSubpassDependency dependency = {.dstSubpass = VK_SUBPASS_EXTERNAL,
                                            .srcStageMask = VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                                            .dstStageMask = VK_PIPELINE_STAGE_TRANSFER_BIT,
                                            .srcAccessMask = VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
                                            .dstAccessMask = VK_ACCESS_TRANSFER_READ_BIT};
    const VkRenderPassCreateInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                         .attachmentCount = 3,
                                         .pAttachments = attachments,
                                         .subpassCount = 1,
                                         .pSubpasses = &subpass,
                                         .dependencyCount = 1,
                                         .pDependencies = &dependency};
    CHECK(vkCreateRenderPass(device->handle, &info, NULL, &pass->renderPass));
}

static VkPipelineShaderStageCreateInfo createShaderStage(const Device* device, VkShaderStageFlagBits stage,
                                                         const uint32_t* code, size_t byteCount) {
    VkPipelineShaderStageCreateInfo stageInfo = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = stage, .pName = "main"};
    const VkShaderModuleCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = byteCount, .pCode = code};
    CHECK(vkCreateShaderModule(device->handle, &info, NULL, &stageInfo.module));
    return stageInfo;
}

static void createPipeline(const Device* device, ScenePass* pass) {
    const VkPipelineLayoutCreateInfo layoutInfo = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                                   .setLayoutCount = 1,
                                                   .pSetLayouts = &pass->setLayout};
    CHECK(vkCreatePipelineLayout(device->handle, &layoutInfo, NULL, &pass->pipelineLayout));

    const VkPipelineShaderStageCreateInfo stages[] = {
        createShaderStage(device, VK_SHADER_STAGE_VERTEX_BIT, vertexShaderCode, sizeof vertexShaderCode),
        createShaderStage(device, VK_SHADER_STAGE_FRAGMENT_BIT, fragmentShaderCode,
                          sizeof fragmentShaderCode)};
    const VkPipelineVertexInputStateCreateInfo vertexInput = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo inputAssembly = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_STRIP};
    const VkPipelineViewportStateCreateInfo viewport = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo rasterization = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO, .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo multisample = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = sampleCount};
    const VkPipelineDepthStencilStateCreateInfo depthStencil = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = VK_TRUE,
        .depthWriteEnable = VK_TRUE,
        .depthCompareOp = VK_COMPARE_OP_GREATER};
    const VkPipelineColorBlendStateCreateInfo colorBlend = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &(VkPipelineColorBlendAttachmentState){.colorWriteMask = 0xF}};
    const VkPipelineDynamicStateCreateInfo dynamicState = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = 2,
        .pDynamicStates = (VkDynamicState[]){VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR}};
    const VkGraphicsPipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                               .stageCount = 2,
                                               .pStages = stages,
                                               .pVertexInputState = &vertexInput,
                                               .pInputAssemblyState = &inputAssembly,
                                               .pViewportState = &viewport,
                                               .pRasterizationState = &rasterization,
                                               .pMultisampleState = &multisample,
                                               .pDepthStencilState = &depthStencil,
                                               .pColorBlendState = &colorBlend,
                                               .pDynamicState = &dynamicState,
                                               .layout = pass->pipelineLayout,
                                               .renderPass = pass->renderPass};
    CHECK(vkCreateGraphicsPipelines(device->handle, VK_NULL_HANDLE, 1, &info, NULL, &pass->pipeline));
    vkDestroyShaderModule(device->handle, stages[0].module, NULL);
    vkDestroyShaderModule(device->handle, stages[1].module, NULL);
}

ScenePass createScenePass(const Device* device, SkylumeContext* context, const Lighting* lighting) {
    ScenePass pass = {
        .constants = createMappedBuffer(device, sizeof(SceneConstants), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT),
        .objects = createMappedBuffer(device, sizeof(SceneObject[maxObjectCount]),
                                      VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT)};
    const VkBufferViewCreateInfo viewInfo = {.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                             .buffer = pass.objects.handle,
                                             .format = VK_FORMAT_R32G32B32A32_SFLOAT,
                                             .range = VK_WHOLE_SIZE};
    CHECK(vkCreateBufferView(device->handle, &viewInfo, NULL, &pass.objectView));
    createDescriptorSet(device, &pass);
    writeDescriptorSet(device, &pass, context, lighting);
    createRenderPass(device, &pass);
    createPipeline(device, &pass);
    return pass;
}

static void destroyFramebuffer(const Device* device, const ScenePass* pass) {
    vkDestroyFramebuffer(device->handle, pass->framebuffer, NULL);
    destroyImage(device, &pass->color);
    destroyImage(device, &pass->depth);
    destroyImage(device, &pass->resolvedColor);
}

void destroyScenePass(const Device* device, const ScenePass* pass) {
    destroyFramebuffer(device, pass);
    vkDestroyBufferView(device->handle, pass->objectView, NULL);
    destroyMappedBuffer(device, &pass->objects);
    destroyMappedBuffer(device, &pass->constants);
    vkDestroyPipeline(device->handle, pass->pipeline, NULL);
    vkDestroyPipelineLayout(device->handle, pass->pipelineLayout, NULL);
    vkDestroyDescriptorPool(device->handle, pass->descriptorPool, NULL);
    vkDestroyDescriptorSetLayout(device->handle, pass->setLayout, NULL);
    vkDestroyRenderPass(device->handle, pass->renderPass, NULL);
}

static void resizeFramebuffer(const Device* device, ScenePass* pass, VkExtent2D extent) {
    if (extent.width == pass->extent.width && extent.height == pass->extent.height) {
        return;
    }
    destroyFramebuffer(device, pass);
    pass->extent = extent;
    pass->color =
        createAttachment(device, extent, colorFormat, sampleCount, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT);
    pass->depth = createAttachment(device, extent, depthFormat, sampleCount,
                                   VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT);
    pass->resolvedColor =
        createAttachment(device, extent, colorFormat, VK_SAMPLE_COUNT_1_BIT,
                         VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT);
    const VkFramebufferCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
        .renderPass = pass->renderPass,
        .attachmentCount = 3,
        .pAttachments = (VkImageView[]){pass->color.view, pass->depth.view, pass->resolvedColor.view},
        .width = extent.width,
        .height = extent.height,
        .layers = 1};
    CHECK(vkCreateFramebuffer(device->handle, &info, NULL, &pass->framebuffer));
}

void recordScenePass(const Device* device, ScenePass* pass, const Scene* scene, VkExtent2D extent) {
    resizeFramebuffer(device, pass, extent);
    memcpy(pass->constants.data, &scene->constants, sizeof scene->constants);
    memcpy(pass->objects.data, scene->objects, scene->objectCount * sizeof(SceneObject));

    VkCommandBuffer commands = device->commandBuffer;
    const VkClearValue clearValues[2] = {[1].depthStencil.depth = 0};
    const VkRenderPassBeginInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                        .renderPass = pass->renderPass,
                                        .framebuffer = pass->framebuffer,
                                        .renderArea.extent = extent,
                                        .clearValueCount = 2,
                                        .pClearValues = clearValues};
    vkCmdBeginRenderPass(commands, &info, VK_SUBPASS_CONTENTS_INLINE);
    // A negative height makes +Y point up in clip space, as in Direct3D.
    const VkViewport viewport = {0, (float)extent.height, (float)extent.width, -(float)extent.height, 0, 1};
    vkCmdSetViewport(commands, 0, 1, &viewport);
    vkCmdSetScissor(commands, 0, 1, &info.renderArea);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pass->pipeline);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pass->pipelineLayout, 0, 1,
                            &pass->descriptorSet, 0, NULL);
    vkCmdDraw(commands, getVertexCount(scene), 1, 0, 0);
    vkCmdEndRenderPass(commands);
}
