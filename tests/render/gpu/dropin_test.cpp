#include "render/gpu/device_fixture.hpp"
#include "shaders/test_dropin_comp.hpp"

#ifdef _WIN32
#include "dropinAsHlsl.h"
#endif

namespace skylume::gpu {
namespace {

class DropIn : public DeviceTest {
protected:
    /// The rows of dropin_calls.hlsli, computed from the formulas in docs/shading.md.
    static constexpr std::array<Rgba, 15> expected{{
        {2, 6, 5, 5},
        {2, 6, 0, 5},
        {1, 1, -1, 0},
        {0.6F, 0.8F, 0, 0},
        {0.17578F, 0.75F, 0.25F, 0.76453F},
        {0.23438F, 0.25F, 0, 0},
        {0.9F, 0.1F, 0, 0},
        {-0.6F, 0.8F, 0, 0.64288F},
        {0.33333F, 0.86466F, 0.98168F, 0},
        {0.125F, 0.125F, 0.125F, 0.73536F},
        {1.40148F, 2.80296F, 5.60593F, 1.5F},
        {0.625F, 0.375F, 1, 0},
        {0.4525F, 0.18F, 0.6325F, 0},
        {0.46830F, 0.63995F, 0.98326F, -0.21448F},
        {0.64114F, 0.76324F, 0.88084F, -0.18452F},
    }};

    static void expectReferenceValues(const Shader& shader) {
        // A column-major matrix, whose translation the skybox must ignore, followed by `numbers`.
        const std::array<float, 20> inputs{2, 0, 0, 1, 0, 3, 0, 0, 0, 0, 7, 1, 9, 9, 9, 9, 0, 1, 2, 4};
        const auto results = getDevice().createTexture(
            {.extent = {1, expected.size()}, .format = Format::rgba32f, .usage = TextureUsage::storage});
        getDevice().executePass(
            ComputePass{.shader = &shader,
                        .bindings = {{0, makeUniformData(inputs)}, {1, StorageTexture{results.get()}}}});
        const std::vector<Rgba> rows = readTexels(*results);
        ASSERT_EQ(rows.size(), expected.size());
        for (std::size_t row = 0; row < rows.size(); ++row) {
            for (const auto channel : {&Rgba::r, &Rgba::g, &Rgba::b, &Rgba::a}) {
                EXPECT_NEAR(rows[row].*channel, expected.at(row).*channel, 1e-4) << "row " << row;
            }
        }
    }
};

TEST_F(DropIn, FollowsTheFormulasAsGlsl) {
    expectReferenceValues(shaders::testDropinComp);
}

#ifdef _WIN32
TEST_F(DropIn, FollowsTheFormulasAsHlsl) {
    static const Shader shader{.name = "dropinAsHlsl", .dxbc = dropinAsHlsl};
    expectReferenceValues(shader);
}
#endif

}  // namespace
}  // namespace skylume::gpu
