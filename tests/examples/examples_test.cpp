#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "base/text.hpp"
#include "io/files/paths.hpp"
#include "skylume/image_io.hpp"
#include "support/files.hpp"

namespace skylume {
namespace {

/// Runs a program and reads the image that its last argument names.
Image runAndReadImage(const std::vector<std::filesystem::path>& arguments) {
    std::string command;
    for (std::filesystem::path argument : arguments) {
        command += formatText("\"{}\" ", toText(argument.make_preferred()));
    }
#ifdef _WIN32
    // cmd strips the outermost quotes.
    EXPECT_EQ(_wsystem(toPath('"' + command + '"').c_str()), 0);
#else
    EXPECT_EQ(std::system(command.c_str()), 0);
#endif
    return readImage(arguments.back());
}

TEST(Examples, RenderSceneDrawsThreeSpheresUnderASky) {
    const test::TempDirectory directory;
    const Image image = runAndReadImage({toPath(RENDER_SCENE), directory / "spheres.png"});
    ASSERT_EQ(image.extent(), (Extent{640, 360}));

    const Rgba red = image.pixel(146, 215);
    const Rgba green = image.pixel(494, 235);
    const Rgba sky = image.pixel(320, 5);
    const Rgba mirroredSky = image.pixel(320, 165);
    EXPECT_GT(red.r, 3 * std::max(red.g, red.b));
    EXPECT_GT(green.g, 1.5 * std::max(green.r, green.b));
    EXPECT_GT(sky.b, std::max(sky.r, 0.3F));
    EXPECT_GT(mirroredSky.b, std::max(mirroredSky.r, 0.2F));
}

#ifdef _WIN32
void expectColor(const Rgba& pixel, const Rgb& expected) {
    EXPECT_NEAR(pixel.r, expected.r, 0.01);
    EXPECT_NEAR(pixel.g, expected.g, 0.01);
    EXPECT_NEAR(pixel.b, expected.b, 0.01);
}

/// A panorama whose colour in each direction is 0.5 + direction / 4.
Image makeDirectionPanorama() {
    Image sky({256, 128}, PixelFormat::srgb8);
    for (std::uint32_t y = 0; y < sky.height(); ++y) {
        for (std::uint32_t x = 0; x < sky.width(); ++x) {
            const float longitude = (static_cast<float>(x) - 127.5F) * 3.14159F / 128;
            const float latitude = (63.5F - static_cast<float>(y)) * 3.14159F / 128;
            const float radius = std::cos(latitude) / 4;
            sky.setPixel(x, y,
                         {0.5F + radius * std::sin(longitude), 0.5F + std::sin(latitude) / 4,
                          0.5F + radius * std::cos(longitude)});
        }
    }
    return sky;
}

Image runD3d11Sample(const Image& sky, const char* name) {
    const test::TempDirectory directory;
    writeImage(directory / name, sky);
    return runAndReadImage({toPath(D3D11_SKY), directory / name, directory / "shot.png"});
}

TEST(Examples, D3d11SkyDrawsTheSkyAndSpheresWithItsBakedLighting) {
    const Image image = runD3d11Sample(makeDirectionPanorama(), "небо 空.png");
    ASSERT_EQ(image.extent(), (Extent{960, 540}));

    // The top right corner looks along (0.585, 0.329, 0.741).
    expectColor(image.pixel(959, 0), {0.646F, 0.582F, 0.685F});
    expectColor(image.pixel(0, 539), {0.354F, 0.418F, 0.685F});

    // The visible centre of the smooth metal sphere has the normal (0.370, 0.074, -0.926) and reflects 0.9 of
    // the sky.
    expectColor(image.pixel(237, 318), {0.9F * 0.593F, 0.9F * 0.519F, 0.9F * 0.269F});

    // That of the rough dielectric sphere has the normal (-0.359, 0.252, -0.899); irradiance / pi is 0.5 +
    // normal / 6.
    expectColor(image.pixel(723, 440), {0.6F * 0.440F, 0.08F * 0.542F, 0.04F * 0.350F});
}

TEST(Examples, D3d11SkyCountsTheSunOnce) {
    // A black sky whose four pixels around -Z form a sun of intensity 1.
    Image sky({512, 256}, PixelFormat::rgba32f);
    std::ranges::fill(sky.bytes(), std::byte{0});
    for (const std::uint32_t x : {0U, 511U}) {
        sky.setPixel(x, 127, {5215, 5215, 5215});
        sky.setPixel(x, 128, {5215, 5215, 5215});
    }
    // The rough dielectric sphere has the radiance 0.899 (albedo + 0.01), which the filmic curve maps to
    // these values.
    expectColor(runD3d11Sample(sky, "sun.hdr").pixel(723, 440), {0.505F, 0.069F, 0.036F});
}
#endif

}  // namespace
}  // namespace skylume
