#pragma once

#include <filesystem>
#include <string>

#include "io/export/engine_traits.hpp"

// Text output: lighting.json, HLSL and GLSL constants, the loader code for each engine, and sky.html.
namespace skylume {

/// `baked` must already be in the coordinate system of `target`.
[[nodiscard]] std::string formatLightingJson(const BakedLighting& baked, std::optional<Engine> target,
                                             std::string_view checksums);

[[nodiscard]] std::string formatShaderConstants(const BakedLighting& baked, ShaderLanguage language);

[[nodiscard]] std::string generateSkyLoaderCode(const EngineTraits& engine,
                                                const std::filesystem::path& file);

/// `file` is the specular cubemap or the panorama.
[[nodiscard]] std::string generateLightingLoaderCode(const EngineTraits& engine,
                                                     const std::filesystem::path& file,
                                                     const BakedLighting& baked);

/// Returns an HTML page that runs `loaderCode` and renders three spheres with an orbit camera in three.js.
[[nodiscard]] std::string generateThreeJsPage(std::string_view loaderCode, const DisplayOptions& display);

}  // namespace skylume
