#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "skylume/bake.hpp"
#include "skylume/sky_io.hpp"

// Exports skies and their baked image-based lighting (IBL) as files, optionally in the conventions of a
// target engine. Each function writes all of its files or none, never overwrites one of `sky.files`, and
// throws Error if a file cannot be written or memory runs out.
namespace skylume {

/// An exported sky shows its +Z face, unmirrored, to the target engine's default camera.
enum class Engine : std::uint8_t { d3d, gl, filament, three, bevy, godot, unity };

struct EngineSky {
    SavedSky saved;
    std::string instructions;  ///< Source code that loads the sky, in the engine's language.
};

/// Throws Error if `engine` cannot load the file type, layout or format, or if `checkSaveOptions` rejects the
/// arguments. `saveSkyFor` does the same checks; call this to fail before loading or rendering a sky.
void checkSaveOptionsFor(Engine engine, const std::filesystem::path& file, const SkySaveOptions& options);

/// Writes `sky` in the layout and orientation that `engine` expects. A `file` without an extension is a
/// directory, which receives a file named "sky" of the engine's default type. Throws Error as
/// `checkSaveOptionsFor` does.
EngineSky saveSkyFor(Engine engine, const std::filesystem::path& file, StoredSky sky,
                     const SkySaveOptions& options = {}, const Observer& observer = {});

enum class CubeContainer : std::uint8_t { dds, ktx2, ktx };
enum class ShaderLanguage : std::uint8_t { hlsl, glsl };

struct LightingOptions {
    /// Face size of specular level 0 in texels, 1 to `limits::bakeSize`; 256 by default. A target that
    /// prefilters at run time receives a panorama instead: this is then `SkySaveOptions::size`, by default
    /// the sky's own size.
    std::optional<std::uint32_t> size;
    std::optional<std::uint32_t> levels;  ///< As in `BakeOptions`; must be empty for a panorama.
    bool extractSun = false;              ///< As in `BakeOptions`.
    float yaw = 0;                        ///< Rotation about +Y in degrees; 90 maps +Z to +X.
    /// A sun that is not in the sky's pixels. It is exported as an extracted sun; it is not rotated.
    std::optional<SunLight> separateSun;

    std::optional<Engine> target;  ///< By default, Direct3D's conventions in any container.
    /// By default the target's, or DDS; must be empty for a panorama.
    std::optional<CubeContainer> container;
    std::optional<SkyFormat> format;  ///< By default rgba16f, or rgba32f where that would clamp.

    bool brdfTable = false;                   ///< Also writes the 128x128 BRDF LUT.
    std::optional<ShaderLanguage> constants;  ///< Also writes lighting.hlsl or lighting.glsl.
    bool preview = false;                     ///< Also writes preview.png; see `previewOf`.
    bool page = false;  ///< Also writes the viewer page sky.html. Requires `target` to be `three`.
    /// For preview.png, sky.html and the 8-bit skyboxes of `saveDay`. The lighting is not affected.
    DisplayOptions display;
    float pitch = 0;  ///< Rotation in degrees before `yaw`; 90 maps +Z to +Y.
    float roll = 0;   ///< Rotation in degrees before `pitch`; 90 maps +Y to +X.
};

/// Shell commands that serve sky.html when run in its directory, each indented by two spaces.
inline constexpr std::string_view threePageCommands =
    "  npm install --prefix . three\n"
    "  python3 -m http.server --bind 127.0.0.1";

struct SavedLighting {
    std::vector<std::filesystem::path> files;
    std::string json;             ///< The contents of lighting.json.
    std::optional<SunLight> sun;  ///< In the target's coordinate system.
    std::string instructions;     ///< Source code that loads the files; empty without a target.
};

/// Throws Error if `outputDirectory` is empty, a regular file or not writable, if an option is out of range,
/// or if the target does not support it. `saveLighting` does the same checks; call this to fail before
/// loading a sky.
void checkLightingOptions(const std::filesystem::path& outputDirectory, const LightingOptions& options);

/// Bakes `sky` and writes the results to `outputDirectory`, which is created if necessary. Removes
/// the unmodified files of an earlier call. Throws Error as `checkLightingOptions` and `bake` do.
SavedLighting saveLighting(const std::filesystem::path& outputDirectory, StoredSky sky,
                           const LightingOptions& options = {}, const Observer& observer = {});

}  // namespace skylume
