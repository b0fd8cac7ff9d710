#pragma once

#include "runtime/context.hpp"
#include "runtime_shaders/test_accumulate_comp.hpp"
#include "skylume/types.hpp"

// A pass whose result depends on the constants and bindings of every dispatch in a chain.
namespace skylume::harness {

inline constexpr std::array<SkylumeBindingLayout, 2> accumulateBindings{
    {{1, SKYLUME_BINDING_SAMPLED_TEXTURE}, {2, SKYLUME_BINDING_STORAGE_TEXTURE}}};
inline constexpr runtime::Pass accumulatePass{&runtime_shaders::testAccumulateComp, accumulateBindings};

inline runtime::UniqueResource createAccumulator(SkylumeContext& context) {
    context.preparePass(accumulatePass);
    return context.createResource(
        {"accumulator", SKYLUME_RESOURCE_TEXTURE_CUBE, SKYLUME_FORMAT_RGBA32_FLOAT, 1});
}

/// Sets `target` to `source` + `addend`, or to `addend` if its alpha is 0. The values must be integers.
inline SkylumeResult dispatchAccumulate(SkylumeContext& context, const runtime::UniqueResource& source,
                                        const runtime::UniqueResource& target, Rgba addend) {
    std::array<Rgba, SKYLUME_MAX_CONSTANT_BYTES / sizeof(Rgba)> constants;
    constants.back() = addend;
    context.dispatchPass(accumulatePass, {{source.get()}, {target.get()}}, constants, {1, 1, 6});
    return SKYLUME_SUCCESS;
}

}  // namespace skylume::harness
