#include "runtime/context.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

using namespace skylume::runtime;

namespace {

constexpr std::uint32_t maxCubemapFaceSize = 16384;

std::uint64_t computeByteCount(const SkylumeResourceDesc& desc) {
    constexpr std::array<std::uint64_t, 4> texelBytesByFormat{8, 16, 4, 4};
    std::uint64_t texelCount = 0;
    for (std::uint32_t level = 0; level < desc.levelCount; ++level) {
        const std::uint32_t depth = desc.depth >> (desc.type == SKYLUME_RESOURCE_TEXTURE_3D ? level : 0);
        texelCount += std::uint64_t{std::max(desc.width >> level, 1U)} * std::max(desc.height >> level, 1U) *
                      std::max(depth, 1U);
    }
    return texelCount * texelBytesByFormat[desc.format];
}

}  // namespace

void ResourceDeleter::operator()(const SkylumeResource* resource) const noexcept {
    context->destroyResource(resource);
}

SkylumeContext::~SkylumeContext() {
    while (!resources_.empty()) {
        destroyResource(&resources_.front().resource);
    }
    for (const PreparedPass& prepared : passes_) {
        backend_->destroyPipeline(prepared.pipeline.backendData);
    }
}

UniqueResource SkylumeContext::createResource(SkylumeResourceDesc desc) {
    const bool isCube = desc.type == SKYLUME_RESOURCE_TEXTURE_CUBE;
    desc.height = isCube ? desc.width : std::max(desc.height, 1U);
    desc.depth = isCube ? 6 : std::max(desc.depth, 1U);
    desc.levelCount = std::max(desc.levelCount, 1U);
    uploads_.reserve(resources_.size() + 1);
    // The node is allocated first, so that no failure can leak the backend's resource.
    std::pmr::list<OwnedResource> node(1, &allocator_);
    node.front().resource = {desc, backend_->createResource(desc)};
    resources_.splice(resources_.end(), node);
    return {&resources_.back().resource, {this}};
}

UniqueResource SkylumeContext::importResource(void* backendData, const SkylumeResourceDesc& desc,
                                              std::uint32_t maxWidth, std::string_view name) try {
    requireInRange(desc.width, 1, maxWidth, name);
    resources_.push_back({.resource = {desc, backendData}, .isImported = true});
    return {&resources_.back().resource, {this}};
} catch (...) {
    backend_->releaseImportedResource(backendData);
    throw;
}

UniqueResource SkylumeContext::importCubemap(void* backendData, std::uint32_t faceSize) {
    const SkylumeResourceDesc desc{.name = "imported cubemap",
                                   .type = SKYLUME_RESOURCE_TEXTURE_CUBE,
                                   .width = faceSize,
                                   .height = faceSize,
                                   .depth = 6,
                                   .levelCount = 1};
    return importResource(backendData, desc, maxCubemapFaceSize, "faceSize");
}

UniqueResource SkylumeContext::importBuffer(void* backendData, std::uint32_t elementCount) {
    const SkylumeResourceDesc desc{.name = "imported buffer",
                                   .type = SKYLUME_RESOURCE_STORAGE_BUFFER,
                                   .format = SKYLUME_FORMAT_RGBA32_FLOAT,
                                   .width = elementCount,
                                   .height = 1,
                                   .depth = 1,
                                   .levelCount = 1};
    return importResource(backendData, desc, maxBufferElementCount, "elementCount");
}

auto SkylumeContext::findResource(const SkylumeResource* resource) const
    -> std::pmr::list<OwnedResource>::const_iterator {
    return std::ranges::find(resources_, resource, [](const OwnedResource& r) { return &r.resource; });
}

void SkylumeContext::destroyResource(const SkylumeResource* resource) noexcept {
    const auto owned = findResource(resource);
    if (owned == resources_.end()) {
        return;
    }
    const auto bindsResource = [resource](const SkylumeDispatch& dispatch) {
        return std::ranges::count(std::span(dispatch.bindings, dispatch.pipeline->desc.bindingCount),
                                  resource, &SkylumeBinding::resource) > 0;
    };
    if (std::ranges::any_of(dispatches_.getDispatches(), bindsResource)) {
        dispatches_.clear();
        isFrameDiscarded_ = true;
    }
    scheduleUpload(*resource, {});
    if (owned->isImported) {
        backend_->releaseImportedResource(resource->backendData);
    } else {
        backend_->destroyResource(resource->backendData);
    }
    resources_.erase(owned);
}

void SkylumeContext::requireCubemap(const SkylumeResource* resource, std::string_view name,
                                    bool isWritten) const {
    requireNonNull(resource, name);
    const auto owned = findResource(resource);
    if (owned == resources_.end() || resource->desc.type != SKYLUME_RESOURCE_TEXTURE_CUBE) {
        throwFailure(SKYLUME_ERROR_INVALID_ARGUMENT, "{} is not a cubemap of this context", name);
    }
    if (isWritten && (owned->isImported || resource->desc.levelCount != 1)) {
        throwFailure(SKYLUME_ERROR_INVALID_ARGUMENT, "{} must come from skylumeCreateCubemap", name);
    }
}

void SkylumeContext::requireImportedBuffer(const SkylumeResource* resource, std::string_view name) const {
    const auto owned = findResource(resource);
    if (owned == resources_.end() || !owned->isImported ||
        resource->desc.type != SKYLUME_RESOURCE_STORAGE_BUFFER) {
        throwFailure(SKYLUME_ERROR_INVALID_ARGUMENT, "{} is not an imported buffer of this context", name);
    }
}

void SkylumeContext::scheduleUpload(const SkylumeResource& buffer, std::span<const std::byte> bytes) {
    std::erase_if(uploads_, [&](const BufferUpload& upload) { return upload.buffer == &buffer; });
    if (!bytes.empty()) {
        uploads_.push_back({&buffer, bytes});
    }
}

std::uint64_t SkylumeContext::getDeviceByteCount() const {
    std::uint64_t byteCount = 0;
    for (const OwnedResource& owned : resources_) {
        byteCount += owned.isImported ? 0 : computeByteCount(owned.resource.desc);
    }
    return byteCount;
}

void SkylumeContext::preparePass(const Pass& pass) {
    if (std::ranges::find(passes_, &pass, &PreparedPass::pass) != passes_.end()) {
        return;
    }
    const skylume::gpu::Shader& shader = *pass.shader;
    const SkylumePipelineDesc desc{.name = shader.name.data(),
                                   .spirv = shader.spv.data(),
                                   .spirvByteCount = shader.spv.size(),
                                   .dxbc = shader.dxbc.data(),
                                   .dxbcByteCount = shader.dxbc.size(),
                                   .glsl = reinterpret_cast<const char*>(shader.glsl.data()),
                                   .glslByteCount = shader.glsl.size(),
                                   .bindings = pass.bindings.data(),
                                   .bindingCount = static_cast<std::uint32_t>(pass.bindings.size())};
    std::pmr::list<PreparedPass> node(1, &allocator_);
    node.front() = {&pass, {desc, backend_->createPipeline(desc)}};
    passes_.splice(passes_.end(), node);
}

void SkylumeContext::beginFrame() {
    if (isInFrame_) {
        throwFailure(SKYLUME_ERROR_INVALID_STATE,
                     "context is already in a frame; call skylumeEndFrame first");
    }
    isInFrame_ = true;
}

void SkylumeContext::requireFrame() const {
    if (!isInFrame_) {
        throwFailure(SKYLUME_ERROR_INVALID_STATE, "context is not in a frame; call skylumeBeginFrame first");
    }
}

void SkylumeContext::endFrame() {
    requireFrame();
    isInFrame_ = false;
    try {
        if (std::exchange(isFrameDiscarded_, false)) {
            throwFailure(SKYLUME_ERROR_INVALID_STATE,
                         "the frame was discarded, because an object that it uses was destroyed before "
                         "skylumeEndFrame");
        }
        if (!uploads_.empty() || !dispatches_.getDispatches().empty()) {
            backend_->recordFrame(uploads_, dispatches_.getDispatches());
        }
    } catch (...) {
        dispatches_.clear();
        ++lostFrameCount_;
        throw;
    }
    uploads_.clear();
    dispatches_.clear();
}

void SkylumeContext::appendDispatch(const Pass& pass, std::span<const SkylumeBinding> bindings,
                                    std::span<const std::byte> constants, glm::uvec3 groupCounts) {
    const auto prepared = std::ranges::find(passes_, &pass, &PreparedPass::pass);
    assert(prepared != passes_.end() && bindings.size() == pass.bindings.size());
    if (groupCounts.x != 0 && groupCounts.y != 0 && groupCounts.z != 0) {
        dispatches_.appendDispatch(prepared->pipeline, bindings, constants, groupCounts);
    }
}

void skylumeDestroyContext(SkylumeContext* context) {
    if (context != nullptr) {
        context->getAllocator().destroyObject(context);
    }
}

SkylumeResult skylumeBeginFrame(SkylumeContext* context) {
    return runOnContext(context, [](SkylumeContext& self) {
        if (self.getBackend().needsCommandTarget()) {
            throwFailure(SKYLUME_ERROR_INVALID_ARGUMENT,
                         "context needs skylumeBeginFrameVulkan or skylumeBeginFrameD3D11");
        }
        self.beginFrame();
    });
}

SkylumeResult skylumeEndFrame(SkylumeContext* context) {
    return runOnContext(context, [](SkylumeContext& self) { self.endFrame(); });
}

uint64_t skylumeGetDeviceMemoryUsage(const SkylumeContext* context) {
    return context != nullptr ? context->getDeviceByteCount() : 0;
}

SkylumeResult skylumeCreateCubemap(SkylumeContext* context, uint32_t faceSize,
                                   const SkylumeResource** cubemap) {
    return runOnContext(context, [&](SkylumeContext& self) {
        *requireNonNull(cubemap, "cubemap") = nullptr;
        requireInRange(faceSize, 1, maxCubemapFaceSize, "faceSize");
        *cubemap =
            self.createResource({.name = "cubemap", .type = SKYLUME_RESOURCE_TEXTURE_CUBE, .width = faceSize})
                .release();
    });
}

void skylumeDestroyCubemap(SkylumeContext* context, const SkylumeResource* cubemap) {
    if (cubemap == nullptr) {
        return;
    }
    runOnContext(context, [cubemap](SkylumeContext& self) {
        self.requireCubemap(cubemap, "cubemap", /*isWritten=*/false);
        if (cubemap->desc.levelCount != 1) {
            throwFailure(SKYLUME_ERROR_INVALID_ARGUMENT, "cubemap belongs to a sky or a prefilter");
        }
        self.destroyResource(cubemap);
    });
}

void skylumeReleaseBuffer(SkylumeContext* context, const SkylumeResource* buffer) {
    if (buffer == nullptr) {
        return;
    }
    runOnContext(context, [buffer](SkylumeContext& self) {
        self.requireImportedBuffer(buffer, "buffer");
        self.destroyResource(buffer);
    });
}
