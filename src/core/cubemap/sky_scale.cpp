#include <algorithm>

#include "base/math.hpp"
#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "core/cubemap/face_basis.hpp"
#include "core/image/pixel_format.hpp"
#include "skylume/stored_sky.hpp"

namespace skylume {
namespace {

void scaleImage(Image& image, float factor) {
    // FP16 holds an 8-bit sky times any typical factor, and keeps its precision when the factor is below 1.
    const bool fitsHalf = getMaxValue(image.format()) * factor <= getMaxValue(PixelFormat::rgba16f);
    Image scaled(image.extent(), fitsHalf && factor > 0.01F ? PixelFormat::rgba16f : PixelFormat::rgba32f);
    const glm::vec3 maxValue(getMaxValue(scaled.format()));
    parallelFor(image.height(), getRowsPerTask(image.width()), [&](std::size_t begin, std::size_t end) {
        std::vector<Rgba> row(image.width());
        for (auto y = static_cast<std::uint32_t>(begin); y < end; ++y) {
            image.read(0, y, row);
            for (Rgba& pixel : row) {
                pixel = toRgba(glm::min(factor * glm::vec3(toGlm(pixel)), maxValue), pixel.a);
            }
            scaled.write(0, y, row);
        }
    });
    image = std::move(scaled);
}

}  // namespace

void scaleSky(StoredSky& sky, float factor) try {
    if (factor == 1) {
        return;
    }
    if (sky.irradiancePolynomial) {
        for (Rgb& coefficient : *sky.irradiancePolynomial) {
            coefficient = toRgb(factor * toGlm(coefficient));
        }
    }
    if (auto* panorama = std::get_if<Image>(&sky.pixels)) {
        scaleImage(*panorama, factor);
        return;
    }
    auto& cube = std::get<Cubemap>(sky.pixels);
    for (std::uint32_t level = 0; level < cube.levels(); ++level) {
        std::ranges::for_each(getFaces(cube, level), [&](Image& face) { scaleImage(face, factor); });
    }
} catch (const std::bad_alloc&) {
    failOutOfMemory("to scale the sky");
}

}  // namespace skylume
