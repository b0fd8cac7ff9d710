#include "core/color/color_conversion.hpp"

#include <algorithm>
#include <cmath>
#include <glm/matrix.hpp>
#include <limits>
#include <vector>

#include "base/fail.hpp"
#include "base/math.hpp"
#include "base/parallel.hpp"
#include "core/color/alpha.hpp"
#include "core/color/color_space.hpp"
#include "core/color/gain_map_sampler.hpp"
#include "core/color/gamut.hpp"
#include "core/color/icc_profile.hpp"
#include "core/color/packed_hdr.hpp"
#include "core/color/transfer_function.hpp"
#include "core/image/pixel_format.hpp"
#include "core/image/value_range.hpp"

namespace skylume {

namespace {

using ImageSpan = std::span<Image* const>;

bool is8BitFormat(PixelFormat format) {
    return format == PixelFormat::srgb8 || format == PixelFormat::linear8;
}

/// Changes the format of each image to `format`, which has the same pixel size, and keeps the bytes.
void reinterpretImages(ImageSpan images, PixelFormat format) {
    for (Image* image : images) {
        if (image->format() != format) {
            Image result(image->extent(), format);
            std::ranges::copy(image->bytes(), result.bytes().begin());
            *image = std::move(result);
        }
    }
}

/// Converts rows of stored values to linear Rec. 709. Thread-safe.
class RowDecoder {
public:
    /// Per-thread buffers.
    struct Scratch {
        std::vector<std::uint16_t> clutCodes, gainCodes;
    };

    RowDecoder(const ColorSpace& space, const GainMap* gainMap, bool isPremultiplied, const Image& sample)
        : space_(space),
          format_(sample.format()),
          isPremultiplied_(isPremultiplied),
          toRec709_(space.toRec709) {
        if (isIntegerFormat(format_)) {
            fillLuts(format_ == PixelFormat::srgb16 || space.clut ? 65535 : 255);
        }
        if (gainMap != nullptr) {
            gainSampler_.emplace(*gainMap, sample.extent());
            if (!gainMap->iccProfile.empty()) {
                const glm::dmat3 gainToRec709 = parseIccProfile(gainMap->iccProfile, format_, false).toRec709;
                toGainSpace_ = glm::mat3(glm::inverse(gainToRec709) * space.toRec709);
                toRec709_ = gainToRec709;
            }
        }
    }

    /// The most compact format that keeps the range and the precision of `images`.
    [[nodiscard]] PixelFormat chooseResultFormat(ImageSpan images) const {
        using enum PixelFormat;
        if (isIntegerFormat(format_) && !isHdr()) {
            const bool isLinear = space_.standardTransfer == TransferFunction::linear;
            return format_ != srgb16 ? srgb8 : isLinear ? rgba32f : srgb16;
        }
        if (format_ == rgba32f || format_ == rgbe8) {
            return rgba32f;
        }
        float bound = 0;
        for (const Image* image : images) {
            bound = std::max(bound, findMaxFiniteValue(*image));
        }
        bound = space_.decodeChannel(0, bound) * (gainSampler_ ? gainSampler_->getMaxValue() : 1);
        const glm::vec3 gains = glm::abs(toRec709_[0]) + glm::abs(toRec709_[1]) + glm::abs(toRec709_[2]);
        // Encoders that limit a gain map to half floats exceed that limit by their offset of 1/64.
        return bound * std::max({gains.x, gains.y, gains.z}) <= 1.02F * getMaxValue(rgba16f) ? rgba16f
                                                                                             : rgba32f;
    }

    void decodeRow(const Image& image, std::uint32_t y, std::span<Rgba> pixels, Scratch& scratch) const {
        linearizeRow(image, y, pixels, scratch);
        if (isPremultiplied_) {
            unpremultiplyAlpha(pixels);
        }
        if (toGainSpace_) {
            transformColors(pixels, *toGainSpace_);
        }
        if (gainSampler_) {
            gainSampler_->applyToRow(y, pixels, scratch.gainCodes);
        }
        if (toRec709_ != glm::mat3(1)) {
            transformColorsIntoGamut(pixels, toRec709_, isHdr() ? std::numeric_limits<float>::max() : 1);
        }
        if (space_.hasHlgOotf) {
            for (Rgba& pixel : pixels) {
                const glm::vec3 color(toGlm(pixel));
                pixel = toRgba(color * std::pow(computeLuminance(color), hlgOotfExponent), pixel.a);
            }
        }
    }

private:
    [[nodiscard]] bool isHdr() const { return space_.isHdr || gainSampler_ || !isIntegerFormat(format_); }

    static float findMaxFiniteValue(const Image& image) {
        float maximum = 0;
        std::vector<Rgba> row(image.width());
        for (std::uint32_t y = 0; y < image.height(); ++y) {
            if (const float bound = getRowUpperBound(image, y); std::isfinite(bound)) {
                maximum = std::max(maximum, bound);
                continue;
            }
            image.read(0, y, row);
            for (const Rgba& pixel : row) {
                const float value = std::max({pixel.r, pixel.g, pixel.b});
                maximum = std::isfinite(value) ? std::max(maximum, value) : maximum;
            }
        }
        return maximum;
    }

    void fillLuts(std::size_t maxCode) {
        for (int channel = 0; channel < 3; ++channel) {
            std::vector<float>& lut = luts_.at(channel);
            if (channel > 0 && space_.standardTransfer) {
                break;
            }
            for (std::size_t code = 0; code <= maxCode; ++code) {
                lut.push_back(
                    space_.decodeChannel(channel, static_cast<float>(code) / static_cast<float>(maxCode)));
            }
        }
    }

    template <typename Code>
    void applyLuts(const void* codes, std::span<Rgba> pixels) const {
        const auto getLut = [&](int channel) { return luts_[luts_[channel].empty() ? 0 : channel].data(); };
        const std::array luts{getLut(0), getLut(1), getLut(2)};
        const auto* source = static_cast<const std::byte*>(codes);
        for (Rgba& pixel : pixels) {
            const auto loadCode = [&](int channel) {
                return loadUnaligned<Code>(source + channel * sizeof(Code));
            };
            pixel = {luts[0][loadCode(0)], luts[1][loadCode(1)], luts[2][loadCode(2)],
                     static_cast<float>(loadCode(3)) * (1.0F / std::numeric_limits<Code>::max())};
            source += 4 * sizeof(Code);
        }
    }

    void linearizeRow(const Image& image, std::uint32_t y, std::span<Rgba> pixels, Scratch& scratch) const {
        const std::byte* source = image.row(y).data();
        if (space_.clut) {
            scratch.clutCodes.resize(4 * pixels.size());
            space_.clut->apply(format_, source, scratch.clutCodes.data(), pixels.size());
            applyLuts<std::uint16_t>(scratch.clutCodes.data(), pixels);
        } else if (is8BitFormat(format_)) {
            applyLuts<std::uint8_t>(source, pixels);
        } else if (format_ == PixelFormat::srgb16) {
            applyLuts<std::uint16_t>(source, pixels);
        } else {
            image.read(0, y, pixels);
            if (space_.standardTransfer != TransferFunction::linear) {
                for (Rgba& pixel : pixels) {
                    pixel = {space_.decodeChannel(0, pixel.r), space_.decodeChannel(1, pixel.g),
                             space_.decodeChannel(2, pixel.b), pixel.a};
                }
            }
        }
    }

    const ColorSpace& space_;
    PixelFormat format_;
    bool isPremultiplied_;
    /// The linear value of each code. Green and blue are empty if they equal red.
    std::array<std::vector<float>, 3> luts_;
    std::optional<glm::mat3> toGainSpace_;
    std::optional<GainMapSampler> gainSampler_;
    glm::mat3 toRec709_;
};

void decodeImages(ImageSpan images, const RowDecoder& decoder) {
    const PixelFormat format = decoder.chooseResultFormat(images);
    for (Image* stored : images) {
        Image converted = stored->format() == format ? Image() : Image(stored->extent(), format);
        Image& target = stored->format() == format ? *stored : converted;
        parallelFor(target.height(), getRowsPerTask(target.width()), [&](std::size_t begin, std::size_t end) {
            std::vector<Rgba> row(target.width());
            RowDecoder::Scratch scratch;
            for (auto y = static_cast<std::uint32_t>(begin); y < end; ++y) {
                decoder.decodeRow(*stored, y, row, scratch);
                target.write(0, y, row);
            }
        });
        if (&target != stored) {
            *stored = std::move(converted);
        }
    }
}

/// Handles every alpha mode but premultiplied linear color. Returns whether that remains to be divided.
bool resolveAlpha(ImageSpan images, AlphaMode mode, const Observer& observer) {
    const auto isImageOpaque = [](const Image* image) { return isOpaque(*image); };
    if (mode == AlphaMode::straight || mode == AlphaMode::absent ||
        std::ranges::all_of(images, isImageOpaque)) {
        return false;
    }
    EmissionStatistics statistics;
    for (const Image* image : mode == AlphaMode::unused ? ImageSpan() : images) {
        statistics.addImage(*image);
    }
    if (statistics.hasEmission()) {
        observer.note("read as opaque, because the premultiplied color is not black where alpha is 0");
    }
    const bool isMatte = mode == AlphaMode::unused || statistics.hasEmission();
    if (!isMatte && (mode == AlphaMode::premultiplied || !isIntegerFormat(images.front()->format()))) {
        return true;
    }
    for (Image* image : images) {
        (isMatte ? makeOpaque : unpremultiplyCodes)(*image);
    }
    return false;
}

/// Without a profile, the inverted inks are taken as ideal: R = C * K.
void convertCmykToRgb(Image& image) {
    std::uint8_t* pixel = reinterpret_cast<std::uint8_t*>(image.bytes().data());
    for (const std::uint8_t* end = pixel + image.bytes().size(); pixel < end; pixel += 4) {
        for (int channel = 0; channel < 3; ++channel) {
            pixel[channel] = static_cast<std::uint8_t>((pixel[channel] * pixel[3] + 127) / 255);
        }
        pixel[3] = 255;
    }
}

void decodePackedImages(ImageSpan images, AlphaMode alpha, const ColorOverrides& overrides) {
    if (!is8BitFormat(images.front()->format()) ||
        (alpha == AlphaMode::absent && overrides.encoding != PixelEncoding::rgbd)) {
        fail("this --encoding requires 8-bit pixels with an alpha channel");
    }
    if (overrides.encoding == PixelEncoding::rgbe) {
        reinterpretImages(images, PixelFormat::rgbe8);
        return;
    }
    for (Image* image : images) {
        *image = decodePackedHdr(*image, overrides);
    }
}

void applyColorSpace(ImageSpan images, const ColorSpace& space, const GainMap* gainMap, bool isPremultiplied,
                     const Observer& observer) {
    const PixelFormat format = images.front()->format();
    const bool isSrgb = space.standardTransfer == TransferFunction::srgb;
    const bool isLinear = space.standardTransfer == TransferFunction::linear;
    const bool isRec709 = space.toRec709 == glm::dmat3(1) && (isSrgb || isLinear);
    if (isRec709 && gainMap == nullptr && !isPremultiplied) {
        if (is8BitFormat(format)) {
            reinterpretImages(images, isLinear ? PixelFormat::linear8 : PixelFormat::srgb8);
            return;
        }
        if (isSrgb == (format == PixelFormat::srgb16)) {
            return;
        }
    }
    decodeImages(images, RowDecoder(space, gainMap, isPremultiplied, *images.front()));
    if (gainMap != nullptr) {
        observer.note("applied the HDR gain map");
    }
    if (!isRec709) {
        observer.note(formatText("converted from {} to Rec. 709", space.name));
    }
}

}  // namespace

void withColorMetadataHint(const std::function<void()>& action) try { action(); } catch (const Error& error) {
    fail("{}; --encoding srgb disregards a sky's color metadata", error.what());
}

void convertToRec709(std::span<Image* const> images, const ColorDescription& description,
                     const ColorOverrides& overrides, const Observer& observer) {
    checkEncodingOptions(overrides.encoding, overrides.rgbmRange);
    const PixelFormat format = images.front()->format();
    const bool isForcedSrgb = overrides.encoding == PixelEncoding::srgb;
    if (overrides.ignoresMetadata() && !isForcedSrgb) {
        decodePackedImages(images, description.alpha, overrides);
        return;
    }
    if (overrides.detectPackedHdr && !overrides.encoding && is8BitFormat(format) &&
        description.alpha == AlphaMode::straight) {
        rejectPackedHdr(images);
    }
    const bool isPremultiplied = resolveAlpha(images, description.alpha, observer);
    const bool isForcedLinear = overrides.linear && isIntegerFormat(format);
    const bool isOverridden = isForcedLinear || isForcedSrgb;
    if (description.isCmyk && (isOverridden || description.iccProfile.empty())) {
        convertCmykToRgb(*images.front());
    }
    const bool isLinear = isForcedLinear || !isIntegerFormat(format);
    const ColorDescription overridden{
        .transfer = isLinear ? TransferFunction::linear : TransferFunction::srgb,
        .primaries = isForcedSrgb ? standard_primaries::rec709 : description.primaries};
    const GainMap* gainMap = description.gainMap && !isOverridden ? &*description.gainMap : nullptr;
    ColorSpace space;
    withColorMetadataHint([&] { space = makeColorSpace(isOverridden ? overridden : description, format); });
    applyColorSpace(images, space, gainMap, isPremultiplied, observer);
}

}  // namespace skylume
