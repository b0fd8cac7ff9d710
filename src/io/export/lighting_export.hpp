#pragma once

#include "io/files/output_transaction.hpp"
#include "skylume/engine.hpp"

namespace skylume {

/// Like `saveLighting`, but adds the files to `outputs` without committing them.
SavedLighting addLighting(OutputTransaction& outputs, const std::filesystem::path& outputDirectory,
                          StoredSky sky, const LightingOptions& options = {}, const Observer& observer = {});

}  // namespace skylume
