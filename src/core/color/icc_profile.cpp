#include "core/color/icc_profile.hpp"

#include <lcms2.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <memory>
#include <vector>

#include "base/bytes.hpp"
#include "base/fail.hpp"
#include "base/memory.hpp"
#include "base/utf8.hpp"
#include "core/color/primaries.hpp"
#include "skylume/limits.hpp"

namespace skylume {

namespace {

/// Owns a Little CMS context and the objects made in it, and converts its errors to exceptions.
class LcmsContext {
public:
    LcmsContext() : context_(cmsCreateContext(nullptr, &message_)) {
        if (context_ == nullptr) {
            failOutOfMemory("for Little CMS");
        }
        cmsSetLogErrorHandlerTHR(context_, [](cmsContext source, cmsUInt32Number, const char* text) {
            auto& message = *static_cast<Message*>(cmsGetContextUserData(source));
            if (message.front() == '\0') {
                std::string_view(text).copy(message.data(), message.size() - 1);
            }
        });
    }
    LcmsContext(const LcmsContext&) = delete;
    LcmsContext& operator=(const LcmsContext&) = delete;
    ~LcmsContext() {
        objects_.clear();
        cmsDeleteContext(context_);
    }

    [[nodiscard]] cmsContext get() const { return context_; }

    /// Throws if `object`, the result of a Little CMS call, is null.
    template <typename Object>
    Object* require(Object* object, std::string_view defaultCause) const {
        if (object == nullptr) {
            fail("corrupt ICC profile: {}",
                 message_.front() != '\0' ? toPrintableAscii(message_.data()) : std::string(defaultCause));
        }
        return object;
    }

    template <typename Object, typename Deleter>
    Object* adopt(Object* object, Deleter deleter) {
        objects_.emplace_back(require(object, "Little CMS cannot use it"), deleter);
        return object;
    }

private:
    using Message = std::array<char, 256>;

    Message message_{};
    cmsContext context_;
    std::vector<std::shared_ptr<void>> objects_;
};

cmsHPROFILE createMatrixProfile(LcmsContext& context, const Primaries& primaries, double gamma) {
    const auto toXyy = [](Chromaticity color) { return cmsCIExyY{color.x, color.y, 1}; };
    const cmsCIExyY white = toXyy(primaries.white);
    const cmsCIExyYTRIPLE colorants{toXyy(primaries.red), toXyy(primaries.green), toXyy(primaries.blue)};
    cmsToneCurve* curve = context.adopt(cmsBuildGamma(context.get(), gamma), cmsFreeToneCurve);
    const std::array curves{curve, curve, curve};
    return context.adopt(cmsCreateRGBProfileTHR(context.get(), &white, &colorants, curves.data()),
                         cmsCloseProfile);
}

/// Profiles approximate the sRGB curve by tables of as few as 20 points, so half a code is tolerated.
std::optional<TransferFunction> findStandardTransfer(const ColorSpace& space) {
    bool isSrgb = true;
    bool isLinear = true;
    for (int code = 0; code < 256; ++code) {
        const float encoded = static_cast<float>(code) / 255;
        for (int channel = 0; channel < 3; ++channel) {
            const float linear = space.decodeChannel(channel, encoded);
            if (!std::isfinite(linear)) {
                fail("corrupt ICC profile: a tone curve is not finite at code {}", code);
            }
            isSrgb = isSrgb && std::abs(linearToSrgb(linear) - encoded) < 0.5F / 255;
            isLinear = isLinear && std::abs(linear - encoded) < 1e-4F;
        }
    }
    return isSrgb     ? std::optional(TransferFunction::srgb)
           : isLinear ? std::optional(TransferFunction::linear)
                      : std::nullopt;
}

class IccReader {
public:
    explicit IccReader(std::string_view bytes)
        : profile_(context_->adopt(cmsOpenProfileFromMemTHR(context_->get(), bytes.data(),
                                                            static_cast<cmsUInt32Number>(bytes.size())),
                                   cmsCloseProfile)) {}

    [[nodiscard]] std::string getName() const {
        std::array<char, 80> text{};
        cmsGetProfileInfoASCII(profile_, cmsInfoDescription, "en", "US", text.data(), text.size() - 1);
        return formatText("the ICC profile \"{}\"", toPrintableAscii(text.data()));
    }

    [[nodiscard]] ColorSpace readColorSpace(PixelFormat format, bool isCmyk) const {
        const cmsColorSpaceSignature model = cmsGetColorSpace(profile_);
        if (isCmyk ? model != cmsSigCmykData : model != cmsSigRgbData && model != cmsSigGrayData) {
            const std::uint32_t signature = std::byteswap(static_cast<std::uint32_t>(model));
            fail("{} is for '{}' data, but the pixels are {}", getName(),
                 toPrintableAscii(asText(std::as_bytes(std::span(&signature, 1)))), isCmyk ? "CMYK" : "RGB");
        }
        if (const std::optional<ColorDescription> cicp = readHdrCicp(); cicp && !isCmyk) {
            return makeColorSpace(*cicp, format);
        }
        const bool hasClut =
            cmsIsTag(profile_, cmsSigAToB0Tag) != 0 || cmsIsTag(profile_, cmsSigAToB1Tag) != 0;
        if (model != cmsSigGrayData && (hasClut || isCmyk)) {
            return readClut(isCmyk);
        }
        ColorSpace space = model == cmsSigGrayData ? readGrayCurve() : readMatrixAndCurves();
        space.standardTransfer = findStandardTransfer(space);
        return space;
    }

private:
    /// The other tags of a PQ or HLG profile only hold a tone-mapped fallback (ICC.1:2022, the cicp tag).
    [[nodiscard]] std::optional<ColorDescription> readHdrCicp() const {
        constexpr auto cicpSignature = static_cast<cmsTagSignature>(0x63696370);
        std::array<std::uint8_t, 12> tag{};
        if (cmsIsTag(profile_, cicpSignature) == 0 ||
            cmsReadRawTag(profile_, cicpSignature, tag.data(), tag.size()) < tag.size() ||
            (tag[9] != 16 && tag[9] != 18)) {
            return std::nullopt;
        }
        ColorDescription description;
        applyCicp(description, {tag[8], tag[9], 0, tag[11]});
        return description;
    }

    template <typename Tag>
    [[nodiscard]] const Tag* readTag(cmsTagSignature signature) const {
        return context_->require(static_cast<const Tag*>(cmsReadTag(profile_, signature)),
                                 "a colorant or tone curve tag is missing");
    }

    [[nodiscard]] ColorSpace readMatrixAndCurves() const {
        const auto toVector = [](const cmsCIEXYZ* color) { return glm::dvec3(color->X, color->Y, color->Z); };
        const glm::dmat3 toXyz(toVector(readTag<cmsCIEXYZ>(cmsSigRedColorantTag)),
                               toVector(readTag<cmsCIEXYZ>(cmsSigGreenColorantTag)),
                               toVector(readTag<cmsCIEXYZ>(cmsSigBlueColorantTag)));
        const std::array curves{readTag<cmsToneCurve>(cmsSigRedTRCTag),
                                readTag<cmsToneCurve>(cmsSigGreenTRCTag),
                                readTag<cmsToneCurve>(cmsSigBlueTRCTag)};
        // The colorants should sum to D50, but some version 2 profiles leave them unadapted.
        const glm::dvec3 white = toXyz * glm::dvec3(1);
        if (!(std::min({white.x, white.y, white.z}) > 0.1 && std::max({white.x, white.y, white.z}) < 3)) {
            fail(
                "corrupt ICC profile: the colorants sum to XYZ ({:.3g}, {:.3g}, {:.3g}), which is not a "
                "white",
                white.x, white.y, white.z);
        }
        const glm::dmat3 toRec709 = computeXyzToRec709(white / white.y) * toXyz;
        return {.decodeChannel =
                    [context = context_, curves](int channel, float encoded) {
                        return std::max(cmsEvalToneCurveFloat(curves.at(channel), encoded), 0.0F);
                    },
                .toRec709 = isNearIdentity(toRec709) ? glm::dmat3(1) : toRec709};
    }

    [[nodiscard]] cmsHTRANSFORM createTransform(cmsUInt32Number inputFormat, cmsHPROFILE output,
                                                cmsUInt32Number outputFormat, cmsUInt32Number flags) const {
        return context_->adopt(
            cmsCreateTransformTHR(context_->get(), profile_, inputFormat, output, outputFormat,
                                  INTENT_RELATIVE_COLORIMETRIC, flags | cmsFLAGS_NOCACHE),
            cmsDeleteTransform);
    }

    [[nodiscard]] ColorSpace readGrayCurve() const {
        cmsHPROFILE xyz = context_->adopt(cmsCreateXYZProfileTHR(context_->get()), cmsCloseProfile);
        cmsHTRANSFORM transform = createTransform(TYPE_GRAY_FLT, xyz, TYPE_XYZ_FLT, 0);
        return {.decodeChannel = [context = context_, transform](int /*channel*/, float encoded) {
            std::array<float, 3> color{};
            cmsDoTransform(transform, &encoded, color.data(), 1);
            return std::max(color[1], 0.0F);
        }};
    }

    /// The table's output is gamma-encoded, so that it interpolates well, and has a wide gamut, so that it
    /// does not clip. The color stage continues from there.
    [[nodiscard]] ColorSpace readClut(bool isCmyk) const {
        const ColorDescription intermediate{
            .transfer = TransferFunction::gamma, .gamma = 2.2, .primaries = standard_primaries::bt2020};
        cmsHTRANSFORM transform = createTransform(
            isCmyk ? TYPE_CMYK_16_REV : TYPE_RGBA_16,
            createMatrixProfile(*context_, intermediate.primaries, intermediate.gamma), TYPE_RGBA_16,
            cmsFLAGS_NOOPTIMIZE | (isCmyk ? cmsFLAGS_BLACKPOINTCOMPENSATION : 0));
        const auto transformPixels = [transform](std::uint16_t* pixels, std::size_t count) {
            cmsDoTransform(transform, pixels, pixels, static_cast<cmsUInt32Number>(count));
        };
        ColorSpace space = makeColorSpace(intermediate, PixelFormat::srgb16);
        space.clut.emplace(transformPixels, isCmyk);
        return space;
    }

    /// Shared with the functions of a ColorSpace, which use its objects.
    std::shared_ptr<LcmsContext> context_ = std::make_shared<LcmsContext>();
    cmsHPROFILE profile_;
};

}  // namespace

ColorSpace parseIccProfile(std::string_view bytes, PixelFormat format, bool isCmyk) {
    constexpr std::size_t headerSize = 128;
    if (bytes.size() > limits::metadataBytes) {
        fail("the ICC profile of {} bytes exceeds the limit of {}", bytes.size(), limits::metadataBytes);
    }
    const std::size_t declaredSize =
        bytes.size() < headerSize ? headerSize : std::byteswap(loadUnaligned<std::uint32_t>(bytes.data()));
    if (bytes.size() < declaredSize) {
        fail("truncated ICC profile: expected {} bytes, found {}", declaredSize, bytes.size());
    }
    const IccReader reader(bytes);
    ColorSpace space = reader.readColorSpace(format, isCmyk);
    space.name = reader.getName();
    return space;
}

std::string makeIccProfile(const Primaries& primaries, double gamma) {
    LcmsContext context;
    cmsHPROFILE profile = createMatrixProfile(context, primaries, gamma);
    cmsUInt32Number size = 0;
    cmsSaveProfileToMem(profile, nullptr, &size);
    std::string bytes(size, '\0');
    if (cmsSaveProfileToMem(profile, bytes.data(), &size) == 0) {
        failOutOfMemory("for an ICC profile");
    }
    // A constant creation date, 2000-01-01, keeps output files reproducible.
    constexpr std::string_view creationDate("\x07\xD0\0\1\0\1\0\0\0\0\0\0", 12);
    return bytes.replace(24, creationDate.size(), creationDate);
}

}  // namespace skylume
