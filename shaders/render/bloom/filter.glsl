// The bloom pyramid's filter: the cubic B-spline of the coarser level's texels, in both directions. It preserves
// the sum and the centroid of the light, so a moving highlight does not flicker, and it is smooth, so the halo has
// no blocks. Every level spans the whole image, also if its size is odd. Texels are fetched unfiltered, because
// not every device filters FP32.

vec2 evaluateCubicBSpline(vec2 x) {
    vec2 outer = max(2.0 - abs(x), 0.0);
    vec2 inner = max(1.0 - abs(x), 0.0);
    return (outer * outer * outer - 4.0 * inner * inner * inner) / 6.0;
}

// Filters `image` at the current fragment. The kernel spans `tapCount` texels of `image` on each axis: 4 to
// upsample, and 8 to downsample by at most 2.
vec3 resampleBloom(sampler2D image, const int tapCount) {
    ivec2 size = textureSize(image, 0);
    vec2 targetsPerTexel = vec2(frame.packedTargetSize & 0xFFFFu, frame.packedTargetSize >> 16u) / vec2(size);
    vec2 center = gl_FragCoord.xy / targetsPerTexel - 0.5;
    ivec2 first = ivec2(floor(center)) + 1 - tapCount / 2;
    vec2 weights[8];
    ivec2 texels[8];
    vec2 weightSum = vec2(0.0);
    for (int i = 0; i < tapCount; ++i) {
        weights[i] = evaluateCubicBSpline((vec2(first + i) - center) * min(targetsPerTexel, 1.0));
        weightSum += weights[i];
        // Mirroring at the border returns the light that would leave the image.
        ivec2 texel = max(first + i, -1 - first - i);
        texels[i] = clamp(min(texel, 2 * size - 1 - texel), ivec2(0), size - 1);
    }
    vec3 sum = vec3(0.0);
    for (int y = 0; y < tapCount; ++y) {
        for (int x = 0; x < tapCount; ++x) {
            // The clamp keeps one infinite pixel from covering the image.
            vec3 color = clamp(texelFetch(image, ivec2(texels[x].x, texels[y].y), 0).rgb, 0.0, 1e30);
            sum += weights[x].x * weights[y].y * color;
        }
    }
    return sum / (weightSum.x * weightSum.y);
}
