#include "io/gltf/gltf_fixture.hpp"

namespace skylume::test {
namespace {

using GltfMaterial = GltfFixture;

TEST_F(GltfMaterial, ReadsFactorsMapsAndSamplers) {
    setMaterial(R"("pbrMetallicRoughness": {"baseColorFactor": [0.5, 0.25, 1, 0.75], "metallicFactor": 0,
                       "roughnessFactor": 0.5, "baseColorTexture": {"index": 0}, "metallicRoughnessTexture": {"index": 0}},
                   "normalTexture": {"index": 0, "scale": 2}, "emissiveTexture": {"index": 0}, "emissiveFactor": [1, 0.5, 0],
                   "alphaMode": "MASK", "alphaCutoff": 0.25, "doubleSided": true,
                   "extensions": {"KHR_materials_emissive_strength": {"emissiveStrength": 4}})");
    rootMembers["textures"] = R"([{"source": 0, "sampler": 0}])";
    rootMembers["samplers"] = R"([{"wrapS": 33071, "wrapT": 33648, "magFilter": 9728}])";
    const ModelMaterial material = loadGltf().parts.at(0).material;
    EXPECT_EQ(material.baseColor, (Rgba{0.5F, 0.25F, 1, 0.75F}));
    EXPECT_EQ(material.metallic, 0);
    EXPECT_EQ(material.roughness, 0.5F);
    EXPECT_EQ(material.emissive, (Rgb{4, 2, 0}));
    EXPECT_EQ(material.normalScale, 2);
    EXPECT_EQ(material.alphaCutoff, 0.25F);
    EXPECT_TRUE(material.doubleSided);
    EXPECT_FALSE(material.isBlended);
    EXPECT_EQ(material.normalMap.wrapU, Wrap::clamp);
    EXPECT_EQ(material.normalMap.wrapV, Wrap::mirror);
    EXPECT_TRUE(material.normalMap.nearest);

    // The same bytes are sRGB as a colour and linear as data.
    EXPECT_NEAR(material.baseColorMap.image->pixel(0, 0).r, 0.2159F, 1e-3F);
    EXPECT_NEAR(material.normalMap.image->pixel(0, 0).r, 128 / 255.0F, 1e-6F);
    EXPECT_EQ(material.emissiveMap.image, material.baseColorMap.image);
    EXPECT_EQ(material.metallicRoughnessMap.image, material.normalMap.image);
    EXPECT_EQ(notes, "");
}

TEST_F(GltfMaterial, ReadsTransmissionAndBlendMode) {
    setMaterial(
        R"("alphaMode": "BLEND", "extensions": {"KHR_materials_transmission": {"transmissionFactor": 0.75,
                       "transmissionTexture": {"index": 0, "extensions": {"KHR_texture_transform": {"scale": [0, 0],
                           "offset": [0.25, 0.5]}}}}})");
    const ModelPart part = loadGltf().parts.at(0);
    EXPECT_TRUE(part.material.isBlended);
    EXPECT_EQ(part.material.transmission, 0.75F);
    EXPECT_NEAR(part.material.transmissionMap.image->pixel(0, 0).r, 128 / 255.0F, 1e-6F);
    EXPECT_TRUE(isNear({part.vertices[0].u, part.vertices[0].v}, {0.25F, 0.5F}));
    EXPECT_CONTAINS(notes, "transmissive materials are drawn opaque");
}

TEST_F(GltfMaterial, ColorMetadataOfAnImageIsIgnored) {
    Image linear({1, 1}, PixelFormat::linear8);
    linear.setPixel(0, 0, {0.2F, 0.2F, 0.2F});
    setMaterial(
        R"("pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}, "normalTexture": {"index": 0})");
    writeImage(directory / "map.png", linear);
    const ModelMaterial material = loadGltf().parts.at(0).material;
    EXPECT_NEAR(material.baseColorMap.image->pixel(0, 0).r, 0.0331F, 1e-4F);
    EXPECT_NEAR(material.normalMap.image->pixel(0, 0).r, 0.2F, 1e-6F);
}

TEST_F(GltfMaterial, TextureTransformMatchesTheSpecificationExample) {
    attributes["TEXCOORD_1"] = attributes["TEXCOORD_0"];
    attributes.erase("TEXCOORD_0");
    setMaterial(R"("emissiveTexture": {"index": 0, "extensions": {"KHR_texture_transform":
                       {"offset": [0, 1], "rotation": 1.57079632679, "scale": [0.5, 0.5], "texCoord": 1}}})");
    const ModelPart part = loadGltf().parts.at(0);
    EXPECT_TRUE(isNear({part.vertices[0].u, part.vertices[0].v}, {0.5F, 1}));
    EXPECT_TRUE(isNear({part.vertices[2].u, part.vertices[2].v}, {0, 0.5F}));
}

TEST_F(GltfMaterial, UnlitMaterialEmitsItsBaseColor) {
    setMaterial(
        R"("pbrMetallicRoughness": {"baseColorFactor": [1, 0.5, 0, 1]}, "extensions": {"KHR_materials_unlit": {}})");
    const ModelMaterial material = loadGltf().parts.at(0).material;
    EXPECT_EQ(material.emissive, (Rgb{1, 0.5F, 0}));
    EXPECT_EQ(material.baseColor, (Rgba{0, 0, 0, 1}));
}

TEST_F(GltfMaterial, ReportsEachUnsupportedFeatureOnce) {
    setMaterial(
        R"("alphaMode": "BLEND", "occlusionTexture": {"index": 0}, "normalTexture": {"index": 0, "texCoord": 1},
                   "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}})");
    attributes["COLOR_0"] = addFloatAccessor("VEC3", {1, 0, 0, 1, 0, 0, 1, 1, 0, 1, 1, 0});
    rootMembers["extensionsUsed"] = R"(["KHR_materials_sheen", "KHR_texture_transform"])";
    rootMembers["nodes"] = R"([{"mesh": 0}, {"mesh": 0}])";
    const ModelMaterial material = loadGltf().parts.at(0).material;
    EXPECT_EQ(material.baseColor, (Rgba{1, 0.5F, 0, 1}));
    EXPECT_EQ(material.normalMap.image, nullptr);
    for (const char* part :
         {"blended", "occlusion", "coordinates differ", "vertex colours", "KHR_materials_sheen"}) {
        EXPECT_CONTAINS(notes, part);
    }
    EXPECT_EQ(std::ranges::count(notes, '\n'), 5);
}

TEST(ExampleModel, LoadsWithoutNotes) {
    const Model model = loadModel(getProjectFile("examples/models/lantern.glb"),
                                  {.onNote = [](std::string_view text) { ADD_FAILURE() << text; }});
    EXPECT_EQ(model.parts.size(), 5U);
    EXPECT_EQ(model.lights.size(), 1U);
    EXPECT_NEAR(model.upper.y, 2, 0.01);
}

}  // namespace
}  // namespace skylume::test
