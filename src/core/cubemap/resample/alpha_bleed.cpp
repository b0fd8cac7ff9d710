// Push-pull interpolation (Gortler et al. 1996, "The Lumigraph") on the sphere.
#include "core/cubemap/resample/alpha_bleed.hpp"

#include <algorithm>
#include <vector>

#include "base/math.hpp"
#include "base/parallel.hpp"
#include "core/color/alpha.hpp"
#include "core/cubemap/face_basis.hpp"
#include "core/cubemap/resample/area_filter.hpp"
#include "core/image/alpha_weight.hpp"
#include "core/image/pixel_format.hpp"

namespace skylume {
namespace {

void blendTowardsLocalMean(Image& image, const Image& localMean) {
    parallelFor(image.height(), getRowsPerTask(image.width()), [&](std::size_t begin, std::size_t end) {
        std::vector<Rgba> row(image.width());
        std::vector<Rgba> means(image.width());
        for (auto y = static_cast<std::uint32_t>(begin); y < end; ++y) {
            image.read(0, y, row);
            localMean.read(0, y, means);
            for (std::size_t x = 0; x < row.size(); ++x) {
                // The tolerance absorbs the rounding error of filtering a uniform alpha.
                if (const float alpha = row[x].a; alpha == 0 || alpha < 0.99F * means[x].a) {
                    const float weight = alpha == 0 ? 0 : alpha / means[x].a;
                    row[x] = toRgba(glm::mix(toGlm(means[x]), toGlm(row[x]), weight), alpha);
                }
            }
            image.write(0, y, row);
        }
    });
}

/// Returns false, and leaves `images` unchanged, if no pixel is visible.
bool pushPullVisibleColor(std::span<Image> images) {
    if (images.size() > 1 && images[0].width() == 1) {
        glm::vec4 sum(0);
        for (const Image& face : images) {
            sum += toGlm(weightByAlpha(face.pixel(0, 0))) / static_cast<float>(images.size());
        }
        Image mean({1, 1}, PixelFormat::rgba32f);
        mean.setPixel(0, 0, normalizeByAlpha(toRgba(sum, sum.a)));
        if (mean.pixel(0, 0).a == 0) {
            return false;
        }
        std::ranges::for_each(images, [&](Image& face) { blendTowardsLocalMean(face, mean); });
        return true;
    }
    // The area filter magnifies bilinearly only from a factor of 3.
    const std::uint32_t faceSize = images[0].width() / (images.size() == 1 ? 4 : 1);
    Cubemap coarse(std::max(faceSize / 4, 1U), PixelFormat::rgba32f);
    applyAreaFilter(images, getFaces(coarse), {}, {});
    if (!pushPullVisibleColor(getFaces(coarse))) {
        return false;
    }
    std::vector<Image> localMeans;
    for (const Image& image : images) {
        localMeans.emplace_back(image.extent(), image.format());
    }
    applyAreaFilter(getFaces(coarse), localMeans, {}, {});
    for (std::size_t index = 0; index < images.size(); ++index) {
        blendTowardsLocalMean(images[index], localMeans[index]);
    }
    return true;
}

}  // namespace

void bleedVisibleColor(std::span<Image> images) {
    if (!isOpaque(images)) {
        pushPullVisibleColor(images);
    }
}

void bleedVisibleColor(Cubemap& sky) {
    for (std::uint32_t level = 0; level < sky.levels(); ++level) {
        bleedVisibleColor(getFaces(sky, level));
    }
}

bool isOpaque(std::span<const Image> images) {
    return std::ranges::all_of(images, [](const Image& image) { return isOpaque(image); });
}

}  // namespace skylume
