#include <algorithm>
#include <thread>

#include "app/viewer/skies.hpp"
#include "app/viewer/virtual_display.hpp"
#include "app/viewer/wait_until.hpp"
#include "app/viewer/x11_desktop.hpp"
#include "base/text.hpp"
#include "io/files/paths.hpp"
#include "skylume/image_io.hpp"
#include "skylume/scene_io.hpp"
#include "skylume/sky_io.hpp"
#include "support/images.hpp"
#include "support/renderer.hpp"

namespace skylume::test {
namespace {

/// The viewport is 400 by 480 with the panel on its right. The camera looks at the blue +Z face.
constexpr std::string_view windowScene = R"(
camera = { position = [0, 0, -5] }
sky = { source = "debug" }
output = { size = [400, 480], background = [0, 0, 0] }
object = [{ position = [0, -2, 0], albedo = [0.8, 0.4, 0.1] }]
)";

constexpr Rgb8 black{0, 0, 0};

/// Drives the real program in an X window. The tests wait for conditions, never for a fixed time.
class ViewerWindow : public testing::Test {
protected:
    void SetUp() override {
        if (!isInstalled("Xvfb") || !isInstalled("xdotool")) {
            GTEST_SKIP() << "needs the packages xvfb and xdotool";
        }
        scene = loadScene(directory.writeFile("scene.toml", windowScene));
        display = std::make_unique<VirtualDisplay>();
    }

    void startViewer() {
        program = std::make_unique<ChildProcess>(
            directory.getPath(), display->wrapCommand("'" SKYLUME_PROGRAM "' view scene.toml 2>log"));
        // With no window manager, keys go to the window under the pointer.
        display->runXdotool("mousemove 100 100");
        ASSERT_TRUE(waitForImage(scene));
    }

    void TearDown() override {
        if (program) {
            display->runXdotool("mousemove 100 100 key ctrl+q");
            EXPECT_TRUE(waitUntil([this] { return program->pollExitStatus().has_value(); }));
            EXPECT_EQ(program->pollExitStatus(), 0) << readFile(directory / "log").getText();
        }
    }

    /// Waits until the window's top left region equals `image` byte for byte.
    [[nodiscard]] bool waitForImage(const Image& image) const {
        return waitUntil([&] {
            const Image window = display->readFramebuffer();
            for (std::uint32_t y = 0; y < image.height(); ++y) {
                if (!std::ranges::equal(image.row(y), window.row(y).first(image.row(y).size()))) {
                    return false;
                }
            }
            return true;
        });
    }

    [[nodiscard]] bool waitForImage(const Scene& expected) const {
        return waitForImage(getSharedRenderer().render(expected));
    }

    [[nodiscard]] bool waitForPixel(std::uint32_t x, std::uint32_t y, Rgb8 color) const {
        return waitUntil([&] { return display->readPixel(x, y) == color; });
    }

    [[nodiscard]] bool waitForPixelChange(std::uint32_t x, std::uint32_t y, Rgb8 color) const {
        return waitUntil([&] { return display->readPixel(x, y) != color; });
    }

    /// Presses Ctrl+S and loads the scene that the viewer saved.
    [[nodiscard]] Scene saveAndLoadScene() {
        const std::filesystem::path file = directory / formatText("skylume-{:03}.toml", ++saveCount_);
        display->runXdotool("key ctrl+s");
        EXPECT_TRUE(waitUntil([&] { return std::filesystem::exists(file); }));
        display->runXdotool("key Escape");
        return loadScene(file);
    }

    TempDirectory directory;
    Scene scene;
    std::unique_ptr<VirtualDisplay> display;
    std::unique_ptr<ChildProcess> program;

private:
    int saveCount_ = 0;
};

TEST_F(ViewerWindow, InputMovesTheCameraAndTheSavedSceneRendersIdentically) {
    ASSERT_NO_FATAL_FAILURE(startViewer());
    // Dragging by half the viewport height orbits by 90 degrees.
    display->runXdotool("mousemove 50 100 mousedown 1 mousemove 290 100 mouseup 1 click 4");
    const Scene orbited = saveAndLoadScene();
    EXPECT_NEAR(orbited.camera.position.x, -5 * 0.88, 1e-3);
    EXPECT_TRUE(waitForImage(orbited));

    display->runXdotool("key p");
    ASSERT_TRUE(waitUntil([this] { return std::filesystem::exists(directory / "skylume-001.png"); }));
    EXPECT_TRUE(
        haveSamePixels(readImage(directory / "skylume-001.png"), getSharedRenderer().render(orbited)));

    display->runXdotool("key Escape Home f");
    ASSERT_TRUE(waitForImage(scene));
    const Rgb8 sphereColor = display->readPixel(200, 406);
    display->runXdotool("keydown w");
    EXPECT_TRUE(waitForPixelChange(200, 406, sphereColor));
    display->runXdotool("keyup w mousemove 50 100 mousedown 1 mousemove 290 100 mouseup 1");
    const Camera movedCamera = saveAndLoadScene().camera;
    EXPECT_GT(movedCamera.position.z, -5);
    EXPECT_EQ(movedCamera.position.x, 0);
    EXPECT_GT(movedCamera.target.x, 1);
}

TEST_F(ViewerWindow, PitfallsOverlaysTheSplitAndThePanelChangeThePixels) {
    ASSERT_NO_FATAL_FAILURE(startViewer());
    const Rgb8 sky = display->readPixel(60, 100);
    display->runXdotool("key c 1");
    EXPECT_TRUE(waitForPixel(340, 100, black));
    EXPECT_TRUE(waitForPixel(60, 100, sky));
    display->runXdotool("mousemove 200 300 mousedown 1 mousemove 380 300 mouseup 1");
    EXPECT_TRUE(waitForPixel(340, 100, sky));
    display->runXdotool("key c 1");
    EXPECT_TRUE(waitForImage(scene));

    // Drag the sky's Intensity slider beyond its left end, then type a value.
    display->runXdotool("mousemove 600 226 mousedown 1 mousemove 420 226 mouseup 1");
    EXPECT_TRUE(waitForPixel(60, 100, black));
    display->runXdotool("mousemove 600 226 click 3 key 4 Return");
    scene.sky.intensity = 4;
    EXPECT_TRUE(waitForImage(scene));

    const Rgb8 clipped = display->readPixel(60, 100);
    display->runXdotool("key x");
    EXPECT_TRUE(waitForPixelChange(60, 100, clipped));
}

TEST_F(ViewerWindow, TheLightTabAddsAndRemovesALightAndSetsTheFog) {
    scene.output.size = {400, 600};
    saveScene(directory / "scene.toml", scene);
    ASSERT_NO_FATAL_FAILURE(startViewer());

    // Select the Light tab, click "Add a light" and type its Intensity.
    display->runXdotool(
        "mousemove 505 50 click 1 mousemove 560 348 click 1 mousemove 600 435 click 3 key 2 0 Return");
    scene.lights = {{.position = {0, 0.625F, -1.25F}, .intensity = 20, .marker = true}};
    ASSERT_TRUE(waitForImage(scene));

    // Select "exp" fog and drag Density beyond its right end. The new rows move "Remove" down.
    display->runXdotool(
        "mousemove 633 288 click 1 mousemove 600 317 mousedown 1 mousemove 725 317 mouseup 1");
    scene.fog = {.mode = FogMode::exp, .density = 0.5F};
    ASSERT_TRUE(waitForImage(scene));
    display->runXdotool("mousemove 630 406 click 1");
    scene.lights.clear();
    EXPECT_TRUE(waitForImage(scene));
}

TEST_F(ViewerWindow, TimeOfDayPositionsTheSunUntilOverridden) {
    scene = loadScene(directory.writeFile("scene.toml", R"(
        sky = { clouds = 0, mountains = 0 }
        sun = { direction = [0, 1, 1] }
        output = { size = [400, 740] })"));
    ASSERT_NO_FATAL_FAILURE(startViewer());

    // Typing a Time adds the Month and Latitude rows.
    display->runXdotool("mousemove 600 288 click 3 key 1 8 Return mousemove 600 317 click 3 key 3 Return");
    display->runXdotool("mousemove 600 346 click 3 key 0 Return mousemove 100 100");
    const Scene evening = saveAndLoadScene();
    EXPECT_EQ(evening.sky.time, (SkyTime{.month = 3, .hours = 18, .latitude = 0}));
    EXPECT_FALSE(evening.sun.direction);

    // At the equinox the sun sets due west, so the Azimuth slider starts from the horizon.
    display->runXdotool("mousemove 600 582 click 3 key 9 0 Return mousemove 100 100");
    const Vec3 sun = saveAndLoadScene().sun.direction.value_or(Vec3{});
    EXPECT_NEAR(sun.x, 1, 0.01);
    EXPECT_NEAR(sun.y, 0, 0.05);
}

TEST_F(ViewerWindow, SpacePlaysAndPausesTheDay) {
    scene = loadScene(directory.writeFile("scene.toml", R"(
        sky = { clouds = 0, mountains = 0, time = 8 }
        camera = { position = [0, 0, 0], target = [1, 0.7, 0] }
        output = { size = [200, 200], samples = 1 })"));
    ASSERT_NO_FATAL_FAILURE(startViewer());
    const Rgb8 nearSun = display->readPixel(100, 70);
    display->runXdotool("key space");
    EXPECT_TRUE(waitForPixelChange(100, 70, nearSun));
    display->runXdotool("key space");
    const Scene paused = saveAndLoadScene();
    EXPECT_GT(paused.sky.time.value().hours, 8);
    EXPECT_GT(paused.sky.timeScale, 0);
    EXPECT_TRUE(waitForImage(paused));
}

TEST_F(ViewerWindow, ReloadsOnChangeAcceptsADropAndRepairsTheSky) {
    ASSERT_NO_FATAL_FAILURE(startViewer());
    const Rgb8 sky = display->readPixel(200, 52);
    directory.writeFile("scene.toml", "[sky]\nsorce = 1");
    EXPECT_TRUE(waitForPixelChange(200, 52, sky)) << "the error shows here";
    display->runXdotool("key Escape");
    EXPECT_TRUE(waitForImage(scene));
    scene.objects[0].albedo = {0, 1, 0};
    saveScene(directory / "scene.toml", scene);
    EXPECT_TRUE(waitForPixel(200, 406, getPixelBytes(getSharedRenderer().render(scene), 200, 406)));

    saveSky(directory / "sky.dds", rotateOneFace(makeWaveSky(), Face::pz));
    scene.sky.source = directory / "sky.dds";
    dropFile(display->getName(), directory / "sky.dds");
    ASSERT_TRUE(waitForImage(scene));
    display->runXdotool("mousemove 560 286 click 1");
    scene.sky.source = std::make_shared<const Cubemap>(makeWaveSky());
    EXPECT_TRUE(waitForImage(scene));
}

TEST_F(ViewerWindow, SurvivesResizingAndMinimisingAndThenIdles) {
    ASSERT_NO_FATAL_FAILURE(startViewer());
    const std::string window = "search --name Skylume ";
    display->runXdotool("key Tab " + window + "windowsize 1 1");
    setMinimised(display->getName(), true);
    display->runXdotool(window + "windowsize 901 333");
    setMinimised(display->getName(), false);
    scene.output.size = {901, 333};
    EXPECT_TRUE(waitForImage(scene));

    EXPECT_TRUE(waitUntil([this] {
        const long before = program->getCpuTime();
        std::this_thread::sleep_for(std::chrono::milliseconds(700));
        return program->getCpuTime() == before;
    }));
}

TEST_F(ViewerWindow, AppliesTheDisplayScale) {
    setDisplayScale(display->getName(), 2);
    directory.writeFile("scene.toml", "sky.source = 'debug'\noutput.size = [100, 200]");
    scene = loadScene(directory / "scene.toml");
    scene.output.size = {200, 400};
    ASSERT_NO_FATAL_FAILURE(startViewer());
    // At a scale of 2, clicking at twice the coordinates highlights the second tab.
    const Rgb8 highlightColor = display->readPixel(236, 100);
    EXPECT_NE(display->readPixel(358, 100), highlightColor);
    display->runXdotool("mousemove 358 100 click 1");
    EXPECT_TRUE(waitForPixel(358, 100, highlightColor));
}

}  // namespace
}  // namespace skylume::test
