#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "skylume/renderer.hpp"

namespace skylume {

/// Why a pixel has no reference value and is excluded from verification.
enum class Exclusion : std::uint8_t { silhouette, crease, marker, shadowEdge, model };

inline constexpr std::array allExclusions{Exclusion::silhouette, Exclusion::crease, Exclusion::marker,
                                          Exclusion::shadowEdge, Exclusion::model};

/// The display name: "silhouette", "shadow edge" and so on.
[[nodiscard]] std::string_view exclusionName(Exclusion exclusion);

/// An RGB colour in 8-bit code values ("steps"), from 0 to 255, before rounding.
using Steps = std::array<double, 3>;

/// The reference shading at a pixel's centre. Positions and normals are in world space.
struct ExpectedPixel {
    std::optional<Exclusion> leftOut;   ///< Set if the pixel is excluded.
    std::optional<std::size_t> object;  ///< Index into `Scene::objects`; empty for the sky or a marker.
    Vec3 position;
    Vec3 normal;
    double distance = 0;  ///< From the camera, in metres.

    // Linear shading terms. `linear` is their sum, mixed with the fog colour by `fog`.
    Rgb sky;  ///< The sky, seen directly or reflected by a mirror.
    Rgb ambient;
    Rgb sun;
    Rgb lights;
    std::size_t lightCount = 0;  ///< Number of lights with nonzero intensity at `position`.
    double fog = 0;              ///< From 0 (none) to 1 (only the fog colour).

    Rgb linear;       ///< Before exposure and tone mapping.
    Steps display{};  ///< After exposure, tone mapping, the transfer function and dither.
};

/// CPU reference for the formulas of docs/shading.md, in double precision and sharing no code with the
/// shaders. It ignores `Scene::pitfalls`. Its const member functions are thread-safe.
class Oracle {
public:
    /// `lighting` and `sky` are trusted inputs and are not verified. A null `sky` stands for the background
    /// colour. Throws `Error` if `scene` is invalid.
    Oracle(const Scene& scene, const SceneLighting& lighting, std::shared_ptr<const Cubemap> sky);
    /// Takes the lighting and the sky from `renderer`. Also throws `Error` if the sky cannot be loaded.
    /// For the physical sky and bloom, each `interval` is extended by the difference between the renderer's
    /// images with and without `RenderOptions::verifiable`, which is then a trusted input too. Unless
    /// `Output::dither` is set, it also includes the undithered value.
    Oracle(Renderer& renderer, const Scene& scene);
    Oracle(Oracle&&) noexcept;
    Oracle& operator=(Oracle&&) noexcept;
    ~Oracle();

    /// The scene's output size in pixels.
    [[nodiscard]] Extent size() const;
    [[nodiscard]] std::size_t objectCount() const;
    /// `x` and `y` are pixel indices from the top left, and should be within `size()`.
    [[nodiscard]] ExpectedPixel pixel(std::uint32_t x, std::uint32_t y) const;

    struct Interval {
        Steps lowest, highest;
    };
    /// The range of values that a conforming device may output at pixel (`x`, `y`), given Direct3D 11's
    /// precision requirements. It is 0 to 255 for an excluded pixel.
    [[nodiscard]] Interval interval(std::uint32_t x, std::uint32_t y) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

struct VerifyOptions {
    /// Largest passing error in code values, at least 0. The default is 0.5 for rounding plus Direct3D's
    /// tolerance of 0.1.
    double bound = 0.6;
    bool errorMap = false;  ///< Whether to fill `Verification::errorMap`.
};

/// Errors are in 8-bit code values, in each pixel's worst channel.
struct ErrorSummary {
    std::uint64_t pixels = 0;   ///< Number of pixels checked.
    std::uint64_t failed = 0;   ///< Number of pixels whose error exceeds `VerifyOptions::bound`.
    double maxError = 0;        ///< Distance from `Oracle::interval`.
    double maxCentreError = 0;  ///< Distance from `ExpectedPixel::display`.
    double meanError = 0;
    std::uint32_t worstX = 0, worstY = 0;  ///< The pixel with `maxError`.
};

struct Verification {
    bool ok = false;  ///< At least one pixel was checked, and none failed.
    ErrorSummary all;
    ErrorSummary sky;
    std::vector<ErrorSummary> objects;                          ///< Indexed like `Scene::objects`.
    std::array<std::uint64_t, allExclusions.size()> leftOut{};  ///< Pixel count for each `Exclusion`.
    /// Passing pixels are grey, excluded pixels blue, and failing pixels yellow to red by error.
    std::optional<Image> errorMap;
};

/// Compares the code values of `image`, which may come from any renderer, with `oracle`. Throws `Error` if
/// its format is not `srgb8` or `linear8`, if its size is not `oracle.size()`, or if `options.bound` is
/// negative or NaN.
[[nodiscard]] Verification verify(const Image& image, const Oracle& oracle, const VerifyOptions& options = {},
                                  const Observer& observer = {});

/// Renders `scene` with `RenderOptions::verifiable` and verifies the result. Throws `Error` as above and as
/// `Renderer::render` does.
[[nodiscard]] Verification verify(Renderer& renderer, const Scene& scene, const VerifyOptions& options = {},
                                  const Observer& observer = {});

}  // namespace skylume
