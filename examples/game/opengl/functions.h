// A minimal OpenGL loader, so that the game needs no library such as glad.
#ifndef GAME_OPENGL_FUNCTIONS_H
#define GAME_OPENGL_FUNCTIONS_H

#include <GL/glcorearb.h>
#include <GLFW/glfw3.h>

#define FOR_EACH_FUNCTION(X)                                                               \
    X(PFNGLATTACHSHADERPROC, glAttachShader)                                               \
    X(PFNGLBINDBUFFERBASEPROC, glBindBufferBase)                                           \
    X(PFNGLBINDFRAMEBUFFERPROC, glBindFramebuffer)                                         \
    X(PFNGLBINDTEXTUREUNITPROC, glBindTextureUnit)                                         \
    X(PFNGLBINDVERTEXARRAYPROC, glBindVertexArray)                                         \
    X(PFNGLBLITNAMEDFRAMEBUFFERPROC, glBlitNamedFramebuffer)                               \
    X(PFNGLCLEARPROC, glClear)                                                             \
    X(PFNGLCLEARDEPTHPROC, glClearDepth)                                                   \
    X(PFNGLCLIPCONTROLPROC, glClipControl)                                                 \
    X(PFNGLCOMPILESHADERPROC, glCompileShader)                                             \
    X(PFNGLCREATEBUFFERSPROC, glCreateBuffers)                                             \
    X(PFNGLCREATEFRAMEBUFFERSPROC, glCreateFramebuffers)                                   \
    X(PFNGLCREATEPROGRAMPROC, glCreateProgram)                                             \
    X(PFNGLCREATERENDERBUFFERSPROC, glCreateRenderbuffers)                                 \
    X(PFNGLCREATESHADERPROC, glCreateShader)                                               \
    X(PFNGLCREATETEXTURESPROC, glCreateTextures)                                           \
    X(PFNGLCREATEVERTEXARRAYSPROC, glCreateVertexArrays)                                   \
    X(PFNGLDEBUGMESSAGECALLBACKPROC, glDebugMessageCallback)                               \
    X(PFNGLDEBUGMESSAGECONTROLPROC, glDebugMessageControl)                                 \
    X(PFNGLDELETEFRAMEBUFFERSPROC, glDeleteFramebuffers)                                   \
    X(PFNGLDELETERENDERBUFFERSPROC, glDeleteRenderbuffers)                                 \
    X(PFNGLDEPTHFUNCPROC, glDepthFunc)                                                     \
    X(PFNGLDRAWARRAYSPROC, glDrawArrays)                                                   \
    X(PFNGLENABLEPROC, glEnable)                                                           \
    X(PFNGLGETPROGRAMINFOLOGPROC, glGetProgramInfoLog)                                     \
    X(PFNGLGETPROGRAMIVPROC, glGetProgramiv)                                               \
    X(PFNGLGETSHADERINFOLOGPROC, glGetShaderInfoLog)                                       \
    X(PFNGLGETSHADERIVPROC, glGetShaderiv)                                                 \
    X(PFNGLLINKPROGRAMPROC, glLinkProgram)                                                 \
    X(PFNGLNAMEDBUFFERSTORAGEPROC, glNamedBufferStorage)                                   \
    X(PFNGLNAMEDBUFFERSUBDATAPROC, glNamedBufferSubData)                                   \
    X(PFNGLNAMEDFRAMEBUFFERRENDERBUFFERPROC, glNamedFramebufferRenderbuffer)               \
    X(PFNGLNAMEDRENDERBUFFERSTORAGEMULTISAMPLEPROC, glNamedRenderbufferStorageMultisample) \
    X(PFNGLREADPIXELSPROC, glReadPixels)                                                   \
    X(PFNGLSHADERSOURCEPROC, glShaderSource)                                               \
    X(PFNGLTEXTUREBUFFERPROC, glTextureBuffer)                                             \
    X(PFNGLUSEPROGRAMPROC, glUseProgram)                                                   \
    X(PFNGLVIEWPORTPROC, glViewport)

#define DECLARE_FUNCTION(Type, name) static Type name;
FOR_EACH_FUNCTION(DECLARE_FUNCTION)

/// Needs a current OpenGL 4.5 context.
static inline void loadFunctions(void) {
#define LOAD_FUNCTION(Type, name) name = (Type)glfwGetProcAddress(#name);
    FOR_EACH_FUNCTION(LOAD_FUNCTION)
}

#endif
