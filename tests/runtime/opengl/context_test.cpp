#include <array>
#include <string_view>
#include <utility>

#include "egl_context.hpp"

namespace skylume::test {
namespace {

void expectError(SkylumeResult result, SkylumeResult expectedResult, std::string_view expectedText) {
    ASSERT_EQ(result, expectedResult) << expectedText;
    EXPECT_TRUE(std::string_view(skylumeGetErrorMessage()).contains(expectedText))
        << skylumeGetErrorMessage();
}

class OpenGLContext : public testing::Test {
protected:
    ~OpenGLContext() override { skylumeDestroyContext(context); }

    SkylumeResult createContext(SkylumeLoaderOpenGL loader = eglGetProcAddress) {
        const SkylumeOpenGLDesc desc{.getProcAddress = loader};
        return skylumeCreateContextOpenGL(&desc, &context);
    }

    EglContext egl;
    SkylumeContext* context = nullptr;
    const SkylumeResource* cubemap = nullptr;
};

const char* getOldVersion(GLenum /*name*/) {
    return "4.1 Metal - 88";
}

void skipTextureStorage(GLuint /*texture*/, GLsizei /*levelCount*/, GLenum /*format*/, GLsizei /*width*/,
                        GLsizei /*height*/) {}

void skipBufferStorage(GLuint /*buffer*/, GLsizeiptr /*byteCount*/, const void* /*data*/,
                       GLbitfield /*flags*/) {}

void getSmallLimit(GLenum parameter, GLint* value) {
    glGetIntegerv(parameter, value);
    *value = parameter == GL_MAX_CUBE_MAP_TEXTURE_SIZE ? 64 : *value;
}

void setInvalidSource(GLuint shader, GLsizei /*count*/, const GLchar* const* /*texts*/,
                      const GLint* /*lengths*/) {
    const char* const source = "#version 450\nvoid main() { undeclaredFunction(); }";
    glShaderSource(shader, 1, &source, nullptr);
}

TEST_F(OpenGLContext, UnsupportedContextsNameTheCause) {
    expectError(createContext(nullptr), SKYLUME_ERROR_INVALID_ARGUMENT, "desc.getProcAddress");
    expectError(createContext(makeLoader<getOldVersion>("glGetString")), SKYLUME_ERROR_UNSUPPORTED_DEVICE,
                "version is 4.1 Metal");
    expectError(createContext(makeLoader<SkylumeFunctionOpenGL{}>("glTextureView")),
                SKYLUME_ERROR_UNSUPPORTED_DEVICE, "glTextureView");
    egl.setCurrent(false);
    expectError(createContext(), SKYLUME_ERROR_UNSUPPORTED_DEVICE, "no OpenGL context is current");
    const EglContext embedded(GlProfile::embedded);
    expectError(createContext(), SKYLUME_ERROR_UNSUPPORTED_DEVICE, "version is OpenGL ES");
}

TEST_F(OpenGLContext, CallsRequireTheCurrentContext) {
    ASSERT_SKYLUME_SUCCESS(createContext());
    egl.setCurrent(false);
    expectError(skylumeCreateCubemap(context, 4, &cubemap), SKYLUME_ERROR_INVALID_STATE, "not current");
    egl.setCurrent(true);
    ASSERT_SKYLUME_SUCCESS(skylumeCreateCubemap(context, 4, &cubemap));
}

TEST_F(OpenGLContext, FailedStorageIsOutOfMemory) {
    expectError(createContext(makeLoader<skipBufferStorage>("glNamedBufferStorage")),
                SKYLUME_ERROR_OUT_OF_MEMORY, "constants");
    ASSERT_SKYLUME_SUCCESS(createContext(makeLoader<skipTextureStorage>("glTextureStorage2D")));
    expectError(skylumeCreateCubemap(context, 4, &cubemap), SKYLUME_ERROR_OUT_OF_MEMORY, "cubemap");
    EXPECT_FALSE(glIsTexture(1) || glIsTexture(2));
}

TEST_F(OpenGLContext, SizeLimitsAreQueried) {
    ASSERT_SKYLUME_SUCCESS(createContext(makeLoader<getSmallLimit>("glGetIntegerv")));
    expectError(skylumeCreateCubemap(context, 65, &cubemap), SKYLUME_ERROR_UNSUPPORTED_DEVICE, "limit of 64");
    ASSERT_SKYLUME_SUCCESS(skylumeCreateCubemap(context, 64, &cubemap));
}

TEST_F(OpenGLContext, CompileErrorsIncludeTheLog) {
    ASSERT_SKYLUME_SUCCESS(createContext(makeLoader<setInvalidSource>("glShaderSource")));
    runWithoutDebugOutput([this] {
        SkylumePrefilter* prefilter = nullptr;
        expectError(skylumeCreatePrefilter(context, nullptr, &prefilter), SKYLUME_ERROR_DEVICE,
                    "undeclaredFunction");
    });
}

TEST_F(OpenGLContext, CubemapsAreLabeledAndDeleted) {
    ASSERT_SKYLUME_SUCCESS(createContext());
    ASSERT_SKYLUME_SUCCESS(skylumeCreateCubemap(context, 4, &cubemap));
    const GLuint texture = skylumeGetTextureOpenGL(cubemap);
    EXPECT_EQ(skylumeGetBufferOpenGL(cubemap), 0U);
    std::array<char, 32> label{};
    glGetObjectLabel(GL_TEXTURE, texture, label.size(), nullptr, label.data());
    EXPECT_STREQ(label.data(), "cubemap");
    skylumeDestroyCubemap(context, cubemap);
    EXPECT_FALSE(glIsTexture(texture));
}

TEST_F(OpenGLContext, ImportRejectsWhatCannotBeSampledAsACubemap) {
    ASSERT_SKYLUME_SUCCESS(createContext());
    const auto expectRejected = [this](GLuint texture, std::string_view expectedText) {
        expectError(skylumeImportCubemapOpenGL(context, texture, &cubemap), SKYLUME_ERROR_INVALID_ARGUMENT,
                    expectedText);
    };
    expectRejected(0, "texture 0 is not");
    expectRejected(1234, "texture 1234 is not");
    GLuint texture = 0;
    glCreateTextures(GL_TEXTURE_2D, 1, &texture);
    runWithoutDebugOutput([&] { expectRejected(texture, "GL_TEXTURE_CUBE_MAP"); });
    expectRejected(createMutableCubemap(4, {}), "face 0");
    expectRejected(createMutableCubemap(4, std::vector(5, glm::vec4(1))), "face 5");
    glCreateTextures(GL_TEXTURE_CUBE_MAP, 1, &texture);
    glTextureStorage2D(texture, 1, GL_RGBA8UI, 4, 4);
    expectRejected(texture, "format");
}

TEST_F(OpenGLContext, ImportWorksInBothProfilesAndDoesNotOwnTheTexture) {
    for (const GlProfile profile : {GlProfile::core, GlProfile::compatibility}) {
        const EglContext profileContext(profile);
        ASSERT_SKYLUME_SUCCESS(createContext());
        const GLuint texture = createMutableCubemap(12, std::vector(6, glm::vec4(1)));
        ASSERT_SKYLUME_SUCCESS(skylumeImportCubemapOpenGL(context, texture, &cubemap));
        EXPECT_EQ(cubemap->desc.width, 12U);
        EXPECT_EQ(skylumeGetTextureOpenGL(cubemap), texture);
        skylumeDestroyCubemap(context, cubemap);
        skylumeDestroyContext(std::exchange(context, nullptr));
        EXPECT_TRUE(glIsTexture(texture));
    }
}

}  // namespace
}  // namespace skylume::test
