#pragma once

#include <algorithm>
#include <numeric>
#include <string_view>
#include <vector>

#include "workload.hpp"

namespace skylume::bench {

struct Metric {
    std::string_view key;
    double value = 0;
};
using Metrics = std::vector<Metric>;

/// Times the workload, and writes its trace if the options name a file.
[[nodiscard]] Metrics measureSky(const Workload& workload);
/// Times the prefilter of a 128 cube of the workload's first instant, and compares the result with `bake`.
[[nodiscard]] Metrics measurePrefilter(const Workload& workload);
/// Measures ghosting and popping, in 8-bit sRGB steps.
[[nodiscard]] Metrics measureQuality(const Workload& workload);

/// Runs the workload with timestamps around each dispatch. `frameMilliseconds` are from a run without them.
void writeTrace(const Workload& workload, std::span<const double> frameMilliseconds);

[[nodiscard]] inline double computeMean(std::span<const double> values) {
    return std::reduce(values.begin(), values.end()) / static_cast<double>(values.size());
}

/// `fraction` is in [0, 1).
[[nodiscard]] inline double computeQuantile(std::span<const double> values, double fraction) {
    std::vector<double> sorted(values.begin(), values.end());
    std::ranges::sort(sorted);
    return sorted[static_cast<std::size_t>(fraction * static_cast<double>(sorted.size()))];
}

}  // namespace skylume::bench
