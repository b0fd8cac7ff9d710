#include <random>

#include "render/gpu/device_fixture.hpp"
#include "shaders/test_sample_2d_comp.hpp"
#include "shaders/test_sample_3d_comp.hpp"
#include "shaders/test_sample_cube_comp.hpp"
#include "support/files.hpp"

namespace skylume::gpu {
namespace {

class Textures : public DeviceTest {
protected:
    static void writeTexels(const Texture& texture, Subresource subresource,
                            const std::vector<Rgba>& texels) {
        getDevice().writeResource(texture, subresource, std::as_bytes(std::span(texels)));
    }

    /// Writes different random bytes to every subresource before reading any back.
    static void expectRoundTrip(const TextureDesc& desc) {
        const auto texture = getDevice().createTexture(desc);
        std::minstd_rand random(1);
        std::vector<std::pair<Subresource, std::vector<std::byte>>> written;
        for (std::uint32_t index = 0; index < desc.levelCount * desc.getLayerCount(); ++index) {
            const Subresource subresource{index % desc.levelCount, index / desc.levelCount};
            std::vector<std::byte> bytes(computeHostLayout(desc, subresource.level).getByteCount());
            // The mask keeps floats finite and avoids values with several encodings.
            std::ranges::generate(bytes, [&] { return static_cast<std::byte>(random() & 0x3dU); });
            getDevice().writeResource(*texture, subresource, bytes);
            written.emplace_back(subresource, bytes);
        }
        ASSERT_FALSE(written.empty());
        for (const auto& [subresource, expected] : written) {
            std::vector<std::byte> bytes(expected.size());
            getDevice().readTexture(*texture, subresource, bytes);
            EXPECT_TRUE(bytes == expected)
                << "level " << subresource.level << ", layer " << subresource.layer;
        }
    }
};

TEST_F(Textures, RoundTripInEveryFormatAndDimension) {
    for (const Format format : {Format::rgba8, Format::rgba8Srgb, Format::rgba16, Format::rgba16f,
                                Format::rgba32f, Format::rgb9e5, Format::r11g11b10f}) {
        SCOPED_TRACE(static_cast<int>(format));
        expectRoundTrip({.extent = {13, 5}, .format = format, .levelCount = 4});
        expectRoundTrip(
            {.extent = {6, 6}, .format = format, .dimension = TextureDimension::cube, .levelCount = 3});
    }
    expectRoundTrip(
        {.extent = {8, 8}, .format = Format::bc6h, .dimension = TextureDimension::cube, .levelCount = 4});
    expectRoundTrip(
        {.extent = {5, 3}, .format = Format::rgba16f, .dimension = TextureDimension::texture3d, .depth = 4});
}

TEST_F(Textures, ExceedingTheDeviceLimitThrows) {
    EXPECT_CONTAINS(
        test::captureErrorMessage([] { return getDevice().createTexture({.extent = {1 << 20, 4}}); }),
        "1048576");
}

TEST_F(Textures, ApplySamplerFilterAndAddressMode) {
    const auto texture =
        getDevice().createTexture({.extent = {2, 1}, .format = Format::rgba32f, .levelCount = 2});
    writeTexels(*texture, {}, {{.r = 0}, {.r = 8}});
    writeTexels(*texture, {.level = 1}, {{.r = 100}});
    const auto sampleRed = [&](SamplerDesc sampler, float u, float level = 0) {
        return sampleResource(shaders::testSample2dComp, SampledTexture{texture.get(), sampler},
                              {u, 0.5F, 0, level})
            .r;
    };
    EXPECT_EQ(sampleRed({.filter = Filter::nearest}, 0.375F), 0);
    EXPECT_EQ(sampleRed({}, 0.375F), 2);
    EXPECT_EQ(sampleRed({}, 0.25F, 0.5F), 50);
    EXPECT_EQ(sampleRed({.addressU = AddressMode::clamp}, 1.75F), 8);
    EXPECT_EQ(sampleRed({.addressU = AddressMode::mirror}, 1.75F), 0);
    EXPECT_EQ(sampleRed({.addressU = AddressMode::mirror}, 1.25F), 8);
    EXPECT_EQ(sampleRed({.addressU = AddressMode::repeat}, 1.25F), 0);
}

TEST_F(Textures, SrgbIsDecodedWhenSampled) {
    const auto texture = getDevice().createTexture({.extent = {1, 1}, .format = Format::rgba8Srgb});
    getDevice().writeResource(*texture, {}, std::vector(4, std::byte{128}));
    const Rgba texel = sampleResource(shaders::testSample2dComp, SampledTexture{texture.get()}, {});
    EXPECT_NEAR(texel.r, 0.2159, 0.002);
    EXPECT_NEAR(texel.a, 0.502, 0.001);
}

TEST_F(Textures, CubeLayersAreInFaceOrderAndFilterSeamlessly) {
    const auto cube = getDevice().createTexture(
        {.extent = {2, 2}, .format = Format::rgba32f, .dimension = TextureDimension::cube});
    for (std::uint32_t face = 0; face < 6; ++face) {
        writeTexels(*cube, {.layer = face}, std::vector(4, Rgba{.r = static_cast<float>(face)}));
    }
    for (std::uint32_t face = 0; face < 6; ++face) {
        std::array<float, 4> direction{};
        direction.at(face / 2) = face % 2 == 0 ? 1 : -1;
        EXPECT_EQ(sampleResource(shaders::testSampleCubeComp, SampledTexture{cube.get()}, direction).r, face);
    }
    EXPECT_NEAR(sampleResource(shaders::testSampleCubeComp, SampledTexture{cube.get()}, {1, 0, 1}).r, 2,
                0.02);
}

TEST_F(Textures, Texture3dIsFilteredBetweenSlices) {
    const auto volume = getDevice().createTexture(
        {.extent = {1, 1}, .format = Format::rgba32f, .dimension = TextureDimension::texture3d, .depth = 2});
    writeTexels(*volume, {}, {{.r = 0}, {.r = 8}});
    const SampledTexture repeating{volume.get(), {.addressV = AddressMode::repeat}};
    EXPECT_EQ(sampleResource(shaders::testSample3dComp, repeating, {0.5F, 0.5F, 1.375F}).r, 2);
}

}  // namespace
}  // namespace skylume::gpu
