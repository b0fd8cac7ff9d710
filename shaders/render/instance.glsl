// Vertex pulling and the instance transform.
#include "draw.glsl"

layout(binding = verticesSlot) uniform samplerBuffer vertices;
layout(binding = instancesSlot) uniform samplerBuffer instances;

vec4 fetchInstanceTexel(int index) {
    return texelFetch(instances,
                      (int(draw.firstInstance) + gl_InstanceIndex) * int(texelsPerInstance) + index);
}

vec4 fetchVertexTexel(int index) {
    return texelFetch(vertices, gl_VertexIndex * int(texelsPerVertex) + index);
}

// `center` and `size` have the layout of the varyings instancePosition and instanceScale.
vec3 transformVertex(vec3 position, vec2 uv, vec4 center, vec4 size) {
    vec2 rotation = vec2(center.w, size.w);
    vec3 localPosition = position * size.xyz;
    if (!hasFeature(withModel)) {
        // A large plane's inner vertices follow the camera at an offset of uv meters (see
        // buildLargePlaneMesh).
        vec2 cameraAnchor = rotateAboutY(-center.xyz, vec2(rotation.x, -rotation.y)).xz + uv;
        localPosition.xz =
            mix(localPosition.xz, clamp(cameraAnchor, -0.5 * size.xz, 0.5 * size.xz), abs(sign(uv)));
    }
    return center.xyz + rotateAboutY(localPosition, rotation);
}
