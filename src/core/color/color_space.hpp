#pragma once

#include <functional>
#include <glm/mat3x3.hpp>
#include <string>

#include "core/color/clut.hpp"
#include "core/color/color_description.hpp"

namespace skylume {

/// A ColorDescription or an ICC profile, reduced to the steps that decode a color.
struct ColorSpace {
    /// For messages: "PQ", "the ICC profile "Display P3"".
    std::string name;
    /// For an ICC profile with multidimensional tables: converts pixels to the codes that the other members
    /// describe.
    std::optional<Clut> clut;
    /// The linear value of `encoded`, which is in [0, 1] for integer pixels.
    std::function<float(int channel, float encoded)> decodeChannel;
    /// The curve of `decodeChannel`, if it is a standard one over the full range of codes.
    std::optional<TransferFunction> standardTransfer;
    bool isHdr = false;
    bool hasHlgOotf = false;
    glm::dmat3 toRec709{1};
};

/// Resolves the transfer function and the primaries, or the ICC profile, for pixels stored in `format`.
[[nodiscard]] ColorSpace makeColorSpace(const ColorDescription& description, PixelFormat format);

/// Whether `format` holds unsigned normalized integers.
[[nodiscard]] inline bool isIntegerFormat(PixelFormat format) {
    return !isHighDynamicRange(format);
}

}  // namespace skylume
