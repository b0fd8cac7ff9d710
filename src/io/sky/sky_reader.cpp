#include <algorithm>
#include <mutex>

#include "base/fail.hpp"
#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "base/rotation.hpp"
#include "base/text.hpp"
#include "core/cubemap/face_completion.hpp"
#include "core/cubemap/face_order.hpp"
#include "core/cubemap/layouts.hpp"
#include "io/containers/texture_container.hpp"
#include "io/files/paths.hpp"
#include "io/sky/face_sets.hpp"
#include "io/sky/image_projection.hpp"
#include "io/sky/sky_metadata.hpp"
#include "io/sky/sky_stream.hpp"
#include "skylume/error.hpp"
#include "skylume/resample.hpp"
#include "skylume/sky_io.hpp"

namespace skylume {
namespace {

bool isNearlySquare(const Image& image) {
    return 10 * std::min(image.width(), image.height()) >= 9 * std::max(image.width(), image.height());
}

/// Whether `file` can be a missing face of `set`: a readable image with the extent of the other faces. Many
/// skies have no bottom face, so if only -Y is missing the image must also be continuous with the other five.
bool matchesMissingFace(const std::filesystem::path& file, const FaceSet& set) {
    Cubemap::Faces images;
    Image& candidate = images[getFaceIndex(Face::ny)];
    try {
        candidate = readTextureOrImage(file, {}).image;
    } catch (const Error&) {
        return false;
    }
    if (candidate.extent() != readTextureOrImage(std::ranges::max(set.files), {}).image.extent()) {
        return false;
    }
    if (!set.isUsable()) {
        return true;
    }
    for (std::size_t slot = 0; slot < images.size(); ++slot) {
        if (!set.files.at(slot).empty()) {
            images.at(slot) = readTextureOrImage(set.files.at(slot), {}).image;
        }
    }
    return isBottomFaceContinuous(images);
}

class SkyReader {
public:
    SkyReader(const std::filesystem::path& path, const SkyReadOptions& options, const Observer& observer)
        : path_(path), name_(toText(path)), options_(options), observer_(observer) {}

    StoredSky readSky() {
        observer_.progress("Reading", 0);
        std::error_code ignoredError;
        if (!std::filesystem::is_directory(path_, ignoredError)) {
            readSingleFile();
        } else if (options_.layout.value_or(SkyLayout::faces) == SkyLayout::faces) {
            loadFaceSet(findFaceSetInDirectory(path_));
        } else {
            fail("{}: a directory can only be read with the layout faces", name_);
        }
        applySkyMetadata(sky_, skyMetadata_, name_, observer_);
        observer_.progress("Reading", 1);
        recordReplacedValues(sky_, replaced_, name_, observer_);
        return std::move(sky_);
    }

private:
    void sanitizeImage(Image& image) { replaced_ += replaceInvalidValues(image); }

    [[nodiscard]] ColorOverrides getColorOverrides() const {
        return {options_.linear, options_.encoding, options_.rgbmRange, /*detectPackedHdr=*/true};
    }

    void readSingleFile() {
        DecodedTexture texture = readTextureOrImage(path_, observer_, getColorOverrides());
        sky_.files = {path_};
        skyMetadata_ = texture.skyMetadata;
        if (texture.cube) {
            for (std::uint32_t level = 0; level < texture.cube->levels(); ++level) {
                std::ranges::for_each(getFaces(*texture.cube, level),
                                      [&](Image& face) { sanitizeImage(face); });
            }
            sky_.pixels = std::move(*texture.cube);
            return;
        }
        if (options_.layout == SkyLayout::cube && texture.projection.envmap != ExrEnvmap::cube) {
            fail("{}: the file contains a 2D image, not a cubemap", name_);
        }
        if (options_.layout.value_or(SkyLayout::faces) == SkyLayout::faces) {
            if (const std::optional<FaceSet> set = findFaceSetForFile(path_);
                set && isFaceOfSet(texture, *set)) {
                loadFaceSet(*set, std::move(texture.image));
                return;
            }
        }
        sanitizeImage(texture.image);
        unpackSkyImage(std::move(texture.image), texture.projection, options_.layout, name_, observer_, sky_);
    }

    /// The name of a whole sky can match a set by coincidence.
    [[nodiscard]] bool isFaceOfSet(const DecodedTexture& texture, const FaceSet& set) const {
        const bool isNamedSet = !set.isNumbered() && set.isUsable();
        if (options_.layout) {
            return true;
        }
        if (!inferLayoutFromExtent(texture.image.extent())) {
            return isNamedSet || !isWholeSkyImage(texture.image, texture.projection);
        }
        // Some games store the four side faces at half height, which is a panorama's aspect ratio.
        return isNamedSet && !set.suffixSet->isSerialNumber &&
               isNearlySquare(readTextureOrImage(set.files[getFaceIndex(Face::py)], {}).image);
    }

    /// `decodedImage` is the already decoded image of `path_`, or empty if `path_` is a directory.
    Cubemap::Faces readFaceImages(const FaceSet& set, Image decodedImage) {
        Cubemap::Faces images;
        if (const auto position = std::ranges::find(set.files, path_); position != set.files.end()) {
            images.at(position - set.files.begin()) = std::move(decodedImage);
        }
        std::mutex noteMutex;
        const Observer serializedObserver{.onNote = [&](std::string_view text) {
            const std::lock_guard lock(noteMutex);
            observer_.note(text);
        }};
        parallelFor(images.size(), 1, [&](std::size_t i, std::size_t /*end*/) {
            if (!set.files.at(i).empty() && images.at(i).width() == 0) {
                DecodedTexture texture =
                    readTextureOrImage(set.files.at(i), serializedObserver, getColorOverrides());
                if (texture.cube) {
                    fail("{}: the file contains a whole cubemap, not one face; specify it on its own",
                         toText(set.files.at(i)));
                }
                images.at(i) = std::move(texture.image);
            }
        });
        const auto isSquareFace = [](const Image& image) {
            return image.width() > 0 && isNearlySquare(image);
        };
        if (std::ranges::none_of(images, isSquareFace) && options_.layout != SkyLayout::faces) {
            fail(
                "{}: none of the images is square, so they are not read as faces; specify one file, or "
                "the layout (--from faces)",
                name_);
        }
        std::ranges::for_each(images, [&](Image& image) { sanitizeImage(image); });
        return images;
    }

    /// Adds misnamed faces to `set` if `options_.takeMisnamed`. Throws Error unless the result is usable.
    [[nodiscard]] FaceSet resolveMissingFaces(FaceSet set) const {
        const FaceSet guessed = set.getFileCount() < set.files.size() ? assignMisnamedFiles(set) : set;
        for (std::size_t slot = 0; slot < set.files.size(); ++slot) {
            const std::filesystem::path& file = guessed.files.at(slot);
            if (file == set.files.at(slot)) {
                continue;
            }
            if (options_.takeMisnamed && matchesMissingFace(file, set)) {
                set.files.at(slot) = file;
                observer_.note(formatText("using {} as a misnamed face", toText(file)));
            } else if (!options_.takeMisnamed && set.isUsable()) {
                observer_.note(formatText(
                    "warning: {} may be the misnamed bottom face; `skylume fix` accepts it", toText(file)));
            }
        }
        requireUsableSet(set);
        return set;
    }

    void loadFaceSet(const FaceSet& namedSet, Image decodedImage = {}) {
        const FaceSet set = resolveMissingFaces(namedSet);
        Cubemap::Faces images = readFaceImages(set, std::move(decodedImage));
        const FaceConvention& convention =
            set.isNumbered() ? selectNumberedOrder(set, images) : selectConvention(set, images);
        std::array<Extent, 6> extents;
        std::string mapping;
        sky_.files.clear();
        for (std::size_t i = 0; i < images.size(); ++i) {
            const auto [source, orientation] = convention.arrangement.at(i);
            extents.at(i) = images.at(getFaceIndex(source)).extent();
            sky_.files.push_back(set.files.at(getFaceIndex(source)));
            if (extents.at(i).width > 0) {
                const bool isUpright = orientation == Orientation{};
                mapping += formatText("{} {} {}{}{}", i == 0 ? "" : ",", faceName(allFaces.at(i)),
                                      toText(sky_.files[i].filename()), isUpright ? "" : " ",
                                      isUpright ? "" : describeOrientation(orientation));
            }
        }
        observer_.note(
            formatText("{}: six faces, by the convention of {}:{}", name_, convention.name, mapping));
        sky_.layout = SkyLayout::faces;
        Cubemap::Faces faces = arrangeFaces(std::move(images), convention.arrangement);
        completeFaces(faces, extents);
        sky_.pixels = Cubemap(std::move(faces));
    }

    const FaceConvention& selectNumberedOrder(const FaceSet& set, const Cubemap::Faces& images) {
        const SeamTable seams(extractFaceBorders(images));
        const FaceConvention& order = selectFaceOrder(set.suffixSet->conventions, seams);
        const EdgeEvidence evidence = evaluateEdges(seams, order.arrangement);
        sky_.namesSayNothing = true;
        sky_.facesAreUnordered = evidence.isContradicted() && !options_.layout;
        if (!evidence.isConfirmed()) {
            observer_.note(
                formatText("warning: {}: the file names do not identify the faces, and their edges do "
                           "not confirm the order; `skylume fix` assembles them from their edges",
                           name_));
        }
        return order;
    }

    static const FaceConvention& selectConvention(const FaceSet& set, const Cubemap::Faces& images) {
        constexpr float minGain = 0.7F;  // ln 2: halves the difference across one edge.
        const std::vector<FaceConvention>& conventions = set.suffixSet->conventions;
        if (conventions.size() == 1) {
            return conventions[0];
        }
        std::vector<Arrangement> candidates(conventions.size());
        std::ranges::transform(conventions, candidates.begin(), &FaceConvention::arrangement);
        return conventions[selectBestArrangement(candidates, SeamTable(extractFaceBorders(images)), minGain)];
    }

    void completeFaces(Cubemap::Faces& faces, std::array<Extent, 6> extents) {
        // Quake's engines stretch such sides, which a bottom face that joins their last rows reveals.
        if (hasHalfHeightSides(faces) &&
            !hasMatchingBottomDetail(SeamTable(extractFaceBorders(faces)), identityArrangement)) {
            extendHalfHeightSides(faces);
            std::ranges::transform(faces, extents.begin(), &Image::extent);
            observer_.note(formatText(
                "{}: the half-height sides end at the horizon; extended their last rows down", name_));
        }
        const std::uint32_t size = unifyFaces(faces, name_);
        for (std::size_t i = 0; i < faces.size(); ++i) {
            if (const auto [width, height] = extents.at(i);
                width > 0 && extents.at(i) != Extent{size, size}) {
                observer_.note(formatText("warning: {} is {}x{}; resampled it to {}x{}",
                                          toText(sky_.files[i]), width, height, size, size));
            }
        }
        if (Image& bottom = faces[getFaceIndex(Face::ny)]; bottom.width() == 0) {
            bottom = synthesizeBottomFace(faces);
            sky_.bottomIsFilled = true;
            observer_.note(
                formatText("warning: {} has no bottom face; filled -Y from the side faces", name_));
        }
    }

    const std::filesystem::path& path_;
    std::string name_;
    const SkyReadOptions& options_;
    const Observer& observer_;
    StoredSky sky_;
    SkyMetadata skyMetadata_;
    InvalidValueCounts replaced_;
};

}  // namespace

StoredSky readSky(const std::filesystem::path& path, const SkyReadOptions& options,
                  const Observer& observer) try {
    return SkyReader(path, options, observer).readSky();
} catch (const std::bad_alloc&) {
    failOutOfMemory("to read the sky");
}

Cubemap toCubemap(StoredSky sky, const SkyLoadOptions& options, const Observer& observer) {
    requireOrderedFaces(sky);
    if (auto* cube = std::get_if<Cubemap>(&sky.pixels); cube != nullptr &&
                                                        getRotation(options).isIdentity() &&
                                                        options.size.value_or(cube->size()) == cube->size()) {
        return std::move(*cube);
    }
    return std::visit(
        [&](const auto& pixels) {
            return toCubemap(pixels, withRotation(ResampleOptions{options.size}, getRotation(options)),
                             observer);
        },
        sky.pixels);
}

}  // namespace skylume
