#version 450
#include "instance.glsl"

SURFACE_VARYINGS(out)
invariant gl_Position;  // For the depth prepass.

void main() {
    instancePosition = fetchInstanceTexel(0) - vec4(frame.cameraPosition, 0.0);
    instanceScale = fetchInstanceTexel(1);
    albedoRoughness = hasFeature(withModel) ? vec4(0.0) : fetchInstanceTexel(2);
    instanceMetallic = hasFeature(withModel) ? 0.0 : fetchInstanceTexel(3).x;
    vec2 rotation = vec2(instancePosition.w, instanceScale.w);

    vec4 positionU = fetchVertexTexel(0);
    vec4 normalV = fetchVertexTexel(1);
    vec4 tangent = hasFeature(withNormalMap) ? fetchVertexTexel(2) : vec4(0.0);
    vertexUv = vec2(positionU.w, normalV.w);
    vertexPosition = transformVertex(positionU.xyz, vertexUv, instancePosition, instanceScale);
    vec3 normal = normalize(rotateAboutY(normalV.xyz / instanceScale.xyz, rotation));
    vertexNormal = vec4(normal, dot(vertexPosition, normal));
    vertexTangent = vec4(rotateAboutY(tangent.xyz * instanceScale.xyz, rotation), tangent.w);
    gl_Position = frame.viewProjection * vec4(vertexPosition, 1.0);
}
