#ifndef RUNTIME_SKY_OVERCAST
#define RUNTIME_SKY_OVERCAST

// Below a closed cloud layer, in-scatter comes from the layer's diffuse light and not from the sun.
vec3 computeOvercastInScatter(float transmittance, vec3 overcastIrradiance) {
    return (1.0 - transmittance) * vec3(0.64, 0.7, 0.76) * overcastIrradiance;
}

#endif
