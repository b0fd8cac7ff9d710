#include "core/image/display_transform.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "base/tone_map.hpp"
#include "core/image/pixel_format.hpp"
#include "core/image/value_range.hpp"

namespace skylume {
namespace {

/// Returns at the first such value, which an HDR sky usually has in its first rows.
bool hasValueAboveOne(const Image& image) {
    // The margin admits a 1 that filtering has rounded up.
    constexpr float threshold = 1 + 1.0F / 1024;
    std::vector<Rgba> row(image.width());
    for (std::uint32_t y = 0; y < image.height(); ++y) {
        if (getRowUpperBound(image, y) > threshold) {
            image.read(0, y, row);
            if (std::ranges::any_of(row,
                                    [](const Rgba& p) { return std::max({p.r, p.g, p.b}) > threshold; })) {
                return true;
            }
        }
    }
    return false;
}

bool hasEightBits(PixelFormat format) {
    return format == PixelFormat::srgb8 || format == PixelFormat::linear8;
}

void transformPixels(const DisplayTransform& transform, const Image& source, Image& target) {
    const float scale = std::exp2(transform.exposure);
    parallelFor(source.height(), getRowsPerTask(source.width()), [&](std::size_t begin, std::size_t end) {
        std::vector<Rgba> row(source.width());
        for (auto y = static_cast<std::uint32_t>(begin); y < end; ++y) {
            source.read(0, y, row);
            applyToneMap(transform.toneMap, scale, row);
            if (hasEightBits(transform.format)) {
                quantizeRow(row,
                            {transform.format == PixelFormat::srgb8, transform.dither, static_cast<int>(y)},
                            getRowPointer(target, y));
            } else {
                target.write(0, y, row);
            }
        }
    });
}

}  // namespace

void checkDisplayOptions(const DisplayOptions& options) {
    if (!(std::abs(options.exposure) <= 64)) {
        fail("exposure must be from -64 to 64, not {}", formatNumber(options.exposure));
    }
    if (options.toneMap > ToneMap::agx) {
        fail("the tone map must be a valid enumerator");
    }
}

PixelFormat DisplayTransform::getFilteringFormat() const {
    // Within 6 stops, FP16 overflows only above white and is subnormal only below one 8-bit step.
    return hasEightBits(format) && std::abs(exposure) <= 6 ? PixelFormat::rgba16f : PixelFormat::rgba32f;
}

Image DisplayTransform::transformImage(const Image& image) const {
    Image result(image.extent(), format);
    transformPixels(*this, image, result);
    return result;
}

Cubemap DisplayTransform::transformCubemap(const Cubemap& cube) const {
    Cubemap result(cube.size(), format, cube.levels());
    for (std::uint32_t level = 0; level < cube.levels(); ++level) {
        for (const Face face : allFaces) {
            transformPixels(*this, cube.face(face, level), result.face(face, level));
        }
    }
    return result;
}

std::optional<DisplayTransform> selectDisplayTransform(const DisplayOptions& options,
                                                       std::span<const Image> images, PixelFormat format) {
    checkDisplayOptions(options);
    if (isHighDynamicRange(format)) {
        const char* const option = options.toneMap.value_or(ToneMap::none) != ToneMap::none
                                       ? "output.tonemap (--tonemap)"
                                   : options.dither.value_or(false) ? "output.dither"
                                   : options.exposure != 0          ? "output.exposure (--exposure)"
                                                                    : nullptr;
        if (option != nullptr) {
            fail("{} applies only to an 8-bit output, such as .png or --format rgba8, but this one is {}",
                 option, getFormatName(format));
        }
        return std::nullopt;
    }
    DisplayTransform transform{format, options.exposure, options.toneMap.value_or(ToneMap::none)};
    if (!options.toneMap && std::ranges::any_of(images, hasValueAboveOne)) {
        transform.toneMap = ToneMap::filmic;
    }
    const bool changesValues = transform.exposure != 0 || transform.toneMap != ToneMap::none;
    const bool losesPrecision = changesValues || images.front().format() != format;
    transform.dither = hasEightBits(format) && options.dither.value_or(losesPrecision);
    return changesValues || transform.dither ? std::optional(transform) : std::nullopt;
}

}  // namespace skylume
