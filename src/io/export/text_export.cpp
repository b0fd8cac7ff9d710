#include "io/export/text_export.hpp"

#include <numbers>
#include <ranges>

#include "base/math.hpp"
#include "base/name_table.hpp"
#include "base/text.hpp"
#include "base/utf8.hpp"
#include "io/codecs/image_files.hpp"
#include "io/files/paths.hpp"
#include "skylume/enum_names.hpp"

namespace skylume {
namespace {

/// Returns the shortest literal that round-trips `value` and has a decimal point or exponent. Adding 0
/// converts -0 to 0.
std::string formatFloatLiteral(float value, std::string_view suffix = {}) {
    const std::string text = formatNumber(value + 0.0F);
    return formatText("{}{}{}", text, text.find_first_of(".e") == std::string::npos ? ".0" : "", suffix);
}

std::string formatVec3Literal(glm::vec3 v, std::string_view suffix = {}) {
    return formatText("{}, {}, {}", formatFloatLiteral(v.x, suffix), formatFloatLiteral(v.y, suffix),
                      formatFloatLiteral(v.z, suffix));
}

template <typename Items, typename Formatter>
std::string joinFormatted(const Items& items, std::string_view separator, Formatter formatItem) {
    return joinStrings(items | std::views::transform(formatItem), separator);
}

std::string escapeCodePoint(const CodePoint& codePoint, StringEscapeStyle escapeStyle) {
    const std::uint32_t code = codePoint.code.value_or(0);
    if (escapeStyle == StringEscapeStyle::rust) {
        return formatText("\\u{{{:X}}}", code);
    }
    if (escapeStyle == StringEscapeStyle::octal) {
        return joinFormatted(codePoint.bytes, "",
                             [](char byte) { return formatText("\\{:03o}", byte & 0xFF); });
    }
    return code > 0xFFFF ? formatText("\\U{:08X}", code) : formatText("\\u{:04X}", code);
}

std::string quoteStringLiteral(std::string_view text,
                               StringEscapeStyle escapeStyle = StringEscapeStyle::octal) {
    std::string result = "\"";
    while (!text.empty()) {
        const CodePoint codePoint = decodeCodePoint(text);
        const bool startsTrigraph =
            escapeStyle == StringEscapeStyle::octal && codePoint.code == U'?' && result.back() == '?';
        if (const std::size_t specialIndex = std::string_view("\\\"\n\r").find(codePoint.bytes);
            specialIndex != std::string_view::npos) {
            result += {'\\', "\\\"nr"[specialIndex]};
        } else if (!codePoint.code || codePoint.isControl() || startsTrigraph ||
                   (escapeStyle == StringEscapeStyle::wide && codePoint.code > U'~')) {
            result += escapeCodePoint(codePoint, escapeStyle);
        } else {
            result += codePoint.bytes;
        }
    }
    return result + '"';
}

std::string percentEncode(std::string_view name) {
    constexpr std::string_view unreserved =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.";
    return joinFormatted(name, "", [&](char character) {
        return unreserved.contains(character) ? std::string{character}
                                              : formatText("%{:02X}", static_cast<unsigned char>(character));
    });
}

using TemplateValues = std::vector<NamedValue<std::string>>;

/// Substitutes each $name in a single pass, so that a '$' in a value is not expanded again.
std::string expandTemplate(std::string_view pattern, const TemplateValues& values) {
    std::string result;
    for (std::size_t start = pattern.find('$'); start != std::string_view::npos; start = pattern.find('$')) {
        const std::size_t end = pattern.find_first_of(" ,.;)}\n", start);
        result += pattern.substr(0, start);
        result += findValueByName(values, pattern.substr(start + 1, end - start - 1)).value_or("");
        pattern.remove_prefix(end);
    }
    return result += pattern;
}

std::string formatSunJson(const BakedLighting& baked) {
    if (!baked.sun) {
        return "null";
    }
    const SunLight& sun = *baked.sun;
    return formatText(R"({{
    "direction": [{}],
    "color": [{}],
    "intensity": {},
    "angular_diameter": {},
    "extracted": {}
  }})",
                      formatVec3Literal(toGlm(sun.direction)), formatVec3Literal(toGlm(sun.color)),
                      formatFloatLiteral(sun.intensity), formatFloatLiteral(sun.angularDiameter),
                      baked.sunIsExtracted);
}

}  // namespace

std::string formatLightingJson(const BakedLighting& baked, std::optional<Engine> target,
                               std::string_view checksums) {
    return formatText(
        R"({{
  "version": 1,
  "target": {},
  "handedness": "{}",
  "roughness": [{}],
  "sh": [
    [{}]
  ],
  "hemisphere": {{
    "sky": [{}],
    "ground": [{}]
  }},
  "sun": {},
  "checksums": {}
}}
)",
        target ? quoteStringLiteral(getEnumName(*target)) : "null",
        target && getEngineTraits(*target).rightHanded ? "right" : "left",
        joinFormatted(baked.roughness, ", ", [](float value) { return formatFloatLiteral(value); }),
        joinFormatted(baked.sh, "],\n    [", [](Rgb value) { return formatVec3Literal(toGlm(value)); }),
        formatVec3Literal(toGlm(baked.hemisphere.sky)), formatVec3Literal(toGlm(baked.hemisphere.ground)),
        formatSunJson(baked), checksums);
}

std::string formatShaderConstants(const BakedLighting& baked, ShaderLanguage language) {
    const bool isHlsl = language == ShaderLanguage::hlsl;
    const std::string_view qualifier = isHlsl ? "static const" : "const";
    const std::string_view type = isHlsl ? "float3" : "vec3";
    const auto formatVector = [&](auto triple) {
        return formatText("{}({})", type, formatVec3Literal(toGlm(triple)));
    };
    const auto declareVector = [&](std::string_view name, auto triple) {
        return formatText("{} {} {} = {};\n", qualifier, type, name, formatVector(triple));
    };
    const auto declareScalar = [&](std::string_view name, float number) {
        return formatText("{} float {} = {};\n", qualifier, name, formatFloatLiteral(number));
    };

    std::string text = "// Baked by Skylume. skylumeShIrradiance(skySh, normal) is the diffuse light.\n";
    text += formatText("{} {} skySh[9] = {}\n    {}{};\n", qualifier, type, isHlsl ? "{" : "vec3[9](",
                       joinFormatted(baked.sh, ",\n    ", formatVector), isHlsl ? "}" : ")");
    text += declareVector("skyHemisphereSky", baked.hemisphere.sky);
    text += declareVector("skyHemisphereGround", baked.hemisphere.ground);
    text += declareScalar("skySpecularLevels", static_cast<float>(baked.roughness.size()));

    // Always declare the sun constants, so that one shader compiles for every sky.
    const SunLight sun = baked.sun.value_or(SunLight{});
    if (!baked.sunIsExtracted) {
        text += baked.sun ? "// The sun's light is part of the values above.\n" : "// This sky has no sun.\n";
    }
    text += declareVector("skySunDirection", sun.direction);
    text += declareVector("skySunColor", sun.color);
    return text + declareScalar("skySunIntensity", baked.sunIsExtracted ? sun.intensity : 0);
}

std::string generateSkyLoaderCode(const EngineTraits& engine, const std::filesystem::path& file) {
    const std::optional<ImageType> type = findImageType(file);
    const bool isLdr = type && !isHighDynamicRange(*type);
    const std::string name = toText(file.filename());
    const LoaderTemplates& templates = engine.templates;
    return expandTemplate(isLdr && !templates.ldrSky.empty() ? templates.ldrSky : templates.sky,
                          {{"sky", quoteStringLiteral(name, templates.escapeStyle)},
                           {"url", quoteStringLiteral(percentEncode(name))},
                           {"stem", quoteStringLiteral(toText(file.stem()), templates.escapeStyle)}});
}

std::string generateLightingLoaderCode(const EngineTraits& engine, const std::filesystem::path& file,
                                       const BakedLighting& baked) {
    std::string text =
        engine.templates.lighting.empty()
            ? generateSkyLoaderCode(engine, file)
            : expandTemplate(engine.templates.lighting,
                             {{"specular", quoteStringLiteral(toText(file.filename()))},
                              {"irradiance", quoteStringLiteral("irradiance" + getExtension(file))},
                              {"lastLevel", std::to_string(baked.roughness.size() - 1)}});
    if (baked.sun && baked.sunIsExtracted) {
        const SunLight& sun = *baked.sun;
        const std::string_view suffix = engine.templates.floatSuffix;
        text += expandTemplate(
            engine.templates.sun,
            {{"towards", formatVec3Literal(toGlm(sun.direction), suffix)},
             {"away", formatVec3Literal(-toGlm(sun.direction), suffix)},
             {"color", formatVec3Literal(toGlm(sun.color), suffix)},
             {"intensity", formatFloatLiteral(sun.intensity, suffix)},
             {"illuminance", formatFloatLiteral(std::numbers::pi_v<float> * sun.intensity, suffix)}});
    }
    return text;
}

}  // namespace skylume
