#include <atomic>
#include <cstdlib>
#include <functional>
#include <new>

#include "skylume/skylume.hpp"
#include "support/files.hpp"

namespace {

/// Each allocation decrements this; the one that reads 0 fails.
std::atomic<std::int64_t> allocationsUntilFailure = -1;

}  // namespace

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    return allocationsUntilFailure-- == 0 ? nullptr : std::malloc(size);
}

void* operator new(std::size_t size) {
    if (void* const block = operator new(size, std::nothrow)) {
        return block;
    }
    throw std::bad_alloc();
}

// If these were inlined, GCC would warn about free() on a pointer from operator new.
[[gnu::noinline]] void operator delete(void* block) noexcept {
    std::free(block);
}

[[gnu::noinline]] void operator delete(void* block, std::size_t /*size*/) noexcept {
    std::free(block);
}

namespace skylume::test {
namespace {

class OutOfMemory : public testing::Test {
protected:
    /// Runs `action` repeatedly, failing its nth allocation for geometrically increasing n.
    template <typename Action>
    void expectOnlyErrors(const char* name, Action action) {
        SCOPED_TRACE(name);
        sweepAllocationFailures([&] { static_cast<void>(action()); });
    }

    TempDirectory directory;
    Cubemap cube = debugSky(8);
    StoredSky stored;

private:
    void sweepAllocationFailures(const std::function<void()>& action) {
        int errorCount = 0;
        for (std::int64_t failingIndex = 0, remainingCount = -1; remainingCount < 0;
             failingIndex += failingIndex / 2 + 1) {
            stored = {toCubemap(cube, {})};
            allocationsUntilFailure = failingIndex;
            try {
                action();
                remainingCount = allocationsUntilFailure.exchange(-1);
            } catch (const Error& error) {
                remainingCount = allocationsUntilFailure.exchange(-1);
                ++errorCount;
                EXPECT_CONTAINS(error.what(), "memory");
            } catch (const std::bad_alloc&) {
                FAIL() << "allocation " << failingIndex << " failed as std::bad_alloc";
            }
            for (const auto& entry : std::filesystem::recursive_directory_iterator(directory.getPath())) {
                EXPECT_NE(entry.path().extension(), ".tmp");
            }
        }
        EXPECT_GT(errorCount, 0);
    }
};

TEST_F(OutOfMemory, IsAnErrorInReadersAndWriters) {
    // OpenEXR's one-time initialization cannot be retried after a failure.
    static_cast<void>(readImage(saveSky(directory / "a.exr", cube).files[0]));
    for (const char* name :
         {"a.png", "a.jpg", "a.tga", "a.bmp", "a.webp", "a.hdr", "a.exr", "a.dds", "a.ktx", "a.ktx2"}) {
        const std::filesystem::path file = directory / name;
        expectOnlyErrors(name, [&] { return saveSky(file, cube); });
        // An explicit layout avoids listing the directory, where libstdc++ allocates in a noexcept function.
        expectOnlyErrors(name, [&] { return loadSky(file, {.read = {SkyLayout::equirect}}); });
    }
    const std::filesystem::path imagePath = directory / "b.png";
    expectOnlyErrors("writeImage", [&] { writeImage(imagePath, cube.face(Face::px)); });
    expectOnlyErrors("readImage", [&] { return readImage(imagePath); });
    expectOnlyErrors("encodeImage", [&] { return encodeImage(cube.face(Face::px), ImageType::png); });
    expectOnlyErrors("saveSkyFor",
                     [&] { return saveSkyFor(Engine::gl, directory.getPath(), std::move(stored)); });
}

TEST_F(OutOfMemory, IsAnErrorInSkyProcessing) {
    const Image panorama = toPanorama(cube);
    expectOnlyErrors("toPanorama", [&] { return toPanorama(cube); });
    expectOnlyErrors("toCubemap", [&] { return toCubemap(panorama); });
    expectOnlyErrors("addMips", [&] { addMips(std::get<Cubemap>(stored.pixels)); });
    expectOnlyErrors("scaleSky", [&] { scaleSky(stored, 2); });
    expectOnlyErrors("checkSky", [&] { return checkSky(stored); });
    expectOnlyErrors("fitHemisphere", [&] { return fitHemisphere(cube); });
    expectOnlyErrors("separateSun", [&] { return separateSun(cube); });
    expectOnlyErrors("bake", [&] { return bake(cube, {.size = 4}); });
    expectOnlyErrors("saveLighting",
                     [&] { return saveLighting(directory.getPath(), std::move(stored), {.size = 4}); });
    expectOnlyErrors("probeSky", [&] { return probeSky(8); });
    expectOnlyErrors("diagnose", [&] { return diagnose(panorama); });
}

TEST_F(OutOfMemory, IsAnErrorInScenes) {
    const std::filesystem::path file = directory / "a.toml";
    const Scene scene{.lights = std::vector<Light>(100), .objects = std::vector<Object>(100)};
    expectOnlyErrors("saveScene", [&] { saveScene(file, scene); });
    expectOnlyErrors("loadScene", [&] { return loadScene(file); });
    expectOnlyErrors("Oracle", [&] { return Oracle(scene, {}, nullptr); });
}

}  // namespace
}  // namespace skylume::test
