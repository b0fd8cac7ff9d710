#version 450
// Mirrors of the sky. A curved mirror minifies it, so with MSAA it is supersampled: one ray per standard
// sample position.
#include "surface_fragment.glsl"

void main() {
    int rayCount = hasFeature(withPerSampleRays) ? 4 : 1;
    vec2 offset = hasFeature(withPerSampleRays) ? vec2(-0.125, -0.375) : vec2(0.0);
    // The ray cone of one sample, which the curvature widens.
    float coneAngle = frame.pixelAngle * (hasFeature(withPerSampleRays) ? 0.5 : 1.0) *
                      (1.0 + 2.0 * computeMinCurvature() * length(vertexPosition));
    vec3 sum = vec3(0.0);
    for (int i = 0; i < rayCount; ++i) {
        Surface surface = computeSurface(gl_FragCoord.xy + offset);
        vec3 reflection = skylumeReflection(surface.normal, surface.toEye);
        vec3 color = sampleSky(reflection, reflection, min(coneAngle, 0.5));
        sum +=
            applyFogAndOutputTransform(color * skylumeMirrorStrength(surface.normal, surface.toEye), surface);
        offset = vec2(-offset.y, offset.x);
    }
    // The rays are tone mapped here even if other surfaces are not. An alpha of 0 tells msaa_resolve.frag.
    outColor = vec4(sum / float(rayCount), hasFeature(withPerSampleRays) ? 0.0 : 1.0);
}
