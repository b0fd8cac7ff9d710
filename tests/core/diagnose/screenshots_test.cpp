#include <algorithm>

#include "core/diagnose/screenshot_helpers.hpp"
#include "skylume/debug_sky.hpp"
#include "skylume/image_io.hpp"
#include "skylume/resample.hpp"
#include "support/files.hpp"
#include "support/images.hpp"

namespace skylume::test {
namespace {

/// Copies `image` to offset `corner` on a uniform grey canvas of `size`, cropping as needed.
Image blitToCanvas(const Image& image, Extent size, glm::ivec2 corner, float gray = 0.2F) {
    return generateImage(size, PixelFormat::srgb8, [&](std::uint32_t x, std::uint32_t y) {
        const glm::uvec2 source = glm::ivec2(x, y) - corner;
        const bool isInside = source.x < image.width() && source.y < image.height();
        return isInside ? image.pixel(source.x, source.y) : Rgba{gray, gray, gray};
    });
}

TEST(Screenshots, OffCenterViewportIsNotParallax) {
    for (const SimulatedEngine& engine : {makeCornerView(), SimulatedEngine{.fov = 45}}) {
        const Diagnosis diagnosis = diagnose(blitToCanvas(renderScreenshot(engine), {900, 520}, {20, 40}));
        EXPECT_EQ(formatFindingKinds(diagnosis), "");
        EXPECT_NEAR(diagnosis.view.value_or(ProbeView{}).fov, engine.fov, 1);
    }
}

TEST(Screenshots, TitleBarDoesNotChangeTheDiagnosis) {
    const Diagnosis diagnosis =
        diagnose(blitToCanvas(renderScreenshot(makeCornerView()), {640, 390}, {0, 30}));
    EXPECT_EQ(formatFindingKinds(diagnosis), "");
    EXPECT_NEAR(diagnosis.view.value_or(ProbeView{}).fov, makeCornerView().fov, 1);
}

TEST(Screenshots, LetterboxIsExcludedFromTheViewport) {
    const Image screenshot = renderScreenshot(makeCornerView());
    const ProbeView unframedView = diagnose(screenshot).view.value_or(ProbeView{});
    for (const glm::ivec2 bars : {glm::ivec2(0, 60), glm::ivec2(110, 0)}) {
        const Extent size{screenshot.width() + 2 * bars.x, screenshot.height() + 2 * bars.y};
        const ProbeView view =
            diagnose(roundTripJpeg(blitToCanvas(screenshot, size, bars, 0), 80)).view.value_or(ProbeView{});
        EXPECT_NEAR(view.fov, makeCornerView().fov, 0.5);
        EXPECT_NEAR(view.horizontalFov, unframedView.horizontalFov, 0.5);
        EXPECT_FALSE(view.edges.empty());
        for (const ScreenLine& edge : view.edges) {
            EXPECT_GT(std::min(edge.fromX, edge.toX), bars.x - 3);
            EXPECT_GT(std::min(edge.fromY, edge.toY), bars.y - 3);
        }
    }
}

TEST(Screenshots, CropIsNotParallax) {
    EXPECT_EQ(formatFindingKinds(
                  diagnose(blitToCanvas(renderScreenshot(makeCornerView()), {480, 280}, {-140, -10}))),
              "");
}

TEST(Screenshots, PlanarReflectionIsNotAFaceFault) {
    for (const float heading : {10.0F, 45.0F}) {
        Image screenshot = renderScreenshot({.fov = 70, .heading = heading});
        for (std::uint32_t y = 0; y < screenshot.height() / 2; ++y) {
            std::ranges::copy(screenshot.row(y), screenshot.row(screenshot.height() - 1 - y).begin());
        }
        EXPECT_EQ(formatFindingKinds(diagnose(screenshot)), "") << heading;
    }
}

TEST(Screenshots, Accepts16BitAndFloatImages) {
    SimulatedEngine engine = makeCornerView();
    engine.swapsRedAndBlue = true;
    for (const PixelFormat format : {PixelFormat::srgb16, PixelFormat::rgba16f}) {
        EXPECT_EQ(formatFindingKinds(diagnose(renderScreenshot(engine).converted(format))), "red-blue");
    }
}

TEST(Screenshots, OtherImagesAreReportedAsNotProbe) {
    const Image gradient = generateImage({320, 200}, PixelFormat::srgb8, [](std::uint32_t, std::uint32_t y) {
        return Rgba{0.2F + static_cast<float>(y) / 1000, 0.4F + static_cast<float>(y) / 2000, 0.9F};
    });
    EXPECT_EQ(formatFindingKinds(diagnose(gradient)), "not-probe");
    EXPECT_EQ(formatFindingKinds(diagnose(renderSimulatedFrame(makeCornerView(), debugSky(64)).image)),
              "not-probe");
    const Diagnosis panorama = diagnose(toPanorama(getDefaultProbe()));
    EXPECT_EQ(formatFindingKinds(panorama), "not-probe");
    EXPECT_FALSE(panorama.view);
}

TEST(Screenshots, RoundedSquaresWithRandomCodesAreNotMarkers) {
    for (std::uint32_t seed = 1; seed <= 3; ++seed) {
        const float pitch = 60 + 35 * static_cast<float>(seed);
        const Image keys =
            generateImage({400, 300}, PixelFormat::srgb8, [&](std::uint32_t x, std::uint32_t y) {
                const glm::vec2 cells = glm::vec2(x, y) / pitch + 0.4F;
                const glm::vec2 offset = (glm::fract(cells) - 0.5F) * 11.8F;
                const glm::uvec2 bit = glm::floor(cells) * 4.0F + offset / 1.6F + 2.0F;
                const std::uint32_t hash = (bit.x * 374761393U + bit.y * 668265263U) * (2 * seed + 1);
                const bool isMark = std::max(std::abs(offset.x), std::abs(offset.y)) < 3.2F &&
                                    ((hash ^ (hash >> 13U)) * 1274126177U) >> 31U != 0;
                const bool isKey = glm::length(glm::max(glm::abs(offset) - 3.3F, 0.0F)) < 1.5F;
                return isKey && !isMark ? Rgba{0.8F, 0.6F, 0.2F} : Rgba{0.01F, 0.01F, 0.02F};
            });
        EXPECT_FALSE(diagnose(keys).view) << seed;
    }
}

TEST(Screenshots, DegenerateImageSizesHaveNoView) {
    for (const Extent size : {Extent{1, 1}, {3, 500}, {500, 2}}) {
        const Image screenshot = renderScreenshot({.size = size});
        const Diagnosis diagnosis = diagnose(screenshot);
        EXPECT_FALSE(diagnosis.view || diagnosis.ok());
        EXPECT_EQ(annotated(screenshot, diagnosis).extent(), size);
    }
}

TEST(Screenshots, SecondScreenshotResolvesAmbiguity) {
    SimulatedEngine engine{.fov = 45};
    engine.faces[getFaceIndex(Face::pz)].orientation.mirrored = true;
    const TempDirectory directory;
    const std::array files{directory / "front.bmp", directory / "right.bmp"};
    writeImage(files[0], renderScreenshot(engine));
    engine.heading = 90;
    writeImage(files[1], renderScreenshot(engine));

    EXPECT_EQ(formatFindingKinds(diagnose(std::span(files).first(1))[0]), "mirrored");
    const std::vector<Diagnosis> diagnoses = diagnose(files);
    EXPECT_EQ(diagnoses[0].findings.at(0).summary, "+Z is mirrored left to right");
    EXPECT_EQ(formatFindingKinds(diagnoses[1]), "");
}

TEST(Screenshots, SuggestedViewsCoverEveryFace) {
    std::vector<Diagnosis> diagnoses{diagnose(renderScreenshot({.fov = 45}))};
    EXPECT_EQ(diagnoses[0].seen, std::vector{Face::pz});
    for (int iteration = 0; iteration < 2; ++iteration) {
        const NextShot next = nextShot(diagnoses).value_or(NextShot{});
        diagnoses.push_back(diagnose(renderScreenshot({.heading = next.heading, .pitch = next.pitch})));
    }
    EXPECT_FALSE(nextShot(diagnoses));
}

}  // namespace
}  // namespace skylume::test
