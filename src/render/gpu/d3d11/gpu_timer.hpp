#pragma once

#include "render/gpu/d3d11/context.hpp"

namespace skylume::gpu::d3d11 {

/// Measures GPU time with timestamp queries, from the first command after a wait to the next wait.
class GpuTimer {
public:
    explicit GpuTimer(const Context& context);

    /// Call before each command; does nothing while the timer is running.
    void startTiming();
    /// Waits for the device and returns the milliseconds since startTiming.
    double stopTiming();

private:
    const Context& context_;
    ComPtr<ID3D11Query> disjointQuery_;
    ComPtr<ID3D11Query> startQuery_;
    ComPtr<ID3D11Query> endQuery_;
    bool running_ = false;
};

}  // namespace skylume::gpu::d3d11
