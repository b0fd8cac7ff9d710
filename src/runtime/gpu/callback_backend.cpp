// The backend of runtime_backend.h, which forwards to the application's callbacks.
#include "runtime/context.hpp"
#include "runtime/gpu/buffer_desc.hpp"

namespace skylume::runtime {
namespace {

class CallbackBackend final : public Backend {
public:
    CallbackBackend(HostAllocator& /*allocator*/, const SkylumeBackendDesc& desc) : desc_(desc) {
        requireNonNull(desc.createResource, "desc.createResource");
        requireNonNull(desc.destroyResource, "desc.destroyResource");
        requireNonNull(desc.createPipeline, "desc.createPipeline");
        requireNonNull(desc.destroyPipeline, "desc.destroyPipeline");
        requireNonNull(desc.recordDispatches, "desc.recordDispatches");
    }

    [[nodiscard]] bool isSoftwareDevice() const override { return desc_.isSoftwareDevice; }

    void* createResource(const SkylumeResourceDesc& desc) override {
        if (isUploadedBuffer(desc)) {
            requireNonNull(desc_.uploadBuffer, "SkylumeBackendDesc::uploadBuffer");
        }
        void* backendData = nullptr;
        checkCallback(desc_.createResource(desc_.userData, &desc, &backendData), "createResource", desc.name);
        return backendData;
    }
    void destroyResource(void* backendData) noexcept override {
        desc_.destroyResource(desc_.userData, backendData);
    }
    void releaseImportedResource(void* /*backendData*/) noexcept override {}

    void* createPipeline(const SkylumePipelineDesc& desc) override {
        void* backendData = nullptr;
        checkCallback(desc_.createPipeline(desc_.userData, &desc, &backendData), "createPipeline", desc.name);
        return backendData;
    }
    void destroyPipeline(void* backendData) noexcept override {
        desc_.destroyPipeline(desc_.userData, backendData);
    }

    void recordFrame(std::span<const BufferUpload> uploads,
                     std::span<const SkylumeDispatch> dispatches) override {
        for (const auto& [buffer, bytes] : uploads) {
            checkCallback(desc_.uploadBuffer(desc_.userData, buffer->backendData, bytes.data(), bytes.size()),
                          "uploadBuffer", buffer->desc.name);
        }
        if (!dispatches.empty()) {
            checkCallback(desc_.recordDispatches(desc_.userData, dispatches.data(),
                                                 static_cast<std::uint32_t>(dispatches.size())),
                          "recordDispatches", "frame");
        }
    }

private:
    static void checkCallback(SkylumeResult result, std::string_view callback, std::string_view subject) {
        if (result != SKYLUME_SUCCESS) {
            throwFailure(result, "the {} callback failed for the {}", callback, subject);
        }
    }

    SkylumeBackendDesc desc_;
};

}  // namespace
}  // namespace skylume::runtime

SkylumeResult skylumeCreateContext(const SkylumeBackendDesc* desc, SkylumeContext** context) {
    return skylume::runtime::createContext<skylume::runtime::CallbackBackend>(desc, context);
}

SkylumeResult skylumeImportCubemap(SkylumeContext* context, void* backendData, uint32_t faceSize,
                                   const SkylumeResource** cubemap) {
    using namespace skylume::runtime;
    return runOnContext(context, [&](SkylumeContext& self) {
        *requireNonNull(cubemap, "cubemap") = nullptr;
        static_cast<void>(self.requireBackend<CallbackBackend>("skylumeCreateContext"));
        *cubemap = self.importCubemap(backendData, faceSize).release();
    });
}

SkylumeResult skylumeImportBuffer(SkylumeContext* context, void* backendData, uint32_t elementCount,
                                  const SkylumeResource** buffer) {
    using namespace skylume::runtime;
    return runOnContext(context, [&](SkylumeContext& self) {
        *requireNonNull(buffer, "buffer") = nullptr;
        static_cast<void>(self.requireBackend<CallbackBackend>("skylumeCreateContext"));
        *buffer = self.importBuffer(backendData, elementCount).release();
    });
}
