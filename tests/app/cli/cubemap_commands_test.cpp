#include "io/files/paths.hpp"
#include "skylume/sky_io.hpp"
#include "support/cli.hpp"
#include "support/skies.hpp"

namespace skylume::test {
namespace {

TEST(ConvertCommand, WritesABuiltinSkyInAnyLayout) {
    const TempDirectory directory;
    const CliResult result = runCli({"convert", "debug", "-o", toText(directory / "sky.png"), "--layout",
                                     "faces", "--size", "16", "--json"});
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_CONTAINS(result.out, R"("layout":"faces","face_size":16)");
    EXPECT_EQ(readImage(directory / "sky_nz.png").pixel(1, 1), (Rgba{1, 1, 1}));
    EXPECT_EQ(
        runCli({"convert", toText(directory.getPath()), "-o", toText(directory / "p.hdr"), "--size", "8"})
            .status,
        0);
    EXPECT_EQ(readImage(directory / "p.hdr").extent(), (Extent{32, 16}));
}

TEST(ConvertCommand, AppliesAScenesYawAndIntensity) {
    const TempDirectory directory;
    const Cubemap cube = makeCubemap(8, PixelFormat::rgba32f);
    saveSky(directory / "sky.dds", cube);
    const std::string scene =
        toText(directory.writeFile("scene.toml", "[sky]\nsource = 'sky.dds'\nyaw = 45\n"));
    EXPECT_EQ(runCli({"convert", scene, "-o", toText(directory / "out.dds"), "--yaw", "45", "--set",
                      "sky.intensity=4"})
                  .status,
              0);
    EXPECT_EQ(loadSky(directory / "out.dds").face(Face::px).pixel(2, 5).g,
              4 * cube.face(Face::pz).pixel(2, 5).g);
    EXPECT_EQ(runCli({"convert", scene, "-o", toText(directory / "sky.dds")}).status, 2);
}

TEST(ConvertCommand, OutputDirectoryEqualsNamedFacesOfItsFileType) {
    const TempDirectory directory;
    saveSky(directory / "faces", makeCubemap(8));
    saveSky(directory / "panorama.png", makeCubemap(8));
    saveSky(directory / "panorama.hdr", makeCubemap(8));
    directory.writeFile("scene.toml", "[sky]\nsource = 'faces'\n[output]\ntonemap = 'agx'\n");
    for (const auto& [input, extension] : {std::pair<std::string, std::string>{"faces", ".png"},
                                           {"panorama.png", ".png"},
                                           {"panorama.hdr", ".exr"},
                                           {"scene.toml", ".png"}}) {
        const TempDirectory output;
        for (const std::string& name : {std::string("directory"), "named/sky" + extension}) {
            const CliResult result = runCli({"convert", toText(directory / input), "-o",
                                             toText(output / name), "--layout", "faces", "--exposure", "1"});
            ASSERT_EQ(result.status, 0) << result.err;
        }
        EXPECT_TRUE(haveSamePixels(readImage(output / ("directory/sky_px" + extension)),
                                   readImage(output / ("named/sky_px" + extension))))
            << input;
    }
}

TEST(ConvertCommand, RejectsATruncatedFileAndLeavesNoOutput) {
    const TempDirectory directory;
    for (const char* name : {"in.jpg", "in.png", "in.hdr", "in.exr", "in.dds", "in.ktx2"}) {
        saveSky(directory / name, makeCubemap(32));
        std::filesystem::resize_file(directory / name, std::filesystem::file_size(directory / name) / 2);
        const CliResult result =
            runCli({"convert", toText(directory / name), "-o", toText(directory / "out.dds")});
        EXPECT_EQ(result.status, 2);
        EXPECT_CONTAINS(result.err, name);
        EXPECT_FALSE(std::filesystem::exists(directory / "out.dds"));
    }
}

TEST(ConvertCommand, ShowsProgressOnlyOnATerminal) {
    const TempDirectory directory;
    saveSky(directory / "in.hdr", makeCubemap(16));
    const std::vector<std::string> arguments{"convert", toText(directory / "in.hdr"), "-o",
                                             toText(directory / "out.dds")};
    EXPECT_EQ(runCli(arguments).err, "");
    std::ostringstream printed;
    EXPECT_EQ(cli::runProgram(arguments, {printed, printed, true}), cli::ExitStatus::success);
    EXPECT_CONTAINS(printed.str(), "Writing 0%");
}

/// Saves a sky's faces with +X and -Z swapped, applies `renames`, and runs `fix`.
CliResult runFixOnRenamedFaces(const TempDirectory& directory,
                               const std::vector<std::array<const char*, 2>>& renames) {
    Cubemap broken = makeCubemap(32);
    std::swap(broken.face(Face::px), broken.face(Face::nz));
    saveSky(directory / "in/sky.png", broken, {.layout = SkyLayout::faces});
    for (const auto& [from, to] : renames) {
        std::filesystem::rename(directory / "in" / from, directory / "in" / to);
    }
    return runCli({"fix", toText(directory / "in"), "-o", toText(directory / "out.dds")});
}

TEST(FixCommand, AssignsMisnamedFacesByEdgeMatching) {
    const std::vector<std::vector<std::array<const char*, 2>>> cases{
        {{"sky_nx.png", "sky_px (1).png"}},
        {{"sky_ny.png", "sky_qy.png"}},
        {{"sky_nx.png", "some side.png"}, {"sky_py.png", "Top.png"}},
        {{"sky_pz.png", "front.png"}, {"sky_ny.png", "floor.png"}},
    };
    const Cubemap expected = makeCubemap(32);
    for (const auto& renames : cases) {
        const TempDirectory directory;
        const CliResult result = runFixOnRenamedFaces(directory, renames);
        ASSERT_EQ(result.status, 0) << result.err << result.out;
        EXPECT_CONTAINS(runCli({"check", toText(directory / "in")}).err, "`skylume fix` accepts");
        const Cubemap fixed = loadSky(directory / "out.dds");
        for (const Face face : allFaces) {
            EXPECT_TRUE(std::ranges::equal(fixed.face(face).bytes(), expected.face(face).bytes()))
                << renames[0][1];
        }
    }
}

TEST(FixCommand, DoesNotUseAPreviewImageAsAFace) {
    const TempDirectory noSide;
    saveSky(noSide / "in/preview.png", makeCubemap(8));
    EXPECT_CONTAINS(runFixOnRenamedFaces(noSide, {{"sky_nx.png", "gone.txt"}}).err, "-X is missing");
    const TempDirectory noBottom;
    EXPECT_CONTAINS(runFixOnRenamedFaces(noBottom, {{"sky_ny.png", "preview.png"}}).err, "filled -Y");
    for (const bool corrupt : {false, true}) {
        const TempDirectory directory;
        writeImage(directory / "in/sky_v2.png", makeStarfield(32, 1).face(Face::px));
        if (corrupt) {
            directory.writeFile("in/sky_v2.png", "not an image");
        }
        EXPECT_CONTAINS(runFixOnRenamedFaces(directory, {{"sky_ny.png", "gone.txt"}}).err, "filled -Y");
    }
}

TEST(CheckCommand, ReportsEachSkyOnALine) {
    const TempDirectory directory;
    saveSky(directory / "good.dds", makeCubemap(32));
    saveSky(directory / "bad.dds", reorientFace(makeCubemap(32), Face::py, {1}));
    const std::string good = toText(directory / "good.dds");
    const std::string bad = toText(directory / "bad.dds");
    EXPECT_EQ(runCli({"check", good}).status, 0);
    const CliResult both = runCli({"check", good, bad, "--json"});
    EXPECT_EQ(both.status, 1);
    EXPECT_EQ(std::ranges::count(both.out, '\n'), 2);
    EXPECT_CONTAINS(both.out, R"("faults":[{"kind":"turned","face":"+Y")");
    const CliResult withMissing = runCli({"check", toText(directory / "none.dds"), bad});
    EXPECT_EQ(withMissing.status, 2);
    EXPECT_CONTAINS(withMissing.out, "+Y is rotated 90 degrees clockwise");
}

TEST(CheckCommand, MarksBrokenEdgesInTheOutputImage) {
    const TempDirectory directory;
    writeFaces(directory, reorientFace(makeCubemap(64), Face::py, {2}));
    EXPECT_EQ(runCli({"check", toText(directory.getPath()), "-o", toText(directory / "marks.png")}).status,
              1);
    const Image image = readImage(directory / "marks.png");
    EXPECT_EQ(image.pixel(384, 256 + 8).r, 1) << "the top of +Z is red";
    EXPECT_LT(image.pixel(384, 511 - 8).r, 0.1F) << "its bottom is green";
    EXPECT_EQ(runCli({"check", toText(directory / "px.png"), "-o", toText(directory / "nx.png")}).status, 2);
}

TEST(FixCommand, CopiesCorrectFacesByteForByte) {
    const TempDirectory in;
    const TempDirectory out;
    writeFaces(in, reorientFace(makeCubemap(64), Face::py, {1}), "sky_*.jpg");
    const CliResult result =
        runCli({"fix", toText(in.getPath()), "-o", toText(out / "sky.jpg"), "--layout", "faces"});
    EXPECT_EQ(result.status, 0) << result.err;
    EXPECT_CONTAINS(result.out, "confidence: no other arrangement comes within a factor of");
    EXPECT_CONTAINS(result.err, "+Y, rotated 90 degrees counterclockwise");
    for (const std::string_view suffix : axisSuffixes) {
        const std::string name = "sky_" + std::string(suffix) + ".jpg";
        EXPECT_EQ(readFile(in / name).getText() == readFile(out / name).getText(), suffix != "py") << name;
    }
    EXPECT_EQ(runCli({"check", toText(out.getPath())}).status, 0);
}

TEST(ConvertCommand, AppliesItsRotationAfterTheScenes) {
    const TempDirectory directory;
    const Cubemap cube = makeCubemap(8);
    saveSky(directory / "in.dds", cube);
    EXPECT_EQ(runCli({"convert", toText(directory / "in.dds"), "-o", toText(directory / "out.dds"), "--set",
                      "sky.yaw=90", "--roll", "-90"})
                  .status,
              0);
    // +Z moves to +X and then to +Y.
    EXPECT_TRUE(
        haveSamePixels(loadSky(directory / "out.dds").face(Face::py), orientImage(cube.face(Face::pz), {3})));
}

TEST(FixCommand, AssemblesNumberedFacesUpright) {
    const TempDirectory directory;
    const Cubemap cube = makeCubemap(64, PixelFormat::srgb8, computeLandscapePattern);
    writeFaces(directory, cube, "*.png", {"4", "1", "6", "2", "5", "3"});
    EXPECT_CONTAINS(
        runCli({"convert", toText(directory.getPath()), "-o", toText(directory / "a/raw.dds")}).err,
        "skylume fix");
    EXPECT_EQ(runCli({"fix", toText(directory.getPath()), "-o", toText(directory / "a/sky.png")}).status, 0);
    EXPECT_TRUE(haveSameFaces(loadSky(directory / "a/sky.png"), cube));
}

TEST(FixCommand, ReportsAnUnknownHandednessAndMirrorsOnRequest) {
    const TempDirectory directory;
    const Cubemap cube = makeCubemap(64, PixelFormat::srgb8, computeLandscapePattern);
    Arrangement mirrored = identityArrangement;
    std::ranges::for_each(mirrored, [](Placement& placement) { placement.orientation.mirrored = true; });
    const std::string input = toText(directory / "in.dds");
    const std::string output = toText(directory / "out.dds");
    saveSky(directory / "in.dds", rearrangeFaces(cube, mirrored));
    EXPECT_CONTAINS(runCli({"fix", input, "-o", output}).out, "is clear, and the handedness is a guess");
    EXPECT_CONTAINS(runCli({"fix", input, "-o", output, "--mirror", "--json"}).out, R"("confidence":"low")");
    EXPECT_TRUE(haveSameFaces(loadSky(directory / "out.dds"), cube));

    saveSky(directory / "panorama.png", cube, {.layout = SkyLayout::equirect});
    EXPECT_CONTAINS(runCli({"fix", toText(directory / "panorama.png"), "-o", output, "--mirror"}).err,
                    "convert it to a cubemap");
}

TEST(FixCommand, FillsTheBottomAfterTheRepair) {
    const TempDirectory expected;
    const TempDirectory swapped;
    writeFaces(expected, makeCubemap(32), "*.png", {"px", "nx", "py", "", "pz", "nz"});
    writeFaces(swapped, makeCubemap(32), "*.png", {"pz", "nx", "py", "", "px", "nz"});
    EXPECT_EQ(runCli({"fix", toText(swapped.getPath()), "-o", toText(swapped / "a/sky.dds")}).status, 0);
    EXPECT_TRUE(haveSameFaces(loadSky(swapped / "a/sky.dds"), loadSky(expected.getPath())));
}

TEST(FixCommand, WritesNothingWhenTheArrangementIsAmbiguous) {
    const TempDirectory directory;
    const CliResult result = runCli({"fix", "debug", "-o", toText(directory / "sky.dds"), "--json"});
    EXPECT_EQ(result.status, 1);
    EXPECT_CONTAINS(result.out, R"("ok":false)");
    EXPECT_TRUE(std::filesystem::is_empty(directory.getPath()));
}

}  // namespace
}  // namespace skylume::test
