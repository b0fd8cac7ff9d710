#pragma once

#include <algorithm>
#include <cstdlib>
#include <cstring>

#include "base/fail.hpp"
#include "io/files/paths.hpp"
#include "skylume/image_io.hpp"

namespace skylume::bench {

/// The path of `name` in the directory $SKYLUME_TEST_SKIES.
inline std::filesystem::path getTestSkyPath(std::string_view name) {
    const char* directory = std::getenv("SKYLUME_TEST_SKIES");
    if (directory == nullptr) {
        fail("SKYLUME_TEST_SKIES must name the directory that contains {}", name);
    }
    return toPath(directory) / toPath(name);
}

/// Tiles a photograph, so that every pixel has real detail. Adjacent tiles are offset vertically, so that
/// compressors do not find the repetition.
inline Image makeTiledPhotograph(Extent extent, PixelFormat format) {
    const Image source = readImage(getTestSkyPath("pano/dresden_square_1k.hdr")).converted(format);
    Image result(extent, format);
    const std::size_t pixelSize = bytesPerPixel(format);
    for (std::uint32_t y = 0; y < result.height(); ++y) {
        for (std::uint32_t x = 0; x < result.width(); x += source.width()) {
            const auto row = source.row((y + 131 * (x / source.width())) % source.height());
            std::memcpy(&result.row(y)[x * pixelSize], row.data(),
                        std::min(source.width(), result.width() - x) * pixelSize);
        }
    }
    return result;
}

}  // namespace skylume::bench
