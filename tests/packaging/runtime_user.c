// Uses an installed runtime from C, through a backend that needs no device and only counts dispatches.
#include <skylume/runtime_backend.h>
#include <stdio.h>
#include <string.h>

static SkylumeResult createResource(void* userData, const SkylumeResourceDesc* desc, void** backendData) {
    *backendData = userData;
    return desc->width > 0 ? SKYLUME_SUCCESS : SKYLUME_ERROR_DEVICE;
}

static SkylumeResult createPipeline(void* userData, const SkylumePipelineDesc* desc, void** backendData) {
    *backendData = userData;
    bool hasShaders = desc->spirvByteCount > 0 && desc->glslByteCount > 0;
#ifdef _WIN32
    hasShaders = hasShaders && desc->dxbcByteCount > 0;
#endif
    return hasShaders ? SKYLUME_SUCCESS : SKYLUME_ERROR_DEVICE;
}

static void destroyObject(void* userData, void* backendData) {
    (void)userData;
    (void)backendData;
}

static SkylumeResult recordDispatches(void* userData, const SkylumeDispatch* dispatches,
                                      uint32_t dispatchCount) {
    (void)dispatches;
    *(uint32_t*)userData += dispatchCount;
    return SKYLUME_SUCCESS;
}

static SkylumeResult uploadBuffer(void* userData, void* backendData, const void* bytes, size_t byteCount) {
    (void)userData;
    (void)backendData;
    return bytes != NULL && byteCount > 0 ? SKYLUME_SUCCESS : SKYLUME_ERROR_DEVICE;
}

int main(void) {
    uint32_t dispatchCount = 0;
    const SkylumeBackendDesc backend = {.createResource = createResource,
                                        .destroyResource = destroyObject,
                                        .createPipeline = createPipeline,
                                        .destroyPipeline = destroyObject,
                                        .recordDispatches = recordDispatches,
                                        .userData = &dispatchCount,
                                        .uploadBuffer = uploadBuffer};
    SkylumeSkyParameters parameters = skylumeGetDefaultSkyParameters();
    SkylumeContext* context = NULL;
    SkylumeSky* sky = NULL;
    if (skylumeCreateContext(&backend, &context) || skylumeCreateSky(context, NULL, &sky) ||
        skylumeBeginFrame(context) || skylumeUpdateSky(sky, &parameters, NULL) || skylumeEndFrame(context) ||
        dispatchCount == 0) {
        printf("The first frame failed after %u dispatches: %s\n", dispatchCount, skylumeGetErrorMessage());
        return 1;
    }
    skylumeDestroySky(sky);
    skylumeDestroyContext(context);

    // The library throws and catches this error internally, which exercises its C++ runtime.
    SkylumeEphemeris ephemeris;
    parameters.latitude = 91.0;
    if (skylumeComputeEphemeris(&parameters, NULL, NULL, &ephemeris) != SKYLUME_ERROR_INVALID_ARGUMENT ||
        !strstr(skylumeGetErrorMessage(), "latitude")) {
        printf("A latitude of 91 gave the message \"%s\"\n", skylumeGetErrorMessage());
        return 1;
    }
    return 0;
}
