// The town on the island. Nothing here is specific to Skylume.
#ifndef GAME_TOWN_H
#define GAME_TOWN_H

#include "scene.h"

/// Replaces the scene's objects and lights by those at `seconds` of animation. The objects keep their order
/// from call to call. The lights come on one by one as `darkness` rises from 0 to 1.
void buildTown(Scene* scene, double seconds, double darkness);

#endif
