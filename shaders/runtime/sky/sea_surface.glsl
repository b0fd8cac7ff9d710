// The statistics and the reflectance of a wind-roughened sea.
#ifndef RUNTIME_SKY_SEA_SURFACE
#define RUNTIME_SKY_SEA_SURFACE

#include "runtime/sky/keyframe.glsl"

const float waterRefractiveIndex = 1.333;

// The sum of the slope's variances along both axes, which is the square of Beckmann's roughness: Cox and
// Munk, "Measurement of the Roughness of the Sea Surface from Photographs of the Sun's Glitter" (1954).
float computeMeanSquareSlope() {
    return 0.003 + 0.00512 * keyframe.terrain.windSpeed;
}

// The Fresnel equations for unpolarised light. At a grazing angle, the facets that are visible are those that
// tilt towards the observer; that correction is empirical.
float computeSeaFresnel(float cosAngle, float meanSquareSlope) {
    float grazingWeight = (1.0 - cosAngle) * (1.0 - cosAngle);
    float cosSquared = cosAngle * cosAngle + 0.6 * meanSquareSlope * grazingWeight * grazingWeight;
    float cosIncident = sqrt(cosSquared);
    float cosRefracted = sqrt(1.0 - (1.0 - cosSquared) / (waterRefractiveIndex * waterRefractiveIndex));
    vec2 cosines = vec2(cosIncident, cosRefracted);
    vec2 amplitudes =
        (cosines - waterRefractiveIndex * cosines.yx) / (cosines + waterRefractiveIndex * cosines.yx);
    return 0.5 * dot(amplitudes, amplitudes);
}

#endif
