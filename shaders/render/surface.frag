#version 450
// Forward shading of shapes, models and light markers.
#include "surface_fragment.glsl"
#include "occlusion_lookup.glsl"
#include "point_lights.glsl"
#include "sun_shadow.glsl"

layout(binding = baseColorSlot) uniform sampler2D baseColorMap;
layout(binding = metallicRoughnessSlot) uniform sampler2D metallicRoughnessMap;
layout(binding = normalSlot) uniform sampler2D normalMap;
layout(binding = emissiveSlot) uniform sampler2D emissiveMap;

vec3 applyNormalMap(vec3 normal, float faceSign) {
    vec3 tangentSpaceNormal = texture(normalMap, vertexUv).xyz * 2.0 - 1.0;
    vec3 tangent = vertexTangent.xyz - normal * dot(normal, vertexTangent.xyz);
    tangent *= inversesqrt(max(dot(tangent, tangent), 1e-20));
    vec3 tangential = tangentSpaceNormal.x * faceSign * tangent +
                      tangentSpaceNormal.y * cross(normal, tangent) * vertexTangent.w;
    return normalize(tangential * draw.normalScale + normal * max(tangentSpaceNormal.z, 1e-3));
}

vec3 computeHeatMapColor(float count) {
    float t = log2(1.0 + count) / 6.0;
    return saturate(vec3(2.0 * t - 0.7, 1.0 - abs(3.0 * t - 1.5), min(count, 1.0) - 2.0 * t));
}

vec3 shadeSurface(Surface surface) {
    vec4 lights = accumulatePointLights(surface);
    vec3 color = lights.rgb + evaluateAmbientLight(surface, sampleOcclusion(surface));
    if (hasFeature(withSun)) {
        float visibility = hasFeature(withShadow)
                               ? computeSunVisibility(surface.position, surface.geometryNormal, computeMinCurvature())
                               : 1.0;
        color += frame.sunColor * visibility * evaluateBrdfCosine(surface, frame.sunDirection);
    }
    return hasFeature(withLightCountOverlay)
               ? mix(saturate(color), computeHeatMapColor(lights.w) / frame.exposure, 0.8)
               : color;
}

void main() {
    Surface surface = computeSurface(gl_FragCoord.xy);

    vec4 albedo = hasFeature(withModel) ? draw.baseColor : vec4(albedoRoughness.rgb, 1.0);
    vec2 roughnessMetallic = hasFeature(withModel) ? vec2(draw.roughness, draw.metallic)
                                                   : vec2(albedoRoughness.w, instanceMetallic);
    vec3 emissive = hasFeature(withModel) ? draw.emissive : vec3(0.0);
    if (hasFeature(withBaseColorMap)) albedo *= texture(baseColorMap, vertexUv);
    if (hasFeature(withMetallicRoughnessMap)) roughnessMetallic *= texture(metallicRoughnessMap, vertexUv).gb;
    if (hasFeature(withEmissiveMap)) emissive *= texture(emissiveMap, vertexUv).rgb;
    if (hasFeature(withNormalMap)) surface.normal = applyNormalMap(surface.normal, getFaceSign());
    if (hasFeature(withAlphaMask) && albedo.a < draw.alphaCutoff) {
        discard;
    }
    surface.albedo = albedo.rgb;
    surface.metallic = roughnessMetallic.y;
    surface.diffuse = hasFeature(withPbr) ? albedo.rgb * (1.0 - roughnessMetallic.y) : albedo.rgb;
    surface.f0 = skylumeF0(albedo.rgb, roughnessMetallic.y);
    surface.roughness = roughnessMetallic.x;
    surface.ggxTerms = skylumeGgxTerms(surface.normal, surface.toEye, surface.roughness);

    outColor = vec4(
        applyFogAndOutputTransform(
            hasFeature(withMarker) ? albedo.rgb : shadeSurface(surface) + emissive, surface),
        1.0);
}
