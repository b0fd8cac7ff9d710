// The C API for the IBL of any cubemap.
#include <algorithm>
#include <bit>
#include <glm/mat3x3.hpp>

#include "runtime/ibl/ibl_filter.hpp"
#include "runtime/world.hpp"

struct SkylumePrefilter {
public:
    SkylumePrefilter(SkylumeContext& context, std::uint32_t faceSize, std::uint32_t levelCount, glm::vec3 up)
        : context_(context), filter_(context, faceSize, levelCount, up), output_(filter_.createResources()) {}

    [[nodiscard]] SkylumeContext& getContext() const { return context_; }

    [[nodiscard]] SkylumePrefilterResources getResources() const {
        return {.constants = output_.ambient.get(), .radiance = output_.radiance.get()};
    }

    void filterCubemap(const SkylumeResource* cubemap) {
        context_.requireCubemap(cubemap, "cubemap", /*isWritten=*/false);
        if (cubemap == output_.radiance.get()) {
            skylume::runtime::throwFailure(SKYLUME_ERROR_INVALID_ARGUMENT,
                                           "cubemap must not be the radiance of the same prefilter");
        }
        context_.requireFrame();
        for (std::uint32_t step = 0; step < filter_.getStepCount(); ++step) {
            filter_.dispatchStep(step, *cubemap, output_);
        }
    }

private:
    SkylumeContext& context_;
    skylume::runtime::IblFilter filter_;
    skylume::runtime::IblResources output_;
};

namespace skylume::runtime {
namespace {

SkylumePrefilter* createPrefilter(SkylumeContext& context, const SkylumePrefilterDesc& desc) {
    const std::uint32_t faceSize = desc.faceSize != 0 ? desc.faceSize : 128;
    if (!std::has_single_bit(faceSize) || faceSize < 16 || faceSize > 512) {
        throwFailure(SKYLUME_ERROR_INVALID_ARGUMENT,
                     "desc.faceSize must be a power of two from 16 to 512, not {}", faceSize);
    }
    const auto maxLevelCount = static_cast<std::uint32_t>(std::bit_width(faceSize));
    // As in `bake`, the last level has a face size of 8, or of 4 if `faceSize` is at most 64.
    const std::uint32_t defaultLevelCount = maxLevelCount - (faceSize > 64 ? 3 : 2);
    const std::uint32_t levelCount = desc.levelCount != 0 ? desc.levelCount : defaultLevelCount;
    requireInRange(levelCount, 2, maxLevelCount, "desc.levelCount");
    const glm::vec3 up = glm::vec3(0, 1, 0) * getWorldToSkyRotation(desc.axes, "desc.axes");
    return context.getAllocator().createObject<SkylumePrefilter>(context, faceSize, levelCount, up);
}

}  // namespace
}  // namespace skylume::runtime

SkylumeResult skylumeCreatePrefilter(SkylumeContext* context, const SkylumePrefilterDesc* desc,
                                     SkylumePrefilter** prefilter) {
    using namespace skylume::runtime;
    return runOnContext(context, [&](SkylumeContext& self) {
        *requireNonNull(prefilter, "prefilter") = nullptr;
        *prefilter = createPrefilter(self, desc != nullptr ? *desc : SkylumePrefilterDesc{});
    });
}

void skylumeDestroyPrefilter(SkylumePrefilter* prefilter) {
    if (prefilter != nullptr) {
        prefilter->getContext().getAllocator().destroyObject(prefilter);
    }
}

SkylumeResult skylumePrefilterCubemap(SkylumePrefilter* prefilter, const SkylumeResource* cubemap) {
    return skylume::runtime::runOnObject(prefilter, "prefilter",
                                         [&](SkylumePrefilter& self) { self.filterCubemap(cubemap); });
}

SkylumeResult skylumeGetPrefilterResources(const SkylumePrefilter* prefilter,
                                           SkylumePrefilterResources* resources) {
    using namespace skylume::runtime;
    return runOnObject(prefilter, "prefilter", [&](const SkylumePrefilter& self) {
        *requireNonNull(resources, "resources") = self.getResources();
    });
}
