#include "scenarios/scenarios.hpp"

#include "egl_context.hpp"

namespace skylume::test {
namespace {

class OpenGLScenario : public testing::Test, public ScenarioHost {
public:
    void SetUp() override {
        const SkylumeOpenGLDesc desc{.getProcAddress = eglGetProcAddress};
        ASSERT_SKYLUME_SUCCESS(skylumeCreateContextOpenGL(&desc, &context));
        glCreateBuffers(1, &buffer_);
        glNamedBufferStorage(buffer_, bufferByteCount, nullptr, GL_DYNAMIC_STORAGE_BIT);
        glCreateTextures(GL_TEXTURE_BUFFER, 1, &boundTexture_);
        glBindTextureUnit(1, boundTexture_);
    }

    void TearDown() override {
        skylumeDestroyContext(context);
        EXPECT_TRUE(glIsBuffer(buffer_));
    }

    SkylumeContext& getContext() override { return *context; }

    SkylumeResult importBuffer(std::size_t byteOffset, std::size_t byteCount,
                               const SkylumeResource** buffer) override {
        return skylumeImportBufferOpenGL(context, buffer_, byteOffset, byteCount, buffer);
    }

    void executeFrames(const std::vector<ScenarioFrame>& frames) override {
        for (const auto& [bytes, addPasses] : frames) {
            glNamedBufferSubData(buffer_, bufferByteOffset, std::ssize(bytes), bytes.data());
            ASSERT_SKYLUME_SUCCESS(skylumeBeginFrame(context));
            addPasses();
            ASSERT_SKYLUME_SUCCESS(skylumeEndFrame(context));
        }
        EXPECT_EQ(getBoundTexture(1), boundTexture_);
        EXPECT_EQ(getBoundTexture(2), 0U);
    }

    std::vector<glm::vec4> readBuffer(const SkylumeResource& buffer) override {
        GLint name = 0;
        glGetTextureLevelParameteriv(skylumeGetTextureOpenGL(&buffer), 0,
                                     GL_TEXTURE_BUFFER_DATA_STORE_BINDING, &name);
        EXPECT_EQ(GLuint(name), skylumeGetBufferOpenGL(&buffer));
        std::vector<glm::vec4> texels(buffer.desc.width);
        glGetNamedBufferSubData(name, 0, std::ssize(std::as_bytes(std::span(texels))), texels.data());
        return texels;
    }

protected:
    static GLuint getBoundTexture(GLuint unit) {
        GLint texture = 0;
        glGetIntegeri_v(GL_TEXTURE_BINDING_BUFFER, unit, &texture);
        return texture;
    }

    EglContext egl;
    SkylumeContext* context = nullptr;

private:
    GLuint buffer_ = 0;
    GLuint boundTexture_ = 0;
};

TEST_F(OpenGLScenario, TexelBuffers) {
    checkTexelBuffers(*this);
}

TEST_F(OpenGLScenario, LightsAndShadows) {
    checkLightsAndShadows(*this);
}

TEST_F(OpenGLScenario, BufferErrors) {
    checkBufferErrors(*this);
    const SkylumeResource* buffer = nullptr;
    EXPECT_EQ(skylumeImportBufferOpenGL(context, 0, 0, 16, &buffer), SKYLUME_ERROR_INVALID_ARGUMENT);
}

TEST_F(OpenGLScenario, BindsTheLightsToConsecutiveUnits) {
    const SkylumeLightGridDesc gridDesc{.maxLightCount = 1};
    const SkylumeOccludersDesc occludersDesc{.maxInstanceCount = 1};
    SkylumeLightGrid* grid = nullptr;
    SkylumeOccluders* occluders = nullptr;
    SkylumeLightResources lights{};
    SkylumeOccluderResources bvh{};
    ASSERT_SKYLUME_SUCCESS(skylumeCreateLightGrid(context, &gridDesc, &grid));
    ASSERT_SKYLUME_SUCCESS(skylumeCreateOccluders(context, &occludersDesc, &occluders));
    ASSERT_SKYLUME_SUCCESS(skylumeGetLightResources(grid, &lights));
    ASSERT_SKYLUME_SUCCESS(skylumeGetOccluderResources(occluders, &bvh));

    EXPECT_EQ(skylumeBindLightsOpenGL(grid, occluders, 0, UINT32_MAX), SKYLUME_ERROR_INVALID_ARGUMENT);
    ASSERT_SKYLUME_SUCCESS(skylumeBindLightsOpenGL(grid, nullptr, 2, 3));
    EXPECT_EQ(getBoundTexture(6), 0U);
    ASSERT_SKYLUME_SUCCESS(skylumeBindLightsOpenGL(grid, occluders, 2, 3));
    GLint buffer = 0;
    glGetIntegeri_v(GL_UNIFORM_BUFFER_BINDING, 2, &buffer);
    EXPECT_EQ(GLuint(buffer), skylumeGetBufferOpenGL(lights.constants));
    for (GLuint unit = 3; const SkylumeResource* resource :
                          {lights.lights, lights.grid, lights.occluderRanges, bvh.instances, bvh.meshes}) {
        EXPECT_EQ(getBoundTexture(unit++), skylumeGetTextureOpenGL(resource));
    }
    skylumeDestroyOccluders(occluders);
    skylumeDestroyLightGrid(grid);
}

TEST_F(OpenGLScenario, ReleasingAnImportedBufferDeletesItsTexture) {
    const SkylumeResource* buffer = nullptr;
    ASSERT_SKYLUME_SUCCESS(importBuffer(0, 16, &buffer));
    const GLuint texture = skylumeGetTextureOpenGL(buffer);
    EXPECT_TRUE(glIsTexture(texture));
    skylumeReleaseBuffer(context, buffer);
    EXPECT_FALSE(glIsTexture(texture));
}

}  // namespace
}  // namespace skylume::test
