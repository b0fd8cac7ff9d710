#include "game.h"

#include <math.h>

#include "error.h"
#include "town.h"

static const double secondsPerDay = 86400;
static const double fixedStepSeconds = 1.0 / 60;

static double clampValue(double value, double min, double max) {
    return fmin(fmax(value, min), max);
}

static void advanceClock(SkylumeSkyParameters* parameters, double gameSeconds) {
    parameters->time += gameSeconds;
    // A slow wind in game time, because the clock runs much faster than real time.
    parameters->cloudOffset[0] += 0.14 * gameSeconds;
    parameters->cloudOffset[1] += 0.06 * gameSeconds;
    parameters->cloudAge += 0.02 * gameSeconds;
}

Game createGame(Options options) {
    static Scene scene;
    Game game = {.options = options, .timeScale = options.timeScale, .scene = &scene};
    game.world = (SkylumeWorld){.axes = SKYLUME_AXES_RIGHT_HANDED_Z_UP, .originAltitude = 500};
    game.skyParameters = skylumeGetDefaultSkyParameters();
    game.skyParameters.time = skylumeComputeTime(2026, 5, 3, 0);
    game.skyParameters.latitude = 52;
    game.skyParameters.longitude = 0;
    game.skyParameters.weather.clouds[SKYLUME_CLOUD_CUMULUS].coverage = options.cloudCoverage;
    game.skyParameters.weather.cirrus = options.cloudCoverage;
    game.skyParameters.mountains = 1.5F;
    game.skyParameters.weather.haze = 0.7F;
    game.skyParameters.fullMoon = true;
    advanceClock(&game.skyParameters, 3600 * options.hour);
    return game;
}

static void applyInput(Game* game, GameInput input, double seconds) {
    const double pixelAngle = game->view.pixelAngle;
    game->yawOffset += input.turnRight * seconds - input.dragX * pixelAngle;
    game->pitchOffset =
        clampValue(game->pitchOffset + input.turnUp * seconds + input.dragY * pixelAngle, -1.2, 1.2);
    game->heightOffset =
        clampValue(game->heightOffset + input.climb * seconds * (10 + game->heightOffset), 0, 3000);
    game->timeScale =
        clampValue((game->timeScale + 1) * exp2(2 * input.accelerateTime * seconds) - 1, 0, 1e6);
    float* coverage = &game->skyParameters.weather.clouds[SKYLUME_CLOUD_CUMULUS].coverage;
    *coverage = (float)clampValue(*coverage + 0.15 * input.addClouds * seconds, 0, 1);
}

/// The camera circles the island once a day, facing the sunrise and the sunset. It climbs towards noon, and
/// approaches the quay at midnight.
static void updateCamera(Game* game, double dayAngle, uint32_t width, uint32_t height) {
    const double climb = pow(0.5 - 0.5 * cos(dayAngle), 4);
    const double approach = pow(0.5 + 0.5 * cos(dayAngle), 12);
    const double azimuth = PI - dayAngle - 0.55 * sin(dayAngle);
    const double range = 114 + 22 * climb - 26 * approach;
    double* position = game->view.position;
    position[0] = -range * sin(azimuth);
    position[1] = -range * cos(azimuth);
    position[2] = 11 + 25 * climb - 3 * approach + game->heightOffset;

    const double yaw = azimuth + 0.15 + 0.3 * approach + game->yawOffset;
    const double pitch = 0.1 - 0.15 * climb + 0.06 * approach + game->pitchOffset;
    const double tanHalfFovY = 0.55;
    const double nearDistance = 0.5;
    game->view.pixelAngle = (float)(2 * tanHalfFovY / height);
    SceneConstants* scene = &game->scene->constants;
    scene->cameraPosition = makeFloat4(position[0], position[1], position[2], scene->cameraPosition.w);
    scene->cameraRight = makeFloat4(cos(yaw), -sin(yaw), 0, tanHalfFovY * width / height);
    scene->cameraUp = makeFloat4(-sin(yaw) * sin(pitch), -cos(yaw) * sin(pitch), cos(pitch), tanHalfFovY);
    scene->cameraForward = makeFloat4(sin(yaw) * cos(pitch), cos(yaw) * cos(pitch), sin(pitch), nearDistance);
}

void updateGame(Game* game, GameInput input, uint32_t width, uint32_t height) {
    const double seconds = game->options.frameCount > 0 ? fixedStepSeconds : fmin(input.elapsedSeconds, 0.1);
    ++game->frameNumber;
    applyInput(game, input, seconds);
    advanceClock(&game->skyParameters, game->timeScale * seconds);
    game->scene->constants.cameraPosition.w += (float)seconds;
    game->pixelCount = width * height;
    const double dayAngle = 2 * PI * fmod(game->skyParameters.time, secondsPerDay) / secondsPerDay;
    updateCamera(game, dayAngle, width, height);

    SkylumeEphemeris ephemeris;
    checkSkylume(skylumeComputeEphemeris(&game->skyParameters, &game->world, &game->view, &ephemeris));
    const double darkness = clampValue((0.06 - ephemeris.sunDirection[2]) / 0.1, 0, 1);
    buildTown(game->scene, game->scene->constants.cameraPosition.w, darkness);
    sortObjects(game->scene);
}

SkylumeSkyParameters predictSkyParameters(const Game* game) {
    SkylumeSkyParameters parameters = game->skyParameters;
    advanceClock(&parameters, game->timeScale * fixedStepSeconds);
    return parameters;
}

uint32_t getVertexCount(const Scene* scene) {
    return scene->objectCount * OBJECT_VERTEX_COUNT + LANDSCAPE_VERTEX_COUNT;
}

bool isGameFinished(const Game* game) {
    return game->options.frameCount > 0 && game->frameNumber >= game->options.frameCount;
}
