#pragma once

namespace skylume {

/// Sets resource limits so that an oversized job fails with std::bad_alloc, which can be reported. Call it
/// before any thread starts.
void applyMemoryLimits();

}  // namespace skylume
