// The functions of runtime_opengl.h.
#include "runtime/context.hpp"
#include "runtime/gpu/opengl/opengl_backend.hpp"
#include "runtime/lights/light_grid.hpp"
#include "runtime/lights/occluders.hpp"
#include "runtime/sky/sky.hpp"

using namespace skylume::runtime;

namespace {

/// Throws unless `texture` is a cube-complete cubemap that a floating-point sampler can read.
std::uint32_t queryFaceSize(const gl::Functions& api, gl::Uint texture) {
    // The texture is bound, because direct state access can query only the first face, and Mesa rejects
    // GL_TEXTURE_TARGET in the compatibility profile.
    gl::StateGuard state(api);
    state.bindTexture(0, SKYLUME_RESOURCE_TEXTURE_CUBE, api.glIsTexture(texture) != 0 ? texture : 0, 0);
    if (texture == 0 || api.getInteger(gl::textureBindingCubeMap) != texture) {
        throwFailure(SKYLUME_ERROR_INVALID_ARGUMENT, "texture {} is not a GL_TEXTURE_CUBE_MAP", texture);
    }
    gl::Int baseLevel = 0;
    api.glGetTextureParameteriv(texture, gl::textureBaseLevel, &baseLevel);
    const auto queryFace = [&](gl::Uint face, gl::Enum parameter) {
        gl::Int value = 0;
        api.glGetTexLevelParameteriv(gl::textureCubeMapPositiveX + face, baseLevel, parameter, &value);
        return static_cast<gl::Uint>(value);
    };
    const gl::Uint faceSize = queryFace(0, gl::textureWidth);
    const gl::Enum format = queryFace(0, gl::textureInternalFormat);
    for (gl::Uint face = 0; face < 6; ++face) {
        if (faceSize == 0 || queryFace(face, gl::textureWidth) != faceSize ||
            queryFace(face, gl::textureInternalFormat) != format) {
            throwFailure(
                SKYLUME_ERROR_INVALID_ARGUMENT,
                "texture {} is incomplete: face {} is missing or differs from face 0 in size or format",
                texture, face);
        }
    }
    const gl::Enum type = queryFace(0, gl::textureRedType);
    if (type != gl::floatType && type != gl::unsignedNormalized && type != gl::signedNormalized) {
        throwFailure(SKYLUME_ERROR_INVALID_ARGUMENT,
                     "texture {} must have a floating-point or normalized color format", texture);
    }
    return faceSize;
}

/// Binds `textures` to consecutive units. If it throws, it has bound nothing.
void bindResources(const OpenGLBackend& backend, const SkylumeResource* constants, gl::Uint bufferIndex,
                   std::span<const SkylumeResource* const> textures, gl::Uint firstUnit) {
    backend.requireCurrentContext();
    const gl::Functions& api = backend.getFunctions();
    requireInRange(bufferIndex, 0, api.getInteger(gl::maxUniformBufferBindings) - 1, "bufferIndex");
    requireInRange(firstUnit, 0,
                   api.getInteger(gl::maxCombinedTextureImageUnits) - static_cast<gl::Uint>(textures.size()),
                   "firstUnit");
    gl::setUniformBuffer(api, bufferIndex, {.buffer = skylumeGetBufferOpenGL(constants)});
    for (gl::Uint unit = firstUnit; const SkylumeResource* texture : textures) {
        api.glBindTextureUnit(unit, skylumeGetTextureOpenGL(texture));
        api.glBindSampler(unit++, isBuffer(texture->desc) ? 0 : backend.getSampler(SKYLUME_SAMPLER_REPEAT_U));
    }
}

}  // namespace

SkylumeResult skylumeCreateContextOpenGL(const SkylumeOpenGLDesc* desc, SkylumeContext** context) {
    return createContext<OpenGLBackend>(desc, context);
}

SkylumeResult skylumeBindSkyOpenGL(const SkylumeSky* sky, uint32_t bufferIndex, uint32_t firstUnit) {
    return runOnObject(sky, "sky", [&](const SkylumeSky& self) {
        const OpenGLBackend& backend = self.getContext().requireBackend<OpenGLBackend>("OpenGL");
        const SkylumeSkyResources resources = self.getResources();
        const std::array textures{resources.skyViewLut,     resources.cloudMap,
                                  resources.terrainMap,     resources.aerialPerspectiveLut,
                                  resources.cloudShadowMap, resources.radiance};
        bindResources(backend, resources.constants, bufferIndex, textures, firstUnit);
        backend.getFunctions().glEnable(gl::textureCubeMapSeamless);
    });
}

SkylumeResult skylumeBindLightsOpenGL(const SkylumeLightGrid* lightGrid, const SkylumeOccluders* occluders,
                                      uint32_t bufferIndex, uint32_t firstUnit) {
    return runOnObject(lightGrid, "lightGrid", [&](const SkylumeLightGrid& self) {
        const OpenGLBackend& backend = self.getContext().requireBackend<OpenGLBackend>("OpenGL");
        if (occluders != nullptr && &occluders->getContext() != &self.getContext()) {
            throwFailure(SKYLUME_ERROR_INVALID_ARGUMENT, "occluders belongs to another context");
        }
        const SkylumeLightResources lights = self.getResources();
        const auto [instances, meshes] =
            occluders != nullptr ? occluders->getResources() : SkylumeOccluderResources{};
        const std::array textures{lights.lights, lights.grid, lights.occluderRanges, instances, meshes};
        bindResources(backend, lights.constants, bufferIndex,
                      std::span(textures).first(occluders != nullptr ? 5 : 3), firstUnit);
    });
}

uint32_t skylumeGetTextureOpenGL(const SkylumeResource* resource) {
    return resource != nullptr ? getOpenGLResource(*resource).texture : 0;
}

uint32_t skylumeGetBufferOpenGL(const SkylumeResource* resource) {
    return resource != nullptr ? getOpenGLResource(*resource).buffer : 0;
}

uint32_t skylumeGetSamplerOpenGL(SkylumeContext* context) {
    gl::Uint sampler = 0;
    runOnContext(context, [&sampler](SkylumeContext& self) {
        sampler = self.requireBackend<OpenGLBackend>("OpenGL").getSampler(SKYLUME_SAMPLER_REPEAT_U);
    });
    return sampler;
}

SkylumeResult skylumeImportCubemapOpenGL(SkylumeContext* context, uint32_t texture,
                                         const SkylumeResource** cubemap) {
    return runOnContext(context, [&](SkylumeContext& self) {
        *requireNonNull(cubemap, "cubemap") = nullptr;
        const OpenGLBackend& backend = self.requireBackend<OpenGLBackend>("OpenGL");
        backend.requireCurrentContext();
        const std::uint32_t faceSize = queryFaceSize(backend.getFunctions(), texture);
        auto* const resource = self.getAllocator().createObject<OpenGLResource>(
            OpenGLResource{.texture = texture, .isImported = true});
        *cubemap = self.importCubemap(resource, faceSize).release();
    });
}

SkylumeResult skylumeImportBufferOpenGL(SkylumeContext* context, uint32_t source, size_t byteOffset,
                                        size_t byteCount, const SkylumeResource** buffer) {
    return runOnContext(context, [&](SkylumeContext& self) {
        *requireNonNull(buffer, "buffer") = nullptr;
        const BufferRange range{byteOffset, byteCount};
        OpenGLResource* const resource =
            self.requireBackend<OpenGLBackend>("OpenGL").wrapBuffer(source, range);
        *buffer = self.importBuffer(resource, range.getElementCount()).release();
    });
}
