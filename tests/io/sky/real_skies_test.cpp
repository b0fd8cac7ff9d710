#include <sstream>

#include "io/files/paths.hpp"
#include "skylume/resample.hpp"
#include "skylume/sky_io.hpp"
#include "support/skies.hpp"

namespace skylume::test {
namespace {

struct RealFaceSet {
    const char* directory;
    const char* suffixes;  ///< In face order.
    int topQuarterTurns = 0;
    int bottomQuarterTurns = 0;
};

TEST(RealSkies, EveryFaceSetLoadsByItsOwnConvention) {
    SKIP_WITHOUT_REAL_SKIES();
    const char* quake = "lf rt up dn ft bk";
    const char* directions = "right left top bottom front back";
    for (const RealFaceSet& set :
         std::vector<RealFaceSet>{{"cube2_miramar", quake, 1, 3},
                                  {"cube2_stars", quake, 1, 3},
                                  {"cube2_stormydays", quake, 1, 3},
                                  {"quake3_plasky", quake, 1, 3},
                                  {"quake3_sky001", quake, 1, 3},
                                  {"irrlicht_irrlicht2", "rt lf up dn ft bk", 1, 3},
                                  {"ogre_stevecube", "rt lf up dn fr bk"},
                                  {"px_studio_garden", "px nx py ny pz nz"},
                                  {"posx_bridge", "posx negx posy negy posz negz"},
                                  {"xpos_lobby", "xpos xneg ypos yneg zpos zneg"},
                                  {"words_trees", directions, 0, 1},
                                  {"words_lugaru_grass", "Right Left Up Down Front Back"},
                                  {"compass_stk_generic", "east west top bottom north south", 3, 0}}) {
        std::string notes;
        const StoredSky sky = readSky(getRealSkyPath("faces") / set.directory, {}, makeNoteRecorder(notes));
        std::istringstream expected(set.suffixes);
        for (const Face face : allFaces) {
            std::string suffix;
            expected >> suffix;
            const int quarterTurns = face == Face::py   ? set.topQuarterTurns
                                     : face == Face::ny ? set.bottomQuarterTurns
                                                        : 0;
            const std::filesystem::path& file = sky.files.at(getFaceIndex(face));
            EXPECT_TRUE(toText(file.stem()).ends_with(suffix)) << file;
            const Image& loaded = std::get<Cubemap>(sky.pixels).face(face);
            if (const Image image = readImage(file); image.extent() == loaded.extent()) {
                EXPECT_TRUE(haveSamePixels(loaded, orientImage(image, {quarterTurns}))) << file;
            } else if (quarterTurns != 0) {
                EXPECT_CONTAINS(
                    notes, toText(file.filename()) + " " + std::string(describeOrientation({quarterTurns})));
            }
        }
    }
}

TEST(RealSkies, EveryContainerLoadsOrReportsTheCause) {
    SKIP_WITHOUT_REAL_SKIES();
    for (const char* directory : {"dds", "ktx", "converted", "layouts", "pano"}) {
        ASSERT_FALSE(std::filesystem::is_empty(getRealSkyPath(directory))) << directory;
        for (const auto& entry : std::filesystem::directory_iterator(getRealSkyPath(directory))) {
            const std::string name = toText(entry.path().filename());
            const auto nameContains = [&](const char* part) { return name.contains(part); };
            const std::string error = captureErrorMessage([&] { return readSky(entry.path()); });
            if (nameContains("incomplete")) {
                EXPECT_CONTAINS(error, "-Z");
            } else if (nameContains("etc") || nameContains("blze") || nameContains("uastc")) {
                EXPECT_CONTAINS(error, nameContains("uastc") ? "UASTC" : "ETC");
            } else {
                EXPECT_EQ(error, "");
            }
        }
    }
}

TEST(RealSkies, ThirdPartyLayoutsMatchOurCubemap) {
    SKIP_WITHOUT_REAL_SKIES();
    const Cubemap faces = loadSky(getRealSkyPath("converted/dresden_face_posx.hdr"));
    for (const std::string layout : {"hcross", "vcross", "hstrip", "vstrip"}) {
        EXPECT_TRUE(haveSameFaces(loadSky(getRealSkyPath("converted/dresden_" + layout + ".hdr")), faces))
            << layout;
    }
    const Cubemap actual = loadSky(getRealSkyPath("pano/dresden_square_1k.hdr"), {2});
    const Cubemap reference = resized(faces, 2);
    for (std::uint32_t i = 0; i < 24; ++i) {
        const auto getGreen = [&](const Cubemap& cube) {
            return getFaces(cube)[i / 4].pixel(i % 2, i / 2 % 2).g;
        };
        EXPECT_NEAR(getGreen(actual) / getGreen(reference), 1, 0.05) << i;
    }
}

TEST(RealSkies, SunAboveTheFp16RangeIsReported) {
    SKIP_WITHOUT_REAL_SKIES();
    const TempDirectory directory;
    // Filtering to a cube lowers the peak from 72704 to 64043, so only the panorama overflows.
    for (const auto& [name, overflows] : {std::pair("cube.dds", false), {"panorama.exr", true}}) {
        std::string notes;
        saveSky(directory / name, readSky(getRealSkyPath("pano/spiaggia_di_mondello_1k.hdr")),
                {.format = SkyFormat::rgba16f}, makeNoteRecorder(notes));
        EXPECT_EQ(notes.contains("--format rgba32f"), overflows) << notes;
        EXPECT_EQ(readSky(directory / name).infiniteValues, 0);
    }
}

TEST(RealSkies, NegativeValuesAreCounted) {
    SKIP_WITHOUT_REAL_SKIES();
    EXPECT_EQ(readSky(getRealSkyPath("pano/courtyard.exr")).negativeValues, 1818);
}

}  // namespace
}  // namespace skylume::test
