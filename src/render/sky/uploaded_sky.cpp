#include "render/sky/uploaded_sky.hpp"

#include "base/math.hpp"
#include "core/cubemap/face_basis.hpp"
#include "core/cubemap/resample/alpha_bleed.hpp"
#include "render/texture_transfer.hpp"
#include "skylume/bake.hpp"

namespace skylume {
namespace {

class UploadedSky final : public DeviceSky {
public:
    UploadedSky(gpu::Device& device, std::shared_ptr<const Cubemap> cubemap)
        : device_(device), cubemap_(std::move(cubemap)) {}

    const gpu::Texture& getTexture() override {
        if (!texture_) {
            texture_ = gpu::uploadCubemap(device_, *cubemap_);
        }
        return *texture_;
    }

    std::shared_ptr<const Cubemap> getCubemap() override { return cubemap_; }

    [[nodiscard]] bool isHighDynamicRange() const override {
        return skylume::isHighDynamicRange(cubemap_->format());
    }

    std::optional<SunLight> getSunLight(float yaw) override {
        ensureSunSeparated();
        std::optional<SunLight> rotatedSun = sun_;
        if (rotatedSun) {
            rotatedSun->direction = toVec3(rotateAboutY(toGlm(rotatedSun->direction), yaw));
        }
        return rotatedSun;
    }

    std::shared_ptr<const Cubemap> getLightingCubemap(std::uint32_t /*faceSize*/, SunDisc disc) override {
        if (disc == SunDisc::included) {
            return cubemap_;
        }
        ensureSunSeparated();
        return cubemapWithoutSun_;
    }

private:
    void ensureSunSeparated() {
        if (cubemapWithoutSun_) {
            return;
        }
        if (std::optional<SeparatedSun> separated = separateSun(*cubemap_)) {
            cubemapWithoutSun_ = std::make_shared<const Cubemap>(std::move(separated->remainder));
            sun_ = separated->sun;
        } else {
            cubemapWithoutSun_ = cubemap_;
        }
    }

    gpu::Device& device_;
    std::shared_ptr<const Cubemap> cubemap_;
    std::shared_ptr<const Cubemap> cubemapWithoutSun_;
    std::optional<SunLight> sun_;
    std::unique_ptr<gpu::Texture> texture_;
};

}  // namespace

std::unique_ptr<DeviceSky> createUploadedSky(gpu::Device& device, std::shared_ptr<const Cubemap> cubemap) {
    // The GPU filters and draws a sky without regard to alpha.
    if (!isOpaque(getFaces(*cubemap))) {
        Cubemap visible = cubemap->clone();
        bleedVisibleColor(visible);
        cubemap = std::make_shared<const Cubemap>(std::move(visible));
    }
    return std::make_unique<UploadedSky>(device, std::move(cubemap));
}

}  // namespace skylume
