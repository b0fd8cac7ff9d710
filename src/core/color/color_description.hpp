#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

#include "skylume/color.hpp"
#include "skylume/image.hpp"

// What a file states about its pixel values. Each decoder fills in a ColorDescription, and convertToRec709
// applies it.
namespace skylume {

/// CIE 1931 xy coordinates.
struct Chromaticity {
    double x = 0, y = 0;
    bool operator==(const Chromaticity&) const = default;
};

struct Primaries {
    Chromaticity red, green, blue, white;
    bool operator==(const Primaries&) const = default;
};

namespace white_points {
inline constexpr Chromaticity d65{0.3127, 0.3290};
inline constexpr Chromaticity illuminantC{0.310, 0.316};
inline constexpr Chromaticity equalEnergy{1.0 / 3, 1.0 / 3};
inline constexpr Chromaticity aces{0.32168, 0.33767};
}  // namespace white_points

namespace standard_primaries {
inline constexpr Primaries rec709{{0.640, 0.330}, {0.300, 0.600}, {0.150, 0.060}, white_points::d65};
inline constexpr Primaries bt601Ebu{{0.640, 0.330}, {0.290, 0.600}, {0.150, 0.060}, white_points::d65};
inline constexpr Primaries bt601Smpte{{0.630, 0.340}, {0.310, 0.595}, {0.155, 0.070}, white_points::d65};
inline constexpr Primaries bt2020{{0.708, 0.292}, {0.170, 0.797}, {0.131, 0.046}, white_points::d65};
inline constexpr Primaries ntsc1953{{0.67, 0.33}, {0.21, 0.71}, {0.14, 0.08}, white_points::illuminantC};
inline constexpr Primaries pal525{{0.630, 0.340}, {0.310, 0.595}, {0.155, 0.070}, white_points::illuminantC};
inline constexpr Primaries displayP3{{0.680, 0.320}, {0.265, 0.690}, {0.150, 0.060}, white_points::d65};
inline constexpr Primaries adobeRgb{{0.640, 0.330}, {0.210, 0.710}, {0.150, 0.060}, white_points::d65};
inline constexpr Primaries acesAp0{{0.7347, 0.2653}, {0, 1}, {0.0001, -0.0770}, white_points::aces};
inline constexpr Primaries acesAp1{{0.713, 0.293}, {0.165, 0.830}, {0.128, 0.044}, white_points::aces};
inline constexpr Primaries cieXyz{{1, 0}, {0, 1}, {0, 0}, white_points::equalEnergy};
}  // namespace standard_primaries

enum class TransferFunction : std::uint8_t {
    srgb,
    linear,
    gamma,    ///< linear = encoded ^ ColorDescription::gamma
    bt709,    ///< The inverse of the OETF of BT.601, BT.709 and BT.2020.
    st240,    ///< The inverse of the OETF of SMPTE ST 240.
    st428,    ///< Digital cinema; 48 cd/m² decodes to 1.
    log100,   ///< H.273's logarithmic curve with a range of 100:1.
    log316,   ///< The same with a range of 316:1.
    pq,       ///< 203 cd/m² decodes to 1 (BT.2408).
    hlg,      ///< The EOTF of a 1000 cd/m² display; 203 cd/m², a signal of 75%, decodes to 1.
    acesCc,   ///< Academy S-2014-003.
    acesCct,  ///< Academy S-2016-001.
};

enum class AlphaMode : std::uint8_t {
    straight,
    absent,                ///< The file has no alpha channel, and the decoder has stored 1.
    unused,                ///< The fourth channel is not opacity, and is replaced by 1.
    premultiplied,         ///< Linear color was multiplied by alpha, as in EXR and KTX2.
    premultipliedEncoded,  ///< Color was multiplied by alpha after the transfer function, as in TGA.
};

/// ISO 21496-1: hdr = (base + baseOffset) * 2 ^ lerp(minLog2, maxLog2, code ^ (1 / gamma)) - hdrOffset.
struct GainMap {
    struct Channel {
        float minLog2 = 0, maxLog2 = 0, gamma = 1, baseOffset = 0, hdrOffset = 0;
    };

    /// 8-bit codes, of any size; the map covers the whole base image.
    Image codes;
    std::array<Channel, 3> channels;
    /// The ICC profile in whose primaries the gain applies. Empty for those of the base image.
    std::string iccProfile;
};

struct ColorDescription {
    /// Default: sRGB for the pixel formats srgb8 and srgb16, and linear for all others.
    std::optional<TransferFunction> transfer;
    double gamma = 1;
    /// 8-bit black is 16 and white 235, and 256 times those in 16 bits.
    bool narrowRange = false;
    Primaries primaries = standard_primaries::rec709;
    /// The chromaticity that becomes D65. Default: `primaries.white`, or D65 for CIE XYZ.
    std::optional<Chromaticity> adoptedNeutral;
    /// Multiplies the linear channels before the change of primaries.
    Rgb scale{1, 1, 1};
    /// The bytes of an ICC profile, which replaces all of the above. For integer pixels only.
    std::string iccProfile;
    /// The four channels are inverted C, M, Y and K, as in Adobe's JPEG files.
    bool isCmyk = false;
    std::optional<GainMap> gainMap;
    AlphaMode alpha = AlphaMode::straight;
};

/// Sets the transfer function, primaries and range of `description` from the four code points of ITU-T H.273
/// (CICP): primaries, transfer, matrix and full range. Throws Error for a reserved or non-RGB code point.
void applyCicp(ColorDescription& description, std::array<std::uint8_t, 4> codePoints);

/// Sets a power-law transfer function; call it after setting the primaries. With Rec. 709 primaries, encoders
/// write a gamma of 2.2, or by mistake its reciprocal, to mean sRGB, so those select sRGB.
void setDisplayGamma(ColorDescription& description, double gamma);

/// What the user states about the pixel values. It takes precedence over the file's ColorDescription.
struct ColorOverrides {
    /// Integer pixels are linear.
    bool linear = false;
    std::optional<PixelEncoding> encoding;
    std::optional<float> rgbmRange;
    /// Unless `encoding` is set, throw Error if the alpha channel has the statistics of RGBM, RGBD or RGBE.
    bool detectPackedHdr = false;

    /// Whether the file's color metadata is irrelevant, so that a decoder must not fail on it.
    [[nodiscard]] bool ignoresMetadata() const {
        return encoding.value_or(PixelEncoding::rgba) != PixelEncoding::rgba;
    }
};

}  // namespace skylume
