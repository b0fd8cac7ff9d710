#version 450
// The subset of surface.vert that the shadow map needs. A software driver would compute unused outputs too.
#include "instance.glsl"

layout(location = 0) out vec2 vertexUv;

void main() {
    vec4 positionU = fetchVertexTexel(0);
    vertexUv =
        vec2(positionU.w, hasFeature(withModel) && !hasFeature(withAlphaMask | withTransmittance) ? 0.0 : fetchVertexTexel(1).w);
    vec4 center = fetchInstanceTexel(0) - vec4(frame.cameraPosition, 0.0);
    vec3 position = transformVertex(positionU.xyz, vertexUv, center, fetchInstanceTexel(1));
    gl_Position = frame.viewProjection * vec4(position, 1.0);
}
