#include <array>
#include <cmath>
#include <glm/geometric.hpp>
#include <string>

#include "egl_context.hpp"
#include "runtime/shader_types.hpp"
#include "skylume/runtime_backend.h"

namespace skylume::test {
namespace {

enum CubeFace { east, west, zenith, nadir, north, south };

glm::vec3 getFaceCenter(const std::vector<glm::vec4>& texels, int face) {
    const auto faceSize = static_cast<std::size_t>(std::lround(std::sqrt(texels.size() / 6)));
    return texels[(face * faceSize + faceSize / 2) * faceSize + faceSize / 2];
}

template <typename Contents>
Contents readBuffer(const SkylumeResource* resource) {
    Contents contents{};
    glGetNamedBufferSubData(skylumeGetBufferOpenGL(resource), 0, sizeof(contents), &contents);
    return contents;
}

GLint getInteger(GLenum parameter) {
    GLint value = 0;
    glGetIntegerv(parameter, &value);
    return value;
}

GLint getIndexedInteger(GLenum parameter, GLuint index) {
    GLint value = 0;
    glGetIntegeri_v(parameter, index, &value);
    return value;
}

constexpr GLuint unitCount = 16;

/// The minimum that OpenGL guarantees.
constexpr GLuint imageUnitCount = 8;

/// All state that the backend could change.
std::vector<GLint> queryState() {
    std::vector<GLint> state;
    for (const GLenum parameter : {GL_CURRENT_PROGRAM, GL_ACTIVE_TEXTURE, GL_UNIFORM_BUFFER_BINDING,
                                   GL_TEXTURE_CUBE_MAP_SEAMLESS, GL_DEBUG_GROUP_STACK_DEPTH}) {
        state.push_back(getInteger(parameter));
    }
    for (GLuint unit = 0; unit < unitCount; ++unit) {
        for (const GLenum parameter :
             {GL_TEXTURE_BINDING_2D, GL_TEXTURE_BINDING_2D_ARRAY, GL_TEXTURE_BINDING_3D,
              GL_TEXTURE_BINDING_CUBE_MAP, GL_SAMPLER_BINDING, GL_UNIFORM_BUFFER_BINDING,
              GL_UNIFORM_BUFFER_START, GL_UNIFORM_BUFFER_SIZE}) {
            state.push_back(getIndexedInteger(parameter, unit));
        }
        for (const GLenum parameter :
             {GL_IMAGE_BINDING_NAME, GL_IMAGE_BINDING_LEVEL, GL_IMAGE_BINDING_LAYERED, GL_IMAGE_BINDING_LAYER,
              GL_IMAGE_BINDING_ACCESS, GL_IMAGE_BINDING_FORMAT}) {
            state.push_back(getIndexedInteger(parameter, unit % imageUnitCount));
        }
    }
    return state;
}

/// Binds objects that differ from unit to unit, and leaves some targets unbound.
void bindApplicationState() {
    const char* const source = "#version 450\nlayout(local_size_x = 1) in; void main() {}";
    glUseProgram(glCreateShaderProgramv(GL_COMPUTE_SHADER, 1, &source));
    for (GLuint unit = 0; unit < unitCount; ++unit) {
        GLuint name = 0;
        glCreateTextures(unit % 2 == 0 ? GL_TEXTURE_2D : GL_TEXTURE_CUBE_MAP, 1, &name);
        glBindTextureUnit(unit, name);
        glCreateTextures(GL_TEXTURE_2D_ARRAY, 1, &name);
        glTextureStorage3D(name, 2, GL_R32F, 2, 2, 4);
        glBindTextureUnit(unit, name);
        glBindImageTexture(unit % imageUnitCount, name, 1, unit % 2 == 0, static_cast<GLint>(unit % 4),
                           GL_READ_ONLY, GL_R32F);
        glCreateSamplers(1, &name);
        glBindSampler(unit, name);
        glCreateBuffers(1, &name);
        glNamedBufferStorage(name, 1024, nullptr, 0);
        if (unit % 2 == 0) {
            glBindBufferRange(GL_UNIFORM_BUFFER, unit, name, 256, 64);
        } else {
            glBindBufferBase(GL_UNIFORM_BUFFER, unit, name);
        }
    }
    glActiveTexture(GL_TEXTURE9);
}

class OpenGLPasses : public testing::Test {
protected:
    void SetUp() override { createContext(eglGetProcAddress); }

    void createContext(SkylumeLoaderOpenGL loader) {
        skylumeDestroyContext(context);
        const SkylumeOpenGLDesc desc{.getProcAddress = loader};
        ASSERT_SKYLUME_SUCCESS(skylumeCreateContextOpenGL(&desc, &context));
    }

    ~OpenGLPasses() override {
        skylumeDestroyCubemap(context, cubemap);
        skylumeDestroyPrefilter(prefilter);
        skylumeDestroySky(sky);
        skylumeDestroyContext(context);
    }

    void prefilterTexture(GLuint texture) {
        const SkylumePrefilterDesc desc{.faceSize = 16};
        ASSERT_SKYLUME_SUCCESS(skylumeImportCubemapOpenGL(context, texture, &cubemap));
        ASSERT_SKYLUME_SUCCESS(skylumeCreatePrefilter(context, &desc, &prefilter));
        ASSERT_SKYLUME_SUCCESS(skylumeGetPrefilterResources(prefilter, &prefiltered));
        ASSERT_SKYLUME_SUCCESS(skylumeBeginFrame(context));
        ASSERT_SKYLUME_SUCCESS(skylumePrefilterCubemap(prefilter, cubemap));
        ASSERT_SKYLUME_SUCCESS(skylumeEndFrame(context));
    }

    void createSky(std::uint32_t faceSize = 32) {
        const SkylumeSkyDesc desc{.quality = SKYLUME_QUALITY_PREVIEW};
        ASSERT_SKYLUME_SUCCESS(skylumeCreateSky(context, &desc, &sky));
        ASSERT_SKYLUME_SUCCESS(skylumeGetSkyResources(sky, &skyResources));
        ASSERT_SKYLUME_SUCCESS(skylumeCreateCubemap(context, faceSize, &cubemap));
    }

    void renderSky(int repeatCount = 1) {
        ASSERT_SKYLUME_SUCCESS(skylumeBeginFrame(context));
        ASSERT_SKYLUME_SUCCESS(skylumeUpdateSky(sky, &parameters, nullptr));
        for (int i = 0; i < repeatCount; ++i) {
            ASSERT_SKYLUME_SUCCESS(skylumeRenderSkyCubemap(sky, cubemap, SKYLUME_DISCS_NONE));
        }
        ASSERT_SKYLUME_SUCCESS(skylumeEndFrame(context));
    }

    EglContext egl;
    SkylumeContext* context = nullptr;
    const SkylumeResource* cubemap = nullptr;
    SkylumePrefilter* prefilter = nullptr;
    SkylumePrefilterResources prefiltered{};
    SkylumeSky* sky = nullptr;
    SkylumeSkyResources skyResources{};
    SkylumeSkyParameters parameters = skylumeGetDefaultSkyParameters();
};

TEST_F(OpenGLPasses, PrefiltersAMutableCubemapWithoutMipLevels) {
    // Red is constant, green lights only the zenith face, and blue only the east face.
    std::vector<glm::vec4> colors(6, {2, 0, 0, 1});
    colors[zenith].g = 1;
    colors[east].b = 1;
    ASSERT_NO_FATAL_FAILURE(prefilterTexture(createMutableCubemap(24, colors)));

    const auto levelCount = static_cast<GLint>(prefiltered.radiance->desc.levelCount);
    float previousGreen = 2;
    for (GLint level = 0; level < levelCount; ++level) {
        SCOPED_TRACE(level);
        const std::vector<glm::vec4> texels = readCubemap(*prefiltered.radiance, level);
        for (const glm::vec4& texel : texels) {
            ASSERT_NEAR(texel.r, 2, 0.02);
        }
        const float green = getFaceCenter(texels, zenith).g;
        EXPECT_LT(green, previousGreen);
        EXPECT_LT(getFaceCenter(texels, nadir).g, 0.01);
        EXPECT_NEAR(getFaceCenter(texels, east).b, green, 0.01);
        previousGreen = green;
    }
    for (int face = 0; face < 6; ++face) {
        EXPECT_LT(
            glm::distance(getFaceCenter(readCubemap(*prefiltered.radiance), face), glm::vec3(colors[face])),
            0.01);
    }
    // The non-negative least-squares fit to one lit face, whose form factor from the cube's center is known.
    constexpr float formFactor = 0.5541F;
    const auto ambient = readBuffer<runtime::SkylumeAmbient>(prefiltered.constants);
    EXPECT_NEAR(ambient.skyColor.r, 2, 0.02);
    EXPECT_NEAR(ambient.skyColor.g, (1 + formFactor) / 4, 0.005);
    EXPECT_NEAR(ambient.groundColor.g, 0, 0.005);
}

void getLargeAlignment(GLenum parameter, GLint* value) {
    *value = parameter == GL_UNIFORM_BUFFER_OFFSET_ALIGNMENT ? 1024 : getInteger(parameter);
}

TEST_F(OpenGLPasses, ConstantRingBufferWrapsAround) {
    // With this alignment it holds the constants of only 512 dispatches, so the second frame wraps around.
    createContext(makeLoader<getLargeAlignment>("glGetIntegerv"));
    ASSERT_NO_FATAL_FAILURE(createSky(2));
    parameters.weather.cirrus = parameters.weather.clouds[SKYLUME_CLOUD_CUMULUS].coverage = 0;
    ASSERT_NO_FATAL_FAILURE(renderSky());
    const std::vector<glm::vec4> expected = readCubemap(*cubemap);
    glClearTexImage(skylumeGetTextureOpenGL(cubemap), 0, GL_RGBA, GL_FLOAT, nullptr);
    ASSERT_NO_FATAL_FAILURE(renderSky(SKYLUME_MAX_DISPATCHES_PER_FRAME));
    EXPECT_EQ(readCubemap(*cubemap), expected);
}

TEST_F(OpenGLPasses, RendersTheSkyAndRestoresTheState) {
    bindApplicationState();
    const std::vector<GLint> expectedState = queryState();
    ASSERT_NO_FATAL_FAILURE(createSky());
    parameters.weather.cirrus = parameters.weather.clouds[SKYLUME_CLOUD_CUMULUS].coverage = 0;
    ASSERT_NO_FATAL_FAILURE(renderSky());
    EXPECT_EQ(queryState(), expectedState);

    const std::vector<glm::vec4> clear = readCubemap(*cubemap);
    const glm::vec3 clearZenith = getFaceCenter(clear, zenith);
    const glm::vec3 ground = getFaceCenter(clear, nadir);
    EXPECT_TRUE(clearZenith.b > clearZenith.g && clearZenith.g > clearZenith.r && clearZenith.r > 0);
    EXPECT_GT(ground.g, ground.b);
    // Level 0 of the radiance is the same sky.
    EXPECT_LT(glm::distance(getFaceCenter(readCubemap(*skyResources.radiance), zenith), clearZenith),
              0.1 * glm::length(clearZenith));

    SkylumeEphemeris ephemeris{};
    ASSERT_SKYLUME_SUCCESS(skylumeComputeEphemeris(&parameters, nullptr, nullptr, &ephemeris));
    const auto constants = readBuffer<runtime::SkylumeSkyConstants>(skyResources.constants);
    for (int i = 0; i < 3; ++i) {
        EXPECT_NEAR(constants.lightDirection[i], ephemeris.lightDirection[i], 1e-5);
        EXPECT_NEAR(constants.lightColor[i], ephemeris.lightColor[i], 0.01 * ephemeris.lightColor[i]);
    }
    EXPECT_GT(constants.ambient.skyColor.b, constants.ambient.skyColor.r);

    parameters.weather.clouds[SKYLUME_CLOUD_CUMULUS].coverage = 1;
    parameters.seed += 1;
    ASSERT_NO_FATAL_FAILURE(renderSky());
    EXPECT_EQ(queryState(), expectedState);
    const std::vector<glm::vec4> overcast = readCubemap(*cubemap);
    for (const glm::vec4& texel : overcast) {
        ASSERT_TRUE(texel.r > 0 && texel.g > 0 && texel.b > 0 && std::isfinite(glm::length(texel)));
    }
    const glm::vec3 overcastZenith = getFaceCenter(overcast, zenith);
    EXPECT_NEAR(overcastZenith.r / overcastZenith.b, 1, 0.3);
}

TEST_F(OpenGLPasses, KeepsThePendingErrorAndSeamlessFiltering) {
    glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
    const GLuint texture = createMutableCubemap(4, std::vector(6, glm::vec4(1)));
    const std::vector<GLint> expectedState = queryState();
    runWithoutDebugOutput([] { glEnable(GL_RGBA); });
    ASSERT_NO_FATAL_FAILURE(prefilterTexture(texture));
    EXPECT_EQ(glGetError(), GLenum{GL_INVALID_ENUM});
    EXPECT_EQ(queryState(), expectedState);
}

TEST_F(OpenGLPasses, BindsTheSkyToConsecutiveUnits) {
    ASSERT_NO_FATAL_FAILURE(createSky());
    const auto lastFirstUnit = static_cast<GLuint>(getInteger(GL_MAX_COMBINED_TEXTURE_IMAGE_UNITS) - 6);
    for (const GLuint firstUnit : {lastFirstUnit + 1, UINT32_MAX}) {
        EXPECT_EQ(skylumeBindSkyOpenGL(sky, 0, firstUnit), SKYLUME_ERROR_INVALID_ARGUMENT);
        EXPECT_TRUE(std::string_view(skylumeGetErrorMessage()).contains("firstUnit"));
    }
    EXPECT_EQ(skylumeBindSkyOpenGL(sky, getInteger(GL_MAX_UNIFORM_BUFFER_BINDINGS), 0),
              SKYLUME_ERROR_INVALID_ARGUMENT);
    EXPECT_TRUE(std::string_view(skylumeGetErrorMessage()).contains("bufferIndex"));

    ASSERT_SKYLUME_SUCCESS(skylumeBindSkyOpenGL(sky, 2, lastFirstUnit));
    EXPECT_TRUE(glIsEnabled(GL_TEXTURE_CUBE_MAP_SEAMLESS));
    EXPECT_EQ(GLuint(getIndexedInteger(GL_UNIFORM_BUFFER_BINDING, 2)),
              skylumeGetBufferOpenGL(skyResources.constants));
    GLuint unit = lastFirstUnit;
    for (const auto& [resource, parameter] : {std::pair(skyResources.skyViewLut, GL_TEXTURE_BINDING_2D_ARRAY),
                                              {skyResources.cloudMap, GL_TEXTURE_BINDING_2D_ARRAY},
                                              {skyResources.terrainMap, GL_TEXTURE_BINDING_2D_ARRAY},
                                              {skyResources.aerialPerspectiveLut, GL_TEXTURE_BINDING_3D},
                                              {skyResources.cloudShadowMap, GL_TEXTURE_BINDING_2D_ARRAY},
                                              {skyResources.radiance, GL_TEXTURE_BINDING_CUBE_MAP}}) {
        glActiveTexture(GL_TEXTURE0 + unit++);
        EXPECT_EQ(GLuint(getInteger(parameter)), skylumeGetTextureOpenGL(resource));
        EXPECT_EQ(GLuint(getInteger(GL_SAMPLER_BINDING)), skylumeGetSamplerOpenGL(context));
    }
}

}  // namespace
}  // namespace skylume::test
