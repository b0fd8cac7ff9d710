// The example game on OpenGL 4.5.
#include <GL/glcorearb.h>
#include <skylume/runtime_opengl.h>
#include <stdio.h>
#include <stdlib.h>

#include "../common/error.h"
#include "../common/lighting.h"
#include "../common/screenshot.h"
#include "../common/text_file.h"
#include "../common/window.h"
#include "functions.h"

/// The scene is drawn to a multisampled framebuffer and resolved into a second one.
typedef struct RenderTarget {
    GLsizei width, height;
    GLuint sceneFramebuffer, resolvedFramebuffer;
    GLuint sceneColor, sceneDepth, resolvedColor;
} RenderTarget;

typedef struct SceneBuffers {
    GLuint constants, objects;
} SceneBuffers;

static void APIENTRY handleDebugMessage(GLenum source, GLenum type, GLuint id, GLenum severity,
                                        GLsizei length, const GLchar* message, const void* userData) {
    (void)source, (void)type, (void)id, (void)length, (void)userData;
    if (severity != GL_DEBUG_SEVERITY_NOTIFICATION) {
        exitWithError("OpenGL: %s", message);
    }
    fprintf(stderr, "OpenGL: %s\n", message);
}

static GameWindow createWindowAndContext(const Options* options) {
    initializeWindowSystem();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, options->validate);
    const GameWindow window = createWindow(options, "Skylume on OpenGL");
    glfwMakeContextCurrent(window.handle);
    glfwSwapInterval(1);
    loadFunctions();
    if (options->validate) {
        glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
        glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, NULL, GL_TRUE);
        // The runtime labels its passes with debug groups.
        glDebugMessageControl(GL_DONT_CARE, GL_DEBUG_TYPE_PUSH_GROUP, GL_DONT_CARE, 0, NULL, GL_FALSE);
        glDebugMessageControl(GL_DONT_CARE, GL_DEBUG_TYPE_POP_GROUP, GL_DONT_CARE, 0, NULL, GL_FALSE);
        glDebugMessageCallback(handleDebugMessage, NULL);
    }
    return window;
}

static void attachShader(GLuint program, GLenum stage, const char* preamble) {
    // OpenGL has no #include, but it concatenates strings.
    const char* const paths[] = {GAME_SHADER_DIR "/bindings.glsl",     SKYLUME_ALL_GLSL,
                                 GAME_SHADER_DIR "/scene_constants.h", GAME_SHADER_DIR "/common.hlsli",
                                 GAME_SHADER_DIR "/landscape.hlsli",   GAME_SHADER_DIR "/town.hlsli",
                                 GAME_SHADER_DIR "/scene.hlsli",       GAME_SHADER_DIR "/main.glsl"};
    enum { fileCount = sizeof paths / sizeof *paths };
    const char* sources[1 + fileCount] = {preamble};
    for (int i = 0; i < fileCount; ++i) {
        sources[1 + i] = readTextFile(paths[i]);
    }
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1 + fileCount, sources, NULL);
    glCompileShader(shader);
    for (int i = 0; i < fileCount; ++i) {
        free((void*)sources[1 + i]);
    }
    GLint isCompiled = GL_FALSE;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &isCompiled);
    if (!isCompiled) {
        char log[4096];
        glGetShaderInfoLog(shader, sizeof log, NULL, log);
        exitWithError("cannot compile a shader: %s", log);
    }
    glAttachShader(program, shader);
}

/// Sets all state of the scene's draw call, which the runtime leaves unchanged.
static void bindScenePipeline(void) {
    const GLuint program = glCreateProgram();
    attachShader(program, GL_VERTEX_SHADER, "#version 450\n#define VERTEX_SHADER\n");
    attachShader(program, GL_FRAGMENT_SHADER, "#version 450\n");
    glLinkProgram(program);
    GLint isLinked = GL_FALSE;
    glGetProgramiv(program, GL_LINK_STATUS, &isLinked);
    if (!isLinked) {
        char log[4096];
        glGetProgramInfoLog(program, sizeof log, NULL, log);
        exitWithError("cannot link the shaders: %s", log);
    }
    glUseProgram(program);

    GLuint emptyVertexArray = 0;
    glCreateVertexArrays(1, &emptyVertexArray);
    glBindVertexArray(emptyVertexArray);
    // The clip space and row order of Direct3D.
    glClipControl(GL_UPPER_LEFT, GL_ZERO_TO_ONE);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_GREATER);
    glClearDepth(0);
}

/// Creates the buffers, and binds them as in bindings.glsl.
static SceneBuffers bindSceneBuffers(void) {
    SceneBuffers buffers = {0};
    glCreateBuffers(1, &buffers.constants);
    glNamedBufferStorage(buffers.constants, sizeof(SceneConstants), NULL, GL_DYNAMIC_STORAGE_BIT);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, buffers.constants);
    glCreateBuffers(1, &buffers.objects);
    glNamedBufferStorage(buffers.objects, sizeof(SceneObject[maxObjectCount]), NULL, GL_DYNAMIC_STORAGE_BIT);
    GLuint texture = 0;
    glCreateTextures(GL_TEXTURE_BUFFER, 1, &texture);
    glTextureBuffer(texture, GL_RGBA32F, buffers.objects);
    glBindTextureUnit(14, texture);
    return buffers;
}

static GLuint attachRenderbuffer(const RenderTarget* target, GLuint framebuffer, GLenum attachment,
                                 GLenum format, GLsizei sampleCount) {
    GLuint renderbuffer = 0;
    glCreateRenderbuffers(1, &renderbuffer);
    glNamedRenderbufferStorageMultisample(renderbuffer, sampleCount, format, target->width, target->height);
    glNamedFramebufferRenderbuffer(framebuffer, attachment, GL_RENDERBUFFER, renderbuffer);
    return renderbuffer;
}

static void resizeRenderTarget(RenderTarget* target, GLsizei width, GLsizei height) {
    if (width == target->width && height == target->height) {
        return;
    }
    glDeleteFramebuffers(2, (GLuint[]){target->sceneFramebuffer, target->resolvedFramebuffer});
    glDeleteRenderbuffers(3, (GLuint[]){target->sceneColor, target->sceneDepth, target->resolvedColor});
    *target = (RenderTarget){.width = width, .height = height};
    glCreateFramebuffers(1, &target->sceneFramebuffer);
    glCreateFramebuffers(1, &target->resolvedFramebuffer);
    target->sceneColor = attachRenderbuffer(target, target->sceneFramebuffer, GL_COLOR_ATTACHMENT0, GL_RGBA8,
                                            GAME_SAMPLE_COUNT);
    target->sceneDepth = attachRenderbuffer(target, target->sceneFramebuffer, GL_DEPTH_ATTACHMENT,
                                            GL_DEPTH_COMPONENT32F, GAME_SAMPLE_COUNT);
    target->resolvedColor =
        attachRenderbuffer(target, target->resolvedFramebuffer, GL_COLOR_ATTACHMENT0, GL_RGBA8, 0);
}

static void drawScene(const Scene* scene, SceneBuffers buffers, const RenderTarget* target) {
    glNamedBufferSubData(buffers.constants, 0, sizeof scene->constants, &scene->constants);
    glNamedBufferSubData(buffers.objects, 0, (GLsizeiptr)(scene->objectCount * sizeof(SceneObject)),
                         scene->objects);
    const GLsizei width = target->width;
    const GLsizei height = target->height;
    glBindFramebuffer(GL_FRAMEBUFFER, target->sceneFramebuffer);
    glViewport(0, 0, width, height);
    glClear(GL_DEPTH_BUFFER_BIT);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, (GLsizei)getVertexCount(scene));
    glBlitNamedFramebuffer(target->sceneFramebuffer, target->resolvedFramebuffer, 0, 0, width, height, 0, 0,
                           width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
}

static void presentImage(const GameWindow* window, const RenderTarget* target) {
    // Mesa resizes the window's framebuffer only while it is bound.
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    // The window's rows run from the bottom up.
    glBlitNamedFramebuffer(target->resolvedFramebuffer, 0, 0, 0, target->width, target->height, 0,
                           target->height, target->width, 0, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glfwSwapBuffers(window->handle);
}

static void saveScreenshot(const Game* game, const RenderTarget* target) {
    const size_t rowPitch = 4 * (size_t)target->width;
    uint8_t* pixels = malloc(rowPitch * (size_t)target->height);
    if (!pixels) {
        exitWithError("cannot allocate a screenshot of %dx%d pixels", target->width, target->height);
    }
    glBindFramebuffer(GL_READ_FRAMEBUFFER, target->resolvedFramebuffer);
    glReadPixels(0, 0, target->width, target->height, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    writeScreenshot(&game->options, game->frameNumber, pixels, rowPitch);
    free(pixels);
}

int main(int argumentCount, char** arguments) {
    Game game = createGame(parseOptions(argumentCount, arguments));
    GameWindow window = createWindowAndContext(&game.options);
    bindScenePipeline();
    const SceneBuffers buffers = bindSceneBuffers();

    SkylumeContext* context = NULL;
    checkSkylume(
        skylumeCreateContextOpenGL(&(SkylumeOpenGLDesc){.getProcAddress = glfwGetProcAddress}, &context));
    const Lighting lighting = createLighting(&game, context);
    // As in bindings.glsl.
    checkSkylume(skylumeBindSkyOpenGL(lighting.sky, 1, 2));
    checkSkylume(skylumeBindLightsOpenGL(lighting.lightGrid, lighting.occluders, 8, 9));

    RenderTarget target = {0};
    GameInput input = {0};
    while (!isGameFinished(&game) && (game.options.screenshotPath || pollWindow(&window, &input))) {
        updateGame(&game, input, window.width, window.height);
        checkSkylume(skylumeBeginFrame(context));
        updateLighting(&lighting, &game);
        checkSkylume(skylumeEndFrame(context));

        resizeRenderTarget(&target, (GLsizei)window.width, (GLsizei)window.height);
        drawScene(game.scene, buffers, &target);
        if (!game.options.screenshotPath) {
            presentImage(&window, &target);
        } else if (isScreenshotDue(&game.options, game.frameNumber)) {
            saveScreenshot(&game, &target);
        }
    }

    destroyLighting(&lighting);
    skylumeDestroyContext(context);
    glfwTerminate();  // Destroys the OpenGL context and its objects.
    return EXIT_SUCCESS;
}
