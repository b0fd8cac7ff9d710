#include "lighting.h"

#include "error.h"

Lighting createLighting(const Game* game, SkylumeContext* context) {
    const SkylumeSkyDesc skyDesc = {.world = game->world, .quality = game->options.quality};
    const SkylumeOccludersDesc occludersDesc = getOccludersDesc();
    const SkylumeLightGridDesc gridDesc = {.maxLightCount = maxLightCount};
    Lighting lighting = {0};
    checkSkylume(skylumeCreateSky(context, &skyDesc, &lighting.sky));
    checkSkylume(skylumeCreateOccluders(context, &occludersDesc, &lighting.occluders));
    checkSkylume(skylumeCreateLightGrid(context, &gridDesc, &lighting.lightGrid));
    checkSkylume(skylumeGetSkyResources(lighting.sky, &lighting.skyResources));
    checkSkylume(skylumeGetOccluderResources(lighting.occluders, &lighting.occluderResources));
    checkSkylume(skylumeGetLightResources(lighting.lightGrid, &lighting.lightResources));
    return lighting;
}

void destroyLighting(const Lighting* lighting) {
    skylumeDestroyLightGrid(lighting->lightGrid);
    skylumeDestroyOccluders(lighting->occluders);
    skylumeDestroySky(lighting->sky);
}

void updateLighting(const Lighting* lighting, const Game* game) {
    if (game->frameNumber > 1 || game->timeScale == 0) {
        checkSkylume(skylumeUpdateSky(lighting->sky, &game->skyParameters, &game->view));
    } else {
        // Optional: with the next frame's parameters, the sky follows a fast clock from the first frame on.
        const SkylumeSkyParameters nextParameters = predictSkyParameters(game);
        checkSkylume(skylumeConvergeSky(lighting->sky, &game->skyParameters, &nextParameters, &game->view));
    }

    const Scene* scene = game->scene;
    const float4 camera = scene->constants.cameraPosition;
    // Without `viewProjection`, because the water reflects what is outside the view.
    const SkylumeLightView view = {.position = {camera.x, camera.y, camera.z},
                                   .pixelCount = game->pixelCount};
    checkSkylume(skylumeUpdateOccluders(lighting->occluders, scene->occluders, scene->objectCount));
    checkSkylume(skylumeUpdateLights(lighting->lightGrid, scene->lights, scene->lightCount,
                                     lighting->occluders, &view));
}
