#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "io/files/paths.hpp"
#include "skylume/scene_io.hpp"
#include "support/files.hpp"
#include "support/sky_fields.hpp"

namespace skylume::test {
namespace {

std::string getParseError(std::string_view toml) {
    return captureErrorMessage([toml] { return parseScene(toml); });
}

Scene loadWithOverrides(const std::vector<std::string>& overrides) {
    return loadScene("classic", overrides);
}

TEST(SceneFile, EveryKeyIsOptional) {
    EXPECT_EQ(parseScene(""), Scene{});
    EXPECT_EQ(parseScene("[[light]]\n[camera]\n[[light]]").lights, std::vector<Light>(2));
}

TEST(SceneFile, SkyDrawSettingsDoNotAffectTheModelPreviewSun) {
    const auto getSunDirection = [](const std::string& setting) {
        return loadScene(getProjectFile("examples/models/lantern.glb"), {&setting, 1}).sun.direction;
    };
    for (const char* setting : {"sky.draw=first", "sky.depth=0.999999", "sky.intensity=2", "sky.clouds=0"}) {
        EXPECT_TRUE(getSunDirection(setting) && getSunDirection(setting) == getSunDirection("camera.fov=50"))
            << setting;
    }
    EXPECT_FALSE(getSunDirection("sky.time=18:00"));
}

TEST(SceneFile, ReadsAlternativeValueFormats) {
    const Scene scene = parseScene(R"(
        camera.fov = 45
        object = [{shape = "plane", size = [40, 0, 20], albedo = 0.5}, {size = 2, roughness = 0.25}]
        [sky]  # [[light]] in a comment
        date = 2027-03-20
        time = "18:30"
        [output]
        size = [640.0, 360]
        [fog]
        density = 0.5
        [[light]]
        falloff = 'gltf'
        range = inf
        outer_angle = 30)");
    EXPECT_EQ(scene.camera.fov, 45);
    EXPECT_EQ(scene.sky.time, (SkyTime{.year = 2027, .month = 3, .day = 20, .hours = 18.5}));
    EXPECT_EQ(scene.output.size, (Extent{640, 360}));
    EXPECT_EQ(scene.fog.mode, FogMode::exp);
    EXPECT_EQ(
        scene.objects,
        (std::vector<Object>{{.geometry = Shape::plane, .size = {40, 1, 20}, .albedo = {0.5F, 0.5F, 0.5F}},
                             {.size = {2, 2, 2}, .material = Material::pbr, .roughness = 0.25F}}));
    ASSERT_EQ(scene.lights.size(), 1U);
    EXPECT_EQ(scene.lights[0].spot, Spot{.outerAngle = 30});
}

TEST(SceneFile, ReadsBomCrlfAndBackslashPaths) {
    const TempDirectory directory;
    std::filesystem::create_directory(directory / "空");
    const auto sky = directory.writeFile("空/night.hdr", "");
    const Scene scene = loadScene(directory.writeFile(
        "Szene ü.TOML", "\xEF\xBB\xBF[[light]]\r\nrange = 2\r\n[sky]\r\nsource = '空\\night.hdr'\r\n"));
    EXPECT_EQ(std::get<std::filesystem::path>(scene.sky.source), sky);
    EXPECT_EQ(scene.lights, std::vector{Light{.range = 2}});
}

TEST(SceneFile, ErrorsReportLineAndCause) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"[camera]\n\nfvo = 1", "scene:3: unknown key camera.fvo; the nearest is camera.fov"},
        {"[[lights]]", "scene:1: unknown key lights; the nearest is light"},
        {"[[light]]\n[[light]]\ncolour = 1", "scene:3: unknown key light.colour; the nearest is light.color"},
        {"[[light]]\n\n[[object]]\n[sun]\nfov = 1", "scene:5: unknown key sun.fov"},
        {"exposure = 1", "it needs its table, as in output.exposure"},
        {"light = [\n{},\n{range = 0}]", "scene:3: light.range must be above 0, not 0"},
        {"light = [\n{},\n]\n[sky]\nyaw = nan", "scene:5: sky.yaw must be a number"},
        {"light = [{},", "scene:1: Error while parsing array: encountered end-of-file"},
        {"[light]", "each starts with [[light]]"},
        {"sky = 'debug'", "sky must be a single table"},
        {"[camera]\nfar = 0.01", "scene:2: camera.far must be above near"},
        {"[camera]\nposition = [1, 2]", "camera.position must be three numbers"},
        {"[[object]]\nalbedo = [255, 0, 0]", "object.albedo must be from 0 to 1, not 255"},
        {"[[light]]\nfalloff = 'cubic'", R"("quadratic" or "gltf", not "cubic")"},
        {"[[light]]\nrange = inf", "must be finite"},
        {"[sky]\ndate = '2027-02-30'", "sky.date must be a valid calendar date"},
        {"[sky]\ndate = '01-02-03'", "a date such as"},
        {"[sky]\nsource = 'clasic'", "scene:2: sky.source: \"clasic\" is not a file"},
        {"[sky]\nsource = \"skies\\night.hdr\"", "scene:2: sky.source: the path contains an escape"},
        {"[sky]\nsource = \"C:\\temp\\new.hdr\"", "scene:2: sky.source: the path contains an escape"},
#ifndef _WIN32
        {"[sky]\nsource = 'C:\\temp\\new.hdr'", "C:\\temp\\new.hdr is on a Windows drive"},
#endif
        {"[[light]]\n[[light]]\nrange = = 1", "scene:3: "},
        {"\xFF\xFE[", "scene:1: Encountered invalid utf-8"},
        {"sky.yaw = 1\n[sky]", "scene:2: cannot redefine existing table 'sky'"},
    };
    for (const auto& [toml, message] : cases) {
        EXPECT_CONTAINS(getParseError(toml), message);
    }
}

TEST(SceneFile, SyntaxErrorsInWindowsPathsSuggestSingleQuotes) {
    for (const std::string path : {R"(C:\temp\new.hdr)", R"("faces\")", R"("C:\Users\a.hdr")"}) {
        const std::string message = getParseError("[sky]\nsource = " + path + "\r\nyaw = 1");
        EXPECT_CONTAINS(message, "scene:2: ");
        EXPECT_CONTAINS(message, "contains a backslash in 'single quotes'");
    }
    EXPECT_FALSE(getParseError("# C:\\temp\nyaw = = 1").contains("backslash"));
}

/// Unchecked, these inputs overflow the stack or take quadratic time in toml++.
TEST(SceneFile, RejectsInputThatExceedsTheParserLimits) {
    const auto repeatPattern = [](std::string_view pattern) {
        std::string text;
        for (int i = 0; i < 200'000; ++i) {
            text += std::vformat(pattern, std::make_format_args(i));
        }
        return text;
    };
    EXPECT_CONTAINS(getParseError("a = " + repeatPattern("[")), "nesting depth exceeds the limit of 16");
    for (const std::string& toml :
         {repeatPattern("a.") + "a = 1", "[" + repeatPattern("'='.") + "a]",
          R"(b = ["\"#", '\', """a""""])" + ("\n" + repeatPattern("a.")) + "a = 1",
          repeatPattern("a{0}.x = [{{}}, {{}}]\na{0}.y = 1\n"), "light = [" + repeatPattern("0,") + "]"}) {
        EXPECT_CONTAINS(getParseError(toml), "exceeds the limit of 1024");
    }
    EXPECT_CONTAINS(getParseError(repeatPattern("[[a{0}]]\n[[a{0}]]\n")), "scene:1: unknown key a0");
    EXPECT_CONTAINS(getParseError("light = [" + repeatPattern("{{a.x = 1, a.y = 1}},") + "]"),
                    "unknown key light.a");
    EXPECT_EQ(parseScene("# " + repeatPattern("[a.")), Scene{});
}

TEST(SceneFile, FloatUnderflowIsZeroAndOverflowIsAnError) {
    EXPECT_EQ(parseScene("sky.yaw = 1e-320").sky.yaw, 0);
#ifndef _MSC_VER  // With MSVC, toml++ uses std::from_chars, which rejects underflow.
    EXPECT_EQ(parseScene("sky.yaw = 1e-999").sky.yaw, 0);
#endif
    EXPECT_CONTAINS(getParseError("sky.yaw = 1e999"), "scene:1: Error while parsing floating-point: '1e999'");
}

TEST(SceneFile, TablesMayExtendAnInlineArray) {
    EXPECT_EQ(parseScene("light = [{range = 1}]\n[[light]]\nrange = 2").lights,
              (std::vector<Light>{{.range = 1}, {.range = 2}}));
}

TEST(SceneFile, LongArraysPreserveOrderAndLineNumbers) {
    constexpr int count = 5000;
    std::string tables;
    std::string items = "light = [\n";
    for (int i = 0; i < count; ++i) {
        tables += formatText("[[light]]\nintensity = {}\n", i);
        items += formatText("{{intensity = {}, color = [1, 1, 1]}},\n", i);
    }
    const Scene scene = parseScene(tables);
    ASSERT_EQ(scene.lights.size(), count);
    for (int i = 0; i < count; ++i) {
        ASSERT_EQ(scene.lights[i].intensity, i);
    }
    EXPECT_EQ(parseScene(items + "]"), scene);
    EXPECT_CONTAINS(getParseError(tables + "range = -1"), "scene:10001: light.range");
    EXPECT_CONTAINS(getParseError(items + "{range = -1}]"), "scene:5002: light.range");
    EXPECT_CONTAINS(getParseError(items + "]\nsky.yaw = nan"), "scene:5003: sky.yaw");
    EXPECT_CONTAINS(getParseError("[sky]\n" + tables + "[sky]"), "scene:10002: cannot redefine");
    // Keys that are validated together may lie on both sides of a long array.
    EXPECT_EQ(parseScene("camera.near = 1000\n" + items + "]\ncamera.far = 2000").camera.farPlane, 2000);
}

TEST(SceneFile, ScattersLightsDeterministically) {
    const TempDirectory directory;
    const auto file = directory.writeFile(
        "many.toml",
        "[[light]]\nposition = [10, 1, 0]\nspread = [4, 0, 2]\nrandom_color = true\nseed = 5489");
    const Scene scene = loadScene(file, std::vector<std::string>{"light.0.count=1000", "light.0.range=3"});
    ASSERT_EQ(scene.lights.size(), 1000U);
    // The Mersenne Twister's first output for this seed is 0.8147237 of its range.
    EXPECT_NEAR(scene.lights[0].position.x, 8 + 4 * 0.8147237, 1e-5);
    float sum = 0;
    for (const Light& light : scene.lights) {
        EXPECT_TRUE(std::abs(light.position.x - 10) <= 2 && light.position.y == 1 && light.range == 3);
        EXPECT_EQ(std::max({light.color.r, light.color.g, light.color.b}), 1);
        sum += light.position.z;
    }
    EXPECT_NEAR(sum / 1000, 0, 0.06);
    EXPECT_CONTAINS(getParseError("light = [{count = 1e7}, {count = 1e7}]"),
                    "light.count, 20000000, exceeds the limit");
}

TEST(SceneFile, ImportsTheSkyOfAnotherScene) {
    const TempDirectory directory;
    const auto dusk = directory.writeFile(
        "dusk.toml",
        "sky = {source = 'physical', clouds = 0.75, yaw = 10}\nsun.direction = [1, 0, 0]\n[[light]]");
    const Scene scene = loadScene(directory.writeFile("mine.toml", "[sky]\nyaw = 20\nsource = 'dusk.toml'"));
    EXPECT_EQ(scene.sky, (Sky{.source = BuiltinSky::physical, .yaw = 20, .clouds = 0.75F}));
    EXPECT_EQ(scene.sun.direction, (Vec3{1, 0, 0}));
    EXPECT_TRUE(scene.lights.empty());

    directory.writeFile("dusk.toml", "sky.source = './mine.toml'");
    EXPECT_CONTAINS(captureErrorMessage([&] { return loadScene(dusk); }), "circular sky.source reference");
}

TEST(SceneFile, ImportsEveryFieldOfAnotherScenesSky) {
    const TempDirectory directory;
    saveScene(directory / "planet.toml", {.sky = makeSkyWithEveryField()});
    EXPECT_EQ(loadScene(directory.writeFile("mine.toml", "sky.source = 'planet.toml'")).sky,
              makeSkyWithEveryField());
}

TEST(SceneFile, ReadsThePhysicalSkysKeysByName) {
    const TempDirectory directory;
    const Scene scene = loadScene(directory.writeFile("planet.toml", R"([sky]
        source = "physical"
        cloud_type = "stratus"
        second_cloud_type = "cumulonimbus"
        second_cloud_altitude = 900
        altitude = 4e5
        terrain = false
        rayleigh = [0.02, 0.01, 0.005]
        mie_anisotropy = 0.85
        auto_exposure = false)"));
    EXPECT_EQ(
        scene.sky,
        (Sky{.source = BuiltinSky::physical,
             .cloudLayer = {CloudType::stratus},
             .secondCloudLayer = {CloudType::cumulonimbus, 900},
             .altitude = 4e5F,
             .terrain = false,
             .atmosphere = {.rayleigh = Rgb{0.02F, 0.01F, 0.005F}, .mieAnisotropy = Rgb{0.85F, 0.85F, 0.85F}},
             .autoExposure = false}));
}

TEST(Overrides, RejectPhysicalSkyValuesOutOfRange) {
    for (const std::string text : {"cloud_type=cirrus",
                                   "cloud_altitude=-1",
                                   "cloud_thickness=10",
                                   "cloud_density=0",
                                   "second_clouds=2",
                                   "second_cloud_thickness=2e4",
                                   "cirrus=1.1",
                                   "cloud_evolution=-1",
                                   "altitude=5e7",
                                   "waves=2",
                                   "rayleigh=2",
                                   "mie=-1",
                                   "mie_albedo=2",
                                   "mie_anisotropy=0.9",
                                   "ozone=2",
                                   "rayleigh_height=10",
                                   "mie_height=10",
                                   "planet_radius=6360",
                                   "sun_color=101",
                                   "moon_size=21",
                                   "tint=11",
                                   "saturation=4",
                                   "sea=3"}) {
        EXPECT_CONTAINS(captureErrorMessage([&] { return loadWithOverrides({"sky." + text}); }),
                        "sky." + text.substr(0, text.find('=')));
    }
    EXPECT_CONTAINS(captureErrorMessage([] {
                        return loadWithOverrides({"sky.second_clouds=0.5", "sky.cloud_type=altocumulus"});
                    }),
                    "must differ from cloud_type");
}

TEST(DefaultScene, LightsASkyFileWithIblUnlessAnOverrideSelectsAMode) {
    const TempDirectory directory;
    const auto getAmbientMode = [&](const std::vector<std::string>& overrides) {
        return loadScene(directory.writeFile("sky.exr", ""), overrides).ambient.mode;
    };
    EXPECT_EQ(getAmbientMode({}), AmbientMode::sky);
    EXPECT_EQ(getAmbientMode({"ambient.intensity=2"}), AmbientMode::sky);
    EXPECT_EQ(getAmbientMode({"ambient.mode=hemisphere"}), AmbientMode::hemisphere);
    EXPECT_EQ(getAmbientMode({"ambient.ground=0"}), AmbientMode::hemisphere);
    EXPECT_EQ(getAmbientMode({"ambient.color=1"}), AmbientMode::uniform);
    EXPECT_EQ(loadScene("classic").ambient.mode, AmbientMode::hemisphere);
}

TEST(Overrides, AcceptUnquotedStringsAndArrays) {
    const Scene scene =
        loadWithOverrides({"sky.source=debug", "camera.position=1,2,3", "output.size=64x32", "sky.time=6:15",
                           "camera.near=1000", "camera.far = 2000", "light.0.range=5",
                           "light.1.color=[1,0,0]", "light.falloff=inverse-square", "object=[]"});
    EXPECT_EQ(scene.sky, (Sky{.source = BuiltinSky::debug, .time = SkyTime{.hours = 6.25}}));
    EXPECT_EQ(scene.camera.position, (Vec3{1, 2, 3}));
    EXPECT_EQ(scene.camera.nearPlane, 1000);
    EXPECT_EQ(scene.output.size, (Extent{64, 32}));
    EXPECT_EQ(scene.lights, (std::vector<Light>{{.range = 5, .falloff = Falloff::inverseSquare},
                                                {.color = {1, 0, 0}, .falloff = Falloff::inverseSquare}}));
    EXPECT_TRUE(scene.objects.empty());
}

TEST(Overrides, KeepBackslashesInDoubleQuotes) {
    EXPECT_CONTAINS(
        captureErrorMessage([] { return loadWithOverrides({R"(sky.source="skies\night.hdr")"}); }),
        "night.hdr: no such");
}

TEST(Overrides, AreValidated) {
    const auto getOverrideError = [](const std::string& text) {
        return captureErrorMessage([&] { return loadWithOverrides({text}); });
    };
    EXPECT_CONTAINS(getOverrideError("sky.yow=1"), "--set: unknown key sky.yow; the nearest is sky.yaw");
    EXPECT_CONTAINS(getOverrideError("time=3"), "it needs its table, as in sky.time");
    EXPECT_CONTAINS(getOverrideError("skye.yaw=1"), "the nearest is sky");
    EXPECT_CONTAINS(getOverrideError("camera.fov=wide"), "camera.fov must be a number");
    EXPECT_CONTAINS(getOverrideError("camera.fov=0"), "camera.fov must be from");
    EXPECT_CONTAINS(getOverrideError("camera.position.x=0"), "has no subkeys");
    EXPECT_CONTAINS(getOverrideError("light.3.range=1"), "has 0 lights");
    EXPECT_CONTAINS(getOverrideError("camera.fov"), "expected key=value");
}

TEST(Validate, NamesTheKeyOfASceneBuiltInCode) {
    Scene scene;
    scene.lights.resize(3);
    validate(scene);
    scene.lights[2].spot = Spot{.direction = {}};
    EXPECT_EQ(captureErrorMessage([&] { validate(scene); }), "light.2.direction must not be zero");
}

}  // namespace
}  // namespace skylume::test
