// A frame's objects and lights. The shaders draw the same objects that Skylume receives as occluders.
#ifndef GAME_SCENE_H
#define GAME_SCENE_H

#include <skylume/runtime.h>

typedef struct Vector {
    double x, y, z;
} Vector;

// NOLINTNEXTLINE(readability-identifier-naming): the shaders' name for this type.
typedef struct float4 {
    float x, y, z, w;
} float4;
#include "../shaders/scene_constants.h"
typedef struct SceneConstants SceneConstants;
typedef struct SceneObject SceneObject;

#define PI 3.14159265358979323846

enum { maxObjectCount = 8192, maxLightCount = 2048 };

typedef struct Scene {
    SceneConstants constants;
    uint32_t objectCount;
    SceneObject objects[maxObjectCount];
    SkylumeOccluderInstance occluders[maxObjectCount];
    uint32_t lightCount;
    SkylumeLight lights[maxLightCount];
} Scene;

/// A local space in the town. Its Y axis points away from the town's center, and Z points up.
typedef struct Pose {
    double azimuth;  ///< In radians, from north to east.
    double radius, height;
} Pose;

typedef enum Shape { shapeBox, shapeGable, shapePyramid } Shape;

typedef struct ObjectDesc {
    Vector center, size, color;
    int material;  ///< MATERIAL_*. An emissive object blocks no light.
    Shape shape;
    double roll, yaw;  ///< About Y, then about Z.
} ObjectDesc;

/// The meshes to which Scene::occluders refer.
SkylumeOccludersDesc getOccludersDesc(void);

void addObject(Scene* scene, Pose pose, ObjectDesc desc);

/// Sets the order in which the objects are drawn: front to back, so that few hidden pixels are shaded.
void sortObjects(Scene* scene);

typedef struct LightDesc {
    Vector position, color;
    double intensity, range;
    Vector direction;
    double coneAngle;  ///< Degrees from `direction`; 0 for a point light.
} LightDesc;

/// Does nothing if the intensity is 0.
void addLight(Scene* scene, Pose pose, LightDesc desc);

static inline float4 makeFloat4(double x, double y, double z, double w) {
    return (float4){(float)x, (float)y, (float)z, (float)w};
}

#endif
