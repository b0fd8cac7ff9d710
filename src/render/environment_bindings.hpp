#pragma once

#include "render/sky/environment_cache.hpp"

namespace skylume {

/// Binds the resources of an Environment, and a fallback for each one that it lacks.
class EnvironmentBindings {
public:
    explicit EnvironmentBindings(gpu::Device& device);

    /// The resources of shaders/render/sky.glsl that every surface needs.
    void appendSkyBindings(const Environment& environment, std::vector<gpu::Binding>& bindings) const;
    /// The others, for the skybox and mirrors. Lit surfaces reuse their slots.
    void appendSkyViewBindings(const Environment& environment, std::vector<gpu::Binding>& bindings) const;
    /// The resources of shaders/render/ambient.glsl.
    void appendIblBindings(const Environment& environment, std::vector<gpu::Binding>& bindings) const;

private:
    [[nodiscard]] gpu::SampledTexture getCubeOrWhite(const gpu::Texture* cube) const {
        return {cube != nullptr ? cube : whiteCube_.get()};
    }

    std::unique_ptr<gpu::Texture> whiteCube_;
    std::unique_ptr<gpu::Texture> whiteArray_;
    std::unique_ptr<gpu::Texture> whiteVolume_;
    std::unique_ptr<gpu::Buffer> unusedSkyConstants_;
    std::unique_ptr<gpu::Texture> brdfLut_;
};

}  // namespace skylume
