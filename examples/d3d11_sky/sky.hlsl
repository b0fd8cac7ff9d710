#include "skylume.hlsli"

cbuffer FrameConstants : register(b0) {
    row_major float4x4 viewProjection;
    float3 eye;
    float specularLevelCount;
    float3 right;
    float useFilmic;
    float3 towardsSun;
    float3 sunLight;
};
TextureCube skyCube : register(t0);
TextureCube specularCube : register(t1);
TextureCube irradianceCube : register(t2);
Texture2D brdfLut : register(t3);
SamplerState trilinear : register(s0);

// The render target's format applies the sRGB transfer function.
float4 applyToneMap(float3 color) {
    return float4(lerp(color, skylumeFilmic(color), useFilmic), 1.0);
}

struct SkyVaryings {
    float4 position : SV_Position;
    float3 direction : TEXCOORD0;
};

SkyVaryings skyVertex(uint vertex : SV_VertexID) {
    SkyVaryings result;
    result.direction = skylumeSkyboxCorner(vertex);
    result.position = skylumeSkyboxPosition(viewProjection, result.direction, 1.0);
    return result;
}

float4 skyPixel(SkyVaryings input) : SV_Target {
    return applyToneMap(skyCube.Sample(trilinear, input.direction).rgb);
}

struct SphereVaryings {
    float4 position : SV_Position;
    float3 world : TEXCOORD0;
    float3 normal : TEXCOORD1;
    float2 gridCell : TEXCOORD2;  // The sphere's column and row.
};

// Two rows of five spheres that face the camera. Each is generated from SV_VertexID as a cube with 16 x 16 quads
// per face, projected onto the unit sphere.
SphereVaryings sphereVertex(uint vertex : SV_VertexID, uint sphere : SV_InstanceID) {
    const uint2 corners[6] = {uint2(0, 0), uint2(1, 0), uint2(0, 1), uint2(0, 1), uint2(1, 0), uint2(1, 1)};
    uint quad = vertex / 6;
    float2 st = float2(uint2(quad % 16, quad / 16 % 16) + corners[vertex % 6]) / 8.0 - 1.0;

    SphereVaryings result;
    result.gridCell = float2(sphere % 5, sphere / 5);
    result.normal = skylumeFaceDirection(quad / 256, st);
    float3 center = right * (result.gridCell.x - 2.0) + float3(0.0, -0.4 - result.gridCell.y, 0.0);
    result.world = center + 0.43 * result.normal;
    result.position = mul(viewProjection, float4(result.world, 1.0));
    return result;
}

// Metal in the top row and dielectric in the bottom row. Roughness runs from 0 on the left to 1 on the right.
float4 spherePixel(SphereVaryings input) : SV_Target {
    float roughness = input.gridCell.x / 4.0;
    float metallic = 1.0 - input.gridCell.y;
    float3 albedo = lerp(float3(0.6, 0.08, 0.04), float3(0.9, 0.9, 0.9), metallic);
    float3 diffuse = albedo * (1.0 - metallic);
    float3 f0 = skylumeF0(albedo, metallic);
    float3 normal = normalize(input.normal);
    float3 toEye = normalize(eye - input.world);

    // Image-based lighting with the split-sum approximation (Karis 2013, "Real Shading in Unreal Engine 4").
    float level = skylumeSpecularLevel(roughness, specularLevelCount);
    float3 specular = specularCube.SampleLevel(trilinear, skylumeReflection(normal, toEye), level).rgb;
    float3 irradiance = irradianceCube.SampleLevel(trilinear, normal, 0.0).rgb;
    float2 brdf = brdfLut.SampleLevel(trilinear, float2(dot(normal, toEye), roughness), 0.0).rg;
    float3 color = skylumeImageLight(brdf, albedo, metallic, specular, irradiance);

    // Direct sunlight, which the bake removed from both cubemaps.
    float3 highlight = skylumeGgx(normal, toEye, towardsSun, f0, skylumeGgxTerms(normal, toEye, roughness));
    return applyToneMap(color + sunLight * max(dot(normal, towardsSun), 0.0) * (diffuse + highlight));
}
