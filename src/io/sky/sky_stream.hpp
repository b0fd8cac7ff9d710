#pragma once

#include "core/image/value_range.hpp"
#include "skylume/sky_io.hpp"

namespace skylume {

struct SkyStreamOptions {
    SkyLoadOptions load;
    bool toPanorama = false;
    /// Smaller images are read whole, which parallelizes better.
    std::uint64_t minPixelCount = 1U << 26U;
};

/// Resamples a large FP32 panorama while decoding it, without holding the whole image in memory. Returns
/// nullopt for any other sky, and if the result would differ from that of `readSky`.
[[nodiscard]] std::optional<StoredSky> streamSky(const std::filesystem::path& file,
                                                 const SkyStreamOptions& options, const Observer& observer);

/// Stores the counts in `sky`, and reports them to `observer` as a note prefixed with `name`.
void recordReplacedValues(StoredSky& sky, const InvalidValueCounts& replaced, std::string_view name,
                          const Observer& observer);

}  // namespace skylume
