#include "core/cubemap/layouts.hpp"

#include "skylume/resample.hpp"
#include "support/skies.hpp"

namespace skylume::test {
namespace {

void copyToCell(Image& image, const Image& face, std::uint32_t column, std::uint32_t row) {
    for (std::uint32_t i = 0; i < face.width() * face.height(); ++i) {
        const std::uint32_t x = i % face.width();
        const std::uint32_t y = i / face.width();
        image.setPixel(column * face.width() + x, row * face.height() + y, face.pixel(x, y));
    }
}

TEST(Layouts, AllCrossVariantsUnpackToTheSameCubemap) {
    const Cubemap cube = makeCubemap(32);
    const auto unpackCross = [](const Image& image, SkyLayout layout) {
        return unpackFaces(image, layout, "cross", {});
    };

    Image upright = packFaces(cube, SkyLayout::vcross);
    copyToCell(upright, cube.face(Face::nz), 1, 3);
    EXPECT_TRUE(haveSameFaces(unpackCross(upright, SkyLayout::vcross), cube));

    Image withFilledCorners = packFaces(cube, SkyLayout::cross);
    for (const std::uint32_t cell : {0, 2, 3, 8, 10, 11}) {
        copyToCell(withFilledCorners, cube.face(Face::px), cell % 4, cell / 4);
    }
    EXPECT_TRUE(haveSameFaces(unpackCross(withFilledCorners, SkyLayout::cross), cube));

    Image shifted = generateImage({128, 96}, PixelFormat::srgb8,
                                  [](std::uint32_t, std::uint32_t) { return Rgba{1, 1, 1}; });
    const std::array cells{7U, 5U, 2U, 10U, 6U, 4U};
    for (const Face face : allFaces) {
        copyToCell(shifted, cube.face(face), cells.at(getFaceIndex(face)) % 4,
                   cells.at(getFaceIndex(face)) / 4);
    }
    EXPECT_TRUE(haveSameFaces(unpackCross(shifted, SkyLayout::cross), cube));
}

TEST(Layouts, LetterFRoundTripsThroughACubemap) {
    const auto isInsideLetter = [](std::uint32_t x, std::uint32_t y) {
        return x >= 180 && y >= 48 && (x < 186 ? y < 80 : x < 204 && (y < 54 || (y >= 62 && y < 68)));
    };
    const Image panorama = generateImage(
        {256, 128}, PixelFormat::srgb8,
        [&](std::uint32_t x, std::uint32_t y) { return Rgba{isInsideLetter(x, y) ? 1.0F : 0}; });
    const Cubemap cube = toCubemap(panorama);
    EXPECT_EQ(cube.face(Face::px).pixel(24, 42).r, 1) << "the bottom of the stem is at the lower left of +X";
    EXPECT_EQ(cube.face(Face::px).pixel(39, 42).r, 0);
    const Image roundTrip = toPanorama(cube);
    int mismatchCount = 0;
    for (std::uint32_t i = 0; i < 256 * 128; ++i) {
        mismatchCount +=
            (roundTrip.pixel(i % 256, i / 256).r > 0.5F) != isInsideLetter(i % 256, i / 256) ? 1 : 0;
    }
    EXPECT_LE(mismatchCount, 10) << "only its ten corners may be rounded";
}

}  // namespace
}  // namespace skylume::test
