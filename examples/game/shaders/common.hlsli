// The game's shaders are valid as GLSL and HLSL. They follow the Skylume shader library and
// scene_constants.h, in this order: common.hlsli, landscape.hlsli, town.hlsli, scene.hlsli. A binding macro
// is the contents of layout(...) or register(...). The world is right-handed with Z up, in meters.

#ifdef SKYLUME_GLSL
layout(std140, SCENE_CONSTANTS_BINDING) uniform SceneBuffer {
    SceneConstants scene;
};
layout(SCENE_OBJECTS_BINDING) uniform samplerBuffer sceneObjects;
#else
cbuffer SceneBuffer : register(SCENE_CONSTANTS_BINDING) {
    SceneConstants scene;
};
Buffer<float4> sceneObjects : register(SCENE_OBJECTS_BINDING);
#endif

// Meshes from 0 up are elements of `sceneObjects`.
#define MESH_SKY -4
#define MESH_WATER -3
#define MESH_TERRAIN -2
#define MESH_TREE -1

struct Vertex {
    float4 clipPosition;
    float3 position;
    float3 normal;
    float mesh;
};

struct Surface {
    float3 position;
    float3 normal;
    float3 albedo;
    float3 emission;
    float roughness;
    float occlusion;  // The factor of the sky's light.
};

Surface makeMatteSurface(float3 position, float3 normal, float3 albedo) {
    Surface surface;
    surface.position = position;
    surface.normal = normalize(normal);
    surface.albedo = albedo;
    surface.emission = float3(0.0, 0.0, 0.0);
    surface.roughness = 1.0;
    surface.occlusion = 1.0;
    return surface;
}

// float(index). vkd3d-compiler 2.1 would merge that with a conversion of `index` to uint, as in a subscript.
float convertIndex(int index) {
    return float(max(index, 0));
}
