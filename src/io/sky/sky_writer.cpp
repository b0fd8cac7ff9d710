#include "io/sky/sky_writer.hpp"

#include <algorithm>
#include <cstring>
#include <ranges>

#include "base/fail.hpp"
#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "base/rotation.hpp"
#include "base/text.hpp"
#include "core/cubemap/face_basis.hpp"
#include "core/cubemap/layouts.hpp"
#include "core/cubemap/resample/alpha_bleed.hpp"
#include "core/cubemap/resample/area_filter.hpp"
#include "core/cubemap/resample/mip_chain.hpp"
#include "core/ibl/overflow_spreading.hpp"
#include "core/ibl/prefiltered_chain.hpp"
#include "core/image/display_transform.hpp"
#include "core/image/pixel_format.hpp"
#include "io/codecs/image_files.hpp"
#include "io/codecs/sky_mark.hpp"
#include "io/containers/texture_container.hpp"
#include "io/files/file_context.hpp"
#include "io/files/paths.hpp"
#include "io/sky/face_set_output.hpp"
#include "io/sky/face_sets.hpp"
#include "io/sky/range_policy.hpp"
#include "io/sky/sky_metadata.hpp"
#include "skylume/resample.hpp"

namespace skylume {
namespace {

using SkyPixels = decltype(StoredSky::pixels);

/// Converts one sky to the layout and format of its output file, releasing the pixels that it owns as early
/// as possible.
class SkyWriter {
public:
    SkyWriter(OutputTransaction& outputs, const std::filesystem::path& file, const SkySaveOptions& options,
              const Observer& observer, const SkyTargetOptions& target = {})
        : outputs_(outputs), file_(file), options_(options), observer_(observer), target_(target) {
        checkSaveOptions(file, options);
    }

    SavedSky writeSky(StoredSky sky, const Cubemap* borrowedCubemap = nullptr) {
        requireOrderedFaces(sky);
        sky_ = std::move(sky);
        borrowedCubemap_ = borrowedCubemap;
        layout_ = selectOutputLayout(file_, options_, sky_.layout);
        if (isDirectoryOutput(file_)) {
            file_ /= "sky" + selectFaceExtension(options_.format, sky_.files,
                                                 isHighDynamicRange(getImages()[0].format()));
            checkNoOtherFaceSet(file_);
        }
        SavedSky saved{layout_ == SkyLayout::faces ? makeFacePaths() : std::vector{file_}, layout_};
        for (const std::filesystem::path& file : saved.files) {
            checkOutput(file, sky_.files);
        }
        if (const std::optional<ImageType> type = findImageType(file_)) {
            withFileContext(toText(file_), {}, [&](const Observer&) {
                checkImageTypeSize(*type, getLayoutExtent(layout_, getFaceSize()));
            });
        }
        range_ = selectRangePolicy(file_, options_.format, getImages(), target_.prefersFp16);
        display_ = selectDisplayTransform(options_.display, getImages(), range_.storedFormat);
        if (!storesAlpha() && !isOpaque(getImages())) {
            std::visit([](auto& pixels) { bleedVisibleColor(pixels); }, getOwnedPixels());
        }
        convertLayout();
        saved.faceSize = getCubemap() != nullptr ? getCubemap()->size() : getImages()[0].width() / 4;
        if (range_.spreadingFormat && !fitsInFormat(*range_.spreadingFormat, getImages())) {
            spreadExcess(*range_.spreadingFormat);
        }
        applyDisplayTransform();
        hasOpacity_ = !isHighDynamicRange(range_.storedFormat) && storesAlpha() && !isOpaque(getImages());
        observer_.progress("Writing", 0);
        addFiles(saved);
        observer_.progress("Writing", 1);
        return saved;
    }

private:
    [[nodiscard]] const Cubemap* getCubemap() const {
        return borrowedCubemap_ != nullptr ? borrowedCubemap_ : std::get_if<Cubemap>(&sky_.pixels);
    }

    [[nodiscard]] std::span<const Image> getImages() const {
        return getCubemap() != nullptr ? std::span<const Image>(getFaces(*getCubemap()))
                                       : std::span(&std::get<Image>(sky_.pixels), 1);
    }

    [[nodiscard]] std::uint32_t getInputFaceSize() const {
        return getCubemap() != nullptr ? getCubemap()->size() : getDefaultFaceSize(getImages()[0].extent());
    }

    [[nodiscard]] std::uint32_t getFaceSize() const {
        const std::uint32_t alignment = getFaceSizeAlignment(options_.format, layout_);
        return options_.size.value_or(std::max((getInputFaceSize() + alignment / 2) / alignment, 1U) *
                                      alignment);
    }

    void replacePixels(SkyPixels pixels) {
        sky_.pixels = std::move(pixels);
        borrowedCubemap_ = nullptr;
    }

    SkyPixels& getOwnedPixels() {
        if (borrowedCubemap_ != nullptr) {
            replacePixels(borrowedCubemap_->clone());
        }
        return sky_.pixels;
    }

    void reportNote(std::string_view text) const {
        observer_.note(formatText("{}: {}", toText(file_), text));
    }

    [[nodiscard]] std::vector<std::filesystem::path> makeFacePaths() const {
        std::vector<std::filesystem::path> files;
        for (const char* suffix : {"_px", "_nx", "_py", "_ny", "_pz", "_nz"}) {
            files.push_back(file_.parent_path() /
                            toPath(toText(file_.stem()) + suffix + toText(file_.extension())));
        }
        return files;
    }

    [[nodiscard]] bool storesAlpha() const {
        constexpr std::array opaqueFormats{PixelFormat::rgbe8, PixelFormat::rgb9e5, PixelFormat::r11g11b10f};
        return options_.format != SkyFormat::bc6h && findImageType(file_) != ImageType::jpeg &&
               !std::ranges::contains(opaqueFormats, range_.storedFormat);
    }

    /// Filtering directly into the stored format rounds only once. The source format is kept if values would
    /// clamp, or if the wider format would exceed 1 GiB.
    [[nodiscard]] PixelFormat selectFilteringFormat() const {
        if (display_) {
            return display_->getFilteringFormat();
        }
        const PixelFormat source = getImages()[0].format();
        const std::uint64_t faceSize = getFaceSize();
        const std::uint64_t pixelBytes = bytesPerPixel(range_.storedFormat);
        const bool isMemoryBound =
            (layout_ == SkyLayout::equirect ? 8 : 6) * faceSize * faceSize * pixelBytes > (1U << 30U) &&
            bytesPerPixel(source) < pixelBytes;
        return range_.inputFits && !isMemoryBound ? range_.storedFormat : source;
    }

    void convertLayout() {
        ResampleOptions resample = withRotation(
            ResampleOptions{.size = options_.size, .format = selectFilteringFormat()}, getRotation(options_));
        resample.yaw += target_.yaw;
        if (options_.format == SkyFormat::bc6h) {
            resample.size = getFaceSize();
        }
        if (getCubemap() != nullptr && getCubemap()->levels() > 1 && layout_ != SkyLayout::cube) {
            reportNote(formatText("dropped the input's {} smaller mip levels", getCubemap()->levels() - 1));
        }
        convertIrradiancePolynomial(getRotation(resample));
        if (layout_ == SkyLayout::equirect) {
            convertToPanorama(resample);
        } else {
            convertToCubemap(resample);
        }
        if (target_.mirrorsInZ) {
            mirrorSkyInZ(sky_);
        }
    }

    void convertIrradiancePolynomial(SkyRotation rotation) {
        auto& polynomial = sky_.irradiancePolynomial;
        if (polynomial && (layout_ != SkyLayout::cube || getContainerType(file_) == ContainerType::dds)) {
            reportNote("dropped the input's spherical harmonics, which only a KTX cubemap stores");
            polynomial.reset();
        } else if (polynomial && !rotation.isIdentity()) {
            polynomial = transformPolynomial(*polynomial, normalizeRotation(rotation).toMatrix());
        }
    }

    void convertToPanorama(const ResampleOptions& resample) {
        if (getCubemap() != nullptr) {
            replacePixels(toPanorama(*getCubemap(), resample, observer_));
        } else if (const Image& panorama = getImages()[0]; resample.size ||
                                                           !getRotation(resample).isIdentity() ||
                                                           panorama.width() != 2 * panorama.height()) {
            replacePixels(toPanorama(panorama, resample, observer_));
        }
    }

    void convertToCubemap(const ResampleOptions& resample) {
        const Cubemap* cube = getCubemap();
        if (cube == nullptr) {
            replacePixels(toCubemap(getImages()[0], resample, observer_));
        } else {
            resampleCubemap(*cube, resample);
        }
        if (options_.mips && !sky_.isPrefiltered) {
            addMips(std::get<Cubemap>(getOwnedPixels()));
        } else if (options_.mips) {
            reportNote("added no mip levels, because the input's levels are prefiltered by roughness");
        }
    }

    void applyDisplayTransform() {
        if (display_ && getCubemap() != nullptr) {
            replacePixels(display_->transformCubemap(*getCubemap()));
        } else if (display_) {
            replacePixels(display_->transformImage(getImages()[0]));
        }
        if (display_ && !options_.display.toneMap && display_->toneMap != ToneMap::none) {
            reportNote(defaultToneMapNote);
        }
    }

    void resampleCubemap(const Cubemap& cube, const ResampleOptions& resample) {
        const std::uint32_t levelCount = cube.levels();
        const bool isResized = getFaceSize() != cube.size();
        const bool gainsLevels = options_.mips && cube.size(levelCount - 1) > 1;
        if (layout_ == SkyLayout::cube && (isResized || gainsLevels) && !sky_.isPrefiltered) {
            sky_.isPrefiltered = hasPrefilteredLevels(cube);
        }
        if (!isResized && getRotation(resample).isIdentity() &&
            (!options_.mips || resample.format == cube.format())) {
            return;
        }
        if (layout_ != SkyLayout::cube) {
            replacePixels(toCubemap(cube, resample, observer_));
            return;
        }
        replacePixels(resampleMipChain(cube, resample, sky_.isPrefiltered, observer_));
        if (sky_.isPrefiltered && getCubemap()->levels() != levelCount) {
            reportNote(formatText("warning: roughness 0 to 1 now spans {} mip levels instead of {}",
                                  getCubemap()->levels(), levelCount));
        }
    }

    void spreadExcess(PixelFormat format) {
        SkyPixels& pixels = getOwnedPixels();
        if (options_.format == SkyFormat::bc6h) {
            unspreadPixels_ =
                std::visit([](const auto& source) { return SkyPixels(source.clone()); }, pixels);
        }
        auto* cube = std::get_if<Cubemap>(&pixels);
        std::uint64_t count = cube == nullptr ? spreadOverflow({&std::get<Image>(pixels), 1}, format) : 0;
        for (std::uint32_t level = 0; cube != nullptr && level < cube->levels(); ++level) {
            count += spreadOverflow(getFaces(*cube, level), format);
        }
        reportNote(formatText(
            "spread the excess light of {} pixels over their neighbors to fit the maximum of {:.0f}; "
            "--format rgba32f stores any peak",
            count, getMaxValue(format)));
    }

    [[nodiscard]] SkyMark makeMark() const {
        return {.isPrefiltered = sky_.isPrefiltered && layout_ == SkyLayout::cube,
                .isMirroredInZ = target_.mirrorsInZ,
                .hasOpacity = hasOpacity_,
                .yaw = target_.yaw};
    }

    [[nodiscard]] TextureWriteOptions getTextureOptions() const {
        return {.format = range_.storedFormat,
                .bc6h = options_.format == SkyFormat::bc6h,
                .zstd = options_.zstd,
                .skyMetadata = {makeMark(), sky_.irradiancePolynomial}};
    }

    [[nodiscard]] ImageFileOptions getImageOptions() const {
        return {{options_.jpegQuality}, range_.storedFormat, formatSkyMark(makeMark())};
    }

    /// Returns null unless `unspreadPixels_` holds a `Pixels`.
    template <typename Pixels>
    [[nodiscard]] const Pixels* findUnspreadPixels() const {
        return unspreadPixels_ ? std::get_if<Pixels>(&*unspreadPixels_) : nullptr;
    }

    void addFiles(const SavedSky& saved) {
        const auto* reference = findUnspreadPixels<Cubemap>();
        if (layout_ == SkyLayout::cube) {
            addTexture(outputs_, file_, *getCubemap(), getTextureOptions(), observer_, reference);
        } else if (layout_ == SkyLayout::faces) {
            addFaces(saved.files);
        } else if (layout_ == SkyLayout::equirect) {
            addImageFile(file_, getImages()[0], findUnspreadPixels<Image>(), observer_);
        } else if (getContainerType(file_)) {
            const Image packedReference = reference != nullptr ? packFaces(*reference, layout_) : Image();
            addImageFile(file_, packFaces(*getCubemap(), layout_),
                         reference != nullptr ? &packedReference : nullptr, observer_);
        } else {
            addImage(outputs_, file_, makeLayoutView(*getCubemap(), layout_), observer_, getImageOptions());
        }
    }

    void addFaces(const std::vector<std::filesystem::path>& files) {
        std::array<std::vector<std::string>, 6> notes;
        const auto* reference = findUnspreadPixels<Cubemap>();
        parallelFor(files.size(), 1, [&](std::size_t i, std::size_t /*end*/) {
            if (!copyIfUnchanged(files[i], i)) {
                addImageFile(files[i], getImages()[i],
                             reference != nullptr ? &getFaces(*reference)[i] : nullptr,
                             {.onNote = [&](std::string_view text) { notes.at(i).emplace_back(text); }});
            }
        });
        for (const std::string& text : std::views::join(notes)) {
            observer_.note(text);
        }
    }

    /// Copies the source file of an unmodified face, which avoids re-encoding a JPEG. A file whose metadata
    /// differs in effect from that of the re-encoded faces is not copied, because most loaders ignore
    /// metadata.
    bool copyIfUnchanged(const std::filesystem::path& file, std::size_t face) {
        const std::optional<ImageType> type = findImageType(file);
        if (sky_.files.size() != 6 || !type || findImageType(sky_.files[face]) != type || options_.format ||
            options_.jpegQuality != SkySaveOptions{}.jpegQuality) {
            return false;
        }
        if (std::error_code ignoredError; !std::filesystem::exists(sky_.files[face], ignoredError)) {
            return false;
        }
        const Buffer contents = readFile(sky_.files[face]);
        // The decoder reports every conversion, such as by an ICC profile or an EXIF orientation, in a note.
        bool isConverted = false;
        DecodedImage decoded;
        try {
            decoded = decodeImageFile(contents.getBytes(), toText(sky_.files[face]), {},
                                      {.onNote = [&](std::string_view) { isConverted = true; }});
        } catch (const Error&) {
            return false;  // An encoding option bypassed unsupported color metadata, which a copy would keep.
        }
        const Image& original = decoded.image;
        if (isConverted || original.format() != range_.storedFormat ||
            parseSkyMark(decoded.projection.skyMark) != makeMark()) {
            return false;
        }
        const Image& current = getImages()[face];
        const bool unchanged =
            original.extent() == current.extent() && original.format() == current.format() &&
            std::memcmp(original.bytes().data(), current.bytes().data(), current.bytes().size()) == 0;
        if (unchanged) {
            outputs_.addFile(file, contents.getBytes());
        }
        return unchanged;
    }

    void addImageFile(const std::filesystem::path& file, const Image& image, const Image* reference,
                      const Observer& observer) {
        if (getContainerType(file)) {
            addTexture(outputs_, file, image, getTextureOptions(), observer, reference);
        } else {
            addImage(outputs_, file, ImageGridView(image), observer, getImageOptions());
        }
    }

    OutputTransaction& outputs_;
    std::filesystem::path file_;
    const SkySaveOptions& options_;
    const Observer& observer_;
    SkyTargetOptions target_;
    StoredSky sky_;
    const Cubemap* borrowedCubemap_ = nullptr;  ///< If set, replaces `sky_.pixels`.
    SkyLayout layout_ = SkyLayout::cube;
    RangePolicy range_;
    bool hasOpacity_ = false;
    std::optional<SkyPixels> unspreadPixels_;  ///< What the BC6H error is measured against.
    std::optional<DisplayTransform> display_;
};

}  // namespace

SavedSky addSky(OutputTransaction& outputs, const std::filesystem::path& file, const Cubemap& sky,
                const SkySaveOptions& options, const Observer& observer) {
    return SkyWriter(outputs, file, options, observer).writeSky({}, &sky);
}

SavedSky addSky(OutputTransaction& outputs, const std::filesystem::path& file, StoredSky sky,
                const SkySaveOptions& options, const Observer& observer, const SkyTargetOptions& target) {
    return SkyWriter(outputs, file, options, observer, target).writeSky(std::move(sky));
}

SavedSky saveSky(const std::filesystem::path& file, const Cubemap& sky, const SkySaveOptions& options,
                 const Observer& observer) try {
    OutputTransaction outputs;
    SavedSky saved = addSky(outputs, file, sky, options, observer);
    outputs.commit();
    return saved;
} catch (const std::bad_alloc&) {
    failOutOfMemory("to write the sky");
}

SavedSky saveSky(const std::filesystem::path& file, StoredSky sky, const SkySaveOptions& options,
                 const Observer& observer) try {
    OutputTransaction outputs(sky.files);
    SavedSky saved = addSky(outputs, file, std::move(sky), options, observer);
    outputs.commit();
    return saved;
} catch (const std::bad_alloc&) {
    failOutOfMemory("to write the sky");
}

}  // namespace skylume
