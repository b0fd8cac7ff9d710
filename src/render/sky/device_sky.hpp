#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "render/gpu/runtime_context.hpp"
#include "render/sky/sky_parameters.hpp"
#include "runtime/shader_types.hpp"
#include "skylume/cubemap.hpp"
#include "skylume/observer.hpp"

namespace skylume {

enum class SunDisc : std::uint8_t { included, excluded };

/// How a procedural sky is computed.
enum class SkyMode : std::uint8_t {
    still,
    preview,      ///< A still of reduced resolution, for editing on a software driver.
    animated,     ///< Each change of the parameters is one frame of the runtime.
    animatedLow,  ///< The same at half the resolution.
};

/// Of a procedural still, unless another is requested.
inline constexpr std::uint32_t stillFaceSize = 1024;

struct DeviceSkyDesc {
    SkyMode mode = SkyMode::still;
    std::optional<std::uint32_t> faceSize;  ///< Of `DeviceSky::getTexture`.
    double clockStep = 0;  ///< The expected seconds on the sky's clock between frames of an animated sky.
};

/// What shaders/render/sky.glsl needs to evaluate the physical sky.
struct RuntimeSkyState {
    SkylumeSkyResources resources{};
    bool hasStars = false;
    bool isAnimated = false;
    /// Sky space. Unset if the moon is below the horizon or absent.
    std::optional<glm::vec3> moonDirection;
    float moonRadius = 0;
};

/// Image-based lighting that the runtime computed, instead of `bake`.
struct RuntimeLighting {
    const gpu::Texture* specular = nullptr;
    runtime::SkylumeAmbient ambient{};
};

/// A loaded or procedural sky, before the scene's rotation and intensity. Each result is computed on first
/// use.
class DeviceSky {
public:
    DeviceSky() = default;
    DeviceSky(const DeviceSky&) = delete;
    DeviceSky& operator=(const DeviceSky&) = delete;
    virtual ~DeviceSky() = default;

    /// Reuses the device resources for another sky, or returns false if they do not suit it.
    virtual bool setParameters(const SkyParameters& /*parameters*/) { return false; }
    /// Performs a small part of the sky's generation. Returns true when it is complete.
    virtual bool generateNextPart() { return true; }

    [[nodiscard]] virtual const gpu::Texture& getTexture() = 0;
    /// The contents of `getTexture` in host memory.
    [[nodiscard]] virtual std::shared_ptr<const Cubemap> getCubemap() = 0;
    /// Set if shaders can evaluate the sky without `getTexture`.
    [[nodiscard]] virtual std::optional<RuntimeSkyState> getRuntimeState() { return std::nullopt; }
    [[nodiscard]] virtual bool isHighDynamicRange() const = 0;

    /// The factor from the other results, which are pre-exposed, to the scene's units.
    [[nodiscard]] virtual float getUnitScale() { return 1; }
    /// `getLightingCubemap` in the scene's units.
    [[nodiscard]] virtual std::shared_ptr<const Cubemap> getExportCubemap(std::uint32_t faceSize,
                                                                          SunDisc disc) {
        return getLightingCubemap(faceSize, disc);
    }

    /// The sky's sun in horizon space, with the sky rotated by `yaw` degrees.
    [[nodiscard]] virtual std::optional<SunLight> getSunLight(float yaw) = 0;
    /// A cubemap to compute lighting from. Procedural skies render it at `faceSize`; others keep their own
    /// size.
    [[nodiscard]] virtual std::shared_ptr<const Cubemap> getLightingCubemap(std::uint32_t faceSize,
                                                                            SunDisc disc) = 0;
    /// Set for procedural skies that can be drawn before they are final.
    [[nodiscard]] virtual std::optional<RuntimeLighting> getRuntimeLighting(SunDisc /*disc*/) {
        return std::nullopt;
    }
};

/// `cubemap` itself if `factor` is 1, and otherwise a copy whose format holds the products.
[[nodiscard]] std::shared_ptr<const Cubemap> scaleCubemap(std::shared_ptr<const Cubemap> cubemap,
                                                          float factor);

/// Makes `sky` the sky of `parameters`, or null if they have none. If `sky` is not null, it must have been
/// created with an equivalent `desc`. If loading throws, it is unchanged.
void updateDeviceSky(std::unique_ptr<DeviceSky>& sky, gpu::RuntimeContext& runtime,
                     const SkyParameters& parameters, const DeviceSkyDesc& desc, const Observer& observer);

}  // namespace skylume
