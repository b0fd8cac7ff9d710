#include "egl_context.hpp"

#include <EGL/eglext.h>

#include <array>
#include <stdexcept>

namespace skylume::test {
namespace {

void reportDebugMessage(GLenum /*source*/, GLenum type, GLuint /*id*/, GLenum /*severity*/,
                        GLsizei /*length*/, const GLchar* message, const void* /*userData*/) {
    if (type == GL_DEBUG_TYPE_ERROR || type == GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR) {
        ADD_FAILURE() << message;
    }
}

}  // namespace

EglContext::EglContext(GlProfile profile)
    : display_(eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, nullptr)) {
    const bool isEmbedded = profile == GlProfile::embedded;
    const EGLint profileBit = profile == GlProfile::core ? EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT
                                                         : EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT;
    const std::array<EGLint, 3> embeddedAttributes{EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    const std::array<EGLint, 7> desktopAttributes{EGL_CONTEXT_MAJOR_VERSION,
                                                  4,
                                                  EGL_CONTEXT_MINOR_VERSION,
                                                  5,
                                                  EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                                  profileBit,
                                                  EGL_NONE};
    eglInitialize(display_, nullptr, nullptr);
    eglBindAPI(isEmbedded ? EGL_OPENGL_ES_API : EGL_OPENGL_API);
    context_ = eglCreateContext(display_, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT,
                                isEmbedded ? embeddedAttributes.data() : desktopAttributes.data());
    if (context_ == EGL_NO_CONTEXT) {
        throw std::runtime_error("eglCreateContext failed with error " + std::to_string(eglGetError()));
    }
    setCurrent(true);
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
    glDebugMessageCallback(reportDebugMessage, nullptr);
}

EglContext::~EglContext() {
    setCurrent(false);
    eglDestroyContext(display_, context_);
}

void EglContext::setCurrent(bool isCurrent) const {
    EXPECT_TRUE(
        eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, isCurrent ? context_ : EGL_NO_CONTEXT));
}

GLuint createMutableCubemap(GLsizei faceSize, const std::vector<glm::vec4>& faceColors) {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_CUBE_MAP, texture);
    for (GLenum face = 0; face < faceColors.size(); ++face) {
        const std::vector texels(faceSize * faceSize, faceColors[face]);
        glTexImage2D(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, 0, GL_RGB16F, faceSize, faceSize, 0, GL_RGBA,
                     GL_FLOAT, texels.data());
    }
    return texture;
}

std::vector<glm::vec4> readCubemap(const SkylumeResource& cubemap, GLint level) {
    const std::size_t faceSize = cubemap.desc.width >> level;
    std::vector<glm::vec4> texels(6 * faceSize * faceSize);
    glGetTextureImage(skylumeGetTextureOpenGL(&cubemap), level, GL_RGBA, GL_FLOAT,
                      static_cast<GLsizei>(texels.size() * sizeof(glm::vec4)), texels.data());
    return texels;
}

}  // namespace skylume::test
