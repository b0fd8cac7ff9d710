#include <gtest/gtest.h>

#include <array>
#include <cmath>

#include "mock_backend.hpp"

namespace skylume::test {
namespace {

class RuntimeLights : public testing::Test, protected MockScene {
protected:
    void SetUp() override {
        ASSERT_EQ(createObjects(), SKYLUME_SUCCESS);
        expectSuccess(skylumeBeginFrame(context));
    }
    void TearDown() override { expectSuccess(skylumeEndFrame(context)); }

    static void expectMessage(SkylumeResult result, std::string_view expectedText) {
        EXPECT_EQ(result, SKYLUME_ERROR_INVALID_ARGUMENT) << expectedText;
        EXPECT_TRUE(std::string_view(skylumeGetErrorMessage()).contains(expectedText))
            << skylumeGetErrorMessage();
    }
};

TEST_F(RuntimeLights, InvalidLightsAreNamedByIndexAndMember) {
    const auto expectInvalidLight = [this](const SkylumeLight& light, std::string_view member) {
        const std::array lights{SkylumeLight{.range = 1}, light};
        expectMessage(skylumeUpdateLights(lightGrid, lights.data(), 2, nullptr, nullptr), member);
        std::array<SkylumePackedLight, 2> packedLights{};
        expectMessage(skylumePackLights(lights.data(), 2, packedLights.data()), member);
    };
    expectInvalidLight({}, "lights[1].range");
    expectInvalidLight({.position = {0, NAN, 0}, .range = 1}, "lights[1].position");
    expectInvalidLight({.range = 1, .color = {0, 0, -1}}, "lights[1].color");
    expectInvalidLight({.range = 1, .falloff = static_cast<SkylumeFalloff>(5)}, "lights[1].falloff");
    expectInvalidLight({.range = 1, .outerAngle = 30}, "lights[1].direction");
    expectInvalidLight({.range = 1, .direction = {1}, .innerAngle = 40, .outerAngle = 30},
                       "lights[1].outerAngle");
    expectMessage(skylumeUpdateLights(lightGrid, nullptr, 1, nullptr, nullptr), "lights must not be null");
    expectMessage(skylumeUpdateLights(lightGrid, nullptr, 1000, nullptr, nullptr), "lightCount");
    const SkylumeLightView invertedBounds{.boundsMin = {1, 0, 0}};
    expectMessage(skylumeUpdateLights(lightGrid, nullptr, 0, nullptr, &invertedBounds), "view.boundsMin");
}

TEST_F(RuntimeLights, PackingFollowsTheDocumentedLayout) {
    const SkylumeLight light{.position = {1, 2, 3},
                             .color = {4, 5, 6},
                             .falloff = SKYLUME_FALLOFF_QUADRATIC,
                             .direction = {0, -3, 0},
                             .outerAngle = 60,
                             .skipShadows = true};
    SkylumePackedLight packed{};
    expectSuccess(skylumePackLights(&light, 1, &packed));
    EXPECT_EQ(packed.range, 1e18F);
    EXPECT_EQ(packed.type, 3 + 8);
    EXPECT_FLOAT_EQ(packed.cone[1], -2);
    EXPECT_FLOAT_EQ(packed.cone[3], -1);
}

TEST_F(RuntimeLights, InvalidOccludersAreRefused) {
    constexpr std::array<float, 9> positions{0, 0, 0, 1, 0, 0, 0, INFINITY, 0};
    constexpr std::array<std::uint32_t, 3> indices{0, 1, 2};
    const auto expectInvalidMesh = [this](const SkylumeOccluderMesh& mesh, std::string_view expectedText) {
        const SkylumeOccludersDesc desc{&mesh, 1, 1};
        SkylumeOccluders* created = nullptr;
        expectMessage(skylumeCreateOccluders(context, &desc, &created), expectedText);
    };
    expectInvalidMesh({positions.data(), 0, 3, indices.data(), 2}, "indexCount");
    expectInvalidMesh({positions.data(), 6, 3, indices.data(), 3}, "positionStride");
    expectInvalidMesh({positions.data(), 0, 2, indices.data(), 3}, "the index 2");
    expectInvalidMesh({positions.data(), 0, 3, indices.data(), 3}, "positions");
    expectInvalidMesh({nullptr, 0, 3, indices.data(), 3}, "must not be null");

    const SkylumeOccluderInstance missingMesh{.meshIndex = 1};
    expectMessage(skylumeUpdateOccluders(occluders, &missingMesh, 1), "instances[0].meshIndex");
    const SkylumeOccluderInstance invalidTransform{.transform = {{NAN}}};
    expectMessage(skylumeUpdateOccluders(occluders, &invalidTransform, 1), "instances[0].transform");
}

TEST_F(RuntimeLights, ALightBufferMustHoldTheLights) {
    const SkylumeResource* buffer = nullptr;
    expectSuccess(skylumeImportBuffer(context, &importedResource, 30, &buffer));
    SkylumeLightGrid* grid = nullptr;
    SkylumeLightGridDesc desc{.maxLightCount = 11, .lightBuffer = buffer};
    expectMessage(skylumeCreateLightGrid(context, &desc, &grid), "holds 10 lights");
    desc.lightStride = 40;
    expectMessage(skylumeCreateLightGrid(context, &desc, &grid), "desc.lightStride");
    desc.lightBuffer = cubemap;
    expectMessage(skylumeCreateLightGrid(context, &desc, &grid), "not an imported buffer");
    skylumeReleaseBuffer(context, buffer);
}

}  // namespace
}  // namespace skylume::test
