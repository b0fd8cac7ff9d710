#pragma once

#include <list>
#include <memory>
#include <vector>

#include "runtime/failure.hpp"
#include "runtime/gpu/backend.hpp"
#include "runtime/gpu/dispatch_list.hpp"
#include "runtime/gpu/shader.hpp"
#include "runtime/host_allocator.hpp"

namespace skylume::runtime {

/// A compute shader and its bindings. Instances have static storage, and their address identifies them.
struct Pass {
    const gpu::Shader* shader = nullptr;
    std::span<const SkylumeBindingLayout> bindings;
};

struct ResourceDeleter {
    SkylumeContext* context = nullptr;
    void operator()(const SkylumeResource* resource) const noexcept;
};
using UniqueResource = std::unique_ptr<const SkylumeResource, ResourceDeleter>;

/// Direct3D 11's limit, which desktop drivers of the other APIs also reach.
inline constexpr std::uint32_t maxBufferElementCount = 1U << 27U;

constexpr std::uint32_t divideRoundingUp(std::uint32_t dividend, std::uint32_t divisor) {
    return (dividend + divisor - 1) / divisor;
}

}  // namespace skylume::runtime

/// Owns a backend and its pipelines, and collects the dispatches of a frame.
struct SkylumeContext {
public:
    using Pass = skylume::runtime::Pass;
    using UniqueResource = skylume::runtime::UniqueResource;

    /// Constructs a `ConcreteBackend` from the context's allocator and `desc`.
    template <typename ConcreteBackend, typename Desc>
    SkylumeContext(std::type_identity<ConcreteBackend> /*backendType*/, const Desc& desc)
        : allocator_(desc.host),
          backend_(std::allocate_shared<ConcreteBackend>(std::pmr::polymorphic_allocator<>(&allocator_),
                                                         allocator_, desc)) {}
    SkylumeContext(const SkylumeContext&) = delete;
    SkylumeContext& operator=(const SkylumeContext&) = delete;
    ~SkylumeContext();

    [[nodiscard]] skylume::runtime::HostAllocator& getAllocator() { return allocator_; }
    [[nodiscard]] const SkylumeHostCallbacks& getHostCallbacks() const { return allocator_.getCallbacks(); }
    [[nodiscard]] skylume::runtime::Backend& getBackend() { return *backend_; }

    /// Throws unless the context was created for `ConcreteBackend`, whose graphics API is named `apiName`.
    template <typename ConcreteBackend>
    [[nodiscard]] ConcreteBackend& requireBackend(std::string_view apiName) {
        auto* const backend = dynamic_cast<ConcreteBackend*>(backend_.get());
        if (backend == nullptr) {
            skylume::runtime::throwFailure(SKYLUME_ERROR_INVALID_ARGUMENT, "context is not a {} context",
                                           apiName);
        }
        return *backend;
    }

    /// A `height`, `depth` or `levelCount` of 0 means 1, and a cube's `height` and `depth` are implied.
    [[nodiscard]] UniqueResource createResource(SkylumeResourceDesc desc);
    /// Takes ownership of `backendData`, also if it throws.
    [[nodiscard]] UniqueResource importCubemap(void* backendData, std::uint32_t faceSize);
    [[nodiscard]] UniqueResource importBuffer(void* backendData, std::uint32_t elementCount);
    void destroyResource(const SkylumeResource* resource) noexcept;
    /// Throws with the parameter's `name` unless `resource` is a live cubemap of this context.
    void requireCubemap(const SkylumeResource* resource, std::string_view name, bool isWritten) const;
    /// The same for the result of importBuffer.
    void requireImportedBuffer(const SkylumeResource* resource, std::string_view name) const;
    [[nodiscard]] std::uint64_t getDeviceByteCount() const;

    /// Uploads `bytes` to a dynamic or static buffer before the dispatches of the next frame that is
    /// recorded, instead of any earlier pending upload. `bytes` must stay valid until then.
    void scheduleUpload(const SkylumeResource& buffer, std::span<const std::byte> bytes);

    /// Creates the pipeline of `pass` if it does not exist. Call it when an object is created.
    void preparePass(const Pass& pass);

    void beginFrame();
    void requireFrame() const;
    void endFrame();
    /// Rises whenever collected dispatches are not recorded, so that their results must be computed again.
    [[nodiscard]] std::uint32_t getLostFrameCount() const { return lostFrameCount_; }

    /// `bindings` are in the order of `pass.bindings`. Does nothing if a group count is 0.
    template <typename Constants>
    void dispatchPass(const Pass& pass, std::initializer_list<SkylumeBinding> bindings,
                      const Constants& constants, glm::uvec3 groupCounts) {
        static_assert(sizeof(Constants) % 16 == 0 && sizeof(Constants) <= SKYLUME_MAX_CONSTANT_BYTES);
        appendDispatch(pass, bindings, std::as_bytes(std::span(&constants, 1)), groupCounts);
    }

private:
    struct OwnedResource {
        SkylumeResource resource;
        bool isImported = false;
    };
    struct PreparedPass {
        const Pass* pass = nullptr;
        SkylumePipeline pipeline;
    };

    /// Takes ownership of `backendData`. Throws with the `name` of `desc.width` if that exceeds `maxWidth`.
    [[nodiscard]] UniqueResource importResource(void* backendData, const SkylumeResourceDesc& desc,
                                                std::uint32_t maxWidth, std::string_view name);
    /// The end of `resources_` unless `resource` is a live resource of this context.
    [[nodiscard]] std::pmr::list<OwnedResource>::const_iterator findResource(
        const SkylumeResource* resource) const;
    void appendDispatch(const Pass& pass, std::span<const SkylumeBinding> bindings,
                        std::span<const std::byte> constants, glm::uvec3 groupCounts);

    skylume::runtime::HostAllocator allocator_;
    std::shared_ptr<skylume::runtime::Backend> backend_;
    std::pmr::list<OwnedResource> resources_{&allocator_};
    std::pmr::list<PreparedPass> passes_{&allocator_};
    /// Its capacity is the number of resources, so that a frame does not allocate.
    std::pmr::vector<skylume::runtime::BufferUpload> uploads_{&allocator_};
    skylume::runtime::DispatchList dispatches_;
    bool isInFrame_ = false;
    bool isFrameDiscarded_ = false;
    std::uint32_t lostFrameCount_ = 0;
};

namespace skylume::runtime {

/// Runs the body of a C API function whose first parameter is `context`.
template <typename Body>
SkylumeResult runOnContext(SkylumeContext* context, Body body) noexcept {
    return catchFailure(context != nullptr ? &context->getHostCallbacks() : nullptr,
                        [&] { body(*requireNonNull(context, "context")); });
}

/// Runs the body of a C API function whose first parameter, `name`, is an object that has getContext().
template <typename Object, typename Body>
SkylumeResult runOnObject(Object* object, std::string_view name, Body body) noexcept {
    return catchFailure(object != nullptr ? &object->getContext().getHostCallbacks() : nullptr,
                        [&] { body(*requireNonNull(object, name)); });
}

/// The body of each skylumeCreateContext* function. `Desc` has a member `host`.
template <typename ConcreteBackend, typename Desc>
SkylumeResult createContext(const Desc* desc, SkylumeContext** context) noexcept {
    return catchFailure(desc != nullptr ? &desc->host : nullptr, [&] {
        *requireNonNull(context, "context") = nullptr;
        HostAllocator allocator(requireNonNull(desc, "desc")->host);
        *context = allocator.createObject<SkylumeContext>(std::type_identity<ConcreteBackend>(), *desc);
    });
}

}  // namespace skylume::runtime
