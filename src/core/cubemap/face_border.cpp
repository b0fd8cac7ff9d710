#include "core/cubemap/face_border.hpp"

#include <algorithm>

#include "base/parallel.hpp"
#include "core/cubemap/orientation.hpp"
#include "core/image/srgb_lut.hpp"

namespace skylume {
namespace {

glm::vec3 computeRectMean(const Image& image, glm::ivec2 begin, glm::ivec2 end, std::vector<Rgba>& row) {
    const glm::ivec2 size = end - begin;
    row.resize(size.x);
    glm::vec3 sum{};
    for (int y = begin.y; y < end.y; ++y) {
        image.read(begin.x, y, row);
        for (const Rgba& pixel : row) {
            sum += glm::vec3(toGlm(pixel)) / static_cast<float>(size.x * size.y);
        }
    }
    return sum;
}

FaceBorder::Side extractBorderSide(const Image& image, Orientation rotation) {
    // Cells are defined along the top of the rotated image, then mapped back to image coordinates.
    constexpr int cellCount = FaceBorder::sampleCount;
    const glm::ivec2 size(image.width(), image.height());
    const glm::ivec2 rotatedSize = glm::abs(rotation(size));
    std::vector<Rgba> row;
    const auto computeCellMean = [&](int sample, int top, int bottom) {
        const int left = sample * rotatedSize.x / cellCount;
        const int right = ((sample + 1) * rotatedSize.x + cellCount - 1) / cellCount;
        const glm::ivec2 a = (rotation(2 * glm::ivec2(left, top) - rotatedSize) + size) / 2;
        const glm::ivec2 b = (rotation(2 * glm::ivec2(right, bottom) - rotatedSize) + size) / 2;
        return computeRectMean(image, glm::min(a, b), glm::max(a, b), row);
    };
    const int cellHeight = std::max((rotatedSize.y + cellCount / 2) / cellCount, 1);
    FaceBorder::Side side;
    for (int i = 0; i < cellCount; ++i) {
        side.outermost.at(i) = computeCellMean(i, 0, 1);
        side.outer.at(i) = computeCellMean(i, 0, cellHeight);
        side.inner.at(i) =
            rotatedSize.y > 1 ? computeCellMean(i, cellHeight, 2 * cellHeight) : side.outer.at(i);
    }
    return side;
}

}  // namespace

std::array<FaceBorder, 6> extractFaceBorders(std::span<const Image, 6> images) {
    std::array<FaceBorder, 6> borders;
    parallelFor(borders.size(), 1, [&](std::size_t i, std::size_t /*end*/) {
        borders.at(i).highDynamicRange = isHighDynamicRange(images[i].format());
        for (int side = 0; side < 4 && images[i].width() > 0; ++side) {
            borders.at(i).sides.push_back(extractBorderSide(images[i], {side}));
        }
    });
    return borders;
}

PerceptualEncoder::PerceptualEncoder(std::span<const FaceBorder, 6> borders) {
    std::vector<float> luminances;
    for (const FaceBorder& border : borders) {
        for (std::size_t side = 0; border.highDynamicRange && side < border.sides.size(); ++side) {
            std::ranges::transform(border.sides[side].outer, std::back_inserter(luminances),
                                   computeLuminance);
        }
    }
    std::erase_if(luminances, [](float value) { return !(value > 1e-20F); });
    if (!luminances.empty()) {
        const auto upperQuartile = luminances.begin() + 3 * std::ssize(luminances) / 4;
        std::ranges::nth_element(luminances, upperQuartile);
        exposure_ = 0.4F / *upperQuartile;
    }
}

glm::vec3 PerceptualEncoder::operator()(glm::vec3 radiance) const {
    const auto encodeChannel = [](float value) {
        return value > 1 ? 1 + 0.44F * std::log(std::min(value, 1e30F)) : value > 0 ? linearToSrgb(value) : 0;
    };
    return {encodeChannel(exposure_ * radiance.x), encodeChannel(exposure_ * radiance.y),
            encodeChannel(exposure_ * radiance.z)};
}

}  // namespace skylume
