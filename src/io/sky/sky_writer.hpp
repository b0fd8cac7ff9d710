#pragma once

#include "io/files/output_transaction.hpp"
#include "io/sky/save_options.hpp"

namespace skylume {

/// What a target engine requires of a sky file. The file is marked so that reading reverts the orientation.
struct SkyTargetOptions {
    bool mirrorsInZ = false;  ///< For a cubemap; applied after the rotation of SkySaveOptions.
    float yaw = 0;            ///< For a panorama; likewise.
    /// Keeps values within the FP16 range if possible, unless the format rgba32f is requested.
    bool prefersFp16 = false;
};

/// Like `saveSky`, but adds the files to `outputs`, which the caller commits.
SavedSky addSky(OutputTransaction& outputs, const std::filesystem::path& file, const Cubemap& sky,
                const SkySaveOptions& options = {}, const Observer& observer = {});
SavedSky addSky(OutputTransaction& outputs, const std::filesystem::path& file, StoredSky sky,
                const SkySaveOptions& options = {}, const Observer& observer = {},
                const SkyTargetOptions& target = {});

}  // namespace skylume
