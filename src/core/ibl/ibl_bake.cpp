// Entry points of image-based lighting (IBL) baking. The split sum approximation (Karis 2013, "Real Shading
// in Unreal Engine 4") factors the specular integral into two terms that can be precomputed:
//
//     Int L(l) f(l, v) NoL dl  ~=  prefiltered(reflect(-v, n), roughness) * Int f(l, v) NoL dl
//
// ggx_prefilter.hpp derives the first term and brdf_lut_simd.cpp the second. Diffuse irradiance is the
// prefilter at roughness 1, and is also projected to spherical harmonics (spherical_harmonics.hpp).
#include "skylume/bake.hpp"

#include <algorithm>
#include <bit>

#include "base/fail.hpp"
#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "core/cubemap/face_basis.hpp"
#include "core/cubemap/resample/alpha_bleed.hpp"
#include "core/ibl/ggx_prefilter.hpp"
#include "core/ibl/spherical_harmonics.hpp"
#include "core/ibl/sun_extraction.hpp"
#include "skylume/limits.hpp"
#include "skylume/resample.hpp"

namespace skylume {
namespace {

constexpr std::uint32_t irradianceFaceSize = 32;

/// Builds a radiance tree that resolves GGX lobes of `minLobeWidth` radians or wider.
template <typename Sky>
RadianceTree buildSkyTree(const Sky& sky, SkyRotation rotation, float minLobeWidth) {
    const SphericalImageViews views = makeSphericalViews(sky, rotation);
    // Texels are integrated as point lights. Upsample a sky whose texels are far enough apart to alias.
    const float maxTexelAngle = std::min(0.6F * minLobeWidth, 0.0625F);
    if (views.front().getTexelAngle() <= maxTexelAngle) {
        return buildRadianceTree(views, minLobeWidth);
    }
    const std::uint32_t faceSize = std::bit_ceil(static_cast<std::uint32_t>(std::ceil(2 / maxTexelAngle)));
    const Cubemap upsampled = toCubemap(sky, {.size = faceSize, .format = PixelFormat::rgba32f});
    return buildRadianceTree(makeSphericalViews(upsampled, rotation), minLobeWidth);
}

Cubemap copyWithoutSun(const Cubemap& sky, SkyRotation rotation, const SunMask& mask) {
    const SphericalImageViews views = makeSphericalViews(sky, rotation);
    Cubemap::Faces faces;
    parallelFor(faces.size(), 1, [&](std::size_t face, std::size_t /*end*/) {
        faces[face] = views[face].image->clone();
        inpaintSunMask(mask, views[face], &faces[face]);
    });
    return Cubemap(std::move(faces));
}

Image copyWithoutSun(const Image& panorama, SkyRotation rotation, const SunMask& mask) {
    Image inpainted = panorama.clone();
    inpaintSunMask(mask, makeSphericalViews(panorama, rotation).front(), &inpainted);
    return inpainted;
}

template <typename Sky>
std::optional<DetectedSun> detectSun(const Sky& sky, SkyRotation rotation) {
    return findSun(makeSphericalViews(sky, rotation),
                   buildSkyTree(sky, rotation, getGgxLobeWidth(1)).coarseClusters);
}

template <typename Sky>
BakedLighting computeLighting(const Sky& sky, RadianceTree tree, const BakeOptions& options,
                              const Observer& observer) {
    BakedLighting baked{.roughness = levelRoughness(options)};
    const auto levelCount = static_cast<std::uint32_t>(baked.roughness.size());
    baked.specular = Cubemap(options.size, PixelFormat::rgba32f, levelCount);
    for (std::uint32_t level = 1; level < levelCount; ++level) {
        observer.progress("baking", 1 - std::pow(0.4F, static_cast<float>(level - 1)));
        prefilterGgx(tree, baked.roughness[level], baked.specular, level);
    }
    baked.irradiance = Cubemap(irradianceFaceSize, PixelFormat::rgba32f);
    prefilterGgx(tree, 1, baked.irradiance, 0);

    const ShCoefficients unwindowedSh = projectIrradianceSh(tree.coarseClusters);
    std::ranges::transform(deringSh(unwindowedSh, baked.irradiance), baked.sh.begin(), toRgb);
    baked.hemisphere = fitHemisphereToSh(unwindowedSh);

    // The tree and level 0 are the two largest allocations; freeing the tree first lowers peak memory.
    tree = {};
    Cubemap baseLevel =
        toCubemap(sky, withRotation(ResampleOptions{.size = options.size, .format = PixelFormat::rgba32f},
                                    getRotation(options)));
    for (const Face face : allFaces) {
        baked.specular.face(face) = std::move(baseLevel.face(face));
    }
    observer.progress("baking", 1);
    return baked;
}

template <typename Sky>
BakedLighting bakeIbl(const Sky& sky, const BakeOptions& options, const Observer& observer) {
    const std::vector<float> roughness = levelRoughness(options);
    const SkyRotation rotation = getRotation(options);
    const float minLobeWidth = getGgxLobeWidth(roughness.size() > 1 ? roughness[1] : 1);
    RadianceTree tree = buildSkyTree(sky, rotation, options.extractSun ? getGgxLobeWidth(1) : minLobeWidth);
    const std::optional<DetectedSun> sun = findSun(makeSphericalViews(sky, rotation), tree.coarseClusters);
    if (sun && sun->mask.clipped) {
        observer.note(
            "the sky is clipped at 1, so the sun's direction is reliable but its intensity is too low");
    }

    BakedLighting baked;
    if (!options.extractSun) {
        baked = computeLighting(sky, std::move(tree), options, observer);
    } else if (sun) {
        const Sky skyWithoutSun = copyWithoutSun(sky, rotation, sun->mask);
        baked = computeLighting(skyWithoutSun, buildSkyTree(skyWithoutSun, rotation, minLobeWidth), options,
                                observer);
        baked.sunIsExtracted = true;
    } else {
        baked = computeLighting(sky, buildSkyTree(sky, rotation, minLobeWidth), options, observer);
    }
    if (sun) {
        baked.sun = sun->light;
    }
    return baked;
}

/// The integrals ignore alpha, so they must not see the color of transparent texels.
template <typename Sky>
BakedLighting bakeVisibleColor(const Sky& sky, std::span<const Image> images, const BakeOptions& options,
                               const Observer& observer) try {
    if (isOpaque(images)) {
        return bakeIbl(sky, options, observer);
    }
    Sky visible = sky.clone();
    bleedVisibleColor(visible);
    return bakeIbl(visible, options, observer);
} catch (const std::bad_alloc&) {
    failOutOfMemory("to bake the sky");
}

}  // namespace

std::vector<float> levelRoughness(const BakeOptions& options) {
    if (options.size == 0 || options.size > limits::bakeSize) {
        fail("bake size {} is outside the limit of 1 to {}", options.size, limits::bakeSize);
    }
    const int maxLevelCount = std::bit_width(options.size);
    const auto defaultLevelCount = static_cast<std::uint32_t>(
        std::max({maxLevelCount - 3, std::min(maxLevelCount - 2, 5), std::min(maxLevelCount, 2)}));
    const std::uint32_t levelCount = options.levels.value_or(defaultLevelCount);
    if (levelCount == 0 || levelCount > static_cast<std::uint32_t>(maxLevelCount)) {
        fail("level count {} is out of range: a cubemap of size {} has 1 to {} levels", levelCount,
             options.size, maxLevelCount);
    }
    std::vector<float> roughness(levelCount);
    for (std::uint32_t level = 1; level < levelCount; ++level) {
        const float levelFraction = static_cast<float>(level) / static_cast<float>(levelCount - 1);
        // The quadratic mapping inverts levelFraction = r (2 - r).
        roughness[level] =
            options.mapping == RoughnessMapping::linear ? levelFraction : 1 - std::sqrt(1 - levelFraction);
    }
    return roughness;
}

BakedLighting bake(const Cubemap& sky, const BakeOptions& options, const Observer& observer) {
    return bakeVisibleColor(sky, getFaces(sky), options, observer);
}

BakedLighting bake(const Image& panorama, const BakeOptions& options, const Observer& observer) {
    return bakeVisibleColor(panorama, {&panorama, 1}, options, observer);
}

void removeSun(Cubemap& sky, SkyRotation rotation) {
    if (const std::optional<DetectedSun> sun = detectSun(sky, rotation)) {
        sky = copyWithoutSun(sky, rotation, sun->mask);
    }
}

void removeSun(Image& panorama, SkyRotation rotation) {
    if (const std::optional<DetectedSun> sun = detectSun(panorama, rotation)) {
        inpaintSunMask(sun->mask, makeSphericalViews(panorama, rotation).front(), &panorama);
    }
}

ShCoefficients projectIrradianceSh(const Cubemap& sky) {
    return projectIrradianceSh(buildSkyTree(sky, {}, getGgxLobeWidth(1)).coarseClusters);
}

Hemisphere fitHemisphere(const Cubemap& sky) try {
    return fitHemisphereToSh(projectIrradianceSh(sky));
} catch (const std::bad_alloc&) {
    failOutOfMemory("to fit a hemisphere light");
}

std::optional<SeparatedSun> separateSun(const Cubemap& sky) try {
    const std::optional<DetectedSun> sun = detectSun(sky, {});
    if (!sun) {
        return std::nullopt;
    }
    return SeparatedSun{sun->light, copyWithoutSun(sky, {}, sun->mask), sun->mask.clipped};
} catch (const std::bad_alloc&) {
    failOutOfMemory("to detect the sun");
}

}  // namespace skylume
