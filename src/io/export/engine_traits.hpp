#pragma once

#include <string_view>

#include "skylume/engine.hpp"

namespace skylume {

/// The representation in which an engine loads a sky.
enum class EngineSkyLayout : std::uint8_t {
    cube,
    cubeMirroredInZ,  ///< The engine samples the cubemap with a right-handed direction.
    panorama,         ///< The engine prefilters the panorama at run time.
};

/// The numeric escape syntax of a language's string literals.
enum class StringEscapeStyle : std::uint8_t {
    octal,  ///< C and C++: one octal escape per byte.
    wide,   ///< C++ wide literals. Non-ASCII is escaped, since MSVC decodes source in the local code page.
    utf16,  ///< C# and GDScript.
    rust,
};

/// Templates of the loader code, with placeholders such as $sky, $specular, $irradiance and $color.
struct LoaderTemplates {
    std::string_view sky;
    std::string_view ldrSky;    ///< Empty if `sky` also loads 8-bit images.
    std::string_view lighting;  ///< Empty if loading the sky also lights the scene.
    std::string_view sun;
    std::string_view floatSuffix;
    StringEscapeStyle escapeStyle = StringEscapeStyle::octal;
};

struct EngineTraits {
    Engine id;
    bool rightHanded = false;  ///< The default camera looks along -Z, so exported directions negate z.
    EngineSkyLayout skyLayout = EngineSkyLayout::cube;
    float yaw = 0;  ///< Degrees that rotate +Z to the panorama column that the default camera faces.
    std::string_view extensions;  ///< Space-separated extensions that `templates` can load, default first.
    RoughnessMapping mapping = RoughnessMapping::linear;
    bool requiresFp16 = false;          ///< The engine clamps at 65504, or cannot filter FP32 on all devices.
    bool supportsPackedFormats = true;  ///< rgb9e5, r11g11b10f and bc6h.
    /// Spherical harmonics are read from the specular cubemap's key/value data.
    bool readsShMetadata = false;
    LoaderTemplates templates;
};

[[nodiscard]] const EngineTraits& getEngineTraits(Engine engine);

}  // namespace skylume
