#include "io/sky/image_projection.hpp"

#include <cmath>
#include <string>

#include "base/fail.hpp"
#include "base/text.hpp"
#include "core/cubemap/exr_envmap.hpp"
#include "core/cubemap/layouts.hpp"
#include "core/cubemap/panorama_completion.hpp"
#include "core/cubemap/panorama_detection.hpp"
#include "io/sky/photo_sphere.hpp"
#include "skylume/enum_names.hpp"

namespace skylume {
namespace {

double getAspectRatio(const Image& image) {
    return static_cast<double>(image.width()) / image.height();
}

/// From two 2:1 eyes in a square to both eyes in one 2:1 frame.
bool hasOverUnderAspectRatio(const Image& image) {
    return getAspectRatio(image) > 0.85 && getAspectRatio(image) <= 2.2;
}

bool isStereoImage(const Image& image) {
    return hasOverUnderAspectRatio(image) && isOverUnderStereo(makeRowSource(image));
}

class ImageUnpacker {
public:
    ImageUnpacker(Image image, std::string_view name, const Observer& observer, StoredSky& sky)
        : image_(std::move(image)), name_(name), observer_(observer), sky_(sky) {}

    void unpackLayout(SkyLayout layout) {
        if (layout == SkyLayout::equirect) {
            setPanorama(std::move(image_));
        } else if (layout == SkyLayout::dome) {
            unpackDome();
        } else if (layout == SkyLayout::stereo) {
            unpackFirstEye();
        } else if (layout == SkyLayout::faces) {
            fail("{}: the directory contains no other faces of this sky", name_);
        } else {
            setCubemap(unpackFaces(image_, layout, name_, observer_), layout);
        }
    }

    void unpackEnvmap(ExrEnvmap envmap) {
        const bool isCube = envmap == ExrEnvmap::cube;
        observer_.note(formatText("{}: read as an OpenEXR {} map, as its envmap attribute states", name_,
                                  isCube ? "cube-face" : "latitude-longitude"));
        if (isCube) {
            setCubemap(convertExrCube(image_, name_), SkyLayout::vstrip);
        } else {
            setPanorama(convertExrLatLong(std::move(image_)));
        }
    }

    void unpackPhotoSphere(const PhotoSphere& sphere) {
        checkPhotoSphere(sphere, image_.extent(), name_);
        if (!matchesImageExtent(sphere, image_.extent())) {
            inferProjection();
        } else {
            // The cropped area of a stereo pair spans both eyes.
            if (isStereoImage(image_)) {
                unpackFirstEye();
                image_ = std::get<Image>(std::move(sky_.pixels));
            }
            setPanorama(applyPhotoSphereCrop(std::move(image_), sphere, name_, observer_));
        }
        if (auto* panorama = std::get_if<Image>(&sky_.pixels)) {
            *panorama = applyPhotoSpherePose(std::move(*panorama), sphere, name_, observer_);
        }
    }

    void inferProjection() {
        const std::optional<SkyLayout> layout = inferLayoutFromExtent(image_.extent());
        const bool hasCells = layout && layout != SkyLayout::equirect;
        if (std::optional<Cubemap> cube =
                hasCells ? unpackFacesIfPlausible(image_, *layout, name_, observer_) : std::nullopt) {
            setCubemap(std::move(*cube), *layout);
        } else if (isStereoImage(image_)) {
            unpackFirstEye();
        } else if (image_.width() == 2 * image_.height()) {
            setPanorama(std::move(image_));
        } else if (getAspectRatio(image_) > minPanoramaAspectRatio) {
            inferCoverage(hasCells);
        } else if (hasCells) {
            fail(
                "{0}: {1}x{2} has the aspect ratio of a grid of faces, but no known order joins their edges; "
                "specify the layout: --from {3} for face order, or --from equirect for a panorama",
                name_, image_.width(), image_.height(), getEnumName(*layout));
        } else {
            fail(
                "{}: {}x{} is not the aspect ratio of a panorama (2:1), a cross (4:3, 3:4), a grid (3:2, "
                "2:3) "
                "or a strip (6:1, 1:6), and the directory contains no other faces; specify the layout: "
                "--from equirect for a panorama{}",
                name_, image_.width(), image_.height(),
                hasOverUnderAspectRatio(image_) ? ", or --from stereo for an over-under pair" : "");
        }
    }

private:
    void setPanorama(Image panorama) {
        sky_.pixels = std::move(panorama);
        sky_.layout = SkyLayout::equirect;
    }

    void setCubemap(Cubemap cube, SkyLayout layout) {
        sky_.pixels = std::move(cube);
        sky_.layout = layout;
    }

    void inferCoverage(bool mayBeStrip) {
        const PanoramaCoverage coverage = detectCoverage(makeRowSource(image_));
        if (coverage == PanoramaCoverage::upperHemisphere) {
            unpackDome();
            return;
        }
        if (coverage == PanoramaCoverage::unknown) {
            const bool mayBeSideBySide = std::abs(getAspectRatio(image_) - 4) < 0.1;
            fail(
                "{}: {}x{} is not 2:1, and neither metadata nor the pixels show what part of the sphere it "
                "covers; specify the layout: --from equirect for the whole sphere, --from dome for the upper "
                "hemisphere{}{}",
                name_, image_.width(), image_.height(),
                mayBeSideBySide ? ", --from stereo for a side-by-side pair" : "",
                mayBeStrip ? ", --from strip for six faces" : "");
        }
        observer_.note(formatText("{}: {}x{} is not 2:1; assumed a panorama that covers 360 by 180 degrees",
                                  name_, image_.width(), image_.height()));
        setPanorama(std::move(image_));
    }

    void unpackDome() {
        observer_.note(formatText(
            "{}: read as a dome, the upper hemisphere; filled the lower one from the horizon", name_));
        setPanorama(completePanorama(image_, {{image_.width(), 2 * image_.height()}}));
    }

    void unpackFirstEye() {
        const bool isSideBySide = getAspectRatio(image_) > 3;
        if (!isSideBySide && image_.height() < 2) {
            fail("{}: {}x{} is too small for a stereo pair", name_, image_.width(), image_.height());
        }
        observer_.note(
            formatText("{}: read the {} eye of a stereo pair", name_, isSideBySide ? "left" : "upper"));
        setPanorama(cropImage(image_, 0, 0,
                              isSideBySide ? Extent{image_.width() / 2, image_.height()}
                                           : Extent{image_.width(), image_.height() / 2}));
    }

    Image image_;
    std::string_view name_;
    const Observer& observer_;
    StoredSky& sky_;
};

/// Whether the requested `layout` only repeats what the attribute states, and so does not override it.
bool isEnvmapLayout(ExrEnvmap envmap, SkyLayout layout) {
    return envmap == ExrEnvmap::cube ? layout == SkyLayout::vstrip || layout == SkyLayout::cube
                                     : layout == SkyLayout::equirect;
}

}  // namespace

bool isWholeSkyImage(const Image& image, const ProjectionMetadata& metadata) {
    return (metadata.photoSphere && matchesImageExtent(*metadata.photoSphere, image.extent())) ||
           isStereoImage(image);
}

void unpackSkyImage(Image image, const ProjectionMetadata& metadata, std::optional<SkyLayout> layout,
                    std::string_view name, const Observer& observer, StoredSky& sky) {
    ImageUnpacker unpacker(std::move(image), name, observer, sky);
    if (metadata.envmap && (!layout || isEnvmapLayout(*metadata.envmap, *layout))) {
        unpacker.unpackEnvmap(*metadata.envmap);
    } else if (layout) {
        unpacker.unpackLayout(*layout);
    } else if (metadata.photoSphere) {
        unpacker.unpackPhotoSphere(*metadata.photoSphere);
    } else {
        unpacker.inferProjection();
    }
}

}  // namespace skylume
