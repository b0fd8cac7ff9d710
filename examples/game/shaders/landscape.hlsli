// The lake, hills and forest around the town. The lake's surface is at z = 0.

#define TWO_PI 6.2831853
#define TERRAIN_RADIUS 7000.0
#define COARSE_WAVELENGTH 140.0  // Of the terrain that casts shadows and appears in reflections.

// In [0, 1). Integer arithmetic gives the same value on every device.
float hashCell(int x, int y) {
    uint hash = uint(x) * 1597334677u ^ uint(y) * 1812433253u;
    hash = (hash ^ (hash >> 15)) * 1274126177u;
    return float(hash >> 8) / 16777216.0;
}

// Value noise in [-0.5, 0.5].
float sampleNoise(float2 position) {
    float2 cell = floor(position);
    float2 weight = smoothstep(0.0, 1.0, position - cell);
    int x = int(cell.x);
    int y = int(cell.y);
    return lerp(lerp(hashCell(x, y), hashCell(x + 1, y), weight.x),
                lerp(hashCell(x, y + 1), hashCell(x + 1, y + 1), weight.x), weight.y) -
           0.5;
}

// Octaves from `wavelength` down to `minWavelength`, each with `gain` times the amplitude of the last.
float sampleFractalNoise(float2 position, float wavelength, float minWavelength, float gain) {
    float sum = 0.0;
    float amplitude = 1.0;
    position /= wavelength;
    SKYLUME_LOOP for (; wavelength > minWavelength; wavelength *= 0.5) {
        sum += amplitude * saturate(wavelength / minWavelength - 1.0) * sampleNoise(position);
        position = float2(1.6 * position.x - 1.2 * position.y, 1.2 * position.x + 1.6 * position.y) + 7.3;
        amplitude *= gain;
    }
    return sum;
}

// A lake around the origin, in a valley that is open towards the sunrise and the sunset.
float computeTerrainHeight(float2 position, float minWavelength) {
    float range = length(position);
    float noise = sampleFractalNoise(position + float2(5200.0, 900.0), 1100.0, minWavelength, 0.46);
    float valleySide = smoothstep(0.0, 3200.0, length(position * float2(0.2, 1.0)));
    float hills = (50.0 + 190.0 * valleySide) * noise + 120.0 * valleySide - 12.0;
    return lerp(-8.0, hills, smoothstep(180.0, 420.0, range)) -
           500.0 * smoothstep(0.65 * TERRAIN_RADIUS, TERRAIN_RADIUS, range);
}

float computeForestDensity(float3 position, float minWavelength) {
    float noise = sampleFractalNoise(position.xy, 420.0, min(minWavelength, 200.0), 0.6);
    return smoothstep(-0.05, 0.12, noise + 0.12 - position.z / 900.0);
}

// Marches a ray over the coarse terrain. Returns the smallest angle by which it clears the terrain, negative
// for a hit, and the distance of the first hit or else of that clearance.
float2 marchTerrain(float3 origin, float3 direction, float start, float growth) {
    origin.z = max(origin.z, computeTerrainHeight(origin.xy, COARSE_WAVELENGTH));
    float2 result = float2(1.0, start);
    float end = direction.z < 0.25 ? 0.7 * TERRAIN_RADIUS : 0.0;  // A steeper ray clears every hill.
    SKYLUME_LOOP for (float t = start; t < end && result.x > -0.02; t *= growth) {
        float3 position = origin + t * direction;
        float clearance = (position.z - max(computeTerrainHeight(position.xy, COARSE_WAVELENGTH), 0.0)) / t;
        if (clearance < result.x && result.x > 0.0) {
            result.y = clearance < 0.0 ? lerp(t, t / growth, clearance / (clearance - result.x)) : t;
        }
        result.x = min(result.x, clearance);
    }
    return result;
}

// Meshes

// The coordinates of a strip's vertex: xy is a unit vector around the ring, and z runs from 0 to 1 over the
// rows. The first and last vertex repeat, so that the triangles between meshes are degenerate.
float3 getGridCoordinates(int index, int columnCount, int rowCount) {
    index = clamp(index - 1, 0, GRID_VERTEX_COUNT(columnCount, rowCount) - 3);
    int rowLength = 2 * (columnCount + 1);
    float angle = TWO_PI * float(index % rowLength / 2 % columnCount) / float(columnCount);
    return float3(cos(angle), sin(angle), float(index / rowLength + index % 2) / float(rowCount));
}

// A cone at a random position. It collapses to a point outside the forest.
void generateTreeVertex(int index, inout Vertex result) {
    int tree = index / TREE_VERTEX_COUNT;
    float3 grid = getGridCoordinates(index % TREE_VERTEX_COUNT, TREE_COLUMNS, TREE_ROWS);
    float angle = TWO_PI * hashCell(tree, 1);
    float2 root =
        float2(cos(angle), sin(angle)) * lerp(260.0, 1100.0, convertIndex(tree) / float(TREE_COUNT));
    float3 base = float3(root, computeTerrainHeight(root, 0.03 * length(root)));
    float height = base.z > 1.0 ? lerp(9.0, 19.0, hashCell(tree, 2)) * computeForestDensity(base, 50.0) : 0.0;
    result.position = base + height * float3(0.27 * grid.z * grid.xy, 1.0 - 1.1 * grid.z);
    result.normal = float3(grid.xy * grid.z, 0.4);
    result.mesh = float(MESH_TREE);
}

void generateLandscapeVertex(int index, inout Vertex result) {
    if (index < FIRST_WATER_VERTEX) {
        generateTreeVertex(index, result);
    } else if (index < FIRST_TERRAIN_VERTEX) {
        float3 grid = getGridCoordinates(index - FIRST_WATER_VERTEX, BACKGROUND_COLUMNS, BACKGROUND_ROWS);
        result.position = float3(grid.xy * grid.z * grid.z * 0.65 * TERRAIN_RADIUS, 0.0);
        result.mesh = float(MESH_WATER);
    } else if (index < FIRST_SKY_VERTEX) {
        float3 grid = getGridCoordinates(index - FIRST_TERRAIN_VERTEX, TERRAIN_COLUMNS, TERRAIN_ROWS);
        float range = 180.0 * pow(TERRAIN_RADIUS / 180.0, grid.z);
        result.position = float3(grid.xy * range, computeTerrainHeight(grid.xy * range, 0.03 * range + 1.0));
        result.mesh = float(MESH_TERRAIN);
    } else {
        float3 grid = getGridCoordinates(index - FIRST_SKY_VERTEX, BACKGROUND_COLUMNS, BACKGROUND_ROWS);
        float latitude = (0.5 - grid.z) * 0.5 * TWO_PI;
        result.position = 2.0 * TERRAIN_RADIUS * float3(grid.xy * cos(latitude), sin(latitude));
        result.mesh = float(MESH_SKY);
    }
}

// Materials

// Grass, forest, shore gravel and rock, without the detail below `footprint` meters.
float3 computeTerrainAlbedo(float3 position, float normalZ, float footprint) {
    float patches = sampleFractalNoise(position.xy, 250.0, footprint, 0.93);
    float3 albedo =
        lerp(float3(0.05, 0.095, 0.025), float3(0.17, 0.155, 0.055), saturate(0.45 + 0.55 * patches));
    albedo = lerp(albedo, float3(0.022, 0.045, 0.018) * (1.0 + 0.5 * patches),
                  computeForestDensity(position, 3.0 * footprint));
    float rock = max(smoothstep(0.12, 0.2, 1.0 - normalZ + 0.05 * patches),
                     1.0 - smoothstep(0.15, 0.3, position.z + 0.25 * patches));
    return lerp(albedo, float3(0.15, 0.135, 0.11) * (1.0 + 0.5 * patches), rock);
}

float3 computeWaterNormal(float2 position, float footprint) {
    float2 drift = float2(0.5, 0.2) * scene.cameraPosition.w;
    float breeze = 0.008 + 0.014 * smoothstep(-0.1, 0.4, sampleNoise(position / 60.0));
    float2 slope = float2(sampleFractalNoise(position + drift, 5.0, max(footprint, 0.3), 1.3),
                          sampleFractalNoise(position.yx - drift, 5.0, max(footprint, 0.3), 1.3));
    return normalize(float3(breeze * slope, 1.0));
}

// `footprint` is the size of a pixel at the surface, in meters.
void applyLandscapeMaterial(int mesh, float footprint, inout Surface surface) {
    float3 position = surface.position;
    if (mesh == MESH_WATER) {
        float grazingStretch = length(position - scene.cameraPosition.xyz) / scene.cameraPosition.z;
        surface.normal = computeWaterNormal(position.xy, footprint * grazingStretch);
        surface.albedo = float3(0.003, 0.012, 0.016);
        surface.roughness = 0.16;
    } else if (mesh == MESH_TERRAIN) {
        float spacing = 2.0 * footprint + 0.1;
        float height = computeTerrainHeight(position.xy, 2.0 * spacing);
        surface.normal = normalize(float3(
            height - computeTerrainHeight(position.xy + float2(spacing, 0.0), 2.0 * spacing),
            height - computeTerrainHeight(position.xy + float2(0.0, spacing), 2.0 * spacing), spacing));
        surface.albedo = computeTerrainAlbedo(position, surface.normal.z, footprint);
    } else if (mesh == MESH_TREE) {
        surface.albedo = float3(0.04, 0.075, 0.025) * (1.0 + 1.3 * sampleNoise(position.xy / 9.0));
    }
}
