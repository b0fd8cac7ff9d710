#include "skylume/resample.hpp"

#include <algorithm>

#include "base/memory.hpp"
#include "core/cubemap/orientation.hpp"
#include "core/cubemap/resample/area_filter.hpp"
#include "core/image/face_size.hpp"

namespace skylume {
namespace {

Extent getPanoramaExtent(std::uint32_t size) {
    checkFaceSize(size);
    return {4 * size, 2 * size};
}

Cubemap filterToCubemap(std::span<const Image> source, std::uint32_t size, const ResampleOptions& options,
                        const Observer& observer) {
    Cubemap result(size, options.format.value_or(source[0].format()));
    const SkyRotation rotation = getRotation(options);
    if (rotation.hasTilt() && rotation.isCubeSymmetry()) {
        // Without the rotation, more tiles share their weights.
        applyAreaFilter(source, getFaces(result), {}, observer);
        return rearrangeFaces(result, makeArrangement(rotation.toMatrix()));
    }
    applyAreaFilter(source, getFaces(result), rotation, observer);
    return result;
}

Image filterToPanorama(std::span<const Image> source, Extent extent, const ResampleOptions& options,
                       const Observer& observer) {
    Image result(extent, options.format.value_or(source[0].format()));
    applyAreaFilter(source, {&result, 1}, getRotation(options), observer);
    return result;
}

void convertInPlace(Image& image, std::optional<PixelFormat> format) {
    if (format && *format != image.format()) {
        image = image.converted(*format);
    }
}

}  // namespace

Cubemap toCubemap(const Cubemap& sky, const ResampleOptions& options, const Observer& observer) try {
    const std::uint32_t size = options.size.value_or(sky.size());
    const SkyRotation rotation = normalizeRotation(getRotation(options));
    if (size != sky.size() || !rotation.isCubeSymmetry()) {
        return filterToCubemap(getFaces(sky), size, options, observer);
    }
    Cubemap result = rearrangeFaces(sky, makeArrangement(rotation.toMatrix()));
    for (std::uint32_t level = 0; level < result.levels(); ++level) {
        for (Image& face : getFaces(result, level)) {
            convertInPlace(face, options.format);
        }
    }
    return result;
} catch (const std::bad_alloc&) {
    failOutOfMemory("to create the cubemap");
}

Cubemap toCubemap(const Image& panorama, const ResampleOptions& options, const Observer& observer) try {
    return filterToCubemap({&panorama, 1}, options.size.value_or(getDefaultFaceSize(panorama.extent())),
                           options, observer);
} catch (const std::bad_alloc&) {
    failOutOfMemory("to create the cubemap");
}

Image toPanorama(const Cubemap& sky, const ResampleOptions& options, const Observer& observer) try {
    return filterToPanorama(getFaces(sky), getPanoramaExtent(options.size.value_or(sky.size())), options,
                            observer);
} catch (const std::bad_alloc&) {
    failOutOfMemory("to create the panorama");
}

Image toPanorama(const Image& panorama, const ResampleOptions& options, const Observer& observer) try {
    const bool keepsExtent =
        !options.size && panorama.width() == 2 * panorama.height() && panorama.width() >= 4;
    const Extent extent =
        keepsExtent ? panorama.extent()
                    : getPanoramaExtent(options.size.value_or(getDefaultFaceSize(panorama.extent())));
    const SkyRotation rotation = normalizeRotation(getRotation(options));
    const double columnShift = static_cast<double>(rotation.yaw) * extent.width / 360;
    if (extent != panorama.extent() || rotation.hasTilt() || columnShift != std::round(columnShift)) {
        return filterToPanorama({&panorama, 1}, extent, options, observer);
    }
    Image result(extent, panorama.format());
    const auto firstColumn = static_cast<std::size_t>(extent.width - columnShift) % extent.width;
    const auto firstByte = static_cast<std::ptrdiff_t>(firstColumn * bytesPerPixel(panorama.format()));
    for (std::uint32_t y = 0; y < extent.height; ++y) {
        const std::span row = panorama.row(y);
        std::ranges::rotate_copy(row, row.begin() + firstByte, result.row(y).begin());
    }
    convertInPlace(result, options.format);
    return result;
} catch (const std::bad_alloc&) {
    failOutOfMemory("to create the panorama");
}

void addMips(Cubemap& sky) try {
    while (sky.size(sky.levels() - 1) > 1) {
        const std::span last = getFaces(sky, sky.levels() - 1);
        Cubemap::Faces next;
        for (Image& face : next) {
            face = Image({last[0].width() / 2, last[0].height() / 2}, sky.format());
        }
        applyAreaFilter(last, next, {}, {});
        sky.addLevel(std::move(next));
    }
} catch (const std::bad_alloc&) {
    failOutOfMemory("to generate the mip levels");
}

Cubemap mirroredInX(const Cubemap& sky) try {
    glm::mat3 mirror(1);
    mirror[0].x = -1;
    return rearrangeFaces(sky, makeArrangement(mirror));
} catch (const std::bad_alloc&) {
    failOutOfMemory("to mirror the cubemap");
}

}  // namespace skylume
