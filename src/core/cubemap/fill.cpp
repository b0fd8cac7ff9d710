#include "core/cubemap/fill.hpp"

#include "base/parallel.hpp"

namespace skylume {

void fillCubemap(Cubemap& cube, const std::function<Rgba(glm::vec3)>& computeColor, std::uint32_t level) {
    const std::uint32_t size = cube.size(level);
    parallelFor(6 * size, 1, [&](std::size_t row, std::size_t /*end*/) {
        const Face face = allFaces.at(row / size);
        const auto y = static_cast<std::uint32_t>(row % size);
        std::vector<Rgba> pixels(size);
        for (std::uint32_t x = 0; x < size; ++x) {
            pixels[x] = computeColor(getTexelDirection(face, x, y, size));
        }
        cube.face(face, level).write(0, y, pixels);
    });
}

}  // namespace skylume
