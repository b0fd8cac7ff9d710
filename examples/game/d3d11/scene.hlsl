// The registers and entry points of the Direct3D 11 game.
#define SCENE_CONSTANTS_BINDING b0
#define SKYLUME_SKY_CONSTANTS_BINDING b1
#define SKYLUME_LIGHT_CONSTANTS_BINDING b2
#define SKYLUME_SAMPLER_BINDING s0
#define SKYLUME_SKY_VIEW_LUT_BINDING t0
#define SKYLUME_CLOUD_MAP_BINDING t1
#define SKYLUME_TERRAIN_MAP_BINDING t2
#define SKYLUME_AERIAL_PERSPECTIVE_LUT_BINDING t3
#define SKYLUME_CLOUD_SHADOW_MAP_BINDING t4
#define SKYLUME_RADIANCE_BINDING t5
#define SKYLUME_LIGHTS_BINDING t6
#define SKYLUME_LIGHT_GRID_BINDING t7
#define SKYLUME_OCCLUDER_RANGES_BINDING t8
#define SKYLUME_OCCLUDER_INSTANCES_BINDING t9
#define SKYLUME_OCCLUDER_MESHES_BINDING t10
#define SCENE_OBJECTS_BINDING t11
#include "skylume.hlsli"
#include "sky.hlsli"
#include "lights.hlsli"

#include "../shaders/scene_constants.h"
#include "../shaders/common.hlsli"
#include "../shaders/landscape.hlsli"
#include "../shaders/town.hlsli"
#include "../shaders/scene.hlsli"

struct Varyings {
    float4 clipPosition : SV_Position;
    float3 position : POSITION;
    float3 normal : NORMAL;
    nointerpolation float mesh : MESH;
};

Varyings runVertexShader(uint index : SV_VertexID) {
    Vertex vertex = generateVertex(int(index));
    Varyings output = {vertex.clipPosition, vertex.position, vertex.normal, vertex.mesh};
    return output;
}

float4 runPixelShader(Varyings input) : SV_Target {
    return shadePixel(input.clipPosition.xy, input.position, input.normal, input.mesh);
}
