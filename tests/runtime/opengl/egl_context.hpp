#pragma once

#define GL_GLEXT_PROTOTYPES
#define EGL_NO_X11
#include <EGL/egl.h>
#include <GL/glcorearb.h>
#include <gtest/gtest.h>

#include <glm/vec4.hpp>
#include <string_view>
#include <vector>

#include "skylume/runtime_opengl.h"

namespace skylume::test {

enum class GlProfile { core, compatibility, embedded };

/// A surfaceless context, current while it exists. Each KHR_debug error fails the current test.
class EglContext {
public:
    explicit EglContext(GlProfile profile = GlProfile::core);
    EglContext(const EglContext&) = delete;
    EglContext& operator=(const EglContext&) = delete;
    ~EglContext();

    void setCurrent(bool isCurrent) const;

private:
    EGLDisplay display_;
    EGLContext context_;
};

/// eglGetProcAddress with one function replaced, to simulate another driver.
template <auto Replacement>
SkylumeLoaderOpenGL makeLoader(std::string_view replacedName) {
    static std::string_view storedName;
    storedName = replacedName;
    return [](const char* name) {
        return name == storedName ? reinterpret_cast<SkylumeFunctionOpenGL>(Replacement)
                                  : eglGetProcAddress(name);
    };
}

/// Runs `body`, whose OpenGL errors do not fail the test.
template <typename Body>
void runWithoutDebugOutput(Body body) {
    glDisable(GL_DEBUG_OUTPUT);
    body();
    glEnable(GL_DEBUG_OUTPUT);
}

/// A mutable cubemap without mip levels, whose first faces have the given colors. Leaves it bound.
GLuint createMutableCubemap(GLsizei faceSize, const std::vector<glm::vec4>& faceColors);

/// The faces of one level, in order.
std::vector<glm::vec4> readCubemap(const SkylumeResource& cubemap, GLint level = 0);

}  // namespace skylume::test

#define ASSERT_SKYLUME_SUCCESS(call) ASSERT_EQ(call, SKYLUME_SUCCESS) << skylumeGetErrorMessage()
