#pragma once

#include "runtime/context.hpp"

namespace skylume::runtime {

/// The image-based lighting of one cubemap.
struct IblResources {
    UniqueResource radiance;  ///< GGX-prefiltered RGBA16_FLOAT cube.
    UniqueResource ambient;   ///< A constant buffer that holds a SkylumeAmbient.
};

/// The passes and scratch resources that compute IblResources from a cubemap. The first step sums the source
/// into a pyramid of clusters, and the others integrate a GGX lobe or the spherical harmonics over it.
class IblFilter {
public:
    /// `faceSize` is a power of two from 16 to 512, and `levelCount` is from 2 to log2(faceSize) + 1.
    /// `up` is the unit axis of the hemisphere colors.
    IblFilter(SkylumeContext& context, std::uint32_t faceSize, std::uint32_t levelCount, glm::vec3 up);

    [[nodiscard]] IblResources createResources() const;

    /// The steps must run in order, and may be spread over several frames. Only step 0 reads `source`.
    [[nodiscard]] std::uint32_t getStepCount() const;
    void dispatchStep(std::uint32_t step, const SkylumeResource& source, const IblResources& output);

private:
    void dispatchClusters(const SkylumeResource& source, const SkylumeResource& radiance);
    void dispatchGgx(float roughness, const SkylumeResource& target, std::uint32_t level);
    void dispatchAmbient(const SkylumeResource& ambient);
    [[nodiscard]] float getRoughness(std::uint32_t level) const;

    SkylumeContext& context_;
    std::uint32_t faceSize_;
    std::uint32_t levelCount_;
    glm::vec3 up_;
    UniqueResource pyramid_;
    UniqueResource irradiance_;
};

}  // namespace skylume::runtime
