#include "render/gpu/device_fixture.hpp"
#include "shaders/test_atomics_comp.hpp"
#include "shaders/test_clear_words_comp.hpp"
#include "shaders/test_sample_uint_buffer_comp.hpp"
#include "shaders/test_store_3d_comp.hpp"
#include "shaders/test_store_cube_comp.hpp"

namespace skylume::gpu {
namespace {

class Compute : public DeviceTest {
protected:
    static float readWord(const Buffer& buffer, float index) {
        return sampleResource(shaders::testSampleUintBufferComp, SampledBuffer{&buffer}, {index}).r;
    }

    static void clearWords(const Buffer& buffer) {
        getDevice().executePass(
            ComputePass{.shader = &shaders::testClearWordsComp, .bindings = {{0, StorageBuffer{&buffer}}}});
    }

    static void runAtomics(const Buffer& buffer, std::uint32_t groupCount) {
        getDevice().executePass(ComputePass{.shader = &shaders::testAtomicsComp,
                                            .bindings = {{0, StorageBuffer{&buffer}}},
                                            .groupCounts = {groupCount, 1, 1}});
    }
};

TEST_F(Compute, StoresToEveryFaceOfACube) {
    const auto cube = getDevice().createTexture({.extent = {4, 4},
                                                 .format = Format::rgba32f,
                                                 .dimension = TextureDimension::cube,
                                                 .usage = TextureUsage::storage});
    getDevice().executePass(ComputePass{.shader = &shaders::testStoreCubeComp,
                                        .variant = 9,
                                        .bindings = {{0, StorageTexture{cube.get()}}},
                                        .groupCounts = {2, 2, 6}});
    for (std::uint32_t face = 0; face < 6; ++face) {
        EXPECT_EQ(readTexels(*cube, {.layer = face}).at(2 * 4 + 3),
                  (Rgba{3, 2, static_cast<float>(face), 9}));
    }
}

TEST_F(Compute, StoresToEverySliceOfAVolume) {
    const auto volume = getDevice().createTexture({.extent = {2, 2},
                                                   .format = Format::rgba32f,
                                                   .dimension = TextureDimension::texture3d,
                                                   .usage = TextureUsage::storage,
                                                   .depth = 3});
    getDevice().executePass(ComputePass{.shader = &shaders::testStore3dComp,
                                        .bindings = {{0, StorageTexture{volume.get()}}},
                                        .groupCounts = {1, 1, 3}});
    const std::vector<Rgba> texels = readTexels(*volume);
    EXPECT_EQ(texels.at(1), (Rgba{1, 0, 0, 0}));
    EXPECT_EQ(texels.at(2 * 4 + 2), (Rgba{0, 1, 2, 0}));
}

TEST_F(Compute, AtomicsLoseNoUpdates) {
    const auto buffer = getDevice().createBuffer({.usage = BufferUsage::storageR32ui, .byteCount = 16});
    for (const std::uint32_t groupCount : {10U, 3U}) {
        clearWords(*buffer);
        runAtomics(*buffer, groupCount);
        const auto threadCount = static_cast<float>(64 * groupCount);
        EXPECT_EQ(readWord(*buffer, 0), threadCount);
        EXPECT_EQ(readWord(*buffer, 1) + readWord(*buffer, 2), threadCount * (threadCount + 1) / 2);
    }
}

TEST_F(Compute, ReadsWritesOfEarlierDispatches) {
    const auto buffer = getDevice().createBuffer({.usage = BufferUsage::storageR32ui, .byteCount = 16});
    clearWords(*buffer);
    for (int iteration = 0; iteration < 5; ++iteration) {
        runAtomics(*buffer, 1);
    }
    EXPECT_EQ(readWord(*buffer, 0), 5 * 64);
}

TEST_F(Compute, WaitIdleReturnsGpuTimeSinceTheLastWait) {
    const auto buffer = getDevice().createBuffer({.usage = BufferUsage::storageR32ui, .byteCount = 16});
    clearWords(*buffer);
    runAtomics(*buffer, 100);
    EXPECT_GT(getDevice().waitIdle(), 0);
    EXPECT_EQ(getDevice().waitIdle(), 0);
}

}  // namespace
}  // namespace skylume::gpu
