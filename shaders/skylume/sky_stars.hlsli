// Stars and the Milky Way, for sky_celestial.hlsli. `ray` is galactic: +X towards the centre, +Z towards the
// north pole. `viewAxis` is the normal of the image plane, and `pixelAngle` the size of a pixel at unit
// distance on it. Radiance is in units of the flux of a star of magnitude 0 per steradian.
#ifndef SKYLUME_SKY_STARS
#define SKYLUME_SKY_STARS

// The standard deviation of a star's image in pixels. Its sum over the pixels varies by 1% as it moves.
#define SKYLUME_STAR_SIGMA 0.55

// A fit to black bodies of color index B-V, with a luminance of 1. The white point offsets the
// reddening by the atmosphere.
float3 skylumeComputeStarColor(float colorIndex) {
    float3 color = exp2(float3(0.4, 0.0, -0.66) * (colorIndex - 0.8));
    return color / dot(color, float3(0.2126, 0.7152, 0.0722));
}

float skylumeEvaluateGaussian(float squaredDistance, float sigma) {
    float inverseVariance = 1.0 / (sigma * sigma);
    return exp(-0.5 * squaredDistance * inverseVariance) * inverseVariance / (2.0 * SKYLUME_PI);
}

// The squared length in the image plane of a small offset that is normal to the ray. `axialOffset` and
// `axialRay` are their components along the view axis.
float skylumeProjectSquaredLength(float squaredLength, float axialOffset, float axialRay) {
    float scale = 1.0 / max(axialRay * axialRay, 0.01);
    return (squaredLength + axialOffset * axialOffset * scale) * scale;
}

// Pixels too large to resolve the stars get their mean radiance instead, which conserves energy.
float3 skylumeShadeCatalogStars(float3 ray, float3 viewAxis, float3 gridPosition, float pixelAngle) {
    float maxSigma = SKYLUME_STAR_RADIUS / 3.6;
    float sigma = SKYLUME_STAR_SIGMA * pixelAngle;
    float pointWeight = skylumeSmoothRamp(1.5 * maxSigma, maxSigma, sigma);
    float4 cell = skylumeLoadCelestialTexel(SKYLUME_FIRST_CELL_TEXEL + skylumeFindStarCell(gridPosition));
    float3 radiance = float3(0.0, 0.0, 0.0);
    SKYLUME_LOOP
    for (int index = int(cell.x); index < int(cell.y) && pointWeight > 0.0; ++index) {
        float4 star = skylumeLoadCelestialTexel(index);
        float colorTenths = floor(star.w / 8.0);
        float3 offset = ray - star.xyz;
        float squaredDistance =
            skylumeProjectSquaredLength(dot(offset, offset), dot(offset, viewAxis), dot(ray, viewAxis));
        // The wide lobe makes a bright star larger, and keeps its color where the core is clipped.
        float profile = lerp(skylumeEvaluateGaussian(squaredDistance, min(sigma, maxSigma)),
                             skylumeEvaluateGaussian(squaredDistance, min(2.6 * sigma, maxSigma)), 0.15);
        radiance += skylumeComputeStarColor(0.1 * colorTenths) * ((star.w - 8.0 * colorTenths) * profile);
    }
    return radiance * pointWeight + cell.z * (1.0 - pointWeight);
}

// Each layer holds about one magnitude, from 6 on, in cells half as large as those of the last. A star keeps
// its distance from its cell's edges, so a layer fades to its mean before a star's image would reach them.
float3 skylumeShadeFaintStars(float3 ray, float3 viewAxis, float3 gridPosition, float pixelAngle,
                              float density) {
    const int layerCount = 6;
    // The differential of the direction, for the length of an offset in the grid.
    float2 warp = rsqrt(1.0 - 0.4 * gridPosition.xy * gridPosition.xy);
    float2 planar = 0.774597 * gridPosition.xy * warp;
    float2 warpDerivative = 0.774597 * warp * warp * warp;
    float inverseSquaredLength = 1.0 / (1.0 + dot(planar, planar));
    float face = gridPosition.z - 3.0 * step(2.5, gridPosition.z);
    float2 planarAxis = face < 0.5 ? viewAxis.yz : face < 1.5 ? viewAxis.zx : viewAxis.xy;
    float2 axialGradient =
        planarAxis * sqrt(inverseSquaredLength) - planar * dot(ray, viewAxis) * inverseSquaredLength;

    float sigma = SKYLUME_STAR_SIGMA * pixelAngle;
    float occupancy = min(0.45 * density, 1.0);
    float cellsPerUnit = 24.0;
    float flux = 0.004;
    // A layer has 24 cellsPerUnit^2 cells, and its mean flux is 0.653 of the brightest.
    float meanRadiance = occupancy * 0.653 * flux * 24.0 * cellsPerUnit * cellsPerUnit / (4.0 * SKYLUME_PI);
    // The sum over the layers, of which each has 1.4 times the light of the last.
    float3 radiance = float3(1.0, 1.0, 1.0) * meanRadiance * (pow(1.4, float(layerCount)) - 1.0) / 0.4;
    SKYLUME_LOOP
    for (int layer = 0; layer < layerCount && sigma * cellsPerUnit < 0.075; ++layer) {
        float2 position = gridPosition.xy * cellsPerUnit;
        uint hash = skylumeHashCell(int3(int2(floor(position)), int(gridPosition.z)), uint(layer));
        float3 placement = skylumeUnpackHash(hash);
        float3 properties = skylumeUnpackHash(skylumeHashUint(hash));
        float2 offset =
            (position - floor(position) - 0.22 - 0.56 * placement.xy) * warpDerivative / cellsPerUnit;
        float radialOffset = dot(offset, planar);
        float squaredDistance = skylumeProjectSquaredLength(
            (dot(offset, offset) - radialOffset * radialOffset * inverseSquaredLength) * inverseSquaredLength,
            dot(offset, axialGradient), dot(ray, viewAxis));
        float pointWeight = skylumeSmoothRamp(0.075, 0.05, sigma * cellsPerUnit);
        float presence = saturate((occupancy - placement.z) * 8.0 + 0.5);
        radiance += skylumeComputeStarColor(1.4 * properties.x) *
                    (pointWeight * presence * flux * exp2(-1.33 * properties.y) *
                     skylumeEvaluateGaussian(squaredDistance, sigma));
        radiance -= meanRadiance * pointWeight;
        cellsPerUnit *= 2.0;
        flux *= 0.35;
        meanRadiance *= 1.4;
    }
    return max(radiance, 0.0);
}

float4 skylumeSampleGalaxyMap(float2 position) {
    float2 size = float2(SKYLUME_GALAXY_MAP_WIDTH, SKYLUME_GALAXY_MAP_HEIGHT);
    float2 texel = clamp((0.5 + 0.5 * position) * (size - 1.0), float2(0.0, 0.0), size - 1.001);
    float2 fraction = texel - floor(texel);
    int index = SKYLUME_FIRST_GALAXY_TEXEL + int(texel.x) + SKYLUME_GALAXY_MAP_WIDTH * int(texel.y);
    int above = index + SKYLUME_GALAXY_MAP_WIDTH;
    return lerp(lerp(skylumeLoadCelestialTexel(index), skylumeLoadCelestialTexel(index + 1), fraction.x),
                lerp(skylumeLoadCelestialTexel(above), skylumeLoadCelestialTexel(above + 1), fraction.x),
                fraction.y);
}

// The map has the large features, and noise adds star clouds and filaments of dust. w is the relative
// density of faint stars.
float4 skylumeShadeMilkyWay(float3 ray, float pixelAngle) {
    float2 position = ray.xy / (1.0 + max(ray.z, -0.9)) * 7.0;
    float3 noiseSum = float3(0.0, 0.0, 0.0);
    float amplitude = 1.0;
    float footprint = 7.0 * pixelAngle;
    SKYLUME_LOOP
    for (int octave = 0; octave < 7 && abs(ray.z) < SKYLUME_GALAXY_MAP_MAX_SINE && footprint < 0.6;
         ++octave) {
        float3 noiseSample = skylumeSampleNoise(position, 9u);
        noiseSum += amplitude * skylumeSmoothRamp(0.6, 0.25, footprint) * noiseSample;
        position = skylumeRotateOctave(position) * 2.1 + 0.25 * noiseSample.yz;
        footprint *= 2.1;
        amplitude *= 0.72;
    }
    float4 map = skylumeSampleGalaxyMap(float2(atan2(ray.y, ray.x + 1e-9) / SKYLUME_PI + 0.003 * noiseSum.z,
                                               ray.z / SKYLUME_GALAXY_MAP_MAX_SINE + 0.012 * noiseSum.y));
    // Dust reddens the light, and a part of the stars lies in front of it.
    float3 transmittance = 0.13 + 0.87 * exp(-map.y * exp2(2.6 * noiseSum.x) * float3(0.85, 1.0, 1.2));
    float3 starlight = map.x * exp2(-0.45 * noiseSum.x + 0.12 * noiseSum.z) * transmittance;
    float3 color = starlight * lerp(float3(0.8, 1.0, 1.45), float3(1.04, 1.0, 1.05), map.w) +
                   map.z * float3(1.0, 0.3, 0.45);
    return float4(330.0 * color, 0.7 + 2.2 * starlight.g);
}

float3 skylumeShadeNightSky(float3 ray, float3 viewAxis, float pixelAngle) {
    float3 gridPosition = skylumeProjectToStarGrid(ray);
    float4 milkyWay = skylumeShadeMilkyWay(ray, pixelAngle);
    return milkyWay.rgb + skylumeShadeCatalogStars(ray, viewAxis, gridPosition, pixelAngle) +
           skylumeShadeFaintStars(ray, viewAxis, gridPosition, pixelAngle, milkyWay.w);
}

#endif
