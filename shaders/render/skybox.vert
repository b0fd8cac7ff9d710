#version 450
#include "frame.glsl"

layout(location = 0) out vec3 direction;

void main() {
    direction = skylumeSkyboxCorner(gl_VertexIndex);
    vec3 corner = direction * frame.skyHalfSize;
    if (hasFeature(withViewTranslation)) {
        // The view matrix is camera-relative, so this reproduces a view translation that was not removed.
        corner -= frame.cameraPosition;
    }
    gl_Position = hasFeature(withUnpinnedDepth)
                      ? frame.viewProjection * vec4(corner, 1.0)
                      : skylumeSkyboxPositionReversedZ(frame.viewProjection, corner, frame.skyDepth);
}
