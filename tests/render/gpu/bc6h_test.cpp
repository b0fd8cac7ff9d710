#include "support/bc6h.hpp"

#include <set>

#include "render/gpu/device_fixture.hpp"
#include "shaders/test_copy_texels_comp.hpp"
#include "support/images.hpp"

namespace skylume::gpu {
namespace {

class Bc6hOnDevice : public DeviceTest {
protected:
    static constexpr Extent extent{256, 128};

    static void expectHostDecoderMatches(Bytes blocks) {
        const auto source = getDevice().createTexture({.extent = extent, .format = Format::bc6h});
        const auto result = getDevice().createTexture(
            {.extent = extent, .format = Format::rgba32f, .usage = TextureUsage::storage});
        getDevice().writeResource(*source, {}, blocks);
        getDevice().executePass(
            ComputePass{.shader = &shaders::testCopyTexelsComp,
                        .bindings = {{0, SampledTexture{source.get()}}, {1, StorageTexture{result.get()}}},
                        .groupCounts = {extent.width / 4, extent.height / 4, 1}});
        const Image hostDecoded = test::decodeBlocks(blocks, extent);
        const std::vector<Rgba> texels = readTexels(*result);
        ASSERT_EQ(texels.size(), std::size_t{extent.width} * extent.height);
        std::uint32_t index = 0;
        for (const Rgba& texel : texels) {
            ASSERT_EQ(texel, hostDecoded.pixel(index % extent.width, index / extent.width))
                << "texel " << index;
            ++index;
        }
    }
};

TEST_F(Bc6hOnDevice, RandomBlocksDecodeAsOnTheHost) {
    std::mt19937 random(1);
    std::vector<std::byte> blocks(std::size_t{extent.width} * extent.height);
    std::ranges::generate(blocks, [&] { return static_cast<std::byte>(random()); });
    expectHostDecoderMatches(blocks);
}

TEST_F(Bc6hOnDevice, EncoderOutputDecodesAsOnTheHostInEveryMode) {
    // Two colors per block, whose contrast increases with x, plus noise that increases with y.
    std::mt19937 random(2);
    const auto randomSignedUnit = [&] { return static_cast<float>(random() % 2001) / 1000 - 1; };
    std::vector<float> tints(std::size_t{extent.width} * extent.height);
    std::ranges::generate(tints, randomSignedUnit);
    const test::Bc6hEncoding file(
        test::generateImage(extent, PixelFormat::rgba16f, [&](std::uint32_t x, std::uint32_t y) {
            const float contrast = std::exp2(static_cast<float>(x & ~3U) / 20 - 10);
            const float noiseAmplitude = contrast * static_cast<float>(y) / 500;
            const auto computeChannel = [&](std::uint32_t index) {
                return std::exp2(contrast * tints[(y / 4 * extent.width / 2 + x / 2) * 3 + index] +
                                 noiseAmplitude * randomSignedUnit());
            };
            return Rgba{computeChannel(0), computeChannel(1), computeChannel(2)};
        }));
    std::set<int> modes;
    for (std::size_t offset = 0; offset < file.blocks.size(); offset += 16) {
        const int code = std::to_integer<int>(file.blocks[offset]);
        modes.insert(code % 4 < 2 ? code % 4 : code % 32);
    }
    EXPECT_EQ(modes.size(), 14U);
    EXPECT_LT(file.error.getRelativeRms(), 0.1);
    expectHostDecoderMatches(file.blocks);
}

}  // namespace
}  // namespace skylume::gpu
