#pragma once

#include "base/rotation.hpp"
#include "cli/sky_argument.hpp"
#include "skylume/engine.hpp"
#include "skylume/image_io.hpp"

namespace skylume::cli {

/// --yaw, --pitch and --roll.
struct RotationArguments {
    std::optional<float> yaw, pitch, roll;

    [[nodiscard]] Options makeOptions();
    [[nodiscard]] SkyRotation toRotation() const {
        return {yaw.value_or(0), pitch.value_or(0), roll.value_or(0)};
    }
};

/// The arguments of `convert` and `fix`.
struct SkyConversion {
    std::string skyName;
    SkyReadOptions readOptions;
    std::filesystem::path outputFile;
    SkySaveOptions saveOptions;
    RotationArguments rotation;
    std::optional<std::uint32_t> jpegQuality;
    std::optional<Engine> target;
    std::optional<float> exposure;
    std::optional<ToneMap> toneMap;

    struct Input : SceneSky {
        DisplayOptions display;
    };

    [[nodiscard]] Options makeOptions();
    /// Throws if the options are incompatible. Call it before long work.
    void validateOptions() const;
    /// A built-in sky has its default size.
    [[nodiscard]] Input loadInput(const Context& context) const;
    EngineSky writeSky(Input sky, const Context& context) const;
    /// Equivalent to `loadInput` and `writeSky`, but streams a large EXR panorama where possible.
    [[nodiscard]] EngineSky convertSkyArgument(const Context& context) const;

private:
    /// The exposure is in `display` for an 8-bit output, and otherwise in `gain`, which scales the sky.
    struct OutputTransform {
        DisplayOptions display;
        float gain = 1;
    };

    [[nodiscard]] SkySaveOptions resolveSaveOptions(SkyRotation sceneRotation = {}) const;
    /// Throws if --quality does not apply to the file type in which `sky` is written.
    [[nodiscard]] OutputTransform resolveOutputTransform(const Scene& scene, const StoredSky& sky,
                                                         const Context& context) const;
    [[nodiscard]] Scene loadInputScene(const Context& context) const;
    [[nodiscard]] Input loadSceneInput(const Scene& scene, std::optional<std::uint32_t> builtinSize,
                                       const Context& context) const;
};

/// --size, --levels, --format, --container and --target, for `bake` and `day`.
[[nodiscard]] Options makeLightingFileOptions(LightingOptions& lighting);

/// "wrote sky.dds (cube, face size 256)"
[[nodiscard]] std::string describeSavedSky(const SavedSky& saved);
[[nodiscard]] Json makeFileListJson(const SavedSky& saved);

}  // namespace skylume::cli
