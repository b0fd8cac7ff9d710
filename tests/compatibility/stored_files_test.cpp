// Files that a release wrote must open whole in every later one. The fixtures were written by commit e62f633,
// except all-keys.toml and triangle.gltf, which were its input. Never regenerate them.
#include <fstream>
#include <nlohmann/json.hpp>

#include "skylume/day.hpp"
#include "skylume/model.hpp"
#include "skylume/scene_io.hpp"
#include "support/skies.hpp"

namespace skylume {
namespace {

std::filesystem::path getFixture(std::string_view name) {
    return test::getProjectFile("tests/compatibility/release-0.1.0") / name;
}

/// The values of all-keys.toml, without its mesh and its scattered lights.
Scene makeExpectedScene() {
    return {
        .camera = {{1, 2, -7}, {0.5F, 1, 0}, 50, 0.25F, 100000},
        .sky = {.source = BuiltinSky::physical,
                .yaw = 15,
                .intensity = 1.5F,
                .draw = SkyOrder::first,
                .depth = 0.999999F,
                .clouds = 0.25F,
                .mountains = 2,
                .haze = 3,
                .groundAlbedo = {0.3F, 0.2F, 0.1F},
                .seed = 9,
                .wind = {4, 0, 1},
                .time = SkyTime{2025, 3, 9, 17.5, -5, 40.5, -74}},
        .ambient = {AmbientMode::sky, Rgb{0.1F, 0.2F, 0.3F}, Rgb{0.4F, 0.5F, 0.6F}, Rgb{0.3F, 0.2F, 0.1F},
                    0.75F, SkyDiffuse::sh},
        .sun = {Vec3{1, 2, 3}, Rgb{1, 0.9F, 0.8F}, 2.5F, false},
        .fog = {FogMode::exp2, 0.0001F, 5, 80, Rgb{0.5F, 0.6F, 0.7F}},
        .lights = {{.position = {2, 3, -1},
                    .color = {1, 0.6F, 0.3F},
                    .intensity = 12,
                    .range = std::numeric_limits<float>::infinity(),
                    .falloff = Falloff::gltf,
                    .marker = true,
                    .spot = Spot{{0, -1, 1}, 10, 35}}},
        .objects = {{Shape::box, {1, 0.5F, 2}, {1, 2, 3}, 30, Material::pbr, {0.9F, 0.5F, 0.1F}, 0.25F, 1}},
        .output = {{320, 200}, 1, -0.5F, ToneMap::filmic, Transfer::linear, {0.2F, 0.3F, 0.4F}},
        .pitfalls = {true, true, true, 20, true, true, true},
    };
}

TEST(StoredFiles, SceneKeepsEveryKey) {
    for (const std::string_view name : {"all-keys.toml", "saved.toml"}) {
        Scene scene = loadScene(getFixture(name));
        ASSERT_EQ(scene.objects.size(), 2U) << name;
        ASSERT_EQ(scene.lights.size(), 4U) << name;
        EXPECT_EQ(std::get<std::shared_ptr<const Model>>(scene.objects[1].geometry)->file.filename(),
                  "triangle.gltf");
        scene.objects.resize(1);
        scene.lights.resize(1);
        EXPECT_TRUE(scene == makeExpectedScene()) << name;
    }
}

TEST(StoredFiles, ScatteredLightsKeepTheirPositionsAndColors) {
    EXPECT_TRUE(loadScene(getFixture("all-keys.toml")).lights == loadScene(getFixture("saved.toml")).lights);
}

/// The largest channel error of level 0 against the gradient that the texture fixtures were written from.
float measureGradientError(const Cubemap& cube) {
    const Cubemap expected = test::makeCubemap(8, PixelFormat::rgba32f, [](glm::vec3 direction) {
        const glm::vec3 unit = glm::normalize(direction);
        return Rgba{0.5F + 0.1F * unit.x, 0.4F + 0.1F * unit.y, 0.3F + 0.1F * unit.z};
    });
    float error = 0;
    for (const Face face : allFaces) {
        for (std::uint32_t index = 0; index < 64; ++index) {
            const Rgba a = cube.face(face).pixel(index % 8, index / 8);
            const Rgba b = expected.face(face).pixel(index % 8, index / 8);
            error = std::max({error, std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
        }
    }
    return error;
}

/// The quantization error of the format in `name`. A mirrored or rotated face is off by more than 0.1.
float getTolerance(const std::string& name) {
    if (name.contains("bc6h") || name.contains("jpg")) {
        return 0.035F;
    }
    return name.contains("32f") || name.contains("float") ? 1e-6F : 0.008F;
}

TEST(StoredFiles, TexturesOfEveryFormatKeepTheirTexels) {
    for (const auto& [directory, expectedFileCount, levelCount] :
         {std::tuple{"cubes", 19, 4U}, std::tuple{"images", 9, 1U}}) {
        int fileCount = 0;
        for (const auto& entry : std::filesystem::directory_iterator(getFixture(directory))) {
            const std::string name = entry.path().filename().string();
            const Cubemap cube = loadSky(entry.path());
            ASSERT_EQ(cube.size(), 8U) << name;
            EXPECT_EQ(cube.levels(), levelCount) << name;
            EXPECT_LE(measureGradientError(cube), getTolerance(name)) << name;
            ++fileCount;
        }
        EXPECT_EQ(fileCount, expectedFileCount);
    }
}

nlohmann::json readJson(const std::filesystem::path& file) {
    return nlohmann::json::parse(std::ifstream(file));
}

/// A reader of the stored file must find each of its keys, with the same meaning, in the file written today.
void expectSameKeysAndValues(const std::filesystem::path& storedFile, const std::filesystem::path& newFile) {
    const nlohmann::json stored = readJson(storedFile).flatten();
    const nlohmann::json current = readJson(newFile).flatten();
    ASSERT_EQ(stored.at("/version"), 1);
    for (const auto& item : stored.items()) {
        ASSERT_TRUE(current.contains(item.key())) << item.key();
        const nlohmann::json& actual = current.at(item.key());
        if (item.value().is_number_float()) {
            const double expected = item.value();
            EXPECT_NEAR(actual.get<double>(), expected, 0.002 + 0.01 * std::abs(expected)) << item.key();
        } else {
            EXPECT_EQ(actual, item.value()) << item.key();
        }
    }
}

TEST(StoredFiles, LightingJsonKeepsItsKeysAndValues) {
    const test::TempDirectory directory;
    saveLighting(directory.getPath(), readSky(getFixture("sunny.hdr")), {.size = 8, .extractSun = true});
    expectSameKeysAndValues(getFixture("lighting/lighting.json"), directory / "lighting.json");
    EXPECT_EQ(loadSky(getFixture("lighting/specular.dds")).levels(),
              readJson(getFixture("lighting/lighting.json")).at("roughness").size());
}

TEST(StoredFiles, DayJsonKeepsItsKeysAndValues) {
    const test::TempDirectory directory;
    saveDay(directory.getPath(), {.source = BuiltinSky::physical, .clouds = 0},
            {.from = 9, .to = 18, .step = 9, .skyboxSize = 8, .lighting = {.size = 8}});
    expectSameKeysAndValues(getFixture("day.json"), directory / "day.json");
}

}  // namespace
}  // namespace skylume
