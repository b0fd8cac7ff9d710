#include "core/color/packed_hdr.hpp"

#include <algorithm>
#include <bitset>
#include <cmath>
#include <vector>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "core/image/pixel_format.hpp"
#include "core/image/reductions.hpp"

namespace skylume {

namespace {

/// Pixel counts by alpha and by largest color code. Black pixels, such as the background of a cross, and
/// opaque ones fit every encoding and are left out.
class AlphaHistogram {
public:
    void addImage(const Image& image) {
        // A sample of rows suffices, but it must not miss a small sun: the only RGBD pixels with alpha
        // below 1.
        constexpr std::size_t maxPixelCount = 1U << 18U;
        std::vector<std::uint32_t> rows;
        for (std::uint32_t y = 0; y < image.height(); ++y) {
            if (!isAlphaConstant(image.row(y), 1, 0xFF)) {
                rows.push_back(y);
            }
        }
        for (std::size_t index = 0; index < rows.size();
             index += 1 + rows.size() * image.width() / maxPixelCount) {
            const Bytes row = image.row(rows[index]);
            for (std::size_t offset = 0; offset < row.size(); offset += 4) {
                const auto [red, green, blue, alpha] =
                    loadUnaligned<std::array<std::uint8_t, 4>>(&row[offset]);
                if (const std::uint8_t maxCode = std::max({red, green, blue}); maxCode > 0 && alpha < 255) {
                    ++counts_[256 * alpha + maxCode];
                    ++totalCount_;
                    alphas_.set(alpha);
                    maxCodes_.set(maxCode);
                }
            }
        }
    }

    /// A mantissa is normalized to [128, 256), and a sky's exponents are near 128.
    [[nodiscard]] bool matchesRgbe() const {
        const auto isNormalized = [](int alpha, int maxCode) {
            return maxCode >= 127 && alpha >= 100 && alpha <= 156;
        };
        return alphas_.count() > 1 && computeFraction(isNormalized) >= 0.99;
    }

    /// An encoder picks the alpha that brings the largest code closest to 255, so the code falls short by at
    /// most one step of alpha, and by varying amounts. Transparent colors are not tied to their alpha like
    /// that.
    [[nodiscard]] bool matchesRgbmOrRgbd() const {
        const auto isNormalized = [](int alpha, int maxCode) {
            return alpha > 0 && (maxCode + 1) * alpha >= 255 * (alpha - 1);
        };
        const auto isBelowMaximum = [](int /*alpha*/, int maxCode) { return maxCode < 255; };
        // At low alpha a step spans several codes, so an encoder rarely reaches 255. White clouds mostly do.
        const auto hasLowAlpha = [](int alpha, int /*maxCode*/) { return alpha < 64; };
        return alphas_.count() > 1 && maxCodes_.count() > 1 && computeFraction(isNormalized) >= 0.98 &&
               computeFraction(isBelowMaximum) >= std::max(0.02, 0.4 * computeFraction(hasLowAlpha));
    }

private:
    [[nodiscard]] double computeFraction(bool (*predicate)(int alpha, int maxCode)) const {
        double count = 0;
        for (int index = 0; index < std::ssize(counts_); ++index) {
            count += predicate(index / 256, index % 256) ? counts_[index] : 0;
        }
        return count / totalCount_;
    }

    std::vector<std::uint32_t> counts_ = std::vector<std::uint32_t>(std::size_t{256} * 256);
    double totalCount_ = 0;
    std::bitset<256> alphas_, maxCodes_;
};

}  // namespace

void checkEncodingOptions(std::optional<PixelEncoding> encoding, std::optional<float> rgbmRange) {
    if (!rgbmRange) {
        return;
    }
    if (encoding != PixelEncoding::rgbm && encoding != PixelEncoding::rgbmSquared) {
        fail("--rgbm-range requires --encoding rgbm or rgbm-squared");
    }
    if (const float maxRange = encoding == PixelEncoding::rgbm ? 65504 : 255;
        !(*rgbmRange >= 1 && *rgbmRange <= maxRange)) {
        fail("--rgbm-range must be from 1 to {:g}, not {:g}", maxRange, *rgbmRange);
    }
}

Image decodePackedHdr(const Image& stored, const ColorOverrides& overrides) {
    const bool isRgbd = overrides.encoding == PixelEncoding::rgbd;
    const bool isSquared = overrides.encoding == PixelEncoding::rgbmSquared;
    const float range = overrides.rgbmRange.value_or(isSquared ? defaultSquaredRgbmRange : defaultRgbmRange);
    const float gamma = isSquared ? 2 : isRgbd && !overrides.linear ? 2.2F : 1;
    std::array<float, 256> colorLut{};
    std::array<float, 256> factorLut{};
    for (std::size_t code = 0; code < 256; ++code) {
        const float value = static_cast<float>(code) / 255;
        colorLut.at(code) = std::pow(value, gamma);
        factorLut.at(code) = !isRgbd ? std::pow(value * range, gamma) : code > 0 ? 1 / value : 0;
    }
    Image image(stored.extent(), PixelFormat::rgba16f);
    parallelFor(image.height(), getRowsPerTask(image.width()), [&](std::size_t begin, std::size_t end) {
        std::vector<Rgba> row(image.width());
        for (auto y = static_cast<std::uint32_t>(begin); y < end; ++y) {
            const std::byte* source = stored.row(y).data();
            for (Rgba& pixel : row) {
                const auto [red, green, blue, alpha] = loadUnaligned<std::array<std::uint8_t, 4>>(source);
                const float factor = factorLut[alpha];
                pixel = {colorLut[red] * factor, colorLut[green] * factor, colorLut[blue] * factor};
                source += 4;
            }
            image.write(0, y, row);
        }
    });
    return image;
}

void rejectPackedHdr(std::span<Image* const> images) {
    AlphaHistogram histogram;
    for (const Image* image : images) {
        histogram.addImage(*image);
    }
    const bool isRgbe = histogram.matchesRgbe();
    if (isRgbe || histogram.matchesRgbmOrRgbd()) {
        fail(
            "the alpha channel appears to hold {}; specify --encoding {}, or --encoding rgba if it is "
            "opacity",
            isRgbe ? "an RGBE exponent" : "an RGBM multiplier or RGBD divisor",
            isRgbe ? "rgbe" : "rgbm (with --rgbm-range), rgbm-squared or rgbd");
    }
}

}  // namespace skylume
