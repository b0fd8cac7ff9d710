#include <cmath>
#include <numbers>

#include "base/text.hpp"
#include "io/gltf/gltf_fixture.hpp"

namespace skylume::test {
namespace {

using GltfGeometry = GltfFixture;

/// In a left-handed world the cross product of a clockwise triangle's edges points out of its front.
void expectAllFacing(const ModelPart& part, Vec3 direction) {
    ASSERT_GE(part.indices.size(), 3U);
    for (std::size_t first = 0; first < part.indices.size(); first += 3) {
        const auto getCorner = [&](std::size_t i) {
            return toGlm(part.vertices.at(part.indices[first + i]).position);
        };
        EXPECT_TRUE(isNear(
            toVec3(glm::normalize(glm::cross(getCorner(1) - getCorner(0), getCorner(2) - getCorner(0)))),
            direction));
        EXPECT_TRUE(isNear(part.vertices.at(part.indices[first]).normal, direction));
    }
}

Vec3 getBitangent(const Vertex& vertex) {
    return toVec3(glm::cross(toGlm(vertex.normal), toGlm(vertex.tangent)) * vertex.bitangentSign);
}

TEST_F(GltfGeometry, ConvertsToLeftHandedCoordinates) {
    rootMembers["nodes"] = R"([{"mesh": 0, "translation": [0, 0, 2]}])";
    const Model model = loadGltf();
    ASSERT_EQ(model.parts.size(), 1U);
    EXPECT_EQ(model.parts[0].indices.size(), 6U);
    expectAllFacing(model.parts[0], {0, 0, -1});
    EXPECT_TRUE(isNear(model.lower, {0, 0, -2}));
    EXPECT_TRUE(isNear(model.upper, {1, 1, -2}));
    EXPECT_EQ(notes, "");
}

TEST_F(GltfGeometry, ComposesNodeTransformsOfTheDefaultScene) {
    rootMembers["nodes"] =
        R"([{"mesh": 0, "scale": [2, 1, 1], "rotation": [0, 0.70710678, 0, 0.70710678]}, {"mesh": 0},
                       {"children": [0], "matrix": [1,0,0,0, 0,3,0,0, 0,0,1,0, 5,0,0,1]}])";
    rootMembers["scenes"] = R"([{"nodes": [1]}, {"nodes": [2]}])";
    rootMembers["scene"] = "1";
    const Model model = loadGltf();
    ASSERT_EQ(model.parts.size(), 1U);
    EXPECT_TRUE(isNear(model.parts[0].vertices[2].position, {5, 3, 2}));
    expectAllFacing(model.parts[0], {1, 0, 0});
}

TEST_F(GltfGeometry, NormalsStayPerpendicularUnderNonUniformAndZeroScale) {
    rootMembers["nodes"] =
        R"([{"scale": [1, 2, 1], "children": [1]}, {"mesh": 0, "rotation": [-0.38268343, 0, 0, 0.92387953]},
                       {"mesh": 0, "scale": [1, 1, 0]}])";
    const Model model = loadGltf();
    expectAllFacing(model.parts.at(0), {0, 0, -1});
    expectAllFacing(model.parts.at(1), toVec3(glm::normalize(glm::vec3(0, 1, -2))));
}

TEST_F(GltfGeometry, ProvidedAndGeneratedTangentsAgreeUnderReflection) {
    setMaterial(R"("normalTexture": {"index": 0})");
    rootMembers["nodes"] = R"([{"mesh": 0}, {"mesh": 0, "scale": [-1, 1, 1]}])";
    const Model generated = loadGltf();
    attributes["TANGENT"] = addFloatAccessor("VEC4", {1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1});
    const Model provided = loadGltf();
    for (const Model* model : {&generated, &provided}) {
        for (const int mirrored : {0, 1}) {
            const ModelPart& part = model->parts.at(mirrored);
            expectAllFacing(part, {0, 0, -1});
            EXPECT_TRUE(isNear(part.vertices[0].tangent, {mirrored == 1 ? -1.0F : 1.0F, 0, 0}));
            EXPECT_TRUE(isNear(getBitangent(part.vertices[0]), {0, 1, 0}));
        }
    }
}

TEST_F(GltfGeometry, SplitsVerticesOnAMirroredUvSeam) {
    setMaterial(R"("normalTexture": {"index": 0})");
    attributes["POSITION"] = addFloatAccessor("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0, -1, 0, 0});
    attributes["TEXCOORD_0"] = addFloatAccessor("VEC2", {0, 1, 1, 1, 0, 0, 1, 1});
    const ModelPart part = loadGltf().parts.at(0);
    for (std::size_t i = 0; i < 6; ++i) {
        EXPECT_TRUE(isNear(part.vertices.at(part.indices[i]).tangent, {i < 3 ? 1.0F : -1.0F, 0, 0}));
        EXPECT_TRUE(isNear(getBitangent(part.vertices.at(part.indices[i])), {0, 1, 0}));
    }
}

TEST_F(GltfGeometry, GeneratesFlatNormalsForStripsAndFans) {
    attributes.erase("NORMAL");
    for (const std::string& members :
         {formatText(R"("mode": 5, "indices": {})", addIndexAccessor({0, 1, 3, 2})),
          std::string(R"("mode": 6)")}) {
        primitive = members;
        const ModelPart part = loadGltf().parts.at(0);
        EXPECT_EQ(part.indices.size(), 6U);
        expectAllFacing(part, {0, 0, -1});
    }
}

TEST_F(GltfGeometry, ReadsInterleavedQuantisedAttributes) {
    setMaterial(R"("emissiveTexture": {"index": 0})");
    rootMembers["extensionsRequired"] = R"(["KHR_mesh_quantization"])";
    const int interleaved = addBufferView(
        std::vector<std::int16_t>{0, 0, 0, 9, 0, 0, 7, 0, 0, 9, 32767, -32768, 0, -3, 0, 9, 0, 0},
        R"(, "byteStride": 12)");
    attributes = {
        {"POSITION", addAccessor(interleaved, "VEC3", 5122, 3)},
        {"TEXCOORD_0", addAccessor(interleaved, "VEC2", 5122, 3, R"(, "byteOffset": 8, "normalized": true)")},
        {"NORMAL", addAccessor(addBufferView(std::vector<std::int8_t>(9, -127)), "VEC3", 5120, 3,
                               R"(, "normalized": true)")}};
    primitive = formatText(R"("indices": {})",
                           addAccessor(addBufferView(std::vector<std::uint8_t>{0, 1, 2}), "SCALAR", 5121, 3));
    const ModelPart part = loadGltf().parts.at(0);
    EXPECT_TRUE(isNear(part.vertices[1].position, {7, 0, 0}));
    EXPECT_TRUE(isNear(part.vertices[2].position, {0, -3, 0}));
    EXPECT_TRUE(isNear(part.vertices[2].normal, toVec3(glm::normalize(glm::vec3(-1, -1, 1)))));
    EXPECT_EQ(part.vertices[1].u, 1);
    EXPECT_EQ(part.vertices[1].v, -1);
}

TEST_F(GltfGeometry, AppliesSparseMorphTargetWithDefaultWeight) {
    const auto setSparseTarget = [&](std::uint32_t vertex) {
        const int target = addAccessor(
            -1, "VEC3", 5126, 4,
            formatText(
                R"(, "sparse": {{"count": 1, "indices": {{"bufferView": {}, "componentType": 5125}}, "values": {{"bufferView": {}}}}})",
                addBufferView(std::vector{vertex}), addBufferView(std::vector<float>{0, 8, 0})));
        primitive = formatText(R"("targets": [{{"POSITION": {}}}])", target);
    };
    rootMembers["nodes"] = R"([{"mesh": 0, "weights": [0.5]}])";
    setSparseTarget(2);
    const ModelPart part = loadGltf().parts.at(0);
    EXPECT_TRUE(isNear(part.vertices[1].position, {1, 0, 0}));
    EXPECT_TRUE(isNear(part.vertices[2].position, {1, 5, 0}));
    setSparseTarget(4);
    EXPECT_CONTAINS(getLoadError(), "sparse index is out of range");
}

TEST_F(GltfGeometry, SkinningIgnoresTheMeshNodeTransform) {
    attributes["JOINTS_0"] = addAccessor(addBufferView(std::vector<std::uint8_t>(16, 0)), "VEC4", 5121, 4);
    attributes["WEIGHTS_0"] = addFloatAccessor("VEC4", std::vector(16, 0.25F));
    rootMembers["nodes"] =
        R"([{"mesh": 0, "skin": 0, "translation": [50, 0, 0]}, {"translation": [0, 3, 0]}])";
    rootMembers["skins"] =
        formatText(R"([{{"joints": [1], "inverseBindMatrices": {}}}])",
                   addFloatAccessor("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1}));
    const Model model = loadGltf();
    EXPECT_TRUE(isNear(model.lower, {0, 2, 0}));
    expectAllFacing(model.parts.at(0), {0, 0, -1});
}

TEST_F(GltfGeometry, ExpandsGpuInstances) {
    rootMembers["nodes"] = formatText(
        R"([{{"mesh": 0, "scale": [2, 2, 2], "extensions": {{"EXT_mesh_gpu_instancing": {{"attributes": {{"TRANSLATION": {}}}}}}}}}])",
        addFloatAccessor("VEC3", {0, 0, 0, 4, 0, 0}));
    const Model model = loadGltf();
    EXPECT_EQ(model.parts.size(), 2U);
    EXPECT_TRUE(isNear(model.upper, {10, 2, 0}));
}

TEST_F(GltfGeometry, ConvertsPunctualLightIntensityAndDirection) {
    rootMembers["extensions"] = R"({"KHR_lights_punctual": {"lights": [
        {"type": "point", "intensity": 10, "color": [1, 0.5, 0]},
        {"type": "spot", "range": 4, "spot": {"innerConeAngle": 0.17453293}},
        {"type": "directional", "intensity": 3}, {"type": "directional"}]}})";
    rootMembers["nodes"] =
        R"([{"translation": [1, 2, 3], "extensions": {"KHR_lights_punctual": {"light": 0}}},
        {"scale": [5, 5, 5], "extensions": {"KHR_lights_punctual": {"light": 1}}},
        {"rotation": [-0.70710678, 0, 0, 0.70710678], "extensions": {"KHR_lights_punctual": {"light": 2}}},
        {"extensions": {"KHR_lights_punctual": {"light": 3}}}])";
    const Model model = loadGltf();
    ASSERT_EQ(model.lights.size(), 2U);
    const Light& point = model.lights[0];
    EXPECT_TRUE(isNear(point.position, {1, 2, -3}));
    // With glTF's BRDF, a white surface 1 m from 10 cd has a radiance of 10 / pi.
    EXPECT_FLOAT_EQ(point.intensity, 10 * std::numbers::inv_pi_v<float>);
    EXPECT_EQ(point.color, (Rgb{1, 0.5F, 0}));
    EXPECT_EQ(point.falloff, Falloff::gltf);
    EXPECT_TRUE(std::isinf(point.range));

    const Spot spot = model.lights[1].spot.value_or(Spot{});
    EXPECT_EQ(model.lights[1].range, 4);
    EXPECT_TRUE(isNear(spot.direction, {0, 0, 1}));
    EXPECT_FLOAT_EQ(spot.innerAngle, 10);
    EXPECT_FLOAT_EQ(spot.outerAngle, 45);

    ASSERT_TRUE(model.sun);
    EXPECT_TRUE(isNear(model.sun->direction, {0, 1, 0}));
    EXPECT_FLOAT_EQ(model.sun->intensity, 3 * std::numbers::inv_pi_v<float>);
    EXPECT_CONTAINS(notes, "brightest directional");
}

}  // namespace
}  // namespace skylume::test
