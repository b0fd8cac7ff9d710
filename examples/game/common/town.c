#include "town.h"

#include <math.h>

static const double quayHeight = 1.8;
static const double quayRadius = 69;
static const double terraceRise = 7.5;

static const Vector stone = {0.26, 0.22, 0.17};
static const Vector iron = {0.015, 0.017, 0.02};
static const Vector lampColor = {1, 0.52, 0.2};
static const Vector paints[] = {{0.72, 0.42, 0.12}, {0.7, 0.62, 0.48},  {0.55, 0.13, 0.07},
                                {0.2, 0.36, 0.48},  {0.72, 0.36, 0.24}, {0.75, 0.7, 0.62},
                                {0.27, 0.42, 0.3},  {0.75, 0.56, 0.25}};

typedef struct Builder {
    Scene* scene;
    double seconds, darkness;
    uint32_t randomState;
} Builder;

static double drawRandom(Builder* builder, double min, double max) {
    builder->randomState = builder->randomState * 1664525U + 1013904223U;
    return min + (max - min) * (builder->randomState / 4294967296.0);
}

static Vector drawPaint(Builder* builder) {
    return paints[(int)drawRandom(builder, 0, 8)];
}

static Vector scaleVector(Vector v, double factor) {
    return (Vector){v.x * factor, v.y * factor, v.z * factor};
}

static void addBox(Builder* builder, Pose pose, Vector center, Vector size, Vector color, int material) {
    addObject(builder->scene, pose,
              (ObjectDesc){.center = center, .size = size, .color = color, .material = material});
}

/// A light inside an emissive box of `size`.
static void addLamp(Builder* builder, Pose pose, Vector size, LightDesc light) {
    const double level = fmin(fmax(10 * (builder->darkness - drawRandom(builder, 0, 0.8)), 0), 1);
    const double radiance = level * fmin(2.2 * light.intensity, 9);
    addBox(builder, pose, light.position, size, scaleVector(light.color, radiance), MATERIAL_EMISSIVE);
    light.intensity *= level;
    addLight(builder->scene, pose, light);
}

static void addStreetLamp(Builder* builder, Pose pose) {
    addBox(builder, pose, (Vector){0, 0, 1.7}, (Vector){0.13, 0.13, 3.4}, iron, MATERIAL_PAINT);
    addLamp(builder, pose, (Vector){0.36, 0.36, 0.9},
            (LightDesc){.position = {0, 0, 3.85}, .color = lampColor, .intensity = 27, .range = 19});
}

/// A gable of `size` above `base`, and two overhanging slopes.
static void addRoof(Builder* builder, Pose pose, Vector base, Vector size, double yaw, Vector wallColor) {
    const Vector center = {base.x, base.y, base.z + size.z / 2};
    addObject(
        builder->scene, pose,
        (ObjectDesc){.center = center, .size = size, .color = wallColor, .shape = shapeGable, .yaw = yaw});
    const double redness = drawRandom(builder, 0, 1);
    for (int side = -1; side <= 1; side += 2) {
        const double offset = side * (size.x / 4 + 0.1);
        addObject(
            builder->scene, pose,
            (ObjectDesc){.center = {center.x + offset * cos(yaw), center.y - offset * sin(yaw), center.z},
                         .size = {hypot(size.x / 2, size.z) + 0.3, size.y + 0.7, 0.2},
                         .color = {0.1 + 0.26 * redness, 0.075 + 0.04 * redness, 0.06},
                         .material = MATERIAL_ROOF,
                         .roll = side * atan2(size.z, size.x / 2),
                         .yaw = yaw});
    }
}

/// Adds OBJECTS_PER_LOT objects: a sector of the terrace and its house.
static void addLot(Builder* builder, int terrace, int lot) {
    const double angle = 2 * PI / LOT_COUNT(terrace);
    const Pose pose = {(lot + 0.5) * angle, FACADE_RADIUS(terrace), quayHeight + terraceRise * terrace};
    const double street = terrace == 0 ? quayRadius - pose.radius : 4.5;
    addBox(builder, pose, (Vector){0, street / 2 - 5, -5},
           (Vector){2 * tan(angle / 2) * (pose.radius + street), street + 10, 10}, stone, MATERIAL_STONE);

    const double width = angle * pose.radius * drawRandom(builder, 0.8, 0.98);
    const double height = 3 * floor(drawRandom(builder, 1.7, 3.9 + 0.5 * (terrace == 0)) + 0.3);
    const double front = drawRandom(builder, -0.7, 0.5);
    const double ridge = drawRandom(builder, 2.2, 4.2);
    const Vector paint = drawPaint(builder);
    const Vector top = {0, front - 3.5, height};
    addBox(builder, pose, (Vector){0, top.y, height / 2}, (Vector){width, 7, height}, paint, MATERIAL_FACADE);
    if (drawRandom(builder, 0, 1) < 0.6) {
        addRoof(builder, pose, top, (Vector){width, 7, ridge}, 0, paint);
    } else {
        addRoof(builder, pose, top, (Vector){7, width, ridge}, PI / 2, paint);
    }
    addBox(builder, pose, (Vector){0.25 * width, top.y - 1, height + 2}, (Vector){0.7, 0.9, ridge + 1}, stone,
           MATERIAL_STONE);
    const double balconyWidth = width * drawRandom(builder, 0.3, 0.9);
    addBox(builder, pose, (Vector){0, front + 0.4, 3.1}, (Vector){balconyWidth, 0.9, 0.14}, stone,
           MATERIAL_PAINT);
    addBox(builder, pose, (Vector){0, front + 0.85, 4}, (Vector){balconyWidth, 0.07, 0.07}, iron,
           MATERIAL_PAINT);
    addLamp(
        builder, pose, (Vector){0.22, 0.22, 0.34},
        (LightDesc){
            .position = {0.17 * width, front + 0.5, 2.6}, .color = lampColor, .intensity = 3, .range = 7});
}

/// Its leaves sway in the wind.
static void addTree(Builder* builder, Pose pose) {
    addBox(builder, pose, (Vector){0, 0, 2.3}, (Vector){0.3, 0.3, 4.6}, (Vector){0.06, 0.04, 0.025},
           MATERIAL_PAINT);
    const bool isInBlossom = drawRandom(builder, 0, 1) < 0.5;
    const Vector color = isInBlossom ? (Vector){0.8, 0.4, 0.45} : (Vector){0.12, 0.24, 0.04};
    for (int index = 0; index < 60; ++index) {
        // A Fibonacci lattice on a sphere.
        const double z = (index + 0.5) / 30 - 1;
        const double radius = drawRandom(builder, 1.1, 2.5);
        const double x = radius * sqrt(1 - z * z) * cos(2.4 * index);
        const double y = radius * sqrt(1 - z * z) * sin(2.4 * index);
        addObject(builder->scene, pose,
                  (ObjectDesc){.center = {x, y, 4.9 + 0.75 * radius * z},
                               .size = {0.8, 0.7, 0.3},
                               .color = scaleVector(color, 0.8 + 0.2 * sin(7.0 * index)),
                               .roll = index + 0.2 * sin(1.5 * builder->seconds + index),
                               .yaw = 1.7 * index});
    }
}

/// Street lamps with strings of bulbs between them, a railing, and trees.
static void addQuay(Builder* builder) {
    const Vector bulbColors[] = {{1, 0.5, 0.15}, {1, 0.04, 0.02}, {1, 0.5, 0.15}, {0.02, 0.35, 1}};
    const int postCount = 27 * 12;
    for (int index = 0; index < postCount; ++index) {
        const Pose pose = {2 * PI * index / postCount, quayRadius - 0.4, quayHeight};
        addBox(builder, pose, (Vector){0, 0, 0.5}, (Vector){0.1, 0.1, 1}, iron, MATERIAL_PAINT);
        addBox(builder, pose, (Vector){0, 0, 1}, (Vector){1.35, 0.08, 0.08}, iron, MATERIAL_PAINT);
        const Pose lampPose = {pose.azimuth, quayRadius - 2.5, quayHeight};
        if (index % 12 == 0) {
            addStreetLamp(builder, lampPose);
        } else {
            const double sag = 0.9 * sin(PI * (index % 12) / 12);
            addLamp(builder, lampPose, (Vector){0.2, 0.2, 0.2},
                    (LightDesc){.position = {0, 0, 3.5 - sag},
                                .color = bulbColors[index % 4],
                                .intensity = 1,
                                .range = 4.5});
        }
        if (index % 24 == 3) {
            addTree(builder, (Pose){pose.azimuth, FACADE_RADIUS(0) + 3.4, quayHeight});
        }
    }
}

/// It drives towards +X if `heading` is 1, and towards -X if it is -1.
static void addCar(Builder* builder, Pose pose, double heading) {
    const Vector paint = drawPaint(builder);
    addBox(builder, pose, (Vector){0, 0, 0.6}, (Vector){3.9, 1.6, 0.6}, paint, MATERIAL_PAINT);
    addBox(builder, pose, (Vector){-0.3 * heading, 0, 1.15}, (Vector){2, 1.45, 0.5}, iron, MATERIAL_PAINT);
    addBox(builder, pose, (Vector){-0.3 * heading, 0, 1.44}, (Vector){2.1, 1.5, 0.08}, paint, MATERIAL_PAINT);
    for (int side = -1; side <= 1; side += 2) {
        addBox(builder, pose, (Vector){1.25 * side, 0, 0.3}, (Vector){0.6, 1.66, 0.6}, iron, MATERIAL_PAINT);
        addLamp(builder, pose, (Vector){0.16, 0.3, 0.18},
                (LightDesc){.position = {2 * heading, 0.66 * side, 0.7},
                            .color = {0.9, 0.9, 1},
                            .intensity = 40,
                            .range = 26,
                            .direction = {heading, 0, -0.15},
                            .coneAngle = 34});
        addLamp(builder, pose, (Vector){0.16, 0.3, 0.14},
                (LightDesc){.position = {-2 * heading, 0.66 * side, 0.75},
                            .color = {1, 0.02, 0.01},
                            .intensity = 2,
                            .range = 4});
    }
}

/// A floodlit church. The light in its belfry shines out between the pillars.
static void addChurch(Builder* builder) {
    const Vector wall = {0.6, 0.53, 0.42};
    const Pose pose = {0.5, 0, quayHeight + terraceRise * TERRACE_COUNT};
    for (int index = 0; index < 8; ++index) {
        const Pose side = {pose.azimuth + index * PI / 4, 0, pose.height};
        addBox(builder, side, (Vector){0, 6.25, -5}, (Vector){10.36, 12.5, 10}, stone, MATERIAL_STONE);
        addLamp(builder, side, (Vector){0.3, 0.3, 0.2},
                (LightDesc){.position = {0, 12, 0.4},
                            .color = {1, 0.72, 0.42},
                            .intensity = 420,
                            .range = 48,
                            .direction = {0, -0.5, 1},
                            .coneAngle = 42});
        addBox(builder, side, (Vector){0, index % 2 == 0 ? 2.6 : 3.5, 21.5}, (Vector){0.7, 0.7, 5}, wall,
               MATERIAL_STONE);
    }
    addBox(builder, pose, (Vector){0, 0, 4.5}, (Vector){7, 16, 9}, wall, MATERIAL_FACADE);
    addRoof(builder, pose, (Vector){0, 0, 9}, (Vector){7, 16, 4.5}, 0, wall);
    addBox(builder, pose, (Vector){0, 0, 3}, (Vector){15, 6.4, 6}, wall, MATERIAL_FACADE);
    addRoof(builder, pose, (Vector){0, 0, 6}, (Vector){6.4, 15, 4}, PI / 2, wall);
    addBox(builder, pose, (Vector){0, 0, 9.5}, (Vector){5.9, 5.9, 19}, wall, MATERIAL_STONE);
    addBox(builder, pose, (Vector){0, 0, 24.3}, (Vector){6.4, 6.4, 0.6}, wall, MATERIAL_STONE);
    addObject(
        builder->scene, pose,
        (ObjectDesc){
            .center = {0, 0, 31.6}, .size = {6, 6, 14}, .color = {0.16, 0.4, 0.33}, .shape = shapePyramid});
    addLamp(builder, pose, (Vector){1.2, 1.2, 1.6},
            (LightDesc){.position = {0, 0, 21.5}, .color = lampColor, .intensity = 60, .range = 30});
}

static void addSailboat(Builder* builder, Pose pose) {
    const double roll = 0.03 * sin(builder->seconds + pose.radius);
    addObject(builder->scene, pose,
              (ObjectDesc){.center = {0, 0, -0.9},
                           .size = {9, 2, 3.4},
                           .color = drawPaint(builder),
                           .shape = shapeGable,
                           .roll = PI + roll});
    addObject(builder->scene, pose,
              (ObjectDesc){.center = {0, 0, 5.9},
                           .size = {5.5, 0.06, 8},
                           .color = paints[5],
                           .shape = shapeGable,
                           .roll = roll,
                           .yaw = 0.3});
    addBox(builder, pose, (Vector){0, 0, 1.3}, (Vector){0.15, 0.15, 1.4}, iron, MATERIAL_PAINT);
    addLamp(builder, pose, (Vector){0.25, 0.25, 0.4},
            (LightDesc){.position = {2.4, 0.9, 1.05}, .color = lampColor, .intensity = 14, .range = 14});
}

/// Cars on the quay, and boats and floating lanterns on the lake.
static void addTraffic(Builder* builder) {
    for (int index = 0; index < 18; ++index) {
        const double heading = index % 2 == 0 ? 1 : -1;
        const double azimuth = 2 * PI * drawRandom(builder, index, index + 1) / 18;
        addCar(builder, (Pose){azimuth + 0.08 * heading * builder->seconds, 63.2 - 1.3 * heading, quayHeight},
               heading);
    }
    for (int index = 0; index < 7; ++index) {
        addSailboat(builder, (Pose){0.9 * index + 0.006 * builder->seconds, drawRandom(builder, 74, 80), 0});
    }
    for (int index = 0; index < (int)(600 * builder->darkness); ++index) {
        const double radius = drawRandom(builder, 71, 112);
        const Vector color = {1, drawRandom(builder, 0.1, 0.4), 0.03};
        addLamp(builder, (Pose){2.4 * index - 0.2 * builder->seconds / radius, radius, 0},
                (Vector){0.26, 0.26, 0.3},
                (LightDesc){.position = {0, 0, 0.15}, .color = color, .intensity = 1.1, .range = 3});
    }
}

void buildTown(Scene* scene, double seconds, double darkness) {
    Builder builder = {.scene = scene, .seconds = seconds, .darkness = darkness};
    scene->objectCount = scene->lightCount = 0;
    for (int terrace = 0; terrace < TERRACE_COUNT; ++terrace) {
        for (int lot = 0; lot < LOT_COUNT(terrace); ++lot) {
            addLot(&builder, terrace, lot);
        }
    }
    for (int terrace = 1; terrace < TERRACE_COUNT; ++terrace) {
        for (int lot = 0; lot < LOT_COUNT(terrace); lot += 3) {
            const double azimuth = 2 * PI * lot / LOT_COUNT(terrace);
            addStreetLamp(&builder,
                          (Pose){azimuth, FACADE_RADIUS(terrace) + 4, quayHeight + terraceRise * terrace});
        }
    }
    addQuay(&builder);
    addChurch(&builder);
    addTraffic(&builder);
    scene->constants.town = makeFloat4(scene->objectCount, darkness, 0, 0);
}
