#include "core/cubemap/resample/mip_chain.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include "base/math.hpp"
#include "base/rotation.hpp"
#include "core/cubemap/face_basis.hpp"
#include "core/cubemap/resample/area_filter.hpp"

namespace skylume {
namespace {

/// Sets `target` to mix(`target`, `other`, `weight`).
void blendImages(Image& target, const Image& other, float weight) {
    std::vector<Rgba> row(target.width());
    std::vector<Rgba> otherRow(target.width());
    for (std::uint32_t y = 0; y < target.height(); ++y) {
        target.read(0, y, row);
        other.read(0, y, otherRow);
        for (std::size_t x = 0; x < row.size(); ++x) {
            const glm::vec4 start = toGlm(row[x]);
            const glm::vec4 color = start + weight * (toGlm(otherRow[x]) - start);
            row[x] = toRgba(color, color.a);
        }
        target.write(0, y, row);
    }
}

}  // namespace

Cubemap resampleMipChain(const Cubemap& sky, const ResampleOptions& options, bool isPrefiltered,
                         const Observer& observer) {
    Cubemap result = toCubemap(sky, options, observer);
    if (result.levels() == sky.levels()) {
        return result;
    }
    if (!isPrefiltered && result.size() != sky.size()) {
        addMips(result);
        return result;
    }
    const std::uint32_t lastLevel = std::min<std::uint32_t>(sky.levels(), std::bit_width(result.size())) - 1;
    for (std::uint32_t level = 1; level <= lastLevel; ++level) {
        const auto filterLevel = [&](std::uint32_t sourceLevel) {
            const std::uint32_t size = result.size() >> level;
            Cubemap::Faces faces;
            std::ranges::generate(faces, [&] { return Image({size, size}, result.format()); });
            applyAreaFilter(getFaces(sky, sourceLevel), faces, getRotation(options), {});
            return faces;
        };
        // The source level is position / lastLevel.
        const std::uint32_t position = level * (sky.levels() - 1);
        Cubemap::Faces faces = filterLevel(position / lastLevel);
        if (const std::uint32_t remainder = position % lastLevel; remainder > 0) {
            const Cubemap::Faces rougher = filterLevel(position / lastLevel + 1);
            for (std::size_t face = 0; face < faces.size(); ++face) {
                blendImages(faces.at(face), rougher.at(face),
                            static_cast<float>(remainder) / static_cast<float>(lastLevel));
            }
        }
        result.addLevel(std::move(faces));
    }
    return result;
}

}  // namespace skylume
