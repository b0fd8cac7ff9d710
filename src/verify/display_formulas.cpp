#include "verify/display_formulas.hpp"

#include <algorithm>
#include <cmath>
#include <glm/mat3x3.hpp>
#include <glm/matrix.hpp>

namespace skylume::oracle {
namespace {

/// Narkowicz's fit of the ACES curve, after 10% desaturation.
Double3 evaluateFilmic(Double3 color) {
    const Double3 x = 0.7 * glm::mix(color, Double3((color.r + color.g + color.b) / 3), 0.1);
    return x * (2.51 * x + 0.03) / (x * (2.43 * x + 0.59) + 0.14);
}

Double3 evaluatePbrNeutral(Double3 color) {
    constexpr double fresnel = 0.04;
    constexpr double compressionStart = 0.8 - fresnel;
    const double smallest = getMinComponent(color);
    color -= smallest <= 2 * fresnel ? smallest - square(smallest) / (4 * fresnel) : fresnel;
    const double peak = std::max({color.r, color.g, color.b});
    if (peak <= compressionStart) {
        return color;
    }
    const double newPeak = 1 - square(1 - compressionStart) / (peak + 1 - 2 * compressionStart);
    return glm::mix(Double3(newPeak), color * newPeak / peak, 1 / (0.15 * (peak - newPeak) + 1));
}

Double3 evaluateAgx(Double3 color) {
    // By columns. The first is from ITU-R BT.2087.
    static const glm::dmat3 toRec2020(0.6274, 0.0691, 0.0164, 0.3293, 0.9195, 0.0880, 0.0433, 0.0114, 0.8956);
    static const glm::dmat3 fromRec2020 = glm::inverse(toRec2020);
    static const glm::dmat3 inset(0.85662715, 0.13731897, 0.11189821, 0.09512124, 0.76124199, 0.07679942,
                                  0.04825161, 0.10143904, 0.81130237);
    static const glm::dmat3 outset =
        glm::inverse(glm::dmat3(0.89979696, 0.11142099, 0.11142099, 0.08719962, 0.87557559, 0.08719962,
                                0.01300342, 0.01300342, 0.80137939));
    const Double3 stops = glm::log2(glm::max(inset * (toRec2020 * color), 1e-30) / 0.18);
    const Double3 x = glm::clamp((stops + 10.0) / 16.5, 0.0, 1.0);
    Double3 sigmoid(0);
    for (const double coefficient : {15.5, -40.14, 31.96, -6.868, 0.4298, 0.1191, -0.00232}) {
        sigmoid = sigmoid * x + coefficient;
    }
    return fromRec2020 * glm::pow(glm::max(outset * sigmoid, 0.0), Double3(2.2));
}

}  // namespace

Double3 evaluateToneMap(Double3 color, ToneMap toneMap) {
    color = glm::max(color, 0.0);
    switch (toneMap) {
        case ToneMap::filmic:
            color = evaluateFilmic(color);
            break;
        case ToneMap::neutral:
            color = evaluatePbrNeutral(color);
            break;
        case ToneMap::agx:
            color = evaluateAgx(color);
            break;
        case ToneMap::none:
            break;
    }
    return glm::clamp(color, 0.0, 1.0);
}

double computeDither(std::uint32_t x, std::uint32_t y) {
    constexpr double plasticNumber = 1.324717957244746;
    const auto roundStep = [](double step) { return std::round(step * 0x1p32) * 0x1p-32; };
    const double phase = 0.5 + x * roundStep(1 / plasticNumber) + y * roundStep(1 / square(plasticNumber));
    return 7.0 / 8 * (phase - std::floor(phase) - 0.5);
}

Steps encodeTo8Bit(Double3 color, Transfer transfer, double dither) {
    const auto encodeChannel = [transfer, dither](double c) {
        const double srgb = c <= 0.0031308 ? 12.92 * c : 1.055 * std::pow(c, 1 / 2.4) - 0.055;
        return 255 * (transfer == Transfer::linear ? c : srgb) + dither;
    };
    return {encodeChannel(color.r), encodeChannel(color.g), encodeChannel(color.b)};
}

}  // namespace skylume::oracle
