#include "core/cubemap/face_completion.hpp"

#include <algorithm>
#include <numbers>

#include "base/fail.hpp"
#include "base/parallel.hpp"
#include "core/cubemap/face_basis.hpp"
#include "core/image/alpha_weight.hpp"
#include "core/image/pixel_format.hpp"
#include "skylume/limits.hpp"

namespace skylume {
namespace {

constexpr std::array sideFaces{Face::pz, Face::px, Face::nz, Face::nx};

struct LerpTaps {
    std::uint32_t first, second;
    float weight;
};

LerpTaps computeLerpTaps(std::uint32_t index, std::uint32_t targetSize, std::uint32_t sourceSize) {
    const auto last = static_cast<float>(sourceSize - 1);
    const float position =
        std::clamp(0.5F * (getTexelCoordinate(index, targetSize) + 1) * (last + 1) - 0.5F, 0.0F, last);
    const auto first = static_cast<std::uint32_t>(position);
    return {first, std::min(first + 1, sourceSize - 1), position - static_cast<float>(first)};
}

/// Magnification only: bilinear filtering aliases when minifying.
Image upscaleBilinear(const Image& image, std::uint32_t size, PixelFormat format) {
    Image result({size, size}, format);
    parallelFor(size, getRowsPerTask(size), [&](std::size_t begin, std::size_t end) {
        std::vector<Rgba> upperRow(image.width());
        std::vector<Rgba> lowerRow(image.width());
        std::vector<Rgba> row(size);
        for (auto y = static_cast<std::uint32_t>(begin); y < end; ++y) {
            const LerpTaps rowTaps = computeLerpTaps(y, size, image.height());
            image.read(0, rowTaps.first, upperRow);
            image.read(0, rowTaps.second, lowerRow);
            const auto sampleColumn = [&](std::uint32_t x) {
                return glm::mix(toGlm(weightByAlpha(upperRow[x])), toGlm(weightByAlpha(lowerRow[x])),
                                rowTaps.weight);
            };
            for (std::uint32_t x = 0; x < size; ++x) {
                const LerpTaps columnTaps = computeLerpTaps(x, size, image.width());
                const glm::vec4 color = glm::mix(sampleColumn(columnTaps.first),
                                                 sampleColumn(columnTaps.second), columnTaps.weight);
                row[x] = normalizeByAlpha(toRgba(color, color.a));
            }
            result.write(0, y, row);
        }
    });
    return result;
}

PixelFormat getCommonFormat(PixelFormat a, PixelFormat b) {
    if (a == b) {
        return a;
    }
    return isHighDynamicRange(a) || isHighDynamicRange(b) ? PixelFormat::rgba32f : PixelFormat::srgb16;
}

/// Prefix sums over the bottom rows of the four side faces, for constant-time box filtering in longitude.
class BottomBorderIntegral {
public:
    explicit BottomBorderIntegral(std::span<const Image, 6> faces) : prefixSums_(1, glm::dvec4(0)) {
        std::vector<Rgba> row(faces[0].width());
        for (const Face side : sideFaces) {
            faces[getFaceIndex(side)].read(0, faces[0].height() - 1, row);
            for (const Rgba& pixel : row) {
                prefixSums_.push_back(prefixSums_.back() + glm::dvec4(toGlm(weightByAlpha(pixel))));
            }
        }
    }

    /// `center` and `halfWidth` are in radians of longitude.
    [[nodiscard]] glm::vec4 computeMean(double center, double halfWidth) const {
        const double from = getTexelPosition(center - halfWidth);
        const double to = getTexelPosition(center + halfWidth);
        const glm::vec4 mean = glm::max((samplePrefixSum(to) - samplePrefixSum(from)) / (to - from), 0.0);
        return toGlm(normalizeByAlpha(toRgba(mean, std::max(mean.a, minAlphaWeight))));
    }

private:
    [[nodiscard]] double getTexelPosition(double longitude) const {
        constexpr double quarterCircle = std::numbers::pi / 2;
        const double side = std::round(longitude / quarterCircle);
        return (side + 0.5 + 0.5 * std::tan(longitude - side * quarterCircle)) *
               static_cast<double>(prefixSums_.size() - 1) / 4;
    }

    [[nodiscard]] glm::dvec4 samplePrefixSum(double position) const {
        const auto count = static_cast<double>(prefixSums_.size() - 1);
        const double wrapCount = std::floor(position / count);
        const double remainder = position - wrapCount * count;
        const std::size_t texel = std::min(static_cast<std::size_t>(remainder), prefixSums_.size() - 2);
        return wrapCount * prefixSums_.back() +
               glm::mix(prefixSums_[texel], prefixSums_[texel + 1], remainder - static_cast<double>(texel));
    }

    std::vector<glm::dvec4> prefixSums_;
};

}  // namespace

std::uint32_t unifyFaces(Cubemap::Faces& faces, std::string_view name) {
    std::uint32_t size = 0;
    PixelFormat format = faces[0].format();
    for (const Image& face : faces) {
        size = std::max({size, face.width(), face.height()});
        format = face.width() > 0 ? getCommonFormat(format, face.format()) : format;
    }
    if (size > limits::faceSize) {
        fail("{}: face size {} exceeds the limit of {}", name, size, limits::faceSize);
    }
    for (Image& face : faces) {
        if (face.width() > 0 && face.extent() != Extent{size, size}) {
            face = upscaleBilinear(face, size, format);
        } else if (face.format() != format) {
            face = face.converted(format);
        }
    }
    return size;
}

bool hasHalfHeightSides(std::span<const Image, 6> faces) {
    const Image& top = faces[getFaceIndex(Face::py)];
    return top.width() == top.height() && std::ranges::all_of(sideFaces, [&](Face side) {
               return faces[getFaceIndex(side)].width() == 2 * faces[getFaceIndex(side)].height();
           });
}

void extendHalfHeightSides(Cubemap::Faces& faces) {
    for (const Face side : sideFaces) {
        Image& upperHalf = faces.at(getFaceIndex(side));
        Image face({upperHalf.width(), upperHalf.width()}, upperHalf.format());
        for (std::uint32_t y = 0; y < face.height(); ++y) {
            std::ranges::copy(upperHalf.row(std::min(y, upperHalf.height() - 1)), face.row(y).begin());
        }
        upperHalf = std::move(face);
    }
}

Image synthesizeBottomFace(std::span<const Image, 6> faces) {
    const BottomBorderIntegral border(faces);
    const std::uint32_t size = faces[0].width();
    Image bottom({size, size}, faces[0].format());
    parallelFor(size, getRowsPerTask(size), [&](std::size_t begin, std::size_t end) {
        std::vector<Rgba> row(size);
        for (auto y = static_cast<std::uint32_t>(begin); y < end; ++y) {
            for (std::uint32_t x = 0; x < size; ++x) {
                const glm::vec3 direction = computeFaceDirection(
                    {Face::ny, getTexelCoordinate(x, size), getTexelCoordinate(y, size)});
                // 0 on the border and 1 at the center, smooth across the diagonals. The filter's half-width
                // grows with it from 0 to pi, where it averages the whole border.
                const double centerWeight = (1 - direction.x * direction.x) * (1 - direction.z * direction.z);
                const double halfWidth =
                    centerWeight * (0.3 + (std::numbers::pi - 0.3) * centerWeight * centerWeight);
                const glm::vec4 color = border.computeMean(std::atan2(direction.x, direction.z), halfWidth);
                row[x] = toRgba(color, color.a);
            }
            bottom.write(0, y, row);
        }
    });
    return bottom;
}

}  // namespace skylume
