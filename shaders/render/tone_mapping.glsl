// The output transform: exposure, tone mapping and sRGB encoding. Each pass tone maps its own fragments. That
// saves a fullscreen pass and applies the curve before the MSAA resolve; an HDR resolve would leave edges
// against a bright sky aliased.
#include "frame.glsl"

vec3 applyToneMap(vec3 color) {
    uint toneMap = variant & toneMapMask;
    vec3 exposed = color * frame.exposure;
    if (toneMap == withSaturate) color = saturate(exposed);
    if (toneMap == withFilmic) color = skylumeFilmic(exposed);
    if (toneMap == withNeutralOrAgx) color = frame.isAgx != 0u ? skylumeAgx(exposed) : skylumeNeutral(exposed);
    if (hasFeature(withClipOverlay) && max(color.r, max(color.g, color.b)) >= 1.0) {
        color = fract((gl_FragCoord.x + gl_FragCoord.y) / 8.0) < 0.5 ? vec3(1.0, 0.0, 1.0) : vec3(0.0);
    }
    return color;
}

vec3 encodeOutput(vec3 color) {
    if (!hasFeature(withOutputEncoding)) {
        return color;
    }
    vec3 srgbColor = vec3(skylumeSrgb(color.r), skylumeSrgb(color.g), skylumeSrgb(color.b));
    float offset = 0.5 + frame.ditherScale * skylumeDither(int(gl_FragCoord.x), int(gl_FragCoord.y));
    // Quantized here, because a GPU's float to UNORM conversion may be off by 0.6 LSB.
    return floor((frame.isSrgb != 0u ? srgbColor : color) * 255.0 + offset) * (1.0 / 255.0);
}

vec3 applyOutputTransform(vec3 color) {
    return encodeOutput(applyToneMap(color));
}
