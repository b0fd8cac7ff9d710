#include "io/sky/range_policy.hpp"

#include "base/fail.hpp"
#include "core/ibl/overflow_spreading.hpp"
#include "core/image/pixel_format.hpp"
#include "io/codecs/image_files.hpp"
#include "io/containers/texture_container.hpp"
#include "io/files/paths.hpp"
#include "io/sky/save_options.hpp"
#include "skylume/enum_names.hpp"

namespace skylume {

RangePolicy selectRangePolicy(const std::filesystem::path& file, std::optional<SkyFormat> requestedFormat,
                              std::span<const Image> images, bool prefersFp16) {
    using enum PixelFormat;
    const PixelFormat source = images[0].format();
    const std::optional<ImageType> type = findImageType(file);
    PixelFormat stored = requestedFormat ? getPixelFormat(*requestedFormat, source)
                         : type          ? getStoredFormat(*type, source)
                                         : getGpuPixelFormat(source);
    // Engines read an 8-bit image file as sRGB, whatever its tags state.
    if (type && stored == linear8) {
        stored = srgb8;
    }
    const bool limitsToFp16 = prefersFp16 && !requestedFormat && getMaxValue(stored) > getMaxValue(rgba16f);
    const PixelFormat rangeFormat = limitsToFp16 ? rgba16f : stored;
    const PixelFormat limitedFormat = stored == rgba32f && source == rgba32f ? rangeFormat : stored;
    const bool fits = fitsInFormat(rangeFormat, images);
    if (fits || !isHighDynamicRange(stored)) {
        return {limitedFormat, fits};
    }
    if ((requestedFormat || prefersFp16) && canSpreadOverflow(images)) {
        return {limitedFormat, false, rangeFormat};
    }
    if (requestedFormat) {
        fail(
            "{}: too much of the sky exceeds {:.0f}, the maximum of {}, to spread it over neighboring "
            "pixels; "
            "use --format rgba32f, or scale the sky with --set sky.intensity",
            toText(file), getMaxValue(stored), getEnumName(*requestedFormat));
    }
    return {stored == rgba16f ? rgba32f : stored};
}

}  // namespace skylume
