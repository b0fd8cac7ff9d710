// Property tests of saving and reading skies, over seeded random sizes, formats, layouts and file types.
#include "io/files/paths.hpp"
#include "skylume/sky_io.hpp"
#include "support/skies.hpp"

namespace skylume::test {
namespace {

struct FormatCase {
    PixelFormat format;
    std::vector<std::string_view> extensions;  ///< File types that store `format` losslessly.
};

const std::array formatCases{
    FormatCase{PixelFormat::srgb8, {".png", ".tga", ".bmp", ".webp", ".dds", ".ktx", ".ktx2"}},
    FormatCase{PixelFormat::srgb16, {".png"}},
    FormatCase{PixelFormat::rgbe8, {".hdr"}},
    FormatCase{PixelFormat::rgb9e5, {".dds", ".ktx", ".ktx2"}},
    FormatCase{PixelFormat::r11g11b10f, {".dds", ".ktx", ".ktx2"}},
    FormatCase{PixelFormat::rgba16f, {".exr", ".dds", ".ktx", ".ktx2"}},
    FormatCase{PixelFormat::rgba32f, {".exr", ".dds", ".ktx", ".ktx2"}}};

template <typename Choices>
auto pickRandom(const Choices& choices, std::mt19937& random) {
    return choices.at(random() % choices.size());
}

/// The faces are continuous, because only the seams determine the orientation of -Z in a vertical cross.
Cubemap makeNoisySky(PixelFormat format, std::mt19937& random) {
    const auto size = static_cast<std::uint32_t>(1 + random() % 37);
    const float scale = isHighDynamicRange(format) ? std::exp2(static_cast<float>(random() % 20) - 8) : 1;
    Cubemap cube = makeCubemap(size, format);
    for (Image& face : getFaces(cube)) {
        face = generateImage(face.extent(), format, [&](std::uint32_t x, std::uint32_t y) {
            const float noise = 1 + static_cast<float>(random() % 1000) * 1e-4F;
            return toRgba(scale * noise * glm::vec3(toGlm(face.pixel(x, y))));
        });
    }
    return cube;
}

SkySaveOptions makeRandomSaveOptions(std::string_view extension, std::mt19937& random) {
    using enum SkyLayout;
    if ((extension == ".dds" || extension.starts_with(".ktx")) && random() % 2 == 0) {
        return {.layout = cube, .mips = random() % 2 == 0, .zstd = extension == ".ktx2" && random() % 2 == 0};
    }
    return {.layout = pickRandom(std::array{cross, vcross, strip, vstrip, faces}, random)};
}

TEST(RoundTrips, ChainOfLayoutsAndContainersIsLossless) {
    for (std::uint32_t seed = 0; seed < 70; ++seed) {
        std::mt19937 random(seed);
        const FormatCase& formatCase = formatCases.at(seed % formatCases.size());
        const Cubemap original = makeNoisySky(formatCase.format, random);
        StoredSky sky{rearrangeFaces(original, identityArrangement)};
        for (int step = 0; step < 4; ++step) {
            const TempDirectory directory;
            const std::string name = "sky" + std::string(pickRandom(formatCase.extensions, random));
            const SavedSky saved =
                saveSky(directory / name, std::move(sky), makeRandomSaveOptions(name.substr(3), random));
            sky = readSky(pickRandom(saved.files, random));
            ASSERT_EQ(sky.layout, saved.layout) << "seed " << seed << ", " << name;
            ASSERT_TRUE(haveSameFaces(std::get<Cubemap>(sky.pixels), original))
                << "seed " << seed << ", " << name << ", layout " << static_cast<int>(saved.layout);
        }
    }
}

TEST(RoundTrips, FacesCanBeSavedAfterTheirFilesAreDeleted) {
    const TempDirectory directory;
    StoredSky sky = readSky(saveSky(directory / "old", makeCubemap(8)).files[0]);
    std::filesystem::remove_all(directory / "old");
    EXPECT_TRUE(haveSameFaces(loadSky(saveSky(directory / "new", std::move(sky)).files[0]), makeCubemap(8)));
}

TEST(RoundTrips, TruncatedFileIsRejectedAndNamed) {
    for (std::uint32_t seed = 0; seed < 56; ++seed) {
        std::mt19937 random(seed);
        const TempDirectory directory;
        const FormatCase& formatCase = formatCases.at(seed % formatCases.size());
        const std::string name = "sky" + std::string(pickRandom(formatCase.extensions, random));
        const Cubemap sky = makeNoisySky(formatCase.format, random);
        const SavedSky saved = saveSky(directory / name, sky, makeRandomSaveOptions(name.substr(3), random));
        const std::filesystem::path file = pickRandom(saved.files, random);
        ASSERT_GT(std::filesystem::file_size(file), 1U);
        for (std::uintmax_t size = std::filesystem::file_size(file) - 1; size > 0; size = random() % size) {
            std::filesystem::resize_file(file, size);
            EXPECT_CONTAINS(captureErrorMessage([&] { return readSky(saved.files.front()); }),
                            toText(file.filename()))
                << "seed " << seed << ", truncated to " << size;
        }
    }
}

}  // namespace
}  // namespace skylume::test
