#include "runtime/sky/celestial_table.hpp"

#include <algorithm>
#include <span>

#include "runtime/sky/celestial_texels.hpp"
#include "runtime/sky/sky_passes.hpp"

namespace skylume::runtime {

CelestialTable::CelestialTable(SkylumeContext& context, glm::uvec2 lutSize)
    : context_(context), lutSize_(lutSize), texels_(&context.getAllocator()) {
    appendMoonFeatures(texels_);
    appendGalaxyMap(texels_);
    appendStarGrid(texels_);
    buffer_ = context.createResource({.name = "celestial table",
                                      .type = SKYLUME_RESOURCE_STATIC_BUFFER,
                                      .format = SKYLUME_FORMAT_RGBA32_FLOAT,
                                      .width = static_cast<std::uint32_t>(texels_.size())});
    context.scheduleUpload(*buffer_, std::as_bytes(std::span(texels_)));
    context.preparePass(sky_passes::celestialTable);
}

std::uint32_t CelestialTable::getLutLayerCount() const {
    return firstLayer + divideRoundingUp(buffer_->desc.width, lutSize_.x * lutSize_.y);
}

void CelestialTable::ensureCopy(const SkylumeResource& skyViewLut) {
    if (std::ranges::count(copies_, &skyViewLut) > 0) {
        return;
    }
    context_.dispatchPass(sky_passes::celestialTable, {{&skyViewLut}, sky_passes::makeBinding(buffer_)},
                          sky_passes::CelestialTableConstants{lutSize_, firstLayer, buffer_->desc.width},
                          sky_passes::computeGroupCounts(lutSize_, getLutLayerCount() - firstLayer));
    copies_ = {&skyViewLut, copies_[0]};
}

}  // namespace skylume::runtime
