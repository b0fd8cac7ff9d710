#include "skylume/debug_sky.hpp"

#include <utility>

#include "base/memory.hpp"
#include "core/cubemap/fill.hpp"

namespace skylume {

Cubemap debugSky(std::uint32_t size) try {
    constexpr float high = 0.7F;
    constexpr float low = 0.04F;
    static constexpr std::array<Rgba, 6> colors{{{high, low, low},
                                                 {low, high, high},
                                                 {low, high, low},
                                                 {high, low, high},
                                                 {low, low, high},
                                                 {high, high, low}}};

    Cubemap sky(size, PixelFormat::srgb8);
    fillCubemap(sky, [](glm::vec3 direction) -> Rgba {
        const auto [face, s, t] = projectToFace(direction);
        if (std::abs(s + 0.75F) < 0.125F && std::abs(t + 0.75F) < 0.125F) {
            return {1, 1, 1};
        }
        if (std::abs(s) < 0.03125F && t < 0 && t > -0.875F) {
            return {0, 0, 0};
        }
        return colors.at(std::to_underlying(face));
    });
    return sky;
} catch (const std::bad_alloc&) {
    failOutOfMemory("to render the debug sky");
}

}  // namespace skylume
