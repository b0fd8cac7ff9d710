#pragma once

#include <cstdint>
#include <optional>

#include "skylume/backend.hpp"
#include "skylume/scene.hpp"
#include "skylume/sky_io.hpp"

namespace skylume {

struct SceneSkyOptions {
    SkyReadOptions read;  ///< Applies to a sky that is read from files.
    /// Face size of a built-in sky in texels, 1 to limits::faceSize. Other skies keep their size.
    std::optional<std::uint32_t> size;
    Backend backend = defaultBackend;  ///< Only `classic` and `physical` create a device.
};

/// A scene's sky as input for `saveSky`, `saveLighting`, `checkSky` or `toCubemap`.
struct SceneSky {
    StoredSky stored;  ///< Multiplied by `Sky::intensity`.
    /// `Sky::yaw` in degrees. It is not applied to `stored`, so that the caller resamples only once.
    float yaw = 0;
    /// The sun of the classic sky, whose pixels are clamped to 1 and omit the sun's energy. In world space:
    /// the rotation is already applied.
    std::optional<SunLight> separateSun;
    float pitch = 0, roll = 0;  ///< `Sky::pitch` and `Sky::roll`; like `yaw`, not applied to `stored`.
};

/// Reads, renders or copies `scene.sky.source`. Throws Error if the scene has no sky, `options.size` is out
/// of range, or reading or rendering fails.
[[nodiscard]] SceneSky loadSceneSky(const Scene& scene, const SceneSkyOptions& options = {},
                                    const Observer& observer = {});

/// Returns the world-space unit vector towards the sun of a procedural sky, also below the horizon: from
/// `Sun::direction` if set, otherwise from `Sky::time` if set, otherwise the default. For any other sky it
/// returns the default; `Renderer::lighting` gives the sun that is detected in its pixels.
[[nodiscard]] Vec3 getSunDirection(const Scene& scene);

/// Returns `sky` with the values that the physical sky uses for its unset cloud and atmosphere fields.
[[nodiscard]] Sky resolveSkyDefaults(Sky sky);

/// Returns the factor from cd/m^2 to pixel values that `Sky::autoExposure` applies to the physical sky.
[[nodiscard]] float computeSkyExposure(const Scene& scene);

/// Returns `time` after `seconds`, which may be negative. The date follows at midnight, and the clock stops
/// at the limits of the years 1 and 9999.
[[nodiscard]] SkyTime advanceSkyTime(SkyTime time, double seconds);

}  // namespace skylume
