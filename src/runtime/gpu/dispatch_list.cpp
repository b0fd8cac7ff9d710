#include "runtime/gpu/dispatch_list.hpp"

#include <algorithm>

#include "runtime/failure.hpp"

namespace skylume::runtime {
namespace {

/// Two dispatches conflict if both bind a resource and one writes it, unless they write different levels.
bool hasHazard(const SkylumeDispatch& first, const SkylumeDispatch& second) {
    for (std::uint32_t i = 0; i < first.pipeline->desc.bindingCount; ++i) {
        for (std::uint32_t j = 0; j < second.pipeline->desc.bindingCount; ++j) {
            if (first.bindings[i].resource != second.bindings[j].resource) {
                continue;
            }
            const bool firstWrites = isStorageBinding(first.pipeline->desc.bindings[i]);
            const bool secondWrites = isStorageBinding(second.pipeline->desc.bindings[j]);
            if (firstWrites != secondWrites ||
                (firstWrites && first.bindings[i].level == second.bindings[j].level)) {
                return true;
            }
        }
    }
    return false;
}

}  // namespace

void DispatchList::appendDispatch(const SkylumePipeline& pipeline, std::span<const SkylumeBinding> bindings,
                                  std::span<const std::byte> constants, glm::uvec3 groupCounts) {
    if (count_ == dispatches_.size()) {
        throwFailure(SKYLUME_ERROR_INVALID_STATE,
                     "the frame exceeds the limit of {} dispatches; call skylumeEndFrame",
                     dispatches_.size());
    }
    Arguments& arguments = arguments_[count_];
    std::ranges::copy(bindings, arguments.bindings.begin());
    std::ranges::copy(constants, arguments.constants.begin());
    SkylumeDispatch& dispatch = dispatches_[count_];
    dispatch = {.pipeline = &pipeline,
                .bindings = arguments.bindings.data(),
                .constants = arguments.constants.data(),
                .constantByteCount = static_cast<std::uint32_t>(constants.size()),
                .groupCounts = {groupCounts.x, groupCounts.y, groupCounts.z}};
    dispatch.needsBarrier = std::ranges::any_of(
        getDispatches().subspan(firstAfterBarrier_),
        [&dispatch](const SkylumeDispatch& earlier) { return hasHazard(earlier, dispatch); });
    if (dispatch.needsBarrier) {
        firstAfterBarrier_ = count_;
    }
    ++count_;
}

}  // namespace skylume::runtime
