#include "skylume/resample.hpp"

#include <numbers>

#include "core/cubemap/sampler.hpp"
#include "skylume/repair.hpp"
#include "support/skies.hpp"

namespace skylume::test {
namespace {

using std::numbers::pi;

glm::vec3 getPanoramaDirection(std::uint32_t x, std::uint32_t y, Extent extent) {
    const double longitude = 2 * pi * ((x + 0.5) / extent.width - 0.5);
    const double colatitude = pi * (y + 0.5) / extent.height;
    return {std::sin(colatitude) * std::sin(longitude), std::cos(colatitude),
            std::sin(colatitude) * std::cos(longitude)};
}

Rgba encodeDirection(glm::vec3 direction) {
    return toRgba(direction + 1.0F);
}

Image makePanorama(Extent extent, const std::function<Rgba(glm::vec3)>& computeColor) {
    return generateImage(extent, PixelFormat::rgba32f, [&](std::uint32_t x, std::uint32_t y) {
        return computeColor(getPanoramaDirection(x, y, extent));
    });
}

float computeDirectionError(const Rgba& color, glm::vec3 direction, float yaw) {
    return glm::distance(glm::vec3(toGlm(color)) - 1.0F, rotateAboutY(direction, -yaw));
}

/// For a sky whose color encodes its direction: approximately the largest angular error, in radians.
float computeMaxError(const Cubemap& cube, float yaw = 0) {
    float maxError = 0;
    const std::uint32_t size = cube.size();
    for (const Face face : allFaces) {
        for (std::uint32_t i = 0; i < size * size; ++i) {
            const float error = computeDirectionError(cube.face(face).pixel(i % size, i / size),
                                                      getTexelDirection(face, i % size, i / size, size), yaw);
            maxError = error <= maxError ? maxError : std::isnan(error) ? 9 : error;
        }
    }
    return maxError;
}

float computeMaxError(const Image& panorama, float yaw = 0) {
    float maxError = 0;
    const std::uint32_t width = panorama.width();
    for (std::uint32_t i = 0; i < width * panorama.height(); ++i) {
        const float error =
            computeDirectionError(panorama.pixel(i % width, i / width),
                                  getPanoramaDirection(i % width, i / width, panorama.extent()), yaw);
        maxError = error <= maxError ? maxError : std::isnan(error) ? 9 : error;
    }
    return maxError;
}

/// The red channel's integral over the sphere, with each pixel's exact solid angle.
double computeFlux(const Image& panorama) {
    double flux = 0;
    for (std::uint32_t y = 0; y < panorama.height(); ++y) {
        const double band = std::cos(pi * y / panorama.height()) - std::cos(pi * (y + 1) / panorama.height());
        for (std::uint32_t x = 0; x < panorama.width(); ++x) {
            flux += panorama.pixel(x, y).r * band * 2 * pi / panorama.width();
        }
    }
    return flux;
}

double computeFlux(const Cubemap& cube, std::uint32_t level = 0) {
    const std::uint32_t size = cube.size(level);
    const auto integrateSolidAngle = [&](std::uint32_t x, std::uint32_t y) {
        const double s = 2.0 * x / size - 1;
        const double t = 2.0 * y / size - 1;
        return std::atan2(s * t, std::sqrt(s * s + t * t + 1));
    };
    double flux = 0;
    for (std::uint32_t i = 0; i < 6 * size * size; ++i) {
        const std::uint32_t x = i % size;
        const std::uint32_t y = i / size % size;
        if (const float red = getFaces(cube, level)[i / size / size].pixel(x, y).r; red != 0) {
            flux += red * (integrateSolidAngle(x, y) - integrateSolidAngle(x + 1, y) -
                           integrateSolidAngle(x, y + 1) + integrateSolidAngle(x + 1, y + 1));
        }
    }
    return flux;
}

TEST(Resample, PanoramaToCubePreservesDirections) {
    for (const Extent extent : {Extent{256, 128}, Extent{250, 125}, Extent{255, 110}}) {
        const Image panorama = makePanorama(extent, encodeDirection);
        for (const std::uint32_t size : {16U, 33U, 64U, 101U}) {
            for (const float yaw : {0.0F, 90.0F, -37.0F}) {
                EXPECT_LT(computeMaxError(toCubemap(panorama, {size, yaw}), yaw), 0.012F)
                    << extent.width << " to " << size << " at " << yaw;
            }
        }
    }
}

TEST(Resample, TiltConservesASunAtThePole) {
    for (const std::uint32_t row : {0U, 1U, 255U}) {
        const Image panorama =
            generateImage({512, 256}, PixelFormat::rgba32f,
                          [&](std::uint32_t, std::uint32_t y) { return Rgba{y == row ? 1000.0F : 0.0F}; });
        for (const auto& [size, pitch] : {std::pair(8U, 12.0F), {37U, 61.0F}, {128U, 0.3F}}) {
            const ResampleOptions options{.size = size, .yaw = 10, .pitch = pitch, .roll = pitch / 3};
            EXPECT_NEAR(computeFlux(toCubemap(panorama, options)) / computeFlux(panorama), 1, 0.005)
                << row << ' ' << size;
            EXPECT_NEAR(computeFlux(toPanorama(panorama, options)) / computeFlux(panorama), 1, 0.005)
                << row << ' ' << size;
        }
    }
}

TEST(Resample, CubeToPanoramaAndCubePreservesDirections) {
    for (const std::uint32_t sourceSize : {64U, 63U}) {
        const Cubemap cube = makeCubemap(sourceSize, PixelFormat::rgba32f, encodeDirection);
        for (const std::uint32_t size : {31U, 32U, 64U, 101U}) {
            for (const float yaw : {0.0F, 90.0F, 21.0F}) {
                EXPECT_LT(computeMaxError(toPanorama(cube, {size, yaw}), yaw), 0.012F)
                    << sourceSize << " to " << size << " at " << yaw;
                EXPECT_LT(computeMaxError(toCubemap(cube, {size, yaw}), yaw), 0.012F)
                    << sourceSize << " to " << size << " at " << yaw;
            }
        }
    }
}

TEST(Resample, PanoramaToPanoramaPreservesDirections) {
    const Image panorama = makePanorama({256, 128}, encodeDirection);
    for (const std::uint32_t size : {21U, 64U, 90U}) {
        for (const float yaw : {0.0F, 90.0F, -45.0F, 10.0F}) {
            EXPECT_LT(computeMaxError(toPanorama(panorama, {size, yaw}), yaw), 0.012F)
                << size << " at " << yaw;
        }
    }
}

TEST(Resample, UniformSkyKeepsItsFluxAtExtremeSizes) {
    const auto getGray = [](glm::vec3) { return Rgba{0.5F, 0.5F, 0.5F}; };
    for (const std::uint32_t sourceSize : {1U, 2U, 3U, 5U, 130U}) {
        const Cubemap cube = makeCubemap(sourceSize, PixelFormat::rgba32f, getGray);
        const Image panorama = makePanorama({4 * sourceSize - 2, sourceSize}, getGray);
        for (const std::uint32_t size : {1U, 2U, 3U, 7U, 40U}) {
            const ResampleOptions options{size, size == 7 ? 30.0F : 0.0F};
            for (const double flux :
                 {computeFlux(toCubemap(cube, options)), computeFlux(toCubemap(panorama, options)),
                  computeFlux(toPanorama(cube, options)), computeFlux(toPanorama(panorama, options))}) {
                EXPECT_NEAR(flux, 2 * pi, 1e-3) << sourceSize << " to " << size;
            }
        }
    }
}

TEST(Resample, OnePixelSunKeepsItsEnergyAtPolesWrapAndCorners) {
    const Extent extent{512, 256};
    for (const glm::uvec2 sun :
         {glm::uvec2(0, 128), {511, 60}, {100, 0}, {301, 255}, {37, 3}, {64, 77}, {256, 64}, {200, 111}}) {
        const Image panorama = generateImage(
            extent, PixelFormat::rgba32f,
            [&](std::uint32_t x, std::uint32_t y) { return Rgba{glm::uvec2(x, y) == sun ? 1e5F : 0}; });
        for (const std::uint32_t size : {16U, 37U, 128U}) {
            EXPECT_NEAR(computeFlux(toCubemap(panorama, {size})) / computeFlux(panorama), 1, 0.005)
                << sun.x << ", " << sun.y << " to " << size;
        }
    }
}

TEST(Resample, MipsYawAndPanoramasConserveTexelEnergy) {
    Cubemap cube = makeCubemap(100, PixelFormat::rgba32f, [](glm::vec3) { return Rgba{}; });
    cube.face(Face::nx).setPixel(99, 13, {1e5F});
    const double flux = computeFlux(cube);
    EXPECT_NEAR(computeFlux(toPanorama(cube)) / flux, 1, 0.005);
    EXPECT_NEAR(computeFlux(toCubemap(cube, {.yaw = 33})) / flux, 1, 0.005);
    addMips(cube);
    ASSERT_EQ(cube.levels(), 7);
    for (std::uint32_t level = 1; level < cube.levels(); ++level) {
        EXPECT_NEAR(computeFlux(cube, level) / flux, 1, 0.005) << level;
    }
}

TEST(Resample, FiltersInLinearLight) {
    const Image checkerboard = generateImage(
        {256, 128}, PixelFormat::srgb8,
        [](std::uint32_t x, std::uint32_t y) { return (x + y) % 2 == 0 ? Rgba{1, 1, 1} : Rgba{}; });
    const Cubemap cube = toCubemap(checkerboard, {4});
    EXPECT_EQ(cube.format(), PixelFormat::srgb8);
    EXPECT_NEAR(cube.face(Face::px).pixel(1, 1).g, 0.5, 0.01);
}

TEST(Resample, PreservesOpaqueAlpha) {
    const Image panorama = toPanorama(makeCubemap(40, PixelFormat::rgba32f), {7});
    for (std::uint32_t i = 0; i < 28 * 14; ++i) {
        ASSERT_EQ(panorama.pixel(i % 28, i / 28).a, 1);
    }
}

TEST(Resample, QuarterYawsAreLossless) {
    const Cubemap cube = makeCubemap(9);
    Cubemap rotated = toCubemap(cube, {.yaw = 90});
    EXPECT_TRUE(haveSamePixels(rotated.face(Face::px), cube.face(Face::pz)));
    for (int i = 0; i < 3; ++i) {
        rotated = toCubemap(rotated, {.yaw = 90});
    }
    EXPECT_TRUE(haveSameFaces(rotated, cube));
    EXPECT_TRUE(
        haveSamePixels(mirroredInX(cube).face(Face::px), orientImage(cube.face(Face::nx), {0, true})));
}

TEST(Resample, MipsOfASmoothSkyHaveNoSeams) {
    Cubemap cube = makeCubemap(128, PixelFormat::rgba32f, encodeDirection);
    addMips(cube);
    ASSERT_EQ(cube.levels(), 8);
    for (std::uint32_t level = 0; cube.size(level) > 2; ++level) {
        Cubemap::Faces faces;
        std::ranges::transform(getFaces(cube, level), faces.begin(), &Image::clone);
        const SkyCheck check = checkSky(Cubemap(std::move(faces)));
        EXPECT_LT(check.seamRatio, 1.2F) << level;
        EXPECT_TRUE(check.ok()) << level;
    }
}

TEST(CubemapSampler, BlendsAcrossEdgesAndCorners) {
    const Cubemap cube = makeCubemap(32, PixelFormat::rgba32f, encodeDirection);
    for (const glm::vec3 direction : {glm::vec3(1, 1, 1),
                                      {-1, 1, 0.3F},
                                      {0.2F, -1, -1},
                                      {1, 0.5F, -1},
                                      {0.1F, 0.2F, 1},
                                      {-1, -1, 0.99F}}) {
        EXPECT_LT(computeDirectionError(toRgba(sampleCubemap(cube, direction)), glm::normalize(direction), 0),
                  0.008F);
    }
}

TEST(Orientation, CompositionMatchesImageTransforms) {
    std::mt19937 random(1);
    const Image image = makeNoiseImage({5, 3}, PixelFormat::srgb16, random);
    EXPECT_EQ(orientImage(image, {1}).pixel(2, 0), image.pixel(0, 0));
    for (const Orientation a : allOrientations) {
        EXPECT_EQ(a.composeWith(a.getInverse()), Orientation{});
        for (const Orientation b : allOrientations) {
            EXPECT_TRUE(
                haveSamePixels(orientImage(orientImage(image, a), b), orientImage(image, a.composeWith(b))));
        }
    }
}

}  // namespace
}  // namespace skylume::test
