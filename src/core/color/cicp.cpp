#include "base/fail.hpp"
#include "core/color/color_description.hpp"

// Coding-independent code points: ITU-T H.273, tables 2 and 3. Code 2 means "unspecified" in both.
namespace skylume {

namespace {

Primaries getCicpPrimaries(unsigned code) {
    using namespace standard_primaries;
    switch (code) {
        case 1:
        case 2:
            return rec709;
        case 4:
            return ntsc1953;
        case 5:
            return bt601Ebu;
        case 6:
        case 7:
            return bt601Smpte;
        case 8:
            return {{0.681, 0.319}, {0.243, 0.692}, {0.145, 0.049}, white_points::illuminantC};
        case 9:
            return bt2020;
        case 10:
            return cieXyz;
        case 11:
            return {displayP3.red, displayP3.green, displayP3.blue, {0.314, 0.351}};
        case 12:
            return displayP3;
        case 22:
            return {{0.630, 0.340}, {0.295, 0.605}, {0.155, 0.077}, white_points::d65};
        default:
            fail("CICP color primaries {} are not supported", code);
    }
}

TransferFunction getCicpTransfer(unsigned code) {
    using enum TransferFunction;
    switch (code) {
        case 1:
        case 6:
        case 11:
        case 12:
        case 14:
        case 15:
            return bt709;
        case 2:
        case 13:
            return srgb;
        case 4:
        case 5:
            return gamma;
        case 7:
            return st240;
        case 8:
            return linear;
        case 9:
            return log100;
        case 10:
            return log316;
        case 16:
            return pq;
        case 17:
            return st428;
        case 18:
            return hlg;
        default:
            fail("CICP transfer characteristics {} are not supported", code);
    }
}

}  // namespace

void applyCicp(ColorDescription& description, std::array<std::uint8_t, 4> codePoints) {
    const auto [primaries, transfer, matrix, fullRange] = codePoints;
    if (matrix != 0 || fullRange > 1) {
        fail("CICP matrix coefficients {} with full range flag {} are not supported; expected RGB (0)",
             matrix, fullRange);
    }
    description.primaries = getCicpPrimaries(primaries);
    description.transfer = getCicpTransfer(transfer);
    description.gamma = transfer == 5 ? 2.8 : 2.2;
    description.narrowRange = fullRange == 0;
}

}  // namespace skylume
