#include "core/color/transfer_function.hpp"

#include <algorithm>
#include <cmath>
#include <string_view>
#include <utility>

#include "base/text.hpp"

namespace skylume {

namespace {

/// HDR reference white in cd/m² (ITU-R BT.2408).
constexpr double referenceWhiteLuminance = 203;

/// The curve of BT.709 and ST 240: a linear segment of `slope` below `threshold`, then an offset power.
double decodeVideoCurve(double encoded, double offset, double slope, double threshold) {
    return encoded < slope * threshold ? encoded / slope
                                       : std::pow((encoded + offset) / (1 + offset), 1 / 0.45);
}

double decodePq(double encoded) {
    const double power = std::pow(std::clamp(encoded, 0.0, 1.0), 32.0 / 2523);
    const double ratio = std::max(power - 107.0 / 128, 0.0) / (2413.0 / 128 - 2392.0 / 128 * power);
    return std::pow(ratio, 8192.0 / 1305) * 10000 / referenceWhiteLuminance;
}

double decodeHlg(double encoded) {
    const double sceneLight = encoded <= 0.5
                                  ? encoded * encoded / 3
                                  : (std::exp((encoded - 0.55991073) / 0.17883277) + 0.28466892) / 12;
    return sceneLight * std::pow(1000 / referenceWhiteLuminance, 1 / (1.0 + hlgOotfExponent));
}

double decodeAcesLog(double encoded) {
    return std::min(std::exp2(encoded * 17.52 - 9.72), 65504.0);
}

}  // namespace

double decodeTransfer(TransferFunction transfer, double exponent, double encoded) {
    using enum TransferFunction;
    const double magnitude = std::max(encoded, 0.0);
    switch (transfer) {
        case srgb:
            return srgbToLinear(magnitude);
        case linear:
            return encoded;
        case gamma:
            return std::pow(magnitude, exponent);
        case bt709:
            return decodeVideoCurve(magnitude, 0.099296827, 4.5, 0.018053969);
        case st240:
            return decodeVideoCurve(magnitude, 0.111572196, 4, 0.022821586);
        case st428:
            return std::pow(magnitude, 2.6) * 52.37 / 48;
        case log100:
            return encoded > 0 ? std::pow(10, 2 * (encoded - 1)) : 0;
        case log316:
            return encoded > 0 ? std::pow(10, 2.5 * (encoded - 1)) : 0;
        case pq:
            return decodePq(encoded);
        case hlg:
            return decodeHlg(magnitude);
        case acesCc:
            return encoded < (9.72 - 15) / 17.52 ? std::max(2 * (decodeAcesLog(encoded) - 0x1p-16), 0.0)
                                                 : decodeAcesLog(encoded);
        case acesCct:
            return encoded <= 0.155251141552511
                       ? std::max(encoded - 0.0729055341958355, 0.0) / 10.5402377416545
                       : decodeAcesLog(encoded);
    }
    std::unreachable();
}

bool isHdrTransfer(TransferFunction transfer) {
    using enum TransferFunction;
    return transfer == pq || transfer == hlg || transfer == acesCc || transfer == acesCct;
}

std::string formatTransfer(TransferFunction transfer, double gamma) {
    constexpr auto names =
        std::to_array<std::string_view>({"sRGB", "linear", "gamma", "BT.709", "ST 240", "ST 428", "log 100:1",
                                         "log 316:1", "PQ", "HLG", "ACEScc", "ACEScct"});
    const std::string_view name = names.at(std::to_underlying(transfer));
    return transfer == TransferFunction::gamma ? formatText("{} {:.3g}", name, gamma) : std::string(name);
}

}  // namespace skylume
