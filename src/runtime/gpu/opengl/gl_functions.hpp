#pragma once

#include "runtime/gpu/opengl/gl_constants.hpp"
#include "skylume/runtime_opengl.h"

// Each entry is a function's name and then its result and parameter types.
#define SKYLUME_GL_FUNCTIONS(X)                                                             \
    X(glActiveTexture, void, Enum)                                                          \
    X(glAttachShader, void, Uint, Uint)                                                     \
    X(glBindBuffersBase, void, Enum, Uint, Int, const Uint*)                                \
    X(glBindBuffersRange, void, Enum, Uint, Int, const Uint*, const Intptr*, const Intptr*) \
    X(glBindImageTexture, void, Uint, Uint, Int, Boolean, Int, Enum, Enum)                  \
    X(glBindSampler, void, Uint, Uint)                                                      \
    X(glBindTexture, void, Enum, Uint)                                                      \
    X(glBindTextureUnit, void, Uint, Uint)                                                  \
    X(glCompileShader, void, Uint)                                                          \
    X(glCreateBuffers, void, Int, Uint*)                                                    \
    X(glCreateProgram, Uint)                                                                \
    X(glCreateSamplers, void, Int, Uint*)                                                   \
    X(glCreateShader, Uint, Enum)                                                           \
    X(glCreateTextures, void, Enum, Int, Uint*)                                             \
    X(glDeleteBuffers, void, Int, const Uint*)                                              \
    X(glDeleteProgram, void, Uint)                                                          \
    X(glDeleteSamplers, void, Int, const Uint*)                                             \
    X(glDeleteShader, void, Uint)                                                           \
    X(glDeleteTextures, void, Int, const Uint*)                                             \
    X(glDetachShader, void, Uint, Uint)                                                     \
    X(glDisable, void, Enum)                                                                \
    X(glDispatchCompute, void, Uint, Uint, Uint)                                            \
    X(glEnable, void, Enum)                                                                 \
    X(glGenTextures, void, Int, Uint*)                                                      \
    X(glGetInteger64i_v, void, Enum, Uint, std::int64_t*)                                   \
    X(glGetIntegeri_v, void, Enum, Uint, Int*)                                              \
    X(glGetIntegerv, void, Enum, Int*)                                                      \
    X(glGetNamedBufferParameteri64v, void, Uint, Enum, std::int64_t*)                       \
    X(glGetProgramInfoLog, void, Uint, Int, Int*, char*)                                    \
    X(glGetProgramiv, void, Uint, Enum, Int*)                                               \
    X(glGetShaderInfoLog, void, Uint, Int, Int*, char*)                                     \
    X(glGetShaderiv, void, Uint, Enum, Int*)                                                \
    X(glGetTexLevelParameteriv, void, Enum, Int, Enum, Int*)                                \
    X(glGetTextureParameteriv, void, Uint, Enum, Int*)                                      \
    X(glInvalidateBufferData, void, Uint)                                                   \
    X(glIsBuffer, Boolean, Uint)                                                            \
    X(glIsEnabled, Boolean, Enum)                                                           \
    X(glIsSampler, Boolean, Uint)                                                           \
    X(glIsTexture, Boolean, Uint)                                                           \
    X(glLinkProgram, void, Uint)                                                            \
    X(glMemoryBarrier, void, Uint)                                                          \
    X(glNamedBufferStorage, void, Uint, Intptr, const void*, Uint)                          \
    X(glNamedBufferSubData, void, Uint, Intptr, Intptr, const void*)                        \
    X(glObjectLabel, void, Enum, Uint, Int, const char*)                                    \
    X(glPopDebugGroup, void)                                                                \
    X(glPushDebugGroup, void, Enum, Uint, Int, const char*)                                 \
    X(glSamplerParameteri, void, Uint, Enum, Int)                                           \
    X(glShaderSource, void, Uint, Int, const char* const*, const Int*)                      \
    X(glTextureBufferRange, void, Uint, Enum, Uint, Intptr, Intptr)                         \
    X(glTextureParameteri, void, Uint, Enum, Int)                                           \
    X(glTextureStorage2D, void, Uint, Int, Enum, Int, Int)                                  \
    X(glTextureStorage3D, void, Uint, Int, Enum, Int, Int, Int)                             \
    X(glTextureView, void, Uint, Enum, Uint, Enum, Uint, Uint, Uint, Uint)                  \
    X(glUseProgram, void, Uint)

namespace skylume::runtime::gl {

template <typename Result, typename... Parameters>
#ifdef _WIN32
using Function = Result(__stdcall*)(Parameters...);
#else
using Function = Result (*)(Parameters...);
#endif

/// The entry points of the current context.
struct Functions {
    /// Throws SKYLUME_ERROR_UNSUPPORTED_DEVICE unless an OpenGL 4.5 context is current.
    explicit Functions(SkylumeLoaderOpenGL getProcAddress);

    [[nodiscard]] Uint getInteger(Enum parameter) const;
    [[nodiscard]] Uint getIndexedInteger(Enum parameter, Uint index) const;
    [[nodiscard]] std::uint64_t getBufferSize(Uint buffer) const;

    Function<const char*, Enum> glGetString = nullptr;
#define SKYLUME_GL_DECLARE(name, ...) Function<__VA_ARGS__> name = nullptr;
    SKYLUME_GL_FUNCTIONS(SKYLUME_GL_DECLARE)
#undef SKYLUME_GL_DECLARE
};

}  // namespace skylume::runtime::gl
