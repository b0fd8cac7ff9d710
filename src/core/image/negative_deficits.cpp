#include "core/image/negative_deficits.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

namespace skylume {
namespace {

constexpr int deficitCellSize = 8;

/// Only the largest deficits search beyond their own cell, which bounds the time for a noisy image.
constexpr std::size_t maxSearchingCellCount = 1024;

std::size_t getDeficitCellCount(std::uint32_t pixelCount) {
    return (pixelCount + deficitCellSize - 1) / deficitCellSize;
}

/// The decoded pixels of a cell and a margin around it. The columns of a 2:1 panorama wrap around.
class DeficitWindow {
public:
    DeficitWindow(Image& image, glm::ivec2 cellOrigin, int margin) : image_(image) {
        const glm::ivec2 imageSize(image.width(), image.height());
        min_ = glm::max(cellOrigin - margin, 0);
        size_ = glm::min(cellOrigin + deficitCellSize + margin, imageSize) - min_;
        if (imageSize.x == 2 * imageSize.y) {
            size_.x = std::min(deficitCellSize + 2 * margin, imageSize.x);
            min_.x = (cellOrigin.x - margin % imageSize.x + imageSize.x) % imageSize.x;
        }
        pixels_.resize(static_cast<std::size_t>(size_.x) * size_.y);
        forEachSegment([&](std::uint32_t x, std::uint32_t y, std::span<Rgba> row) { image.read(x, y, row); });
    }

    /// Subtracts each channel of `deficit` that is at most `maxFraction` of the window's excess over its
    /// mean. Returns the other channels.
    glm::vec3 subtractDeficit(glm::vec3 deficit, double maxFraction) {
        glm::dvec3 mean(0);
        for (const Rgba& pixel : pixels_) {
            mean += glm::dvec3(toGlm(pixel));
        }
        mean /= static_cast<double>(pixels_.size());
        const auto computeExcess = [&](const Rgba& pixel) {
            return glm::max(glm::dvec3(toGlm(pixel)) - mean, 0.0);
        };
        glm::dvec3 totalExcess(0);
        for (const Rgba& pixel : pixels_) {
            totalExcess += computeExcess(pixel);
        }
        glm::dvec3 fraction(0);
        for (int channel = 0; channel < 3; ++channel) {
            if (deficit[channel] > 0 && deficit[channel] <= maxFraction * totalExcess[channel]) {
                fraction[channel] = deficit[channel] / totalExcess[channel];
                deficit[channel] = 0;
            }
        }
        if (fraction != glm::dvec3(0)) {
            for (Rgba& pixel : pixels_) {
                pixel = toRgba(glm::dvec3(toGlm(pixel)) - fraction * computeExcess(pixel), pixel.a);
            }
            forEachSegment(
                [&](std::uint32_t x, std::uint32_t y, std::span<Rgba> row) { image_.write(x, y, row); });
        }
        return deficit;
    }

private:
    template <typename Action>
    void forEachSegment(Action action) {
        const std::size_t unwrappedCount = std::min<std::size_t>(size_.x, image_.width() - min_.x);
        for (int y = 0; y < size_.y; ++y) {
            const std::span row = std::span(pixels_).subspan(static_cast<std::size_t>(y) * size_.x, size_.x);
            action(min_.x, min_.y + y, row.first(unwrappedCount));
            if (unwrappedCount < row.size()) {
                action(0, min_.y + y, row.subspan(unwrappedCount));
            }
        }
    }

    Image& image_;
    glm::ivec2 min_{0};
    glm::ivec2 size_{0};
    std::vector<Rgba> pixels_;
};

}  // namespace

void NegativeDeficits::addDeficit(std::size_t x, std::size_t y, int channel, float amount) {
    const std::size_t columnCount = getDeficitCellCount(extent_.width);
    cells_.resize(columnCount * getDeficitCellCount(extent_.height), glm::vec3(0));
    cells_[y / deficitCellSize * columnCount + x / deficitCellSize][channel] += amount;
    total_ += amount;
}

void NegativeDeficits::subtractFrom(Image& image) const {
    double sum = 0;
    for (std::uint32_t y = 0; y < image.height() && sum < getSumThreshold(); ++y) {
        sum += computeRowSum(image, y);
    }
    if (sum >= getSumThreshold()) {
        return;
    }
    std::vector<std::pair<float, std::size_t>> largestFirst;
    for (std::size_t index = 0; index < cells_.size(); ++index) {
        if (const glm::vec3 deficit = cells_[index]; deficit != glm::vec3(0)) {
            largestFirst.emplace_back(-(deficit.r + deficit.g + deficit.b), index);
        }
    }
    std::ranges::sort(largestFirst);
    const std::size_t columnCount = getDeficitCellCount(extent_.width);
    for (std::size_t rank = 0; rank < largestFirst.size(); ++rank) {
        const std::size_t index = largestFirst[rank].second;
        const glm::ivec2 origin = deficitCellSize * glm::ivec2(index % columnCount, index / columnCount);
        glm::vec3 deficit = cells_[index];
        if (rank >= maxSearchingCellCount) {
            DeficitWindow(image, origin, 0).subtractDeficit(deficit, 1);
            continue;
        }
        // A window that barely covers the deficit has not reached the highlight yet.
        constexpr std::array<std::pair<int, double>, 3> marginsAndFractions{{{4, 0.5}, {12, 0.5}, {28, 1}}};
        for (const auto& [margin, maxFraction] : marginsAndFractions) {
            if (deficit != glm::vec3(0)) {
                deficit = DeficitWindow(image, origin, margin).subtractDeficit(deficit, maxFraction);
            }
        }
    }
}

double computeRowSum(const Image& image, std::uint32_t y) {
    std::vector<Rgba> row(image.width());
    image.read(0, y, row);
    glm::dvec3 sum(0);
    for (const Rgba& pixel : row) {
        sum += glm::dvec3(toGlm(pixel));
    }
    return sum.r + sum.g + sum.b;
}

}  // namespace skylume
