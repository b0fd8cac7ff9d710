#pragma once

#include <cstdint>
#include <filesystem>
#include <limits>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "skylume/color.hpp"
#include "skylume/display.hpp"
#include "skylume/light.hpp"
#include "skylume/stored_sky.hpp"
#include "skylume/types.hpp"

// Lengths are in metres, angles in degrees and colours linear and non-negative. The world is left-handed with
// +Y up. validate() in scene_io.hpp enforces the ranges stated here.
namespace skylume {

class Cubemap;
struct Model;

/// The up vector is +Y, or +Z when looking straight down and -Z when looking straight up.
struct Camera {
    Vec3 position{0, 4, -10};
    Vec3 target;             ///< Must differ from `position`.
    float fov = 60;          ///< Vertical field of view, in [0.01, 179].
    float nearPlane = 0.1F;  ///< Positive.
    /// Greater than `nearPlane`. If infinite, nothing is clipped by its distance.
    float farPlane = std::numeric_limits<float>::infinity();
    bool operator==(const Camera&) const = default;
};

enum class BuiltinSky : std::uint8_t { none, classic, debug, physical, probe };
enum class SkyOrder : std::uint8_t { first, last };

using SkySource = std::variant<BuiltinSky, std::filesystem::path, std::shared_ptr<const Cubemap>>;

/// Whether `source` is generated from the time and weather fields of Sky.
[[nodiscard]] inline bool isProceduralSky(const SkySource& source) {
    return source == SkySource(BuiltinSky::classic) || source == SkySource(BuiltinSky::physical);
}

/// The date, time and location that position the sun, moon and stars. North is +Z and east is +X.
struct SkyTime {
    int year = 2026, month = 6, day = 21;  ///< Gregorian; `year` is in [1, 9999].
    double hours = 12;                     ///< Local time, in [0, 24].
    std::optional<double> utcOffset;  ///< Hours, in [-14, 14]. If unset, `hours` is local mean solar time.
    double latitude = 45;             ///< In [-90, 90]; north is positive.
    double longitude = 0;             ///< In [-180, 180]; east is positive.
    bool operator==(const SkyTime&) const = default;
};

enum class CloudType : std::uint8_t { cumulus, stratocumulus, stratus, altocumulus, cumulonimbus };

/// A cloud layer apart from its coverage. Unset values are those typical of `type`.
struct CloudLayer {
    CloudType type = CloudType::cumulus;
    std::optional<float> altitude;   ///< Of the base, above sea level, in [0, 20000].
    std::optional<float> thickness;  ///< In [50, 16000].
    float density = 1;               ///< Relative to the type's typical one, in [0.01, 10].
    bool operator==(const CloudLayer&) const = default;
};

/// Unset values are the Earth's. Coefficients are per kilometre, in [0, 1].
struct Atmosphere {
    std::optional<Rgb> rayleigh;          ///< Scattering at sea level.
    std::optional<Rgb> mie;               ///< Extinction at sea level, for a `Sky::haze` of 1.
    std::optional<Rgb> mieAlbedo;         ///< The scattered fraction of `mie`.
    std::optional<Rgb> mieAnisotropy;     ///< The g of the phase function's wide lobe, in [0, 0.85].
    std::optional<Rgb> ozone;             ///< Absorption at the peak of the ozone layer.
    std::optional<float> rayleighHeight;  ///< Scale height, in [1000, 30000].
    std::optional<float> mieHeight;       ///< Scale height, in [100, 30000].
    std::optional<float> planetRadius;    ///< In [1e6, 1e8].
    std::optional<Rgb> sunColor;          ///< Relative to our sun's, in [0, 100].
    bool operator==(const Atmosphere&) const = default;
};

struct Sky {
    SkySource source = BuiltinSky::classic;
    float yaw = 0;                   ///< Rotation about +Y; 90 maps +Z to +X.
    float intensity = 1;             ///< Non-negative radiance multiplier.
    SkyOrder draw = SkyOrder::last;  ///< Before or after the opaque geometry.
    float depth = 1;                 ///< The depth at which the skybox is drawn, in (0, 1].

    // Parameters of the procedural skies.
    float clouds = 0.4F;                    ///< Cloud coverage, in [0, 1].
    float mountains = 1;                    ///< Terrain height scale, in [0, 100].
    float haze = 1;                         ///< Aerosol density relative to a clear day, in [0, 1000].
    Rgb groundAlbedo{0.12F, 0.14F, 0.09F};  ///< In [0, 1].
    std::uint32_t seed = 0;
    Vec3 wind;  ///< Metres per second. Offsets the clouds as the time of day advances.
    std::optional<SkyTime> time;
    /// Seconds on the sky's clock per real second, in [-1e6, 1e6], in the viewer and in a sequence of frames.
    float timeScale = 0;
    bool discs = true;  ///< Whether the discs of the sun and the moon are drawn. Their light is not affected.
    float pitch = 0;    ///< Rotation in degrees before `yaw`; 90 maps +Z to +Y.
    float roll = 0;     ///< Rotation in degrees before `pitch`; 90 maps +Y to +X.

    // How to read a sky file; see the members of SkyReadOptions.
    std::optional<SkyLayout> layout;
    bool linear = false;
    std::optional<PixelEncoding> encoding;
    std::optional<float> rgbmRange;

    // Parameters of the physical sky alone.
    CloudLayer cloudLayer;   ///< Its coverage is `clouds`.
    float secondClouds = 0;  ///< The coverage of `secondCloudLayer`, in [0, 1].
    CloudLayer secondCloudLayer{.type = CloudType::altocumulus};  ///< The types of two layers must differ.
    std::optional<float> cirrus;  ///< In [0, 1]. If unset, the coverage of a first layer of cumulus, or 0.
    /// How fast the clouds change shape with the time of day, in [0, 100]; 1 is natural. If unset, 0 for
    /// a first layer of cumulus and otherwise 1.
    std::optional<float> cloudEvolution;
    float altitude = 500;  ///< Of the scene's origin above sea level, in [0, 4e7].
    bool terrain = true;   ///< False leaves a plain of `groundAlbedo`, or the open sea.
    bool sea = false;
    float waves = 0.4F;  ///< The sea's roughness, in [0, 1].
    Atmosphere atmosphere;
    float moonSize = 1;        ///< Multiplies the moon's diameter, in [0, 20]. 0 is no moon.
    Rgb tint{1, 1, 1};         ///< Of the sky and its light, in [0, 10].
    float saturation = 1;      ///< Of the sky and its light, in [0, 3].
    bool autoExposure = true;  ///< False gives radiance in cd/m^2.
    bool operator==(const Sky&) const = default;
};

enum class AmbientMode : std::uint8_t { none, uniform, hemisphere, sky };
enum class SkyDiffuse : std::uint8_t { cube, sh };

struct Ambient {
    AmbientMode mode = AmbientMode::hemisphere;
    std::optional<Rgb> color;               ///< For `uniform`. Unset colours are fitted to the sky.
    std::optional<Rgb> sky;                 ///< For `hemisphere`.
    std::optional<Rgb> ground;              ///< For `hemisphere`.
    float intensity = 1;                    ///< Non-negative.
    SkyDiffuse diffuse = SkyDiffuse::cube;  ///< For `sky`: an irradiance cubemap or 9 SH coefficients.
    /// Whether objects block ambient light. If unset, true in mode `sky` and false otherwise.
    std::optional<bool> occlusion;
    bool operator==(const Ambient&) const = default;
};

/// The directional light. Unset fields are taken from the sky's sun.
struct Sun {
    std::optional<Vec3> direction;  ///< Towards the sun. Nonzero, of any length.
    std::optional<Rgb> color;
    std::optional<float> intensity;  ///< Non-negative; 0 disables the sun.
    bool shadows = true;
    bool operator==(const Sun&) const = default;
};

/// `atmosphere` is the aerial perspective of BuiltinSky::physical, which it requires. It has no parameters.
enum class FogMode : std::uint8_t { none, linear, exp, exp2, atmosphere };

struct Fog {
    FogMode mode = FogMode::none;
    float density = 0.02F;     ///< Per metre, non-negative; for `exp` and `exp2`.
    float start = 0;           ///< For `linear`.
    float end = 100;           ///< Greater than `start`.
    std::optional<Rgb> color;  ///< If unset, the sky's colour along each view ray.
    bool operator==(const Fog&) const = default;
};

enum class Shape : std::uint8_t { plane, sphere, box };
enum class Material : std::uint8_t { matte, mirror, pbr };

/// Scaled by `size`, rotated about +Y by `yaw`, then translated to `position`.
/// A shape of size 1 spans one metre. A model keeps its own origin, materials and lights.
struct Object {
    std::variant<Shape, std::shared_ptr<const Model>> geometry = Shape::sphere;
    Vec3 position;
    Vec3 size{1, 1, 1};  ///< Positive.
    float yaw = 0;
    Material material = Material::matte;
    Rgb albedo{0.6F, 0.6F, 0.6F};  ///< In [0, 1].
    float roughness = 0.5F;        ///< In [0, 1]; for `pbr`.
    float metallic = 0;            ///< In [0, 1]; for `pbr`.
    bool operator==(const Object&) const = default;
};

enum class Transfer : std::uint8_t { srgb, linear };

struct Output {
    Extent size{1280, 720};     ///< Pixels, in [1, 16384].
    std::uint32_t samples = 4;  ///< MSAA sample count: 1 or 4, which every device supports.
    float exposure = 0;         ///< Stops, in [-64, 64].
    /// If unset, `filmic` for an HDR sky and `none` otherwise.
    std::optional<ToneMap> toneMap;
    Transfer transfer = Transfer::srgb;
    Rgb background{0.1F, 0.1F, 0.1F};  ///< The clear colour.
    /// Adds noise below one 8-bit step, which prevents banding. If unset, true unless the tone map is `none`.
    std::optional<bool> dither;
    float bloom = 0;  ///< The fraction of each pixel's light that is scattered around it, in [0, 1].
    bool operator==(const Output&) const = default;
};

/// Deliberate rendering errors for the lab and the viewer; docs/scene.md describes each.
struct Pitfalls {
    bool cullBackFaces = false;
    bool unpinnedDepth = false;
    bool keepTranslation = false;
    float skyHalfSize = 10;
    bool mirroredFaces = false;
    bool unclampedRidge = false;
    bool additiveHemisphere = false;
    bool operator==(const Pitfalls&) const = default;
};

struct Scene {
    Camera camera;
    Sky sky;
    Ambient ambient;
    Sun sun;
    Fog fog;
    std::vector<Light> lights;
    std::vector<Object> objects;
    Output output;
    Pitfalls pitfalls;
    bool operator==(const Scene&) const = default;
};

}  // namespace skylume
