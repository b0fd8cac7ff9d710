// The game's state: clock, weather, camera and scene. It depends on no graphics API or window system.
//
// Each frame, a renderer calls updateGame, then updateLighting inside a Skylume frame. It uploads the scene's
// constants and objects, and draws getVertexCount vertices as a triangle strip with scene.hlsli: no vertex
// buffer, no culling, depth cleared to 0 and tested with "greater", into an RGBA8 UNORM target with
// GAME_SAMPLE_COUNT samples.
#ifndef GAME_GAME_H
#define GAME_GAME_H

#include "options.h"
#include "scene.h"

#define GAME_SAMPLE_COUNT 4

/// The player's input in one frame; all zero for none.
typedef struct GameInput {
    double elapsedSeconds;  ///< Ignored with --frames.
    double dragX, dragY;    ///< Pointer movement in pixels, right and down.
    // Pairs of opposite keys, each -1, 0 or 1.
    int turnRight, turnUp, climb, accelerateTime, addClouds;
} GameInput;

typedef struct Game {
    Options options;
    uint32_t frameNumber;  ///< The number of calls to updateGame.
    double timeScale;
    double yawOffset, pitchOffset, heightOffset;  ///< The player's changes to the camera path.
    uint32_t pixelCount;
    SkylumeWorld world;
    SkylumeSkyParameters skyParameters;
    SkylumeView view;
    Scene* scene;  ///< In static storage, because it is too large for the stack.
} Game;

Game createGame(Options options);

/// Advances the game by one frame, for a render target of `width` by `height` pixels.
void updateGame(Game* game, GameInput input, uint32_t width, uint32_t height);
/// The parameters of the next frame, at 60 frames per second.
SkylumeSkyParameters predictSkyParameters(const Game* game);
uint32_t getVertexCount(const Scene* scene);

/// True after the last frame of --frames.
bool isGameFinished(const Game* game);

#endif
