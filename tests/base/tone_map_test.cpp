#include "base/tone_map.hpp"

#include <gtest/gtest.h>

#include <cstdint>
#include <vector>

#include "skylume/color.hpp"

namespace skylume {
namespace {

struct ToneMapCase {
    glm::vec3 input, neutral, agx;
};

// Computed in double precision from the equations of the Khronos specification, and from AgX's separate
// matrices.
TEST(ToneMap, MatchesTheDefinitions) {
    for (const auto& [input, neutral, agx] : {
             ToneMapCase{glm::vec3(0), glm::vec3(0), glm::vec3(0)},
             {glm::vec3(0.18F), glm::vec3(0.14F), glm::vec3(0.21452F)},
             {glm::vec3(1), glm::vec3(0.86909F), glm::vec3(0.59016F)},
             {{0.02F, 0.04F, 0.06F}, {0.0025F, 0.0225F, 0.0425F}, {0.01939F, 0.04925F, 0.07686F}},
             {{0.5F, 0.2F, 0.1F}, {0.46F, 0.16F, 0.06F}, {0.44145F, 0.23688F, 0.15078F}},
             {{4, 1, 0.25F}, {0.98326F, 0.46830F, 0.33956F}, {0.93642F, 0.62360F, 0.43743F}},
             {{0, 0, 8}, {0.50852F, 0.50852F, 0.99230F}, {0.38917F, 0.55952F, 1}},
             {glm::vec3(3e38F), glm::vec3(1), glm::vec3(0.99688F)},
         }) {
        for (int channel = 0; channel < 3; ++channel) {
            EXPECT_NEAR(applyToneMap(ToneMap::neutral, input)[channel], neutral[channel], 3e-5) << input.r;
            EXPECT_NEAR(applyToneMap(ToneMap::agx, input)[channel], agx[channel], 3e-5) << input.r;
        }
    }
}

/// The red code values of a row of `width` pixels whose unrounded sRGB code value is `code`.
std::vector<int> ditherConstantRow(double code, std::size_t width) {
    const auto value = static_cast<float>(srgbToLinear(code / 255));
    std::vector<std::byte> bytes(4 * width);
    quantizeRow(std::vector(width, Rgba{value, value, value}), {.dither = true, .y = 7}, bytes.data());
    std::vector<int> codes;
    for (std::size_t x = 0; x < width; ++x) {
        codes.push_back(std::to_integer<int>(bytes[4 * x]));
        EXPECT_EQ(bytes[4 * x + 3], std::byte{255});
    }
    return codes;
}

TEST(Dither, KeepsExactCodeValues) {
    for (int code = 0; code <= 255; ++code) {
        EXPECT_EQ(ditherConstantRow(code, 101), std::vector(101, code));
    }
}

TEST(Dither, KeepsTheMeanBetweenCodeValues) {
    for (const double code : {0.3, 17.5, 128.2, 254.8}) {
        double sum = 0;
        for (const int quantized : ditherConstantRow(code, 200)) {
            EXPECT_LT(std::abs(quantized - code), 1);
            sum += quantized;
        }
        EXPECT_NEAR(sum / 200, code, 1.0 / 16);
    }
}

}  // namespace
}  // namespace skylume
