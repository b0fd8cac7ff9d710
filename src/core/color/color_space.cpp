#include "core/color/color_space.hpp"

#include <algorithm>
#include <cmath>

#include "base/fail.hpp"
#include "core/color/icc_profile.hpp"
#include "core/color/primaries.hpp"
#include "core/color/transfer_function.hpp"

namespace skylume {

void setDisplayGamma(ColorDescription& description, double gamma) {
    const bool isSrgb = std::abs(std::max(gamma, 1 / gamma) - 2.2) < 0.025 &&
                        isNearIdentity(computeRgbToRec709(description.primaries));
    description.transfer = isSrgb ? TransferFunction::srgb : TransferFunction::gamma;
    description.gamma = gamma;
}

ColorSpace makeColorSpace(const ColorDescription& description, PixelFormat format) {
    if (!description.iccProfile.empty() && isIntegerFormat(format)) {
        return parseIccProfile(description.iccProfile, format, description.isCmyk);
    }
    const bool isSrgbFormat = format == PixelFormat::srgb8 || format == PixelFormat::srgb16;
    TransferFunction transfer =
        description.transfer.value_or(isSrgbFormat ? TransferFunction::srgb : TransferFunction::linear);
    const double gamma = description.gamma;
    if (transfer == TransferFunction::gamma && !(gamma >= 0.1 && gamma <= 10)) {
        fail("gamma {:g} is outside the range 0.1 to 10", gamma);
    }
    if (transfer == TransferFunction::gamma && gamma == 1) {
        transfer = TransferFunction::linear;
    }
    const bool isNarrow = description.narrowRange && isIntegerFormat(format);
    const double maxCode = format == PixelFormat::srgb16 ? 65535.0 / 256 : 255;
    ColorSpace space{.name = formatTransfer(transfer, gamma),
                     .isHdr = isHdrTransfer(transfer),
                     .hasHlgOotf = transfer == TransferFunction::hlg,
                     .toRec709 = computeRgbToRec709(description.primaries, description.adoptedNeutral)};
    space.decodeChannel = [=](int /*channel*/, float encoded) {
        const double signal = isNarrow ? std::max(encoded * maxCode - 16, 0.0) / 219 : encoded;
        return static_cast<float>(decodeTransfer(transfer, gamma, signal));
    };
    if (isNarrow) {
        space.name = "narrow-range " + space.name;
    } else {
        space.standardTransfer = transfer;
    }
    if (isNearIdentity(space.toRec709)) {
        space.toRec709 = glm::dmat3(1);
    } else {
        space.name += " with the file's primaries";
    }
    if (const auto [red, green, blue] = description.scale; description.scale != Rgb{1, 1, 1}) {
        space.toRec709 *= glm::dmat3(red, 0, 0, 0, green, 0, 0, 0, blue);
        space.name += formatText(" scaled by ({:g}, {:g}, {:g})", red, green, blue);
    }
    return space;
}

}  // namespace skylume
