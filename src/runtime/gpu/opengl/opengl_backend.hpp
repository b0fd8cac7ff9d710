#pragma once

#include "runtime/gpu/backend.hpp"
#include "runtime/gpu/buffer_desc.hpp"
#include "runtime/gpu/opengl/gl_state_guard.hpp"
#include "runtime/host_allocator.hpp"

namespace skylume::runtime {

/// SkylumeResource::backendData.
struct OpenGLResource {
    gl::Uint texture = 0;  ///< Of a texel buffer, its buffer texture, which is owned even if `isImported`.
    gl::Uint buffer = 0;
    /// What image units bind if not `texture`: a cube's 2D array view, or a constant buffer's buffer texture.
    gl::Uint storageView = 0;
    bool isImported = false;
};

[[nodiscard]] inline const OpenGLResource& getOpenGLResource(const SkylumeResource& resource) {
    return *static_cast<const OpenGLResource*>(resource.backendData);
}

/// It never calls glGetError, which would clear the application's errors. It validates sizes before an
/// allocation instead, and queries the object's state to detect GL_OUT_OF_MEMORY.
class OpenGLBackend final : public Backend {
public:
    OpenGLBackend(HostAllocator& allocator, const SkylumeOpenGLDesc& desc);
    ~OpenGLBackend() override;

    [[nodiscard]] bool isSoftwareDevice() const override { return isSoftwareDevice_; }
    void* createResource(const SkylumeResourceDesc& desc) override;
    void destroyResource(void* backendData) noexcept override;
    void releaseImportedResource(void* backendData) noexcept override;
    void* createPipeline(const SkylumePipelineDesc& desc) override;
    void destroyPipeline(void* backendData) noexcept override;
    void recordFrame(std::span<const BufferUpload> uploads,
                     std::span<const SkylumeDispatch> dispatches) override;

    /// Returns the argument of SkylumeContext::importBuffer.
    [[nodiscard]] OpenGLResource* wrapBuffer(gl::Uint source, const BufferRange& range);

    /// Throws SKYLUME_ERROR_INVALID_STATE if the objects of this backend are not accessible.
    void requireCurrentContext() const;
    [[nodiscard]] const gl::Functions& getFunctions() const { return api_; }
    [[nodiscard]] gl::Uint getSampler(SkylumeSampler sampler) const { return samplers_[sampler]; }

private:
    /// Follows those of SkylumeSampler. A mipmap filter would make a texture without mip levels incomplete.
    static constexpr std::size_t importedSamplerIndex = 3;

    [[nodiscard]] gl::Uint createBuffer(gl::Intptr byteCount, gl::Uint flags, const char* name) const;
    [[nodiscard]] gl::Uint createBufferTexture(gl::Uint buffer, SkylumeFormat format,
                                               const BufferRange& range, const char* name) const;
    void createTexelBuffer(const SkylumeResourceDesc& desc, OpenGLResource& resource) const;
    void createTexture(const SkylumeResourceDesc& desc, OpenGLResource& resource) const;
    [[nodiscard]] gl::Intptr getConstantStride(const SkylumeDispatch& dispatch) const;
    /// Returns the offset of the first dispatch's constants in `constantRing_`.
    gl::Intptr uploadConstants(std::span<const SkylumeDispatch> dispatches);
    void bindResource(gl::StateGuard& state, const SkylumeBindingLayout& layout,
                      const SkylumeBinding& binding) const;
    void recordDispatches(std::span<const SkylumeDispatch> dispatches);

    HostAllocator& allocator_;
    gl::Functions api_;
    bool isSoftwareDevice_;
    gl::Intptr constantAlignment_;
    gl::Intptr constantRingByteCount_;
    gl::Intptr constantRingOffset_ = 0;
    gl::Uint constantRing_;
    std::array<gl::Uint, importedSamplerIndex + 1> samplers_{};
};

}  // namespace skylume::runtime
