#include <cstring>

#include "render/gpu/device_fixture.hpp"
#include "shaders/test_color_frag.hpp"
#include "shaders/test_inputs_frag.hpp"
#include "shaders/test_sample_2d_comp.hpp"
#include "shaders/test_sample_msaa_comp.hpp"
#include "shaders/test_sample_shadow_comp.hpp"
#include "shaders/test_shape_vert.hpp"

namespace skylume::gpu {
namespace {

using Vector = std::array<float, 4>;

/// The uniform block of test_shape.vert.
struct ShapeBlock {
    Vector step{};
    Rgba color;
};

constexpr Rgba background{0, 0, 0.25F, 1};
constexpr ShapeBlock redShape{.color = {1, 0, 0, 1}};
constexpr ShapeBlock greenShape{.color = {0, 1, 0, 1}};

/// A clockwise triangle that covers the target.
std::vector<Vector> makeFullscreenTriangle(float depth) {
    return {{-1, 1, depth, 1}, {3, 1, depth, 1}, {-1, -3, depth, 1}};
}

/// A clockwise triangle that covers the center of the top left pixel of a 2x2 target, and no other.
std::vector<Vector> makeCornerTriangle() {
    return {{-1, 1, 1, 1}, {0.25F, 1, 1, 1}, {-1, -0.25F, 1, 1}};
}

class Draws : public DeviceTest {
protected:
    static std::unique_ptr<Texture> createRenderTarget(Format format, std::uint32_t sampleCount = 1) {
        return getDevice().createTexture({.extent = {2, 2},
                                          .format = format,
                                          .usage = TextureUsage::renderTarget,
                                          .sampleCount = sampleCount});
    }

    template <typename Element>
    static void overwriteBuffer(const Buffer& buffer, const std::vector<Element>& elements) {
        getDevice().writeResource(buffer, std::span(elements).size_bytes(), [&](std::span<std::byte> bytes) {
            std::memcpy(bytes.data(), elements.data(), bytes.size());
        });
    }

    template <typename Element>
    const Buffer* uploadBuffer(BufferUsage usage, const std::vector<Element>& elements) {
        buffers.push_back(getDevice().createBuffer({usage, std::span(elements).size_bytes()}));
        overwriteBuffer(*buffers.back(), elements);
        return buffers.back().get();
    }

    DrawCall makeDrawCall(const std::vector<Vector>& positions, const ShapeBlock& block,
                          RasterState state = {}) {
        return {.vertexShader = &shaders::testShapeVert,
                .fragmentShader = &shaders::testColorFrag,
                .state = state,
                .bindings = {{0, makeUniformData(block)},
                             {1, SampledBuffer{uploadBuffer(BufferUsage::texelRgba32f, positions)}}}};
    }

    std::vector<Rgba> renderDraws(const std::vector<DrawCall>& draws) const {
        getDevice().executePass(RenderPass{color.get(), depth.get(), background, draws});
        return readTexels(*color);
    }

    std::unique_ptr<Texture> color = createRenderTarget(Format::rgba32f);
    std::unique_ptr<Texture> depth = createRenderTarget(Format::depth32f);
    std::vector<std::unique_ptr<Buffer>> buffers;
};

TEST_F(Draws, UseYUpAndClockwiseFrontFaces) {
    const std::vector<Rgba> topLeft{redShape.color, background, background, background};
    std::vector<Vector> counterclockwise = makeCornerTriangle();
    std::swap(counterclockwise[1], counterclockwise[2]);
    EXPECT_EQ(renderDraws({makeDrawCall(makeCornerTriangle(), redShape)}), topLeft);
    EXPECT_EQ(renderDraws({makeDrawCall(counterclockwise, redShape)}), std::vector(4, background));
    EXPECT_EQ(renderDraws({makeDrawCall(counterclockwise, redShape, {.cullMode = CullMode::front})}),
              topLeft);
    EXPECT_EQ(renderDraws({makeDrawCall(makeCornerTriangle(), redShape, {.cullMode = CullMode::front})}),
              std::vector(4, background));
    EXPECT_EQ(renderDraws({makeDrawCall(counterclockwise, redShape, {.cullMode = CullMode::none})}), topLeft);
}

TEST_F(Draws, ApplyDepthTestAndDepthWriteState) {
    const auto renderVisibleColor = [&](RasterState red, float greenDepth, RasterState green) {
        return renderDraws({makeDrawCall(makeFullscreenTriangle(0.5F), redShape, red),
                            makeDrawCall(makeFullscreenTriangle(greenDepth), greenShape, green)})[0];
    };
    EXPECT_EQ(renderVisibleColor({}, 0.75F, {}), greenShape.color);
    EXPECT_EQ(renderVisibleColor({}, 0.5F, {}), redShape.color);
    EXPECT_EQ(renderVisibleColor({}, 0.5F, {.depthTest = DepthTest::greaterOrEqual}), greenShape.color);
    EXPECT_EQ(renderVisibleColor({}, 0.25F, {.depthTest = DepthTest::off}), greenShape.color);
    EXPECT_EQ(renderVisibleColor({.depthWrite = false}, 0.25F, {}), greenShape.color);
}

TEST_F(Draws, AreClippedToDepthsFromZeroToOne) {
    const RasterState state{.depthTest = DepthTest::greaterOrEqual};
    EXPECT_EQ(renderDraws({makeDrawCall(makeFullscreenTriangle(0), redShape, state)})[0], redShape.color);
    EXPECT_EQ(renderDraws({makeDrawCall(makeFullscreenTriangle(1.01F), redShape, state)})[0], background);
    EXPECT_EQ(renderDraws({makeDrawCall(makeFullscreenTriangle(-0.01F), redShape, state)})[0], background);
}

TEST_F(Draws, PassFragCoordInstanceVariantAndFacingToTheFragmentShader) {
    const ShapeBlock instancedShape{.step = {1, -1, 0, 0}};
    DrawCall draw = makeDrawCall(makeCornerTriangle(), instancedShape);
    draw.fragmentShader = &shaders::testInputsFrag;
    draw.instanceCount = 2;
    for (const float variant : {5.0F, 6.0F}) {
        draw.variant = static_cast<std::uint32_t>(variant);
        const std::vector<Rgba> expected{
            {0.5F, 0.5F, 0, variant}, background, background, {1.5F, 1.5F, 1, variant}};
        EXPECT_EQ(renderDraws({draw}), expected);
    }
}

TEST_F(Draws, FetchByIndexFromTheFirstIndex) {
    std::vector<Vector> positions = makeFullscreenTriangle(1);
    std::ranges::copy(makeCornerTriangle(), std::back_inserter(positions));
    DrawCall draw = makeDrawCall(positions, redShape);
    draw.indexBuffer = uploadBuffer(BufferUsage::index32, std::vector<std::uint32_t>{0, 1, 2, 4, 5, 3});
    draw.firstIndex = 3;
    EXPECT_EQ(renderDraws({draw}), (std::vector{redShape.color, background, background, background}));
}

TEST_F(Draws, DoNotLeakScissorState) {
    DrawCall clipped = makeDrawCall(makeFullscreenTriangle(0.75F), redShape);
    clipped.scissor = Rect{1, 0, {1, 1}};
    EXPECT_EQ(renderDraws({clipped, makeDrawCall(makeFullscreenTriangle(0.5F), greenShape)}),
              (std::vector{greenShape.color, redShape.color, greenShape.color, greenShape.color}));
}

TEST_F(Draws, BlendOverThePreviousPass) {
    const ShapeBlock translucentShape{.color = {1, 0, 0, 0.25F}};
    const std::array draws{makeDrawCall(makeFullscreenTriangle(1), translucentShape,
                                        {.depthTest = DepthTest::off, .alphaBlend = true})};
    getDevice().executePass(RenderPass{.colorTarget = color.get(), .clearColor = Rgba{0, 1, 0, 1}});
    getDevice().executePass(RenderPass{.colorTarget = color.get(), .draws = draws});
    EXPECT_EQ(readTexels(*color)[0], (Rgba{0.25F, 0.75F, 0, 1}));
}

TEST_F(Draws, UseBufferAndUniformContentsAtRecordingTime) {
    ShapeBlock block = redShape;
    const std::array draws{makeDrawCall(makeFullscreenTriangle(1), block)};
    getDevice().executePass(RenderPass{color.get(), depth.get(), background, draws});
    block = greenShape;
    overwriteBuffer(*buffers.back(), makeCornerTriangle());
    getDevice().executePass(RenderPass{color.get(), depth.get(), std::nullopt, draws});
    buffers.clear();
    EXPECT_EQ(readTexels(*color),
              (std::vector{greenShape.color, redShape.color, redShape.color, redShape.color}));
}

TEST_F(Draws, DepthOnlyOutputSupportsSamplingAndComparison) {
    std::array draws{makeDrawCall(makeFullscreenTriangle(0.5F), redShape)};
    draws[0].fragmentShader = nullptr;
    draws[0].scissor = Rect{0, 0, {2, 1}};
    getDevice().executePass(RenderPass{.depthTarget = depth.get(), .draws = draws});

    const SampledTexture pointSampled{depth.get(), {.filter = Filter::nearest}};
    EXPECT_EQ(sampleResource(shaders::testSample2dComp, pointSampled, {0.25F, 0.25F}).r, 0.5F);
    const auto sampleComparison = [&](float v, float reference) {
        const SampledTexture compared{depth.get(), {.filter = Filter::comparison}};
        return sampleResource(shaders::testSampleShadowComp, compared, {0.25F, v, reference}).r;
    };
    EXPECT_EQ(sampleComparison(0.25F, 0.5F), 1);
    EXPECT_EQ(sampleComparison(0.25F, 0.4F), 0);
    EXPECT_NEAR(sampleComparison(0.375F, 0.4F), 0.25, 0.01);
}

TEST_F(Draws, UseStandardMsaaSamplePositions) {
    const auto colors = createRenderTarget(Format::rgba16f, 4);
    const auto depths = createRenderTarget(Format::depth32f, 4);
    // Covers the upper half of the top row, which contains samples 0 and 1.
    const std::array draws{makeDrawCall({{-1, 0.5F, 1, 1}, {-1, 9, 1, 1}, {9, 0.5F, 1, 1}}, redShape)};
    getDevice().executePass(RenderPass{colors.get(), depths.get(), background, draws});
    for (const float sample : {0.0F, 1.0F, 2.0F, 3.0F}) {
        EXPECT_EQ(sampleResource(shaders::testSampleMsaaComp, SampledTexture{colors.get()}, {0, 0, sample}),
                  sample < 2 ? redShape.color : background);
    }
}

}  // namespace
}  // namespace skylume::gpu
