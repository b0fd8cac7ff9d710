#pragma once

#include <cstddef>
#include <span>

#include "skylume/runtime_backend.h"

namespace skylume::runtime {

/// New contents for the start of a dynamic or static buffer.
struct BufferUpload {
    const SkylumeResource* buffer = nullptr;
    std::span<const std::byte> bytes;  ///< Not empty.
};

/// Creates resources and pipelines on a borrowed device and records dispatches; runtime_backend.h has the
/// contract. A function that throws a Failure must leave the backend usable and leak nothing.
class Backend {
public:
    Backend() = default;
    Backend(const Backend&) = delete;
    Backend& operator=(const Backend&) = delete;
    virtual ~Backend() = default;

    [[nodiscard]] virtual bool isSoftwareDevice() const = 0;

    /// Returns SkylumeResource::backendData.
    [[nodiscard]] virtual void* createResource(const SkylumeResourceDesc& desc) = 0;
    virtual void destroyResource(void* backendData) noexcept = 0;
    /// Frees the `backendData` that was passed to SkylumeContext::importCubemap or importBuffer.
    virtual void releaseImportedResource(void* backendData) noexcept = 0;

    /// Returns SkylumePipeline::backendData.
    [[nodiscard]] virtual void* createPipeline(const SkylumePipelineDesc& desc) = 0;
    virtual void destroyPipeline(void* backendData) noexcept = 0;

    /// Whether a frame must start with the graphics API's own skylumeBeginFrame* function.
    [[nodiscard]] virtual bool needsCommandTarget() const { return false; }
    /// The uploads precede the dispatches. At least one of the two is not empty. Must not allocate.
    virtual void recordFrame(std::span<const BufferUpload> uploads,
                             std::span<const SkylumeDispatch> dispatches) = 0;
};

}  // namespace skylume::runtime
