#include "scene.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "error.h"

SkylumeOccludersDesc getOccludersDesc(void) {
    // A square base, and then the ends of a ridge or an apex. A box needs no mesh.
    static const float gable[][3] = {{-0.5F, -0.5F, -0.5F}, {0.5F, -0.5F, -0.5F}, {0.5F, 0.5F, -0.5F},
                                     {-0.5F, 0.5F, -0.5F},  {0, -0.5F, 0.5F},     {0, 0.5F, 0.5F},
                                     {0, 0, 0.5F}};
    static const uint32_t gableIndices[] = {0, 1, 4, 2, 3, 5, 1, 2, 5, 1, 5, 4, 3, 0, 4, 3, 4, 5};
    static const uint32_t pyramidIndices[] = {0, 1, 6, 1, 2, 6, 2, 3, 6, 3, 0, 6};
    static const SkylumeOccluderMesh meshes[] = {
        {.positions = gable[0], .vertexCount = 7, .indices = gableIndices, .indexCount = 18},
        {.positions = gable[0], .vertexCount = 7, .indices = pyramidIndices, .indexCount = 12}};
    return (SkylumeOccludersDesc){.meshes = meshes, .meshCount = 2, .maxInstanceCount = maxObjectCount};
}

/// Clockwise as seen from above, like an azimuth.
static Vector rotateAboutZ(Vector v, double angle) {
    return (Vector){v.x * cos(angle) + v.y * sin(angle), v.y * cos(angle) - v.x * sin(angle), v.z};
}

static Vector transformPoint(Pose pose, Vector point) {
    return rotateAboutZ((Vector){point.x, point.y + pose.radius, point.z + pose.height}, pose.azimuth);
}

void addObject(Scene* scene, Pose pose, ObjectDesc desc) {
    if (scene->objectCount == maxObjectCount) {
        exitWithError("the scene exceeds maxObjectCount");
    }
    const Vector size = desc.size;
    const double yaw = pose.azimuth + desc.yaw;
    const Vector x = rotateAboutZ((Vector){size.x * cos(desc.roll), 0, -size.x * sin(desc.roll)}, yaw);
    const Vector y = rotateAboutZ((Vector){0, size.y, 0}, yaw);
    const Vector z = rotateAboutZ((Vector){size.z * sin(desc.roll), 0, size.z * cos(desc.roll)}, yaw);
    const Vector center = transformPoint(pose, desc.center);
    SceneObject* object = &scene->objects[scene->objectCount];
    *object = (SceneObject){.rowX = makeFloat4(x.x, y.x, z.x, center.x),
                            .rowY = makeFloat4(x.y, y.y, z.y, center.y),
                            .rowZ = makeFloat4(x.z, y.z, z.z, center.z),
                            .color = makeFloat4(desc.color.x, desc.color.y, desc.color.z, desc.material),
                            .taper = makeFloat4(desc.shape == shapeBox, desc.shape != shapePyramid, 0, 0)};

    SkylumeOccluderInstance* occluder = &scene->occluders[scene->objectCount++];
    memcpy(occluder->transform, object, sizeof occluder->transform);
    occluder->shape = desc.shape == shapeBox ? SKYLUME_OCCLUDER_BOX : SKYLUME_OCCLUDER_MESH;
    occluder->meshIndex = desc.shape == shapePyramid;
    occluder->transmitsLights = desc.material == MATERIAL_EMISSIVE;
}

static int compareKeys(const void* first, const void* second) {
    const uint64_t firstKey = *(const uint64_t*)first;
    const uint64_t secondKey = *(const uint64_t*)second;
    return (firstKey > secondKey) - (firstKey < secondKey);
}

void sortObjects(Scene* scene) {
    static uint64_t keys[maxObjectCount];  // The squared distance, then the index.
    const float4 camera = scene->constants.cameraPosition;
    for (uint32_t index = 0; index < scene->objectCount; ++index) {
        const float x = scene->objects[index].rowX.w - camera.x;
        const float y = scene->objects[index].rowY.w - camera.y;
        keys[index] = (uint64_t)(x * x + y * y) * maxObjectCount + index;
    }
    qsort(keys, scene->objectCount, sizeof *keys, compareKeys);
    for (uint32_t index = 0; index < scene->objectCount; ++index) {
        scene->objects[index].taper.z = (float)(keys[index] % maxObjectCount);
    }
}

void addLight(Scene* scene, Pose pose, LightDesc desc) {
    if (desc.intensity == 0) {
        return;
    }
    if (scene->lightCount == maxLightCount) {
        exitWithError("the scene exceeds maxLightCount");
    }
    const Vector position = transformPoint(pose, desc.position);
    const Vector direction = rotateAboutZ(desc.direction, pose.azimuth);
    scene->lights[scene->lightCount++] = (SkylumeLight){
        .position = {(float)position.x, (float)position.y, (float)position.z},
        .range = (float)desc.range,
        .color = {(float)(desc.intensity * desc.color.x), (float)(desc.intensity * desc.color.y),
                  (float)(desc.intensity * desc.color.z)},
        .falloff = SKYLUME_FALLOFF_WINDOWED,
        .direction = {(float)direction.x, (float)direction.y, (float)direction.z},
        .innerAngle = (float)(0.4 * desc.coneAngle),
        .outerAngle = (float)desc.coneAngle};
}
