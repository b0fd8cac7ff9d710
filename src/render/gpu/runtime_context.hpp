#pragma once

#include <exception>

#include "render/gpu/device.hpp"
#include "skylume/runtime_backend.h"

namespace skylume::gpu {

struct RuntimeCubemapDeleter {
    SkylumeContext* context = nullptr;
    void operator()(const SkylumeResource* cubemap) const { skylumeDestroyCubemap(context, cubemap); }
};
/// Owns a result of skylumeCreateCubemap or RuntimeContext::importCubemap.
using RuntimeCubemap = std::unique_ptr<const SkylumeResource, RuntimeCubemapDeleter>;

struct RuntimeBufferDeleter {
    SkylumeContext* context = nullptr;
    void operator()(const SkylumeResource* buffer) const { skylumeReleaseBuffer(context, buffer); }
};
using RuntimeBuffer = std::unique_ptr<const SkylumeResource, RuntimeBufferDeleter>;

/// A context of the runtime whose passes run on a Device, through the callbacks of runtime_backend.h.
/// skylumeEndFrame executes them; like all commands, they are complete after Device::waitIdle or a readback.
class RuntimeContext {
public:
    /// `isSoftwareDevice` selects the runtime's division of work; by default it follows `device`.
    explicit RuntimeContext(Device& device, std::optional<bool> isSoftwareDevice = {});
    RuntimeContext(const RuntimeContext&) = delete;
    RuntimeContext& operator=(const RuntimeContext&) = delete;
    ~RuntimeContext();

    [[nodiscard]] SkylumeContext* get() const { return context_; }
    [[nodiscard]] Device& getDevice() const { return device_; }

    /// Unless `result` is a success, throws the device's exception that caused it, or else an Error with the
    /// runtime's message.
    void check(SkylumeResult result);

    /// Calls `record`, which returns a SkylumeResult, inside a frame, and checks all results.
    void executeFrame(const std::function<SkylumeResult()>& record);

    /// `resource` must not be a buffer.
    [[nodiscard]] static const Texture& getTexture(const SkylumeResource& resource);
    /// Binds a buffer for reading, or a texture with the sampler that sky.hlsli requires.
    [[nodiscard]] static Binding bindResource(std::uint32_t slot, const SkylumeResource& resource);
    /// Waits for all previous commands, and reads the start of a constant buffer.
    void readConstants(const SkylumeResource& resource, std::span<std::byte> bytes);
    /// The result is valid until skylumeDestroyCubemap or the end of the context; `cubemap` must outlive its
    /// last use.
    [[nodiscard]] const SkylumeResource* importCubemap(const Texture& cubemap);
    /// `buffer` has the usage `texelRgba32f`, and must outlive the result.
    [[nodiscard]] RuntimeBuffer importBuffer(const Buffer& buffer);

private:
    /// Runs the body of a callback, and stores its exception for `check`.
    template <typename Body>
    static SkylumeResult runCallback(void* userData, Body body) noexcept;
    /// Returns SkylumeResource::backendData: a Texture or a Buffer.
    void* createResource(const SkylumeResourceDesc& desc);

    Device& device_;
    std::vector<std::shared_ptr<void>> resources_;
    std::exception_ptr deviceException_;
    SkylumeContext* context_ = nullptr;
};

}  // namespace skylume::gpu
