#include "skylume/model.hpp"
#include "render/fixture.hpp"

namespace skylume::test {
namespace {

/// A 2x1 texture with nearest filtering.
TextureMap makeTwoTexelMap(PixelFormat format, Rgba left, Rgba right) {
    auto image = std::make_shared<Image>(Extent{2, 1}, format);
    image->write(0, 0, std::array{left, right});
    return {.image = std::move(image), .nearest = true};
}

/// A 2 m by 2 m quad that faces -Z, with v increasing downwards.
std::shared_ptr<Model> makeQuadModel(ModelMaterial material) {
    ModelPart part{.indices = {0, 1, 2, 2, 1, 3}, .material = std::move(material)};
    for (const float v : {0.0F, 1.0F}) {
        for (const float u : {0.0F, 1.0F}) {
            part.vertices.push_back({{2 * u - 1, 1 - 2 * v, 0}, u, {0, 0, -1}, v, {1, 0, 0}, -1});
        }
    }
    return std::make_shared<Model>(Model{.parts = {part}, .lower = {-1, -1, 0}, .upper = {1, 1, 0}});
}

Scene makeSceneFacingModel(std::shared_ptr<const Model> model) {
    Scene scene = makeDarkScene({32, 32});
    scene.camera = {.position = {0, 0, -1}, .fov = 90};
    scene.objects = {{.geometry = std::move(model)}};
    return scene;
}

TEST(Models, EmissiveMapIsNotMirrored) {
    const Image image = renderLinear(makeSceneFacingModel(makeQuadModel(
        {.emissive = {2, 2, 2}, .emissiveMap = makeTwoTexelMap(PixelFormat::srgb8, {1, 0, 0}, {0, 1, 0})})));
    EXPECT_TRUE(isNear(getPixelColor(image, 8, 16), {2, 0, 0}, 1e-3F));
    EXPECT_TRUE(isNear(getPixelColor(image, 24, 16), {0, 2, 0}, 1e-3F));
}

TEST(Models, KeepPerPartMaterialsFarFromTheirOrigin) {
    auto model = std::make_shared<Model>();
    for (const float red : {1.0F, 1.0F, 0.5F, 1.0F}) {
        ModelPart part = makeQuadModel({.emissive = {red, 0, 0}})->parts.front();
        for (Vertex& vertex : part.vertices) {
            vertex.position.x = vertex.position.x / 4 + 99.25F + static_cast<float>(model->parts.size()) / 2;
        }
        model->parts.push_back(part);
    }
    Scene scene = makeSceneFacingModel(model);
    scene.objects[0].position.x = -100;
    const Image image = renderLinear(scene);
    for (const std::uint32_t part : {0, 1, 2, 3}) {
        EXPECT_EQ(getPixelColor(image, 4 + 8 * part, 16).r, part == 2 ? 0.5F : 1);
    }
}

TEST(Models, ShadeLikeAShapeOfTheSameMaterial) {
    Scene scene = makeSceneFacingModel(makeQuadModel(
        {.baseColorMap = makeTwoTexelMap(PixelFormat::srgb8, {1, 0, 1}, {1, 0, 1}),
         .metallicRoughnessMap = makeTwoTexelMap(PixelFormat::linear8, {0, 0.4F, 0.2F}, {0, 0.4F, 0.2F})}));
    scene.lights = {{.position = {0.3F, 0.2F, -1}, .intensity = 1}};
    const Image model = renderLinear(scene);
    scene.objects = {{Shape::box, {0, 0, 1}, {2, 2, 2}, 0, Material::pbr, {1, 0, 1}, 0.4F, 0.2F}};
    EXPECT_GT(computeMaxChannel(model), 0.5F);
    EXPECT_LT(computeMaxError(model, renderLinear(scene)), 1e-3F);
}

TEST(Models, NormalMapPerturbsTheShadingNormal) {
    Scene scene = makeSceneFacingModel(makeQuadModel(
        {.metallic = 0, .normalMap = makeTwoTexelMap(PixelFormat::linear8, {1, 0.5F, 1}, {0.5F, 1, 1})}));
    scene.sun = {.direction = Vec3{1, 0, 0}, .shadows = false};
    const Image fromRight = renderLinear(scene);
    scene.sun.direction = {0, 1, 0};
    const Image fromAbove = renderLinear(scene);
    EXPECT_NEAR(fromRight.pixel(8, 16).r, 0.72, 0.03);
    EXPECT_NEAR(fromRight.pixel(24, 16).r, 0, 0.01);
    EXPECT_NEAR(fromAbove.pixel(8, 16).r, 0, 0.01);
    EXPECT_NEAR(fromAbove.pixel(24, 16).r, 0.72, 0.03);
}

TEST(Models, AlphaMaskAppliesToCameraAndShadowPasses) {
    Scene scene = makeSceneFacingModel(makeQuadModel(
        {.alphaCutoff = 0.5F, .baseColorMap = makeTwoTexelMap(PixelFormat::srgb8, {0, 0, 0, 0}, {})}));
    scene.objects.push_back(
        {.geometry = Shape::box, .position = {0, 0, 2}, .size = {8, 8, 2}, .albedo = {1, 1, 1}});
    scene.sun.direction = {0, 0, -1};
    EXPECT_NEAR(renderLinear(scene).pixel(12, 16).r, 1, 1e-3);
    scene.camera.position.z = 0.5F;
    scene.camera.target.z = 1;
    const Image behind = renderLinear(scene);
    EXPECT_NEAR(behind.pixel(8, 16).r, 1, 1e-3);
    EXPECT_EQ(behind.pixel(24, 16).r, 0);
}

TEST(Models, BackFacesAreCulledUnlessDoubleSided) {
    for (const bool doubleSided : {false, true}) {
        Scene scene = makeSceneFacingModel(makeQuadModel({.metallic = 0, .doubleSided = doubleSided}));
        scene.objects[0].yaw = 180;
        scene.sun.direction = {0, 0, -1};
        EXPECT_NEAR(getCenterColor(renderLinear(scene)).r, doubleSided ? 1.01 : 0, 0.01);
    }
}

TEST(Models, LightsInheritTheObjectTransform) {
    auto lightModel = std::make_shared<Model>(Model{.lights = {{.position = {0, 1, 1}}}});
    Scene scene = makeDarkScene();
    scene.objects = {makeFloor(20),
                     {.geometry = lightModel, .position = {1, 0, 0}, .size = {2, 2, 2}, .yaw = 90}};
    const Image modelLightImage = renderLinear(scene);
    scene.objects.pop_back();
    scene.lights = {{.position = {3, 2, 0}}};
    EXPECT_GT(computeMaxChannel(modelLightImage), 1);
    EXPECT_LT(computeMaxError(modelLightImage, renderLinear(scene)), 1e-4F);
}

}  // namespace
}  // namespace skylume::test
