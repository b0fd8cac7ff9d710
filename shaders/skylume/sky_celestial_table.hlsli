// The layout of the celestial table: constant float4 texels that fill the last layers of the sky-view LUT in
// row-major order. Also compiled as C++.
#ifndef SKYLUME_SKY_CELESTIAL_TABLE
#define SKYLUME_SKY_CELESTIAL_TABLE
#ifndef SKYLUME_INLINE
#define SKYLUME_INLINE
#endif

// Two texels for each mare: the axes of its ellipse divided by their semi-diameters, with the albedo and the
// blue excess in w. Then two for each crater: its centre and radius; its rays' length, their albedo, and the
// albedo of its floor. Lengths are in lunar radii.
#define SKYLUME_MARE_COUNT 44
#define SKYLUME_CRATER_COUNT 26
#define SKYLUME_FIRST_CRATER_TEXEL (2 * SKYLUME_MARE_COUNT)

// A map over galactic longitude and the sine of latitude: starlight, the optical depth of dust, emission
// nebulae, and the fraction of old stars.
#define SKYLUME_GALAXY_MAP_WIDTH 192
#define SKYLUME_GALAXY_MAP_HEIGHT 64
#define SKYLUME_GALAXY_MAP_MAX_SINE 0.78f
#define SKYLUME_FIRST_GALAXY_TEXEL (SKYLUME_FIRST_CRATER_TEXEL + 2 * SKYLUME_CRATER_COUNT)

// One texel for each cell of a cube grid: the first and the end texel of the stars that lie within
// SKYLUME_STAR_RADIUS radians of it, and the mean radiance of all stars. A star is its galactic direction,
// and in w the sum of its flux and 8 times its B-V in tenths. A flux of 1 is magnitude 0.
#define SKYLUME_STAR_GRID_SIZE 32
#define SKYLUME_STAR_RADIUS 0.018f
#define SKYLUME_GALAXY_TEXEL_COUNT (SKYLUME_GALAXY_MAP_WIDTH * SKYLUME_GALAXY_MAP_HEIGHT)
#define SKYLUME_FIRST_CELL_TEXEL (SKYLUME_FIRST_GALAXY_TEXEL + SKYLUME_GALAXY_TEXEL_COUNT)

// Returns a position in [-1, 1]^2 on a cube face, warped to be nearly equiangular, and the face's index. The
// face's axes are the two that follow its normal cyclically.
SKYLUME_INLINE float3 skylumeProjectToStarGrid(float3 ray) {
    float3 size = abs(ray);
    float axis = size.x >= size.y && size.x >= size.z ? 0.0f : size.y >= size.z ? 1.0f : 2.0f;
    float3 rotated = axis == 0.0f   ? float3(ray.y, ray.z, ray.x)
                     : axis == 1.0f ? float3(ray.z, ray.x, ray.y)
                                    : ray;
    float2 position = float2(rotated.x, rotated.y);
    return float3(position / sqrt(0.6f * rotated.z * rotated.z + 0.4f * position * position),
                  rotated.z < 0.0f ? axis + 3.0f : axis);
}

SKYLUME_INLINE int skylumeFindStarCell(float3 gridPosition) {
    float size = float(SKYLUME_STAR_GRID_SIZE);
    float2 cell = min(floor(abs(float2(gridPosition.x, gridPosition.y) + 1.0f) * 0.5f * size), size - 1.0f);
    return int(cell.x + size * (cell.y + size * gridPosition.z));
}

#endif
