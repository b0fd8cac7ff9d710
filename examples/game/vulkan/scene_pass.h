// The render pass that draws the scene with Skylume's resources.
#ifndef GAME_VULKAN_SCENE_PASS_H
#define GAME_VULKAN_SCENE_PASS_H

#include "../common/lighting.h"
#include "device.h"

typedef struct ScenePass {
    VkRenderPass renderPass;
    VkDescriptorSetLayout setLayout;
    VkDescriptorPool descriptorPool;
    VkDescriptorSet descriptorSet;
    VkPipelineLayout pipelineLayout;
    VkPipeline pipeline;
    MappedBuffer constants, objects;
    VkBufferView objectView;
    // These depend on the extent.
    VkExtent2D extent;
    Image color, depth, resolvedColor;
    VkFramebuffer framebuffer;
} ScenePass;

ScenePass createScenePass(const Device* device, SkylumeContext* context, const Lighting* lighting);
void destroyScenePass(const Device* device, const ScenePass* pass);

/// The previous frame must have finished. Leaves `resolvedColor` ready for a transfer read.
void recordScenePass(const Device* device, ScenePass* pass, const Scene* scene, VkExtent2D extent);

#endif
