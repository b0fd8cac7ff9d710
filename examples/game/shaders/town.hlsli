// The geometry and materials of the objects that town.c creates.

SceneObject loadObject(int index) {
    SceneObject object;
    object.rowX = SKYLUME_LOAD(sceneObjects, TEXELS_PER_OBJECT * index);
    object.rowY = SKYLUME_LOAD(sceneObjects, TEXELS_PER_OBJECT * index + 1);
    object.rowZ = SKYLUME_LOAD(sceneObjects, TEXELS_PER_OBJECT * index + 2);
    object.color = SKYLUME_LOAD(sceneObjects, TEXELS_PER_OBJECT * index + 3);
    object.taper = SKYLUME_LOAD(sceneObjects, TEXELS_PER_OBJECT * index + 4);
    return object;
}

float3 getObjectSize(SceneObject object) {
    return sqrt(object.rowX.xyz * object.rowX.xyz + object.rowY.xyz * object.rowY.xyz +
                object.rowZ.xyz * object.rowZ.xyz);
}

// In meters from the object's center, along its axes.
float3 getLocalPosition(SceneObject object, float3 position) {
    return (object.rowX.xyz * (position.x - object.rowX.w) + object.rowY.xyz * (position.y - object.rowY.w) +
            object.rowZ.xyz * (position.z - object.rowZ.w)) /
           getObjectSize(object);
}

// The offset of one of a face's 4 corners from the object's center.
float3 getFaceCorner(SceneObject object, int face, int corner) {
    float side = face < 3 ? 0.5 : -0.5;
    float3 p = float3(side, corner % 2 == 0 ? -side : side, corner < 2 ? -0.5 : 0.5);
    p = face % 3 == 0 ? p : (face % 3 == 1 ? p.zxy : p.yzx);
    p.xy *= lerp(float2(1.0, 1.0), object.taper.xy, p.z + 0.5);
    return float3(dot(object.rowX.xyz, p), dot(object.rowY.xyz, p), dot(object.rowZ.xyz, p));
}

// Each face has 6 vertices: the first and last repeat, so that the triangles between faces are degenerate.
void generateObjectVertex(int index, inout Vertex result) {
    result.mesh = loadObject(index / OBJECT_VERTEX_COUNT).taper.z;
    SceneObject object = loadObject(int(result.mesh));
    int face = index / 6 % 6;
    float3 center = float3(object.rowX.w, object.rowY.w, object.rowZ.w);
    result.normal = cross(getFaceCorner(object, face, 3) - getFaceCorner(object, face, 0),
                          getFaceCorner(object, face, 2) - getFaceCorner(object, face, 1));
    // A back face collapses to a point.
    float3 corner = center + getFaceCorner(object, face, 0);
    bool isFrontFace = dot(result.normal, scene.cameraPosition.xyz - corner) > 0.0;
    result.position = center + getFaceCorner(object, face, isFrontFace ? clamp(index % 6 - 1, 0, 3) : 0);
}

// The object of a house's lot that contains `position`, or -1.
int findLotObject(float3 position) {
    float ring =
        clamp((FACADE_RADIUS(0.0) + 3.0 - length(position.xy)) / TERRACE_WIDTH, 0.0, TERRACE_COUNT - 0.5);
    int terrace = int(ring);
    float turns = 0.5 + atan2(-position.x, -position.y) / TWO_PI;
    int lot = FIRST_LOT(terrace) + int(turns * convertIndex(LOT_COUNT(terrace)));
    int result = -1;
    SKYLUME_LOOP for (int index = lot * OBJECTS_PER_LOT; index < (lot + 1) * OBJECTS_PER_LOT; ++index) {
        SceneObject object = loadObject(index);
        float3 outside = abs(getLocalPosition(object, position)) - 0.5 * getObjectSize(object);
        result = max(outside.x, max(outside.y, outside.z)) < 0.01 ? index : result;
    }
    return result;
}

// The fraction of a pixel at `offset` that a centered rectangle covers.
float computeCoverage(float2 offset, float2 halfSize, float footprint) {
    float2 overlap = saturate(
        (min(offset + 0.5 * footprint, halfSize) - max(offset - 0.5 * footprint, -halfSize)) / footprint);
    return overlap.x * overlap.y;
}

// Brightness of staggered blocks with dark joints. It fades to 1 where they are smaller than a pixel.
float computeMasonry(float2 uv, float2 blockSize, float footprint) {
    float2 grid = uv / blockSize;
    grid.x += 0.5 * floor(grid.y);
    float2 cell = floor(grid);
    float block = computeCoverage((grid - cell - 0.5) * blockSize, 0.5 * blockSize - 0.02, footprint);
    float brightness = (0.8 + 0.6 * hashCell(int(cell.x), int(cell.y))) * (0.4 + 0.6 * block);
    return lerp(1.0, brightness, saturate(0.6 * blockSize.y / footprint - 0.3));
}

// A window with shutters in each cell of a grid, and shop windows on the ground floor. `uv` is in meters from
// the wall's lower left corner.
void applyWindows(int index, float2 uv, float wallWidth, float footprint, inout Surface surface) {
    float2 cellSize = float2(wallWidth / floor(wallWidth / 2.0), 3.0);
    float2 cell = floor(uv / cellSize);
    float2 offset = uv - (cell + 0.5) * cellSize;
    float random = hashCell(7 * index + int(cell.x), int(cell.y));
    bool isShop = cell.y < 1.0;
    float2 halfSize = isShop ? float2(0.7, 1.0) : float2(0.42, 0.75);
    float shutters = isShop ? 0.0 : computeCoverage(offset, halfSize + float2(0.42, 0.0), footprint);
    surface.albedo = lerp(surface.albedo, float3(0.03, 0.06 + 0.06 * hashCell(index, 3), 0.08), shutters);
    surface.albedo =
        lerp(surface.albedo, float3(0.7, 0.66, 0.58), computeCoverage(offset, halfSize + 0.1, footprint));
    float glass = computeCoverage(offset, halfSize, footprint) *
                  (1.0 - computeCoverage(offset, float2(0.035, 2.0), footprint)) *
                  (1.0 - computeCoverage(offset - float2(0.0, 0.3), float2(2.0, 0.035), footprint));
    surface.albedo *= 1.0 - 0.97 * glass;
    surface.roughness = lerp(surface.roughness, 0.3, glass);
    float isLit = saturate(20.0 * (scene.town.y * (isShop ? 0.7 : 0.5) - random));
    float3 lampColor =
        lerp(float3(1.0, 0.3, 0.05), float3(1.6, 0.8, 0.22), hashCell(index + int(cell.y), int(cell.x)));
    surface.emission = glass * isLit * lampColor * (0.8 + 0.45 * offset.y);
}

void applyObjectMaterial(int index, float footprint, inout Surface surface) {
    SceneObject object = loadObject(index);
    float3 size = getObjectSize(object);
    float3 local = getLocalPosition(object, surface.position);
    bool isSideWall = abs(local.x) - 0.5 * size.x > abs(local.y) - 0.5 * size.y;
    float2 wall = isSideWall ? local.yz + 0.5 * size.yz : local.xz + 0.5 * size.xz;
    int material = int(object.color.w);
    surface.albedo = object.color.rgb;
    surface.roughness = 0.7;
    if (material == MATERIAL_FACADE) {
        surface.albedo *= 1.0 + 0.35 * sampleNoise(wall * float2(0.9, 0.3) + surface.position.xy);
        surface.occlusion = 0.4 + 0.6 * saturate(wall.y / 9.0);
        applyWindows(index, wall, isSideWall ? size.y : size.x, footprint, surface);
    } else if (material == MATERIAL_ROOF) {
        surface.albedo *= computeMasonry(local.yx, float2(0.35, 0.45), footprint);
        surface.roughness = 0.5;
    } else if (material == MATERIAL_STONE) {
        // The lots' foundations overlap, so the pavement's pattern is in world space.
        bool isPavement = surface.normal.z > 0.9;
        surface.albedo *=
            computeMasonry(isPavement ? surface.position.xy : wall, float2(1.0, 0.55), footprint);
        surface.roughness = isPavement ? 0.42 : 0.9;
        surface.occlusion = 0.7;
    } else if (material == MATERIAL_EMISSIVE) {
        surface.emission = object.color.rgb;
        surface.albedo = float3(0.3, 0.25, 0.2) * (1.0 - scene.town.y);
    }
}
