#include <algorithm>
#include <glm/trigonometric.hpp>
#include <numbers>

#include "base/memory.hpp"
#include "base/parallel.hpp"
#include "base/tone_map.hpp"
#include "core/cubemap/orientation.hpp"
#include "core/cubemap/sampler.hpp"
#include "core/ibl/ggx_prefilter.hpp"
#include "core/image/display_transform.hpp"
#include "core/image/pixel_format.hpp"
#include "skylume/bake.hpp"

namespace skylume {
namespace {

constexpr int sphereColumnCount = 6;
constexpr int sphereCellSize = 200;
constexpr int previewMargin = 30;
constexpr float sphereRadius = 86;
constexpr Extent previewExtent{sphereColumnCount * sphereCellSize + 2 * previewMargin,
                               2 * sphereCellSize + 2 * previewMargin};

struct SphereMaterial {
    float roughness;
    glm::vec3 f0, diffuse;
};

/// Shades spheres from the baked IBL data alone, as an engine would. The camera is rotated so that the
/// dominant light is behind it and to its left.
class IblPreviewRenderer {
public:
    IblPreviewRenderer(const BakedLighting& baked, float exposureStops, ToneMap toneMap)
        : baked_(baked), toneMap_(toneMap) {
        if (baked.sun && baked.sunIsExtracted) {
            sunDirection_ = toGlm(baked.sun->direction);
            sunColor_ = baked.sun->intensity * toGlm(baked.sun->color);
        }
        const glm::vec3 meanRadiance =
            0.5F * (toGlm(baked.hemisphere.sky) + toGlm(baked.hemisphere.ground)) + sunColor_ / 4.0F;
        const glm::vec3 shDirection(computeLuminance(toGlm(baked.sh[3])), 0,
                                    computeLuminance(toGlm(baked.sh[2])));
        const glm::vec3 keyLightDirection = shDirection + computeLuminance(sunColor_) * sunDirection_;
        viewToWorld_ =
            makeYawMatrix(glm::degrees(std::atan2(keyLightDirection.x, keyLightDirection.z)) + 130);
        exposure_ = std::exp2(exposureStops) * 0.4F / std::max(computeLuminance(meanRadiance), 1e-20F);
    }

    [[nodiscard]] glm::vec3 shadePixel(glm::vec2 position) const {
        const glm::ivec2 cell = glm::clamp((glm::ivec2(position) - previewMargin) / sphereCellSize,
                                           glm::ivec2(0), glm::ivec2(sphereColumnCount - 1, 1));
        const glm::vec2 offset =
            position - glm::vec2(cell * sphereCellSize + previewMargin + sphereCellSize / 2);
        const float coverage = std::clamp(sphereRadius + 0.5F - glm::length(offset), 0.0F, 1.0F);
        const glm::vec3 background = coverage < 1 ? shadeBackground(position) : glm::vec3(0);
        if (coverage == 0) {
            return background;
        }
        const SphereMaterial material{static_cast<float>(cell.x) / (sphereColumnCount - 1),
                                      glm::vec3(cell.y == 0 ? 0.9F : 0.04F),
                                      cell.y == 0 ? glm::vec3(0) : glm::vec3(0.45F)};
        // Only the mirror spheres (roughness 0) need supersampling.
        const int samplesPerAxis = cell.x == 0 ? 3 : 1;
        glm::vec3 sum(0);
        for (int i = 0; i < samplesPerAxis * samplesPerAxis; ++i) {
            const glm::vec2 sample(i % samplesPerAxis, i / samplesPerAxis);
            const glm::vec2 subpixelOffset = (sample + 0.5F) / static_cast<float>(samplesPerAxis) - 0.5F;
            sum += applyToneMapping(shadeSphere((offset + subpixelOffset) / sphereRadius, material));
        }
        return glm::mix(background, sum / static_cast<float>(samplesPerAxis * samplesPerAxis), coverage);
    }

private:
    [[nodiscard]] glm::vec3 applyToneMapping(glm::vec3 radiance) const {
        return applyToneMap(toneMap_, exposure_ * radiance);
    }

    [[nodiscard]] glm::vec3 shadeBackground(glm::vec2 position) const {
        const glm::vec2 offset = position - 0.5F * glm::vec2(previewExtent.width, previewExtent.height);
        return applyToneMapping(
            0.6F * sampleSpecular(viewToWorld_ * glm::normalize(glm::vec3(offset.x, -offset.y, 700)), 0.2F));
    }

    [[nodiscard]] glm::vec3 sampleSpecular(glm::vec3 direction, float roughness) const {
        const auto nextLevel = std::ranges::upper_bound(baked_.roughness, roughness);
        const auto level = static_cast<std::uint32_t>(nextLevel - baked_.roughness.begin() - 1);
        glm::vec3 radiance = sampleCubemap(baked_.specular, direction, level);
        if (nextLevel != baked_.roughness.end() && roughness > baked_.roughness[level]) {
            const float fraction =
                (roughness - baked_.roughness[level]) / (*nextLevel - baked_.roughness[level]);
            radiance =
                glm::mix(radiance, glm::vec3(sampleCubemap(baked_.specular, direction, level + 1)), fraction);
        }
        const GgxLobe lobe = makeGgxLobe(std::max(roughness, 0.06F));
        return radiance +
               std::numbers::pi_v<float> * lobe.evaluateWeight(direction, sunDirection_) * sunColor_;
    }

    [[nodiscard]] glm::vec3 shadeSphere(glm::vec2 offset, const SphereMaterial& material) const {
        const float nDotV = std::sqrt(std::max(1 - glm::dot(offset, offset), 1e-4F));
        const glm::vec3 normal = viewToWorld_ * glm::normalize(glm::vec3(offset.x, -offset.y, -nDotV));
        const auto toLutIndex = [&](float value) {
            return std::min(static_cast<std::uint32_t>(value * static_cast<float>(brdfLut_.width())),
                            brdfLut_.width() - 1);
        };
        const Rgba dfg = brdfLut_.pixel(toLutIndex(nDotV), toLutIndex(material.roughness));
        // The split sum with multiple-scattering energy compensation, as in the shader function
        // skylumeSplitSum.
        const glm::vec3 specularAlbedo =
            (material.f0 * dfg.r + dfg.g) * (1.0F + material.f0 * (1 / (dfg.r + dfg.g) - 1));
        const glm::vec3 irradiance = glm::vec3(sampleCubemap(baked_.irradiance, normal)) +
                                     sunColor_ * std::max(glm::dot(normal, sunDirection_), 0.0F);
        return glm::mix(material.diffuse * irradiance,
                        sampleSpecular(glm::reflect(viewToWorld_[2], normal), material.roughness),
                        specularAlbedo);
    }

    const BakedLighting& baked_;
    ToneMap toneMap_;
    Image brdfLut_ = brdfTable(128);
    glm::mat3 viewToWorld_{1};
    glm::vec3 sunDirection_{0, 1, 0};
    glm::vec3 sunColor_{0};
    float exposure_ = 1;
};

}  // namespace

Image previewOf(const BakedLighting& baked, const DisplayOptions& display) try {
    checkDisplayOptions(display);
    const IblPreviewRenderer renderer(baked, display.exposure, display.toneMap.value_or(ToneMap::filmic));
    Image image(previewExtent, PixelFormat::srgb8);
    parallelFor(image.height(), 8, [&](std::size_t begin, std::size_t end) {
        std::vector<Rgba> row(image.width());
        for (std::size_t y = begin; y < end; ++y) {
            for (std::size_t x = 0; x < row.size(); ++x) {
                row[x] = toRgba(renderer.shadePixel(glm::vec2(x, y) + 0.5F));
            }
            quantizeRow(row, {.dither = display.dither.value_or(true), .y = static_cast<int>(y)},
                        getRowPointer(image, y));
        }
    });
    return image;
} catch (const std::bad_alloc&) {
    failOutOfMemory("to render the preview");
}

}  // namespace skylume
