#include "io/sky/sky_stream.hpp"

#include <algorithm>
#include <cmath>
#include <mutex>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "core/cubemap/face_basis.hpp"
#include "core/cubemap/panorama_detection.hpp"
#include "core/cubemap/resample/area_filter.hpp"
#include "core/image/negative_deficits.hpp"
#include "io/codecs/image_files.hpp"
#include "io/files/paths.hpp"
#include "io/sky/face_sets.hpp"

namespace skylume {
namespace {

RowSource makeStreamedRowSource(const StreamedImage& image) {
    return {image.extent, [&image](std::uint32_t y, std::span<Rgba> row) {
                Image band({image.extent.width, 1}, image.format);
                image.readRows(y, band);
                band.read(0, 0, row);
            }};
}

bool shouldStream(const std::filesystem::path& file, const SkyStreamOptions& options) {
    std::error_code ignoredError;
    if (options.load.read.layout.value_or(SkyLayout::equirect) != SkyLayout::equirect ||
        options.load.read.encoding || options.load.read.rgbmRange ||
        !std::filesystem::is_regular_file(file, ignoredError)) {
        return false;
    }
    const std::optional<StreamedImage> image = openStreamedImage(file, {});
    if (!image || image->format != PixelFormat::rgba32f || !image->projection.skyMark.empty()) {
        return false;
    }
    const auto [width, height] = image->extent;
    const bool isDownsampled = options.load.size && *options.load.size < width / 4;
    return width == 2 * height && std::uint64_t{width} * height >= options.minPixelCount &&
           (isDownsampled || !options.toPanorama) && !findFaceSetForFile(file) &&
           (options.load.read.layout || !isOverUnderStereo(makeStreamedRowSource(*image)));
}

/// NaN and infinity are replaced from neighboring pixels, which for a strip's first and last rows are in
/// other strips.
bool needsOtherStrips(const Image& strip, std::uint32_t firstRow, std::uint32_t height) {
    const auto hasNonFiniteValue = [&](std::uint32_t y) {
        std::vector<Rgba> row(strip.width());
        strip.read(0, y, row);
        return std::ranges::any_of(row, [](const Rgba& pixel) {
            return !std::isfinite(pixel.r) || !std::isfinite(pixel.g) || !std::isfinite(pixel.b);
        });
    };
    return (firstRow > 0 && hasNonFiniteValue(0)) ||
           (firstRow + strip.height() < height && hasNonFiniteValue(strip.height() - 1));
}

}  // namespace

std::optional<StoredSky> streamSky(const std::filesystem::path& file, const SkyStreamOptions& options,
                                   const Observer& observer) {
    const std::optional<StreamedImage> stored =
        shouldStream(file, options) ? openStreamedImage(file, observer) : std::nullopt;
    if (!stored) {
        return std::nullopt;
    }
    std::mutex countMutex;
    InvalidValueCounts replaced;
    bool isExact = true;
    double sumLowerBound = 0;
    double sumThreshold = 0;
    const auto readSanitizedRows = [&](std::uint32_t firstRow, Image& strip) {
        stored->readRows(firstRow, strip);
        const bool isStripExact = !needsOtherStrips(strip, firstRow, stored->extent.height);
        NegativeDeficits deficits(strip.extent());
        const InvalidValueCounts counts = replaceInvalidValues(strip, deficits);
        double sampledSum = 0;
        for (std::uint32_t y = 0; y < strip.height(); y += 8) {
            sampledSum += computeRowSum(strip, y);
        }
        const std::lock_guard lock(countMutex);
        replaced += counts;
        sumLowerBound += sampledSum;
        sumThreshold += deficits.getSumThreshold();
        isExact = isExact && isStripExact;
    };
    const StreamedImage sanitized{stored->extent, stored->format, readSanitizedRows};
    const std::uint32_t size = options.load.size.value_or(getDefaultFaceSize(stored->extent));
    StoredSky sky{.layout = SkyLayout::equirect, .files = {file}};
    const std::span<Image> target =
        options.toPanorama
            ? std::span(&sky.pixels.emplace<Image>(Extent{4 * size, 2 * size}, stored->format), 1)
            : std::span<Image>(getFaces(sky.pixels.emplace<Cubemap>(size, stored->format)));
    applyAreaFilter(sanitized, target, getRotation(options.load), observer);
    // Deficits that are not negligible are subtracted from pixels that may be in other strips.
    if (!isExact || sumLowerBound < sumThreshold) {
        return std::nullopt;
    }
    recordReplacedValues(sky, replaced, toText(file), observer);
    return sky;
}

void recordReplacedValues(StoredSky& sky, const InvalidValueCounts& replaced, std::string_view name,
                          const Observer& observer) {
    if (replaced.getTotal() > 0) {
        observer.note(formatText("{}: replaced {}", name, formatInvalidValueCounts(replaced)));
    }
    sky.nanValues = replaced.nan;
    sky.infiniteValues = replaced.infinite;
    sky.negativeValues = replaced.negative;
    sky.minValue = replaced.minValue;
}

}  // namespace skylume
