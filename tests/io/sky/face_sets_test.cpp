#include "skylume/repair.hpp"
#include "skylume/sky_io.hpp"
#include "support/skies.hpp"

namespace skylume::test {
namespace {

TEST(FaceSets, AreFoundUnderEveryNamingScheme) {
    const Cubemap cube = makeCubemap(16);
    const std::vector<std::pair<std::string_view, FaceSuffixes>> namings{
        {"*.png", axisSuffixes},
        {"Sky-*.PNG", {"PosX", "NegX", "PosY", "NegY", "PosZ", "NegZ"}},
        {"lobby*.tga", {"xpos", "xneg", "ypos", "yneg", "zpos", "zneg"}},
        {"a_*_1k.png", {"pos_x", "neg_x", "pos_y", "neg_y", "pos_z", "neg_z"}},
        {"sky *.bmp", {"+X", "-X", "+Y", "-Y", "+Z", "-Z"}},
        {"*.png", {"positive-x", "negative-x", "positive-y", "negative-y", "positive-z", "negative-z"}},
        {"background_*.png", {"right", "left", "top", "bottom", "front", "back"}},
        {"*_day.webp", {"Right", "Left", "Up", "Down", "Forward", "Back"}},
        {"bluff_*.png", {"r", "l", "u", "d", "f", "b"}},
        {"snow.*.png", {"east", "west", "top", "bottom", "north", "south"}},
        {"snow_*.png", {"e", "w", "t", "b", "n", "s"}},
        {"\xE7\xA9\xBA_\xED\x95\x98\xEB\x8A\x98_*.png", axisSuffixes},
        {"sky_*", {"px.png", "nx.tga", "py.png", "ny.bmp", "pz.png", "nz.png"}},
        {"cam_*.png", {"2_Left+X", "3_Right-X", "4_Up+Y", "5_Down-Y", "0_Front+Z", "1_Back-Z"}},
        {"cube_*.png", {"xp", "xm", "yp", "ym", "zp", "zm"}},
        {"Skybox*.png", {"Rt", "Lf", "Tp", "Bt", "Ft", "Bk"}},
        {"hall_*.png", {"right", "left", "zenith", "nadir", "front", "back"}},
        {"hall_*.png", {"ri", "le", "to", "bo", "fr", "ba"}},
        {"hall_o_*.png", {"1", "3", "4", "5", "0", "2"}},
        {"cube*.png", {"1", "3", "4", "5", "0", "2"}},
        {"panorama_*.png", {"0", "1", "2", "3", "4", "5"}},
        {"face*.png", {"7", "8", "9", "10", "11", "12"}},
    };
    for (const auto& [pattern, suffixes] : namings) {
        const TempDirectory directory;
        writeFaces(directory, cube, pattern, suffixes);
        std::string notes;
        const StoredSky sky = readSky(directory.getPath(), {}, makeNoteRecorder(notes));
        EXPECT_TRUE(haveSameFaces(std::get<Cubemap>(sky.pixels), cube)) << suffixes[0];
        EXPECT_CONTAINS(notes, "convention");
        EXPECT_TRUE(haveSameFaces(loadSky(sky.files[3]), cube)) << suffixes[0];
    }
}

TEST(FaceSets, SeamCostSelectsTheConvention) {
    const Cubemap cube = makeCubemap(32);
    const Cubemap stored = reorientFace(reorientFace(cube, Face::py, {3}), Face::ny, {1});
    const auto loadAndGetNotes = [&](const Cubemap& files, const FaceSuffixes& suffixes) {
        const TempDirectory directory;
        writeFaces(directory, files, "sky_*.png", suffixes);
        std::string notes;
        EXPECT_TRUE(haveSameFaces(loadSky(directory.getPath(), {}, makeNoteRecorder(notes)), cube));
        return notes;
    };
    EXPECT_CONTAINS(loadAndGetNotes(stored, {"lf", "rt", "up", "dn", "ft", "bk"}), "Quake");
    EXPECT_CONTAINS(loadAndGetNotes(stored, {"rt", "lf", "up", "dn", "ft", "bk"}), "Irrlicht");
    EXPECT_CONTAINS(loadAndGetNotes(cube, {"rt", "lf", "up", "dn", "ft", "bk"}), "OGRE");
    EXPECT_CONTAINS(loadAndGetNotes(cube, {"left", "right", "up", "down", "front", "back"}), "Unity");
}

TEST(FaceSets, StarfieldKeepsTheDefaultConvention) {
    for (std::uint32_t seed = 0; seed < 8; ++seed) {
        const TempDirectory directory;
        const Cubemap stars = makeStarfield(64, seed);
        writeFaces(directory, stars, "*.tga", {"east", "west", "up", "down", "north", "south"});
        EXPECT_TRUE(haveSameFaces(loadSky(directory.getPath()), stars)) << seed;
    }
}

TEST(FaceSets, AmbiguousDirectoryErrorListsTheSkies) {
    const TempDirectory directory;
    writeFaces(directory, makeCubemap(8), "day_*.png");
    writeFaces(directory, makeStarfield(8, 1), "night_*.png");
    const std::string error = captureErrorMessage([&] { return loadSky(directory.getPath()); });
    EXPECT_CONTAINS(error, "day_px.png");
    EXPECT_CONTAINS(error, "night_px.png");
    EXPECT_TRUE(haveSameFaces(loadSky(directory / "night_ny.png"), makeStarfield(8, 1)));
}

TEST(FaceSets, MismatchedSizesAreResampledAndReported) {
    const TempDirectory directory;
    const Cubemap cube = makeCubemap(32);
    writeFaces(directory, cube);
    const auto getGray = [](std::uint32_t, std::uint32_t) { return Rgba{0.5F, 0.5F, 0.5F}; };
    writeImage(directory / "ny.png", generateImage({2, 2}, PixelFormat::srgb8, getGray));
    writeImage(directory / "px.png", generateImage({32, 31}, PixelFormat::srgb8, getGray));
    std::string notes;
    const Cubemap loaded = loadSky(directory / "px.png", {}, makeNoteRecorder(notes));
    EXPECT_CONTAINS(notes, "ny.png is 2x2");
    EXPECT_CONTAINS(notes, "px.png is 32x31");
    EXPECT_TRUE(haveSamePixels(loaded.face(Face::pz), cube.face(Face::pz)));
    EXPECT_NEAR(loaded.face(Face::ny).pixel(31, 7).r, 0.5, 0.01);
}

TEST(FaceSets, MissingBottomIsSynthesizedWithoutASeam) {
    const TempDirectory directory;
    writeFaces(directory, makeCubemap(64), "*.png", {"px", "nx", "py", "", "pz", "nz"});
    std::string notes;
    const Cubemap loaded = loadSky(directory.getPath(), {}, makeNoteRecorder(notes));
    EXPECT_CONTAINS(notes, "no bottom face");
    EXPECT_LT(checkSky(loaded).seamRatio, 1.5F);
}

TEST(FaceSets, MissingFaceErrorNamesTheNearestMatch) {
    const TempDirectory directory;
    writeFaces(directory, makeCubemap(8), "sky_*.png", {"lt", "rt", "up", "dn", "ft", "bk"});
    for (const std::filesystem::path& path :
         {directory.getPath(), directory / "sky_up.png", directory / "sky_lt.png"}) {
        const std::string error = captureErrorMessage([&] { return loadSky(path); });
        EXPECT_CONTAINS(error, "+X is missing");
        EXPECT_CONTAINS(error, "sky_lf.png");
        EXPECT_CONTAINS(error, "is sky_lt.png");
    }
    const TempDirectory other;
    writeFaces(other, makeCubemap(8), "*.png", {"posx", "negx", "posy", "negy", "", "negz"});
    EXPECT_CONTAINS(captureErrorMessage([&] { return loadSky(other.getPath()); }),
                    "+Z is missing: expected posz.png");
}

TEST(FaceSets, NumberedPanoramasAreNotFaces) {
    const TempDirectory directory;
    std::mt19937 random(1);
    for (const char* name : {"1.hdr", "2.hdr", "3.hdr", "4.hdr", "5.hdr", "6.hdr"}) {
        writeImage(directory / name, makeNoiseImage({16, 8}, PixelFormat::rgbe8, random));
    }
    EXPECT_EQ(readSky(directory / "3.hdr").layout, SkyLayout::equirect);
    EXPECT_CONTAINS(captureErrorMessage([&] { return readSky(directory.getPath()); }),
                    "none of the images is square");
}

TEST(FaceSets, TruncatedFaceErrorNamesTheFile) {
    const TempDirectory directory;
    writeFaces(directory, makeCubemap(64), "*.jpg");
    std::filesystem::resize_file(directory / "nz.jpg", std::filesystem::file_size(directory / "nz.jpg") / 2);
    EXPECT_CONTAINS(captureErrorMessage([&] { return loadSky(directory / "px.jpg"); }), "nz.jpg");
}

}  // namespace
}  // namespace skylume::test
