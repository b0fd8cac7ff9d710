// Fog factors in [0, 1]: the weight of the fog color for a surface at distance d.
#ifndef SKYLUME_FOG
#define SKYLUME_FOG
#include "portable.hlsli"

float skylumeFogLinear(float d, float start, float end) {
    return saturate((d - start) / (end - start));
}

float skylumeFogExp(float d, float density) {
    return 1.0 - exp(-density * d);
}

float skylumeFogExp2(float d, float density) {
    return 1.0 - exp(-(density * d) * (density * d));
}

#endif
