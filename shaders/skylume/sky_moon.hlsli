// The moon's surface, for sky_celestial.hlsli. Positions are selenographic, in lunar radii: +X towards the
// mean direction of the Earth, +Y east and +Z north. `footprint` is the size of a pixel on the surface.
// Slopes are in the stereographic projection about +X, which keeps craters round.
#ifndef SKYLUME_SKY_MOON
#define SKYLUME_SKY_MOON

struct SkylumeMoonSurface {
    float2 slope;
    float albedo;  // 1.1 in the highlands.
    float blueExcess;
};

// The part of `v` that is tangent at `position`, in the axes of the projection.
float2 skylumeProjectMoonTangent(float3 v, float3 position) {
    float3 tangent = v - position * dot(position, v);
    return tangent.yz - position.yz * tangent.x / (1.0 + position.x);
}

// A bowl with a flat floor and a raised rim. `offset` is in crater radii, and the slope ends at 1.6.
float2 skylumeComputeCraterSlope(float2 offset, float blur) {
    float radius = max(length(offset), 1e-4);
    float outside = skylumeSmoothRamp(0.96 - blur, 1.04 + blur, radius);
    float flank = saturate((1.6 - radius) / 0.6);
    return offset / radius * lerp(skylumeSmoothRamp(0.35, 0.9, radius), -0.55 * flank * flank, outside);
}

// Octaves of hills and random craters, down to the size of a pixel. Returns the slope, the noise that
// distorts outlines, and the relative variation of albedo.
float4 skylumeSampleMoonDetail(float3 position, float footprint) {
    float2 uv = 5.0 * position.yz / (1.0 + position.x);
    float cellFootprint = 5.0 * footprint / (1.0 + position.x);
    float2 axis = float2(1.0, 0.0);
    float amplitude = 1.0;
    float4 detail = float4(0.0, 0.0, 0.0, 0.0);
    SKYLUME_LOOP
    for (int octave = 0; octave < 24 && cellFootprint < 0.5; ++octave) {
        float3 noiseSample =
            skylumeSampleNoise(uv, uint(octave)) * skylumeSmoothRamp(0.5, 0.25, cellFootprint);
        uint hash = skylumeHashCell(int3(int2(floor(uv)), octave), 3u);
        float3 placement = skylumeUnpackHash(hash);
        float3 properties = skylumeUnpackHash(skylumeHashUint(hash));
        float radius = 0.08 + 0.2 * placement.z * placement.z;
        float2 offset = (uv - floor(uv) - lerp(placement.xy, float2(0.5, 0.5), 3.2 * radius)) / radius;
        float blur = cellFootprint / radius;
        // The largest craters are those of the table.
        float weight =
            skylumeSmoothRamp(1.2, 0.4, blur) * saturate(3.6 - 3.6 * amplitude) * step(properties.y, 0.7);
        float freshness = properties.x * properties.x;
        float2 slope = 0.035 * noiseSample.yz +
                       weight * (0.07 + 0.3 * freshness) *
                           skylumeComputeCraterSlope(offset * (1.0 + 0.15 * noiseSample.x), 0.5 * blur);
        float ejecta = weight * skylumeSmoothRamp(0.7, 1.0, freshness) * (1.0 - amplitude) *
                       skylumeSmoothRamp(1.6, 0.3, length(offset));
        detail += float4(dot(slope, axis), dot(slope, float2(-axis.y, axis.x)), amplitude * noiseSample.x,
                         (0.06 + 0.1 * amplitude) * (noiseSample.x + 0.3 * noiseSample.y) + 0.35 * ejecta);
        uv = skylumeRotateOctave(uv) * 1.5 + 0.37;
        axis = skylumeRotateOctave(axis);
        cellFootprint *= 1.5;
        amplitude *= 0.85;
    }
    return detail;
}

SkylumeMoonSurface skylumeSampleMoonSurface(float3 position, float footprint) {
    float4 detail = skylumeSampleMoonDetail(position, footprint);
    // The maria merge like metaballs: each adds 0.5 at its edge.
    float3 mare = float3(1e-6, 6e-7, 0.0);
    float2 shoreUv = 13.0 * position.yz / (1.0 + position.x);
    float3 distorted = position + 0.009 * float3(0.0, skylumeSampleNoise(shoreUv, 41u).yz);
    SKYLUME_LOOP
    for (int i = 0; i < SKYLUME_MARE_COUNT; ++i) {
        float4 major = skylumeLoadCelestialTexel(2 * i);
        float4 minor = skylumeLoadCelestialTexel(2 * i + 1);
        float2 offset = float2(dot(major.xyz, distorted), dot(minor.xyz, distorted));
        float blur = 1.0 + 0.3 * footprint * footprint * dot(minor.xyz, minor.xyz);
        float isFacing = step(0.0, dot(cross(major.xyz, minor.xyz), position));
        float squaredRadius = dot(offset, offset) / blur;
        mare += float3(1.0, major.w, minor.w) * isFacing *
                exp2(-squaredRadius * (0.35 + 0.65 * squaredRadius)) / blur;
    }
    float edgeWidth = min(0.24 + 3.0 * footprint, 0.45);
    float mareWeight =
        skylumeSmoothRamp(0.48 - edgeWidth, 0.48 + edgeWidth, mare.x * exp2(0.9 * detail.z - 4.0 * detail.w));

    SkylumeMoonSurface surface;
    surface.slope = detail.xy * lerp(1.0, 0.22, mareWeight);
    surface.albedo =
        lerp(1.1 - 0.4 * min(mare.x, 0.5), 0.93 * mare.y / mare.x, mareWeight) * (1.0 + detail.w);
    surface.blueExcess = mareWeight * mare.z / mare.x;
    SKYLUME_LOOP
    for (int j = 0; j < SKYLUME_CRATER_COUNT; ++j) {
        float4 crater = skylumeLoadCelestialTexel(SKYLUME_FIRST_CRATER_TEXEL + 2 * j);
        float4 rays = skylumeLoadCelestialTexel(SKYLUME_FIRST_CRATER_TEXEL + 2 * j + 1);
        float chord = max(length(position - crater.xyz), 1e-6);
        float2 bearing = normalize(skylumeProjectMoonTangent(position, crater.xyz) + 1e-9);
        float radius = chord / crater.w * (1.0 + 0.08 * detail.z + 0.3 * detail.w);
        float blur = footprint / crater.w;
        surface.slope += 0.26 * skylumeSmoothRamp(1.5, 0.4, blur) *
                         skylumeComputeCraterSlope(bearing * radius, 0.5 * blur);

        float rayNoise = skylumeSampleNoise(bearing * 3.7 + 0.2 * detail.z, uint(j)).x;
        float streak =
            lerp(skylumeSmoothRamp(-0.03, 0.45, rayNoise), 0.18, saturate(4.0 * footprint / chord - 0.3));
        float extent = saturate(1.0 - chord / rays.x);
        float halo = extent * extent * extent * extent;
        float floorWeight = skylumeSmoothRamp(1.15 + blur, 0.85 - blur, radius) / (1.0 + 0.5 * blur * blur);
        surface.albedo += rays.z * floorWeight + rays.y * max(1.0 + 4.0 * detail.w, 0.0) *
                                                     (0.3 + 0.8 * surface.albedo) *
                                                     (streak * extent + 0.8 * halo * halo) *
                                                     skylumeSmoothRamp(0.8, 2.2, radius + blur);
    }
    return surface;
}

// `offset` is from the centre of the disc, in its radii, and `toObserver` is normal to it.
float3 skylumeFindMoonPosition(float3 offset, float3 toObserver) {
    float squaredRadius = dot(offset, offset);
    return offset * rsqrt(max(squaredRadius, 1.0)) + toObserver * sqrt(saturate(1.0 - squaredRadius));
}

// The Lommel-Seeliger law, which is 1 everywhere on a full moon, and the coverage of the disc. They are
// supersampled, so that a crescent thinner than a pixel keeps its energy.
float2 skylumeShadeMoonRelief(float3 offset, float3 toObserver, float3 toSun, float3 tilt, float pixelSize) {
    const int sampleCount = 16;
    float3 right = normalize(cross(float3(0.0, 0.0, 1.0), toObserver));
    float3 up = cross(toObserver, right);
    float2 spiral = float2(1.0, 0.0);
    float2 sum = float2(0.0, 0.0);
    SKYLUME_LOOP
    for (int i = 0; i < sampleCount; ++i) {
        float3 sampleOffset = offset + (spiral.x * right + spiral.y * up) * 0.7 * pixelSize *
                                           sqrt((float(i) + 0.5) / float(sampleCount));
        spiral =
            float2(-0.737369 * spiral.x - 0.675490 * spiral.y, 0.675490 * spiral.x - 0.737369 * spiral.y);
        float coverage = saturate(0.5 + (1.0 - length(sampleOffset)) / (0.3 * pixelSize));
        float3 position = skylumeFindMoonPosition(sampleOffset, toObserver);
        float sunHeight = dot(position, toSun);
        // Beyond the terminator, the horizon shadows even a slope that faces the sun.
        float incidence = max(sunHeight - dot(tilt, toSun), 0.0) * skylumeSmoothRamp(-0.045, 0.01, sunHeight);
        float emergence = max(dot(position, toObserver), 0.02);
        sum += coverage * float2(2.0 * incidence / (max(sunHeight, 0.5 * incidence) + emergence), 1.0);
    }
    return sum / float(sampleCount);
}

// The radiance relative to SkylumeMoon::surfaceScale, and the coverage of the pixel by the sunlit part.
// `pixelSize` is in radii of the disc.
float4 skylumeShadeMoonSurface(SkylumeMoon moon, float3 direction, float3 skyOffset, float pixelSize,
                               float contrast, float earthshine) {
    float3 toSun = float3(moon.axes[0].w, moon.axes[1].w, moon.axes[2].w);
    float3 toObserver = -skylumeRotateToAxes(moon.axes, direction);
    float3 offset = skylumeRotateToAxes(moon.axes, skyOffset);
    offset -= toObserver * dot(offset, toObserver);
    float3 position = skylumeFindMoonPosition(offset, toObserver);
    float footprint = pixelSize * rsqrt(max(dot(position, toObserver), 0.15));
    SkylumeMoonSurface surface = skylumeSampleMoonSurface(position, footprint);

    // The gradient of the height in space. Relief vanishes at full moon, where no shadow is visible.
    float3 tilt = float3(dot(surface.slope, skylumeProjectMoonTangent(float3(1.0, 0.0, 0.0), position)),
                         dot(surface.slope, skylumeProjectMoonTangent(float3(0.0, 1.0, 0.0), position)),
                         dot(surface.slope, skylumeProjectMoonTangent(float3(0.0, 0.0, 1.0), position))) *
                  skylumeSmoothRamp(1.0, 0.9, dot(toSun, toObserver));
    float2 relief = skylumeShadeMoonRelief(offset, toObserver, toSun, tilt, pixelSize);
    float3 albedo =
        pow(max(surface.albedo, 0.05), contrast) * (1.0 + surface.blueExcess * float3(-1.0, 0.0, 1.5));
    return float4(albedo * (relief.x + earthshine * relief.y * float3(0.8, 1.0, 1.35)),
                  min(relief.x, relief.y));
}

#endif
