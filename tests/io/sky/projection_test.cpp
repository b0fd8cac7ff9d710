#include <ImfEnvmap.h>
#include <ImfRgbaFile.h>
#include <ImfStandardAttributes.h>

#include <glm/trigonometric.hpp>

#include "base/bytes.hpp"
#include "core/cubemap/layouts.hpp"
#include "io/sky/sky_stream.hpp"
#include "skylume/engine.hpp"
#include "skylume/repair.hpp"
#include "skylume/resample.hpp"
#include "support/skies.hpp"

namespace skylume::test {
namespace {

/// A range of longitudes and latitudes, in degrees.
struct SphereArea {
    float west = -180, east = 180, north = 90, south = -90;
};

glm::vec3 makeDirection(float longitude, float latitude) {
    return rotateAboutY({0, std::sin(glm::radians(latitude)), std::cos(glm::radians(latitude))}, longitude);
}

Image makeAreaImage(Extent extent, SphereArea area = {}) {
    return generateImage(extent, PixelFormat::rgba32f, [&](std::uint32_t x, std::uint32_t y) {
        const glm::vec2 uv = (glm::vec2(x, y) + 0.5F) / glm::vec2(extent.width, extent.height);
        return computeWavePattern(
            makeDirection(std::lerp(area.west, area.east, uv.x), std::lerp(area.north, area.south, uv.y)));
    });
}

/// The second eye has 3 degrees of parallax.
Image makeOverUnderPair(Extent eyeExtent) {
    const std::array eyes{makeAreaImage(eyeExtent), makeAreaImage(eyeExtent, {-177, 183})};
    return generateImage({eyeExtent.width, 2 * eyeExtent.height}, PixelFormat::rgba32f,
                         [&](std::uint32_t x, std::uint32_t y) {
                             return eyes.at(y / eyeExtent.height).pixel(x, y % eyeExtent.height);
                         });
}

/// The largest difference from the wave pattern among the texels whose direction `isCovered`.
float computePatternError(
    const Cubemap& cube, const std::function<bool(glm::vec3)>& isCovered = [](glm::vec3) { return true; }) {
    float maxError = 0;
    const std::uint32_t size = cube.size();
    for (const Face face : allFaces) {
        for (std::uint32_t i = 0; i < size * size; ++i) {
            const glm::vec3 direction = getTexelDirection(face, i % size, i / size, size);
            const float error = glm::distance(toGlm(cube.face(face).pixel(i % size, i / size)),
                                              toGlm(computeWavePattern(direction)));
            maxError = isCovered(direction) && !(error <= maxError) ? error : maxError;
        }
    }
    return maxError;
}

class Projection : public testing::Test {
protected:
    std::filesystem::path writeSkyImage(const Image& image) const {
        writeImage(directory / "sky.exr", image);
        return directory / "sky.exr";
    }

    std::filesystem::path writePhotoSphere(const Image& image, const std::string& attributes) const {
        const std::string payload =
            std::string("http://ns.adobe.com/xap/1.0/") + '\0' +
            "<x:xmpmeta xmlns:x='adobe:ns:meta/'><rdf:RDF "
            "xmlns:rdf='http://www.w3.org/1999/02/22-rdf-syntax-ns#'>"
            "<rdf:Description xmlns:GPano='http://ns.google.com/photos/1.0/panorama/' " +
            attributes + "/></rdf:RDF></x:xmpmeta>";
        const std::size_t length = payload.size() + 2;
        const std::string header{'\xFF', '\xE1', static_cast<char>(length / 256),
                                 static_cast<char>(length % 256)};
        const std::vector<std::byte> jpeg = encodeImage(image, ImageType::jpeg, {}, {100});
        return directory.writeFile("sky.jpg", std::string(asText(jpeg)).insert(2, header + payload));
    }

    /// Writes the wave pattern with OpenEXR's own mapping, whose X axis is the opposite of Skylume's.
    std::filesystem::path writeEnvmap(Imf::Envmap type, const Imath::Box2i& window) const {
        const Imath::V2i size = window.size() + Imath::V2i(1);
        std::vector<Imf::Rgba> pixels(static_cast<std::size_t>(size.x) * size.y);
        for (int i = 0; i < size.x * size.y; ++i) {
            Imath::V2f position(Imath::V2i(i % size.x, i / size.x));
            Imath::V3f direction = Imf::LatLongMap::direction(window, position + Imath::V2f(window.min));
            if (type == Imf::ENVMAP_CUBE) {
                const auto face = static_cast<Imf::CubeMapFace>(i / size.x / size.x);
                const Imath::V2f inFace(Imath::V2i(i % size.x, i / size.x % size.x));
                direction = Imf::CubeMap::direction(face, window, inFace).normalized();
                position = Imf::CubeMap::pixelPosition(face, window, inFace);
            }
            const Rgba color = computeWavePattern({-direction.x, direction.y, direction.z});
            pixels.at(std::lround(position.y) * size.x + std::lround(position.x)) = {color.r, color.g,
                                                                                     color.b};
        }
        Imf::Header header(Imath::Box2i({0, 0}, {9, 9}), window);
        Imf::addEnvmap(header, type);
        Imf::RgbaOutputFile file((directory / "envmap.exr").string().c_str(), header, Imf::WRITE_RGB);
        file.setFrameBuffer(pixels.data() - std::ptrdiff_t{window.min.y} * size.x - window.min.x, 1, size.x);
        file.writePixels(size.y);
        return directory / "envmap.exr";
    }

    static std::string getReadError(const std::filesystem::path& file) {
        return captureErrorMessage([&] { return readSky(file); });
    }

    TempDirectory directory;
};

std::string formatCropAttributes(int width, int height, int left, int top) {
    return "GPano:FullPanoWidthPixels='720' GPano:FullPanoHeightPixels='360' "
           "GPano:CroppedAreaImageWidthPixels='" +
           std::to_string(width) + "' GPano:CroppedAreaImageHeightPixels='" + std::to_string(height) +
           "' GPano:CroppedAreaLeftPixels='" + std::to_string(left) + "' GPano:CroppedAreaTopPixels='" +
           std::to_string(top) + "' ";
}

TEST_F(Projection, PhotoSphereCropIsPlacedAfterResizingAndAcrossTheMeridian) {
    for (const int west : {-100, 120}) {
        const auto center = static_cast<float>(west + 60);
        const auto file = writePhotoSphere(makeAreaImage({120, 80}, {center - 60, center + 60, 50, -30}),
                                           formatCropAttributes(240, 160, 2 * (west + 180), 80));
        std::string notes;
        const Cubemap cube = loadSky(file, {}, makeNoteRecorder(notes));
        EXPECT_EQ(cube.size(), 90);
        EXPECT_LT(computePatternError(
                      cube, [&](glm::vec3 d) { return glm::dot(d, makeDirection(center, 10)) > 0.8F; }),
                  0.05F);
        EXPECT_LT(computePatternError(cube), 1.4F);
        EXPECT_GT(computeLuminance(toGlm(cube.face(Face::ny).pixel(45, 45))), 0.2F);
        EXPECT_CONTAINS(notes, "120 by 80 degrees");
        EXPECT_EQ(loadSky(file, {.read = {SkyLayout::equirect}}).size(), 30);
    }
}

TEST_F(Projection, PhotoSpherePoseLevelsTheSky) {
    // The camera looks east and 20 degrees up, and its right side is 30 degrees down.
    const glm::vec3 forward = makeDirection(90, 20);
    const glm::vec3 right =
        std::cos(glm::radians(30.0F)) * makeDirection(180, 0) - 0.5F * makeDirection(90, 110);
    const Cubemap photographed = makeCubemap(64, PixelFormat::rgba32f, [&](glm::vec3 d) {
        return computeWavePattern(d.x * right + d.y * glm::cross(forward, right) + d.z * forward);
    });
    const auto file = writePhotoSphere(
        toPanorama(photographed),
        "GPano:PoseHeadingDegrees='90' GPano:PosePitchDegrees='20' GPano:PoseRollDegrees='30'");
    EXPECT_LT(computePatternError(loadSky(file)), 0.05F);

    const auto level =
        writePhotoSphere(makeAreaImage({1024, 512}, {70, 430}), "GPano:PoseHeadingDegrees='250'");
    EXPECT_LT(computePatternError(loadSky(level, {64})), 0.05F);
}

TEST_F(Projection, InconsistentPhotoSphereIsRefusedWithTheCause) {
    const Image image = makeAreaImage({64, 32});
    EXPECT_CONTAINS(getReadError(writePhotoSphere(image, "GPano:ProjectionType='cylindrical'")),
                    "cylindrical");
    EXPECT_CONTAINS(getReadError(writePhotoSphere(image, formatCropAttributes(200, 200, 0, 0))),
                    "aspect ratio");
    EXPECT_CONTAINS(getReadError(writePhotoSphere(image, formatCropAttributes(200, 100, 0, 300))), "outside");
    EXPECT_CONTAINS(getReadError(writePhotoSphere(image, formatCropAttributes(800, 400, 0, 0))), "outside");
    EXPECT_CONTAINS(getReadError(writePhotoSphere(image, formatCropAttributes(2, 1, 0, 0))), "limit");
}

TEST_F(Projection, DomeIsTheUpperHemisphere) {
    const auto isAboveHorizon = [](glm::vec3 d) { return d.y > 0.05F; };
    EXPECT_LT(
        computePatternError(loadSky(writeSkyImage(makeAreaImage({256, 64}, {.south = 0}))), isAboveHorizon),
        0.03F);
    const auto file = writeSkyImage(makeAreaImage({256, 128}, {.south = 0}));
    EXPECT_LT(computePatternError(loadSky(file, {.read = {SkyLayout::dome}}), isAboveHorizon), 0.03F);
}

TEST_F(Projection, SunOnTheHorizonOfADomeIsNotExtruded) {
    Image dome = makeAreaImage({256, 64}, {.south = 0});
    dome.setPixel(100, 63, {1e5F, 1e5F, 1e5F});
    const Image panorama = std::get<Image>(readSky(writeSkyImage(dome), {SkyLayout::dome}).pixels);
    EXPECT_EQ(panorama.pixel(100, 63).g, 1e5F);
    EXPECT_LT(panorama.pixel(100, 64).g, 8);
    EXPECT_NEAR(panorama.pixel(100, 127).g, 0.45F, 0.2F);
}

TEST_F(Projection, WidePanoramaNeedsAPoleInBothRows) {
    for (const std::uint32_t height : {144U, 108U, 72U}) {
        EXPECT_LT(computePatternError(loadSky(writeSkyImage(makeAreaImage({432, height})))), 0.05F) << height;
    }
    for (const auto& [extent, area] :
         std::vector<std::pair<Extent, SphereArea>>{{{288, 72}, {-180, 180, 45, -45}},
                                                    {{288, 72}, {-180, 180, 0, -90}},
                                                    {{288, 96}, {-180, 180, 90, -30}},
                                                    {{288, 48}, {-180, 180, 30, -30}},
                                                    {{256, 144}, {-40, 40, 22, -22}}}) {
        const auto file = writeSkyImage(makeAreaImage(extent, area));
        EXPECT_CONTAINS(getReadError(file), "--from dome");
        EXPECT_EQ(std::get<Image>(readSky(file, {SkyLayout::equirect}).pixels).extent(), extent);
    }
}

TEST_F(Projection, SideBySidePairIsReadOnlyOnRequest) {
    const auto file = writeSkyImage(makeAreaImage({512, 128}, {-180, 540}));
    EXPECT_CONTAINS(getReadError(file), "--from stereo");
    EXPECT_LT(computePatternError(loadSky(file, {.read = {SkyLayout::stereo}})), 0.03F);
}

TEST_F(Projection, OverUnderPairGivesTheFirstEye) {
    for (const Extent eyeExtent : {Extent{128, 64}, Extent{256, 64}, Extent{256, 72}, Extent{192, 64}}) {
        const auto file = writeSkyImage(makeOverUnderPair(eyeExtent));
        EXPECT_TRUE(haveSamePixels(std::get<Image>(readSky(file).pixels), makeAreaImage(eyeExtent)))
            << eyeExtent.width;
        EXPECT_FALSE(streamSky(file, {.minPixelCount = 0}, {}));
        EXPECT_EQ(std::get<Image>(readSky(file, {SkyLayout::equirect}).pixels).height(),
                  2 * eyeExtent.height);
    }
    EXPECT_CONTAINS(getReadError(writeSkyImage(makeAreaImage({64, 64}))), "--from stereo");
}

TEST_F(Projection, CheckerboardAndReflectedSkyAreNotStereo) {
    const Image checkerboard =
        generateImage({256, 128}, PixelFormat::rgba32f, [](std::uint32_t x, std::uint32_t y) {
            return (x / 16 + y / 32) % 2 == 0 ? Rgba{1, 1, 1} : Rgba{0.1F, 0.1F, 0.1F};
        });
    const Image reflected = toPanorama(makeCubemap(64, PixelFormat::rgba32f, [](glm::vec3 d) {
        return toRgba(glm::vec3(1.5F + d.x + 0.1F * std::abs(d.y)));
    }));
    for (const Image* image : {&checkerboard, &reflected}) {
        EXPECT_TRUE(haveSamePixels(std::get<Image>(readSky(writeSkyImage(*image)).pixels), *image));
    }
}

TEST_F(Projection, ExrEnvmapsFollowOpenExrOnTheDataWindow) {
    EXPECT_LT(computePatternError(loadSky(writeEnvmap(Imf::ENVMAP_LATLONG, {{-5, 7}, {250, 134}}))), 0.025F);
    const auto cube = writeEnvmap(Imf::ENVMAP_CUBE, {{0, 0}, {63, 383}});
    EXPECT_LT(computePatternError(loadSky(cube)), 0.04F);
    EXPECT_TRUE(haveSameFaces(loadSky(cube, {.read = {SkyLayout::vstrip}}), loadSky(cube)));
}

TEST_F(Projection, EdgesSelectTheOrderOfGridsAndStrips) {
    using enum Face;
    const Cubemap cube = makeCubemap(32);
    for (const auto& [layout, cells] : std::vector<std::pair<SkyLayout, std::array<Face, 6>>>{
             {SkyLayout::grid3x2, allFaces},
             {SkyLayout::grid2x3, allFaces},
             {SkyLayout::grid3x2, {ny, py, nz, nx, pz, px}},
             {SkyLayout::grid3x2, {nx, nz, px, ny, py, pz}},
             {SkyLayout::strip, {pz, px, nz, nx, py, ny}},
             {SkyLayout::strip, {nx, pz, px, nz, py, ny}},
             {SkyLayout::vstrip, {nz, ny, pz, nx, px, py}}}) {
        Arrangement stored;
        std::ranges::transform(cells, stored.begin(), [](Face face) { return Placement{face}; });
        saveSky(directory / "sky.png", rearrangeFaces(cube, stored), {layout});
        const StoredSky sky = readSky(directory / "sky.png");
        EXPECT_EQ(sky.layout, layout);
        EXPECT_TRUE(haveSameFaces(std::get<Cubemap>(sky.pixels), cube)) << faceName(cells[0]);
    }
    EXPECT_TRUE(
        haveSamePixels(cropImage(packFaces(cube, SkyLayout::grid3x2), 0, 32, {32, 32}), cube.face(ny)));
    EXPECT_TRUE(
        haveSamePixels(cropImage(packFaces(cube, SkyLayout::grid2x3), 0, 32, {32, 32}), cube.face(py)));
}

TEST_F(Projection, GridWhoseEdgesShowNothingNeedsItsLayout) {
    EXPECT_CONTAINS(getReadError(writeSkyImage(makeAreaImage({192, 128}, {-45, 45, 30, -30}))),
                    "--from grid3x2");
    const Cubemap stars = makeStarfield(64, 1);
    saveSky(directory / "stars.png", stars, {SkyLayout::grid2x3});
    EXPECT_CONTAINS(getReadError(directory / "stars.png"), "--from grid2x3");
    EXPECT_TRUE(haveSameFaces(loadSky(directory / "stars.png", {.read = {SkyLayout::grid2x3}}), stars));
}

TEST_F(Projection, HalfHeightSidesEndAtTheHorizon) {
    const Cubemap cube = makeCubemap(64);
    writeFaces(directory, cube);
    for (const auto& [face, name] :
         {std::pair(Face::px, "px.png"), {Face::nx, "nx.png"}, {Face::pz, "pz.png"}, {Face::nz, "nz.png"}}) {
        writeImage(directory / name, cropImage(cube.face(face), 0, 0, {64, 32}));
    }
    const Image side = loadSky(directory / "pz.png").face(Face::nx).clone();
    EXPECT_TRUE(
        haveSamePixels(cropImage(side, 0, 0, {64, 32}), cropImage(cube.face(Face::nx), 0, 0, {64, 32})));
    EXPECT_TRUE(haveSamePixels(cropImage(side, 0, 63, {64, 1}), cropImage(side, 0, 31, {64, 1})));
}

TEST_F(Projection, SquashedSidesThatJoinTheBottomAreStretched) {
    const Cubemap cube = makeCubemap(64);
    writeFaces(directory, cube);
    for (const char* name : {"px.png", "nx.png", "pz.png", "nz.png"}) {
        const Image side = readImage(directory / name);
        writeImage(directory / name,
                   generateImage({64, 32}, side.format(), [&](std::uint32_t x, std::uint32_t y) {
                       return toRgba(0.5F * (toGlm(side.pixel(x, 2 * y)) + toGlm(side.pixel(x, 2 * y + 1))));
                   }));
    }
    EXPECT_LT(computePatternError(loadSky(directory.getPath())), 0.1F);
}

TEST_F(Projection, MinecraftNamesNeedNoEdges) {
    const Cubemap stars = makeStarfield(32, 2);
    writeFaces(directory, stars, "panorama_*.png", {"1", "3", "4", "5", "0", "2"});
    EXPECT_TRUE(haveSameFaces(loadSky(directory / "panorama_3.png"), stars));
}

TEST_F(Projection, NumberedFacesInNoKnownOrderAreRefusedUntilRepaired) {
    writeFaces(directory, makeCubemap(32), "*.png", {"4", "1", "6", "2", "5", "3"});
    const auto& input = directory.getPath();
    EXPECT_CONTAINS(captureErrorMessage([&] { return loadSky(input); }), "--from faces");
    EXPECT_CONTAINS(captureErrorMessage([&] { return convertSky(input, directory / "out.dds"); }),
                    "skylume fix");
    EXPECT_CONTAINS(captureErrorMessage([&] { return saveLighting(directory / "out", readSky(input)); }),
                    "skylume fix");
    EXPECT_TRUE(haveSamePixels(loadSky(input, {.read = {SkyLayout::faces}}).face(Face::px),
                               readImage(directory / "1.png")));
    StoredSky sky = readSky(input);
    repair(sky, checkSky(sky));
    EXPECT_TRUE(isEqualUpToSymmetry(toCubemap(std::move(sky)), makeCubemap(32)));
}

}  // namespace
}  // namespace skylume::test
