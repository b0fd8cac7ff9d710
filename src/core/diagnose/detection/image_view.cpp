#include "core/diagnose/detection/image_view.hpp"

#include "base/parallel.hpp"

namespace skylume::probe {
namespace {

template <typename Fetch>
auto interpolateBilinear(glm::vec2 point, glm::ivec2 size, Fetch fetch) {
    const glm::vec2 position = glm::clamp(point - 0.5F, glm::vec2(0), glm::vec2(size - 1));
    const glm::ivec2 lower = position;
    const glm::ivec2 upper = glm::min(lower + 1, size - 1);
    const glm::vec2 weight = position - glm::vec2(lower);
    return glm::mix(glm::mix(fetch(lower.x, lower.y), fetch(upper.x, lower.y), weight.x),
                    glm::mix(fetch(lower.x, upper.y), fetch(upper.x, upper.y), weight.x), weight.y);
}

}  // namespace

glm::vec3 ImageViewRgba8::sampleBilinear(glm::vec2 point) const {
    return interpolateBilinear(point, size_, [this](int x, int y) { return getPixel(x, y); });
}

LumaPlane::LumaPlane(const ImageViewRgba8& image, int downsampleFactor)
    : size_(image.size() / downsampleFactor), codes_(static_cast<std::size_t>(size_.x) * size_.y) {
    const float scale = 1 / static_cast<float>(downsampleFactor * downsampleFactor);
    parallelFor(size_.y, 32, [&](std::size_t begin, std::size_t end) {
        for (auto y = static_cast<int>(begin); y < static_cast<int>(end); ++y) {
            for (int x = 0; x < size_.x; ++x) {
                glm::ivec3 sum(0);
                for (int dy = 0; dy < downsampleFactor; ++dy) {
                    const std::uint8_t* codes =
                        image.getRow(y * downsampleFactor + dy) + std::size_t{4} * x * downsampleFactor;
                    for (int dx = 0; dx < downsampleFactor; ++dx, codes += 4) {
                        sum += glm::ivec3(codes[0], codes[1], codes[2]);
                    }
                }
                codes_[static_cast<std::size_t>(size_.x) * y + x] =
                    static_cast<std::uint8_t>(computeLuma(sum) * scale);
            }
        }
    });
}

float LumaPlane::sampleBilinear(glm::vec2 point) const {
    return interpolateBilinear(point, size_,
                               [this](int x, int y) { return static_cast<float>(getRow(y)[x]); });
}

}  // namespace skylume::probe
