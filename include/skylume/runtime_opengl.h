// The Skylume runtime on the application's OpenGL 4.5 context. It needs no OpenGL header or library.
//
// That context must be current in every call that takes the Skylume context or one of its objects. Frames use
// skylumeBeginFrame and skylumeEndFrame, which issues the commands. Only skylumeBind*OpenGL change OpenGL
// state. The runtime never calls glGetError, and only a call that fails can raise an OpenGL error.
#ifndef SKYLUME_RUNTIME_OPENGL_H
#define SKYLUME_RUNTIME_OPENGL_H

// NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this header is C.
#include "runtime.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef void (*SkylumeFunctionOpenGL)(void);

/// The type of glfwGetProcAddress, eglGetProcAddress and SDL 3's SDL_GL_GetProcAddress; SDL 2's needs a cast.
/// It must also return OpenGL 1.1 functions, which wglGetProcAddress alone does not.
typedef SkylumeFunctionOpenGL (*SkylumeLoaderOpenGL)(const char* name);

typedef struct SkylumeOpenGLDesc {
    SkylumeLoaderOpenGL getProcAddress;
    SkylumeHostCallbacks host;
} SkylumeOpenGLDesc;

SKYLUME_API SkylumeResult skylumeCreateContextOpenGL(const SkylumeOpenGLDesc* desc, SkylumeContext** context);

/// Binds everything that sky.hlsli reads and enables GL_TEXTURE_CUBE_MAP_SEAMLESS. The constants go to the
/// uniform buffer binding `bufferIndex`. The six textures go, with the sampler, to consecutive units from
/// `firstUnit`: skyViewLut, cloudMap, terrainMap, aerialPerspectiveLut, cloudShadowMap, radiance. For a
/// SKYLUME_SKY_FIRST_BINDING of n, pass n and n + 1.
SKYLUME_API SkylumeResult skylumeBindSkyOpenGL(const SkylumeSky* sky, uint32_t bufferIndex,
                                               uint32_t firstUnit);

/// The same for lights.hlsli, with five buffer textures: lights, grid and occluderRanges, and unless
/// `occluders` is null, its instances and meshes. For a SKYLUME_LIGHTS_FIRST_BINDING of n, pass n and n + 1.
SKYLUME_API SkylumeResult skylumeBindLightsOpenGL(const SkylumeLightGrid* lightGrid,
                                                  const SkylumeOccluders* occluders, uint32_t bufferIndex,
                                                  uint32_t firstUnit);

/// The name of the texture. Its own parameters equal the sampler's, unless it is imported. A texel buffer
/// gives its GL_TEXTURE_BUFFER. 0 if `resource` is null or a constant buffer.
SKYLUME_API uint32_t skylumeGetTextureOpenGL(const SkylumeResource* resource);
/// The name of the buffer object. 0 if `resource` is null or a texture.
SKYLUME_API uint32_t skylumeGetBufferOpenGL(const SkylumeResource* resource);
/// The name of the sampler that sky.hlsli needs: trilinear, repeating U and clamping V and W. 0 unless
/// `context` is an OpenGL context. Sampling `radiance` also needs GL_TEXTURE_CUBE_MAP_SEAMLESS.
SKYLUME_API uint32_t skylumeGetSamplerOpenGL(SkylumeContext* context);

/// Wraps a GL_TEXTURE_CUBE_MAP for skylumePrefilterCubemap. It may be mutable and needs no mip levels, but
/// must keep its size and have a floating-point or normalized color format.
SKYLUME_API SkylumeResult skylumeImportCubemapOpenGL(SkylumeContext* context, uint32_t texture,
                                                     const SkylumeResource** cubemap);

/// Wraps a range of a buffer object, which must keep its size, for SkylumeLightGridDesc::lightBuffer.
/// `byteOffset` is a multiple of GL_TEXTURE_BUFFER_OFFSET_ALIGNMENT and `byteCount` of 16. Shaders that write
/// it before skylumeEndFrame need no glMemoryBarrier after them.
SKYLUME_API SkylumeResult skylumeImportBufferOpenGL(SkylumeContext* context, uint32_t source,
                                                    size_t byteOffset, size_t byteCount,
                                                    const SkylumeResource** buffer);

#ifdef __cplusplus
}
#endif
// NOLINTEND(modernize-use-using, readability-identifier-naming)

#endif
