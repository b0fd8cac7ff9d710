// The planet, and its atmosphere as a participating medium: Rayleigh scattering, Mie (aerosol) scattering and
// ozone absorption. Lengths are in kilometres. The functions read the members of a MediumParameters, which
// are globals in GLSL. In C++ they are member functions of Medium, hence the f suffixes.
#ifndef RUNTIME_SKY_MEDIUM
#define RUNTIME_SKY_MEDIUM

#ifndef MEDIUM_FUNCTION
#define MEDIUM_FUNCTION
#define MEDIUM_CONST
#endif

// The fraction f of Mie scattering that delta-M treats as unscattered: the narrow lobe's Legendre moment of
// order 10. The horizon and the aureole are features of that order and above, and a larger f brightens both.
MEDIUM_FUNCTION float computeMieForwardFraction() MEDIUM_CONST {
    return SKYLUME_NARROW_LOBE_WEIGHT * pow(SKYLUME_NARROW_LOBE_ANISOTROPY, 10.0f);
}

MEDIUM_FUNCTION vec3 computeDeltaMMieExtinction() MEDIUM_CONST {
    return mieExtinction * (1.0f - computeMieForwardFraction() * mieAlbedo);
}

// Altitude at distance `t` along a ray. With r the distance from the planet's centre, the law of cosines
// gives r(t)^2 - r^2 = t (t + 2 r cosZenith). Dividing by r(t) + r gives r(t) - r without cancellation.
MEDIUM_FUNCTION float computeHeightAlongRay(float height, float cosZenith, float t) MEDIUM_CONST {
    float radius = planetRadius + height;
    float radiusSquaredDelta = t * (t + 2.0f * radius * cosZenith);
    return height + radiusSquaredDelta / (sqrt(max(radius * radius + radiusSquaredDelta, 0.0f)) + radius);
}

// Cosine of the zenith angle of a ray tangent to the ground: -sqrt(1 - (planetRadius / r)^2).
MEDIUM_FUNCTION float computeHorizonCosZenith(float height) MEDIUM_CONST {
    return -sqrt(height * (2.0f * planetRadius + height)) / (planetRadius + height);
}

// Ray-sphere intersection: solves r(t) = planetRadius + shellHeight for t. `rootSign` is 1 for the exit from
// the sphere and -1 for the entry.
MEDIUM_FUNCTION float intersectAtmosphereShell(float height, float cosZenith, float shellHeight,
                                               float rootSign) MEDIUM_CONST {
    float projection = (planetRadius + height) * cosZenith;
    float radiusSquaredDelta = (shellHeight - height) * (2.0f * planetRadius + shellHeight + height);
    return -projection + rootSign * sqrt(max(projection * projection + radiusSquaredDelta, 0.0f));
}

// How many times as far below the horizon the sun is as on Earth, at the same stage of twilight. The planet's
// shadow at a depression d is planetRadius d^2 / 2 high.
MEDIUM_FUNCTION float computeTwilightScale() MEDIUM_CONST {
    return sqrt(atmosphereHeight / planetRadius * (6360.0f / 100.0f));
}

// Relative densities: Rayleigh (x), Mie (y) and ozone (z). The layers are at fixed pressures. As in the U.S.
// Standard Atmosphere, the cold air above two scale heights thins faster, which sets the brightness of
// twilight. The stratospheric aerosol (Junge) layer scatters reddened sunlight after sunset, which is the
// afterglow.
MEDIUM_FUNCTION vec3 computeDensities(float height) MEDIUM_CONST {
    float scaledHeight = height / rayleighScaleHeight;
    float layerOffset = (scaledHeight - 1.9f) / 0.65f;
    return vec3(exp(-scaledHeight - 0.2f * max(scaledHeight - 2.0f, 0.0f)),
                exp(-height / mieScaleHeight) + stratosphericAerosolDensity * exp(-layerOffset * layerOffset),
                max(1.0f - abs(scaledHeight - 3.125f) / 1.875f, 0.0f));
}

// Column densities up to the top of the atmosphere, of a ray that misses the ground.
// Midpoint rule with t = entry + rayLength u^2, so dt = 2 u rayLength du.
MEDIUM_FUNCTION vec3 integrateColumnDensities(float height, float cosZenith) MEDIUM_CONST {
    const int stepCount = 96;
    float entry = max(intersectAtmosphereShell(height, cosZenith, atmosphereHeight, -1.0f), 0.0f);
    float rayLength = max(intersectAtmosphereShell(height, cosZenith, atmosphereHeight, 1.0f) - entry, 0.0f);
    vec3 sum = vec3(0.0f);
    for (int i = 0; i < stepCount; ++i) {
        float u = (float(i) + 0.5f) / float(stepCount);
        float t = entry + rayLength * u * u;
        sum += computeDensities(max(computeHeightAlongRay(height, cosZenith, t), 0.0f)) * (2.0f * u);
    }
    return sum * (rayLength / float(stepCount));
}

#endif
