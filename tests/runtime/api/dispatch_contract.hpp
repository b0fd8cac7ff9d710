#pragma once

#include <span>

#include "skylume/runtime_backend.h"

/// Checks of what runtime_backend.h promises to a backend. Each violation fails the current test.
namespace skylume::test {

/// Also compares the binding layouts with the declarations in the shader's GLSL.
void checkPipeline(const SkylumePipelineDesc& desc);

void checkFrame(std::span<const SkylumeDispatch> dispatches);

}  // namespace skylume::test
