#pragma once

#include <memory>

#include "skylume/repair.hpp"
#include "skylume/sky_io.hpp"

namespace skylume::viewer {

/// A sky that was read from disk, with the result of its seam check.
struct SkyFile {
    std::filesystem::path path;
    std::vector<std::filesystem::path> files;
    std::shared_ptr<const Cubemap> pixels;
    SkyCheck check;
    bool isRepaired = false;  ///< `pixels` differs from the contents of `files`.

    [[nodiscard]] bool isRepairable() const { return check.verdict == SkyCheck::Verdict::rearrange; }
};

[[nodiscard]] SkyFile readSkyFile(const std::filesystem::path& path, const SkyReadOptions& options,
                                  const Observer& observer);

[[nodiscard]] SkyFile repairSkyFile(SkyFile sky);

/// Returns a path that loads as `sky.pixels`. A repaired sky is first written to a new file in the directory
/// of `sceneFile`.
[[nodiscard]] std::filesystem::path ensureSkyOnDisk(const SkyFile& sky,
                                                    const std::filesystem::path& sceneFile,
                                                    const Observer& observer);

}  // namespace skylume::viewer
