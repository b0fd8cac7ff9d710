#pragma once

#include "io/export/engine_traits.hpp"
#include "io/files/output_transaction.hpp"
#include "io/sky/sky_writer.hpp"

namespace skylume {

/// Throws Error if `engine` cannot load the type of `file`, or the layout or format in `options`.
void checkEngineFile(const EngineTraits& engine, const std::filesystem::path& file,
                     const SkySaveOptions& options);

/// Returns the extension that is used for `engine` if the user does not specify one.
[[nodiscard]] std::string getDefaultSkyExtension(const EngineTraits& engine, bool highDynamicRange,
                                                 std::optional<SkyFormat> format);

/// Returns the panorama, or the six faces of level 0.
[[nodiscard]] std::span<Image> getSkyImages(StoredSky& sky);

/// Reports the mirroring or rotation that `engine` requires to `observer`.
[[nodiscard]] SkyTargetOptions makeSkyTargetOptions(const EngineTraits& engine, const Observer& observer);

/// Like `saveSkyFor`, but adds the files to `outputs` without committing them.
SavedSky addEngineSky(OutputTransaction& outputs, const EngineTraits& engine,
                      const std::filesystem::path& file, StoredSky sky, SkySaveOptions options,
                      const Observer& observer);

}  // namespace skylume
