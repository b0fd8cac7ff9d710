// Runs the manual's opening C and GLSL snippets, and checks the two pixels that they render.
#define GL_GLEXT_PROTOTYPES
#include <GL/glcorearb.h>
#include <skylume/runtime_opengl.h>
#include <stdio.h>

#include "../../examples/game/common/error.h"
#include "../../examples/game/common/text_file.h"
#include "../../examples/game/common/window.h"

static const char vertexSource[] =
    "#version 450\n"
    "void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }\n";
static const char fragmentPreamble[] =
    "#version 450\n"
    "#define SKYLUME_SKY_FIRST_BINDING 0\n";
// Pixel 0 is the mean of a ring of sky, and pixel 1 is a red floor.
static const char fragmentMain[] =
    "out vec4 color;\n"
    "void main() {\n"
    "    vec3 sky = vec3(0);\n"
    "    for (int i = 0; i < 44; ++i) sky += shadeSky(normalize(vec3(cos(i), 1, sin(i)))) / 44;\n"
    "    color = vec4(gl_FragCoord.x < 1 ? sky : shadeSurface(vec3(0), vec3(0, 1, 0), vec3(0.8, 0.1, 0.1)), "
    "1);\n"
    "}\n";

static GLFWwindow* window;
static GLubyte pixels[2][4];

static void bindPipeline(void) {
    const char* fragmentSources[] = {fragmentPreamble, readTextFile(SKYLUME_ALL_GLSL),
                                     readTextFile(SNIPPET_GLSL), fragmentMain};
    const GLuint programs[] = {glCreateShaderProgramv(GL_VERTEX_SHADER, 1, &(const char*){vertexSource}),
                               glCreateShaderProgramv(GL_FRAGMENT_SHADER, 4, fragmentSources)};
    char log[4096] = "";
    glGetProgramInfoLog(programs[1], sizeof log, NULL, log);
    if (*log) {
        exitWithError("the GLSL snippet has diagnostics: %s", log);
    }
    GLuint name = 0;
    glCreateProgramPipelines(1, &name);
    glUseProgramStages(name, GL_VERTEX_SHADER_BIT, programs[0]);
    glUseProgramStages(name, GL_FRAGMENT_SHADER_BIT, programs[1]);
    glBindProgramPipeline(name);
    glCreateVertexArrays(1, &name);
    glBindVertexArray(name);
}

static void drawScene(void) {
    static int frameCount = 0;
    glDrawArrays(GL_TRIANGLES, 0, 3);
    glReadPixels(0, 0, 2, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    glfwSetWindowShouldClose(window, ++frameCount == 3);
}

// The default quality is too slow on a software driver.
#define skylumeCreateSky(context, desc, sky) \
    checkSkylume(skylumeCreateSky(context, &(SkylumeSkyDesc){.quality = SKYLUME_QUALITY_PREVIEW}, sky))

int main(void) {
    initializeWindowSystem();
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    window = createWindow(&(Options){.width = 2, .height = 1}, "snippet").handle;
    glfwMakeContextCurrent(window);
    bindPipeline();
    const double deltaSeconds = 1.0 / 60;
    const float4 camera = {0, 2, 0, 0};

#include "snippet.inc"

    if (*skylumeGetErrorMessage() || glGetError() != GL_NO_ERROR) {
        exitWithError("a call of the C snippet failed: %s", skylumeGetErrorMessage());
    }
    const GLubyte* skyColor = pixels[0];
    const GLubyte* floorColor = pixels[1];
    printf("sky %d %d %d, floor %d %d %d\n", skyColor[0], skyColor[1], skyColor[2], floorColor[0],
           floorColor[1], floorColor[2]);
    if (skyColor[2] <= skyColor[0] + 10 || floorColor[0] <= 2 * floorColor[2] + 10) {
        exitWithError("expected a blue sky and a red floor");
    }
    return 0;
}
