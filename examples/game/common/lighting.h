// The game's Skylume objects. Their creation and update are the same for every graphics API.
#ifndef GAME_LIGHTING_H
#define GAME_LIGHTING_H

#include "game.h"

typedef struct Lighting {
    SkylumeSky* sky;
    SkylumeOccluders* occluders;
    SkylumeLightGrid* lightGrid;
    SkylumeSkyResources skyResources;
    SkylumeOccluderResources occluderResources;
    SkylumeLightResources lightResources;
} Lighting;

Lighting createLighting(const Game* game, SkylumeContext* context);
void destroyLighting(const Lighting* lighting);

/// Call it between skylumeBeginFrame* and skylumeEndFrame.
void updateLighting(const Lighting* lighting, const Game* game);

#endif
