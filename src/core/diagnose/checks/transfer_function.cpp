#include "core/diagnose/checks/transfer_function.hpp"

#include <algorithm>
#include <limits>

#include "core/diagnose/pattern/pattern_layout.hpp"
#include "core/image/srgb_lut.hpp"

namespace skylume::probe {
namespace {

/// Hable, "Uncharted 2: HDR Lighting", GDC 2010.
float applyHableCurve(float x) {
    return (x * (0.15F * x + 0.05F) + 0.004F) / (x * (0.15F * x + 0.5F) + 0.06F) - 0.02F / 0.3F;
}

/// Sobotka's AgX, with the sixth-order sigmoid fit of Wrensch, "Minimal AgX Implementation".
float applyAgxCurve(float linear) {
    const float x = std::clamp((std::log2(linear) + 12.47393F) / 16.5F, 0.0F, 1.0F);
    float sum = 0;
    for (const float coefficient : {15.5F, -40.14F, 31.96F, -6.868F, 0.4298F, 0.1191F, -0.00232F}) {
        sum = sum * x + coefficient;
    }
    return std::pow(std::max(sum, 0.0F), 2.2F);
}

/// Khronos PBR Neutral, reduced to achromatic input.
float applyKhronosNeutralCurve(float linear) {
    const float x = linear < 0.08F ? 6.25F * linear * linear : linear - 0.04F;
    return x < 0.76F ? x : 1 - 0.0576F / (x - 0.52F);
}

/// Uchimura, "HDR Theory and Practice", 2017, with P = 1, a = 1, m = 0.22, l = 0.4, c = 1.33, b = 0.
float applyUchimuraCurve(float x) {
    const float toe = glm::mix(0.22F * std::pow(x / 0.22F, 1.33F), x, glm::smoothstep(0.0F, 0.22F, x));
    return x < 0.532F ? toe : 1 - 0.468F * std::exp((0.532F - x) / 0.468F);
}

/// Tone mapping operators for achromatic input, linear to linear, each with its customary exposure bias.
constexpr auto toneCurves = std::to_array<float (*)(float)>({
    [](float x) { return x; },
    [](float x) { return x / (1 + x); },  // Reinhard et al. 2002
    [](float x) { return 1 - std::exp(-x); },
    // ACES, Narkowicz's fit
    [](float x) { return x * (2.51F * x + 0.03F) / (x * (2.43F * x + 0.59F) + 0.14F); },
    [](float linear) {  // ACES, Hill's fit
        const float x = linear / 0.6F;
        return (x * (x + 0.0245786F) - 0.000090537F) / (x * (0.983729F * x + 0.432951F) + 0.238081F);
    },
    [](float x) { return applyHableCurve(2 * x) / applyHableCurve(11.2F); },
    [](float linear) {  // Hejl and Burgess-Dawson, with its built-in gamma removed
        const float x = std::max(linear - 0.004F, 0.0F);
        return std::pow(x * (6.2F * x + 0.5F) / (x * (6.2F * x + 1.7F) + 0.06F), 2.2F);
    },
    applyAgxCurve,
    applyKhronosNeutralCurve,
    applyUchimuraCurve,
    [](float x) { return std::pow(x, 1.6F) / (1.073F * std::pow(x, 1.563F) + 0.1674F); },  // Lottes 2016
});

float applyRepeatedly(float (*curve)(float), int count, float value) {
    for (int iteration = 0; iteration < count; ++iteration) {
        value = curve(value);
    }
    return value;
}

/// Minimum RMS error in 8-bit codes over all tone curves and exposures within 4 stops, with a penalty of
/// `codesPerStop` on the exposure. The texture is sRGB-decoded `decodeCount` times and the output is encoded
/// `encodeCount` times; one of each is correct.
float computeTransferFitError(const GrayLevels& observed, int decodeCount, int encodeCount) {
    constexpr int stepsPerStop = 16;
    constexpr float codesPerStop = 1.2F;
    GrayLevels linearLevels{};
    std::ranges::transform(grayStepLevels, linearLevels.begin(), [&](float code) {
        return applyRepeatedly(srgbToLinear<float>, decodeCount, code / 255);
    });
    float minError = std::numeric_limits<float>::max();
    for (int step = -4 * stepsPerStop; step <= 4 * stepsPerStop; ++step) {
        const float stops = static_cast<float>(step) / stepsPerStop;
        const float exposure = std::exp2(stops);
        for (const auto curve : toneCurves) {
            float sum = 0;
            for (std::size_t index = 0; index < observed.size(); ++index) {
                const float linear = std::clamp(curve(exposure * linearLevels[index]), 0.0F, 1.0F);
                const float error =
                    255 * applyRepeatedly(linearToSrgb<float>, encodeCount, linear) - observed[index];
                sum += error * error / static_cast<float>(observed.size());
            }
            minError = std::min(minError, std::hypot(std::sqrt(sum), codesPerStop * stops));
        }
    }
    return minError;
}

}  // namespace

TransferClass classifyTransferFunction(const GrayLevels& observed) {
    constexpr float noiseFloor = 1.8F;
    constexpr float maxFitError = 9;
    const float correctError = computeTransferFitError(observed, 1, 1);
    if (correctError < noiseFloor) {
        return TransferClass::correct;
    }
    const float brightError =
        std::min(computeTransferFitError(observed, 0, 1), computeTransferFitError(observed, 1, 2));
    const float darkError =
        std::min(computeTransferFitError(observed, 2, 1), computeTransferFitError(observed, 1, 0));

    const float faultyError = std::min(brightError, darkError);
    if (faultyError < maxFitError && faultyError < 0.6F * correctError) {
        return brightError < darkError ? TransferClass::tooBright : TransferClass::tooDark;
    }
    return correctError < maxFitError ? TransferClass::correct : TransferClass::unknown;
}

}  // namespace skylume::probe
