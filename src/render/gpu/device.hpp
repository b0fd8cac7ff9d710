#pragma once

#include <functional>
#include <memory>
#include <string>

#include "render/gpu/commands.hpp"
#include "skylume/backend.hpp"

namespace skylume::gpu {

/// Connects a backend to a window without a dependency on the window library.
struct WindowHooks {
    void* nativeHandle = nullptr;  ///< The HWND, for Direct3D.
    std::vector<std::string> vulkanExtensions;
    /// Takes a VkInstance; returns a VkSurfaceKHR, or 0 on failure.
    std::function<std::uint64_t(void* instance)> createVulkanSurface;
};

struct DeviceOptions {
    Backend backend = defaultBackend;
    std::optional<WindowHooks> window;
};

/// The graphics API abstraction, limited to Direct3D feature level 11_0. Commands execute in call order. The
/// backend inserts barriers and caches pipelines.
class Device {
public:
    /// Fills mapped memory that may be write-combined: it should write each byte once and read none.
    using FillCallback = std::function<void(std::span<std::byte>)>;

    Device() = default;
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;
    virtual ~Device() = default;

    [[nodiscard]] virtual const DeviceInfo& getInfo() const = 0;

    [[nodiscard]] virtual std::unique_ptr<Texture> createTexture(const TextureDesc& desc) = 0;
    [[nodiscard]] virtual std::unique_ptr<Buffer> createBuffer(const BufferDesc& desc) = 0;

    /// Overwrites the first `byteCount` bytes of `buffer`; the rest become undefined.
    virtual void writeResource(const Buffer& buffer, std::size_t byteCount, const FillCallback& fill) = 0;
    virtual void writeResource(const Texture& texture, Subresource subresource,
                               std::span<const std::byte> bytes) = 0;
    virtual void executePass(const RenderPass& pass) = 0;
    virtual void executePass(const ComputePass& dispatch) = 0;

    /// Ends a submission, whose duration the operating system limits: Windows resets the driver after 2 s.
    virtual void submitCommands() = 0;

    /// Waits for all previous commands. `bytes` must have the size that computeHostLayout returns.
    virtual void readTexture(const Texture& texture, Subresource subresource, std::span<std::byte> bytes) = 0;
    /// Waits for all previous commands, and reads the start of a `uniformRgba32f` buffer. Unlike
    /// readTexture, it leaves their GPU time to the next waitIdle.
    virtual void readBuffer(const Buffer& buffer, std::span<std::byte> bytes) = 0;
    /// Waits for all previous commands. Returns the GPU time, in milliseconds, of those since the last wait.
    virtual double waitIdle() = 0;

    /// Copies `frame`, an rgba8 render target of the window's size, to the window without color conversion.
    /// It may block like waitIdle.
    virtual void presentTexture(const Texture& frame) = 0;
};

/// If SKYLUME_VALIDATE is set, every message of the API's validation is thrown as an Error. On Vulkan this
/// includes synchronization validation.
[[nodiscard]] std::unique_ptr<Device> createDevice(const DeviceOptions& options = {});

}  // namespace skylume::gpu
