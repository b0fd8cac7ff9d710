#include "io/sky/photo_sphere.hpp"

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "base/rotation.hpp"
#include "base/text.hpp"
#include "core/cubemap/panorama_completion.hpp"
#include "io/files/paths.hpp"
#include "skylume/limits.hpp"
#include "skylume/resample.hpp"

namespace skylume {
namespace {

constexpr std::string_view photoSphereOverrideHint =
    "--from equirect stretches the image over the whole sphere";

/// The GPano crop, in the pixels of the image at the time that its metadata was written.
struct CroppedArea {
    glm::dvec2 fullSize, size, offset;

    /// A missing row or column is rounding.
    [[nodiscard]] bool isPartial() const { return size.x + 1 < fullSize.x || size.y + 1 < fullSize.y; }
};

/// Returns nullopt unless the full size is stated. A missing offset centers the area.
std::optional<CroppedArea> getCroppedArea(const PhotoSphere& sphere, Extent extent) {
    if (!sphere.fullWidth && !sphere.fullHeight) {
        return std::nullopt;
    }
    const double fullWidth = sphere.fullWidth.value_or(2 * sphere.fullHeight.value_or(0));
    const glm::dvec2 fullSize(fullWidth, sphere.fullHeight.value_or(fullWidth / 2));
    const bool hasOffset = sphere.croppedLeft.value_or(0) != 0 || sphere.croppedTop.value_or(0) != 0;
    const glm::dvec2 defaultSize = hasOffset ? glm::dvec2(extent.width, extent.height) : fullSize;
    const glm::dvec2 size(sphere.croppedWidth.value_or(defaultSize.x),
                          sphere.croppedHeight.value_or(defaultSize.y));
    const glm::dvec2 centered = (fullSize - size) / 2.0;
    return CroppedArea{
        fullSize, size, {sphere.croppedLeft.value_or(centered.x), sphere.croppedTop.value_or(centered.y)}};
}

PanoramaPlacement computePlacement(const CroppedArea& area, Extent extent, std::string_view name) {
    const glm::dvec2 imageSize(extent.width, extent.height);
    const glm::dvec2 scale = imageSize / area.size;
    const glm::dvec2 fullSize = glm::max(glm::round(area.fullSize * scale), imageSize);
    const double pixelCount = fullSize.x * fullSize.y;
    const double maxPixelCount = std::clamp<double>(imageSize.x * imageSize.y * limits::sparseImageRatio,
                                                    limits::sparseImagePixels, limits::imagePixels);
    if (std::max(fullSize.x, fullSize.y) > limits::imageSide || pixelCount > maxPixelCount) {
        fail(
            "{}: the GPano metadata states a full panorama of {:g}x{:g} pixels, which exceeds the limit for "
            "an image of {}x{}; shrink the image",
            name, fullSize.x, fullSize.y, extent.width, extent.height);
    }
    const glm::dvec2 offset = glm::round(area.offset * scale);
    const double left = offset.x - std::floor(offset.x / fullSize.x) * fullSize.x;
    return {{static_cast<std::uint32_t>(fullSize.x), static_cast<std::uint32_t>(fullSize.y)},
            static_cast<std::uint32_t>(left),
            static_cast<std::uint32_t>(std::clamp(offset.y, 0.0, fullSize.y - imageSize.y))};
}

}  // namespace

bool matchesImageExtent(const PhotoSphere& sphere, Extent extent) {
    const std::optional<CroppedArea> area = getCroppedArea(sphere, extent);
    if (!area || area->size.x < 1 || area->size.y < 1) {
        return false;
    }
    const double expectedHeight = extent.width * (area->size.y / area->size.x);
    return std::abs(expectedHeight - extent.height) <= 1 + 0.01 * extent.height;
}

void checkPhotoSphere(const PhotoSphere& sphere, Extent extent, std::string_view name) {
    if (!sphere.parseError.empty()) {
        fail("{}: {}; {}", name, sphere.parseError, photoSphereOverrideHint);
    }
    if (!sphere.projectionType.empty() && toLowerCase(sphere.projectionType) != "equirectangular") {
        fail("{}: GPano:ProjectionType is \"{}\", and only equirectangular is supported; {}", name,
             sphere.projectionType.substr(0, 40), photoSphereOverrideHint);
    }
    const std::optional<CroppedArea> area = getCroppedArea(sphere, extent);
    if (area && area->isPartial() && !matchesImageExtent(sphere, extent)) {
        fail(
            "{}: the GPano metadata states a cropped area of {:g}x{:g}, which is not the aspect ratio of the "
            "{}x{} image; {}",
            name, area->size.x, area->size.y, extent.width, extent.height, photoSphereOverrideHint);
    }
}

Image applyPhotoSphereCrop(Image image, const PhotoSphere& sphere, std::string_view name,
                           const Observer& observer) {
    const CroppedArea area = getCroppedArea(sphere, image.extent()).value_or(CroppedArea{});
    const glm::dvec2 tolerance = 1.0 + 0.01 * area.fullSize;
    if (std::min(area.fullSize.x, area.fullSize.y) < 1 || area.size.x > area.fullSize.x + tolerance.x ||
        std::abs(area.offset.x) > area.fullSize.x || area.offset.y < -tolerance.y ||
        area.offset.y + area.size.y > area.fullSize.y + tolerance.y) {
        fail(
            "{}: the GPano cropped area, {:g}x{:g} at ({:g}, {:g}), is outside the full panorama of "
            "{:g}x{:g}; {}",
            name, area.size.x, area.size.y, area.offset.x, area.offset.y, area.fullSize.x, area.fullSize.y,
            photoSphereOverrideHint);
    }
    if (!area.isPartial() && std::abs(area.offset.x) < 1) {
        return image;
    }
    const PanoramaPlacement placement = computePlacement(area, image.extent(), name);
    if (area.isPartial()) {
        observer.note(formatText(
            "{}: the GPano metadata places the image on {:.0f} by {:.0f} degrees of the sphere; filled the "
            "rest from its border",
            name, 360 * area.size.x / area.fullSize.x, 180 * area.size.y / area.fullSize.y));
    }
    return completePanorama(image, placement);
}

Image applyPhotoSpherePose(Image panorama, const PhotoSphere& sphere, std::string_view name,
                           const Observer& observer) {
    const auto getAngle = [](std::optional<double> degrees) {
        return static_cast<float>(std::remainder(degrees.value_or(0), 360.0));
    };
    // GPano's angles have the signs and the order of SkyRotation.
    const SkyRotation pose{getAngle(sphere.headingDegrees), getAngle(sphere.pitchDegrees),
                           getAngle(sphere.rollDegrees)};
    if (pose.isIdentity()) {
        return panorama;
    }
    observer.note(formatText("{}: applied the GPano pose: heading {:g}, pitch {:g} and roll {:g} degrees",
                             name, pose.yaw, pose.pitch, pose.roll));
    // A heading alone is rounded to whole columns, which is lossless, where that is within a compass's error.
    constexpr std::uint32_t minRoundedWidth = 1024;
    if (pose.hasTilt() || panorama.width() < minRoundedWidth) {
        return toPanorama(panorama, withRotation(ResampleOptions{}, pose), observer);
    }
    const auto columnShift =
        static_cast<std::uint32_t>(std::lround((pose.yaw / 360.0 + 1) * panorama.width()));
    return completePanorama(panorama, {panorama.extent(), columnShift % panorama.width()});
}

}  // namespace skylume
