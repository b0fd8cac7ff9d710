#include "mock_backend.hpp"

#include <gtest/gtest.h>

#include <new>

#include "dispatch_contract.hpp"

namespace skylume::test {
namespace {

MockBackend& getMock(void* userData) {
    return *static_cast<MockBackend*>(userData);
}

}  // namespace

MockBackend::~MockBackend() {
    EXPECT_EQ(alignmentsByAddress_.size(), 0U) << "leaked host allocations";
    EXPECT_EQ(resources_.size(), 0U) << "leaked resources";
    EXPECT_EQ(pipelines_.size(), 0U) << "leaked pipelines";
}

SkylumeHostCallbacks MockBackend::makeHostCallbacks() {
    SkylumeHostCallbacks host{.userData = this};
    host.onError = [](void* self, SkylumeResult result, const char* message) {
        getMock(self).errors.emplace_back(result, message);
    };
    host.allocate = [](void* self, std::size_t byteCount, std::size_t alignment) -> void* {
        if (getMock(self).allocations.countCallAndFail()) {
            return nullptr;
        }
        void* const address = operator new(byteCount, std::align_val_t{alignment});
        getMock(self).alignmentsByAddress_[address] = alignment;
        return address;
    };
    host.deallocate = [](void* self, void* address) {
        const auto allocation = getMock(self).alignmentsByAddress_.extract(address);
        ASSERT_FALSE(allocation.empty()) << "deallocation of an unknown address";
        operator delete(address, std::align_val_t{allocation.mapped()});
    };
    return host;
}

SkylumeBackendDesc MockBackend::makeDesc() {
    SkylumeBackendDesc desc{
        .userData = this, .isSoftwareDevice = isSoftwareDevice, .host = makeHostCallbacks()};
    desc.createResource = [](void* self, const SkylumeResourceDesc* resource, void** handle) {
        EXPECT_NE(resource->name, nullptr);
        EXPECT_TRUE(resource->width > 0 && resource->height > 0 && resource->depth > 0 &&
                    resource->levelCount > 0);
        const SkylumeResult result = getMock(self).createHandle(getMock(self).resourceCreations, handle);
        if (result == SKYLUME_SUCCESS) {
            getMock(self).resources_[*handle] = {*resource};
        }
        return result;
    };
    desc.destroyResource = [](void* self, void* handle) {
        EXPECT_EQ(getMock(self).resources_.erase(handle), 1U);
    };
    desc.createPipeline = [](void* self, const SkylumePipelineDesc* pipeline, void** handle) {
        if (getMock(self).checksContract) {
            checkPipeline(*pipeline);
        }
        const SkylumeResult result = getMock(self).createHandle(getMock(self).pipelineCreations, handle);
        if (result == SKYLUME_SUCCESS) {
            getMock(self).pipelines_.insert(*handle);
        }
        return result;
    };
    desc.destroyPipeline = [](void* self, void* handle) {
        EXPECT_EQ(getMock(self).pipelines_.erase(handle), 1U);
    };
    desc.recordDispatches = [](void* self, const SkylumeDispatch* dispatches, std::uint32_t count) {
        return getMock(self).recordDispatches(dispatches, count);
    };
    desc.uploadBuffer = [](void* self, void* handle, const void* bytes, std::size_t byteCount) {
        EXPECT_NE(bytes, nullptr);
        return getMock(self).uploadBuffer(handle, byteCount);
    };
    return desc;
}

SkylumeResult MockBackend::createHandle(FailureInjector& injector, void** handle) {
    if (injector.countCallAndFail()) {
        return SKYLUME_ERROR_OUT_OF_MEMORY;
    }
    *handle =
        reinterpret_cast<void*>(++lastHandle_);  // NOLINT(performance-no-int-to-ptr): never dereferenced.
    return SKYLUME_SUCCESS;
}

SkylumeResult MockBackend::uploadBuffer(void* handle, std::size_t byteCount) {
    if (uploads.countCallAndFail()) {
        return SKYLUME_ERROR_DEVICE;
    }
    MockResource& buffer = resources_.at(handle);
    ++buffer.uploadCount;
    // After a frame that failed, all of its uploads are repeated.
    EXPECT_TRUE(
        buffer.desc.type == SKYLUME_RESOURCE_DYNAMIC_BUFFER ||
        (buffer.desc.type == SKYLUME_RESOURCE_STATIC_BUFFER && buffer.uploadCount <= 1 + errors.size()))
        << buffer.desc.name;
    EXPECT_TRUE(byteCount > 0 && byteCount <= std::size_t{buffer.desc.width} * 16) << buffer.desc.name;
    uploadedByteCount += byteCount;
    return SKYLUME_SUCCESS;
}

SkylumeResult MockBackend::recordDispatches(const SkylumeDispatch* dispatches, std::uint32_t count) {
    if (recordings.countCallAndFail()) {
        return SKYLUME_ERROR_DEVICE;
    }
    for (const SkylumeDispatch& dispatch : std::span(dispatches, count)) {
        EXPECT_TRUE(pipelines_.contains(dispatch.pipeline->backendData));
        for (const SkylumeBinding& binding :
             std::span(dispatch.bindings, dispatch.pipeline->desc.bindingCount)) {
            void* const handle = binding.resource->backendData;
            EXPECT_TRUE(handle == &importedResource || resources_.contains(handle));
        }
    }
    if (checksContract) {
        checkFrame({dispatches, count});
    }
    dispatchCount += count;
    return SKYLUME_SUCCESS;
}

constexpr std::uint32_t mockObjectCount = 8;

MockScene::~MockScene() {
    skylumeDestroyCubemap(context, importedCubemap);
    skylumeDestroyCubemap(context, cubemap);
    skylumeDestroyLightGrid(lightGrid);
    skylumeDestroyOccluders(occluders);
    skylumeDestroyPrefilter(prefilter);
    skylumeDestroySky(sky);
    // skylumeDestroyContext would hide a resource that an object leaked.
    EXPECT_EQ(backend.getResourceCount(), 0U);
    EXPECT_EQ(skylumeGetDeviceMemoryUsage(context), 0U);
    skylumeDestroyContext(context);
}

SkylumeResult MockScene::createObjects() {
    SkylumeResult result = SKYLUME_SUCCESS;
    const auto needsCreation = [&result](const void* object) {
        return result == SKYLUME_SUCCESS && object == nullptr;
    };
    if (needsCreation(context)) {
        const SkylumeBackendDesc desc = backend.makeDesc();
        result = skylumeCreateContext(&desc, &context);
    }
    if (needsCreation(sky)) {
        result = skylumeCreateSky(context, &skyDesc, &sky);
    }
    if (needsCreation(prefilter)) {
        result = skylumeCreatePrefilter(context, &prefilterDesc, &prefilter);
    }
    if (needsCreation(occluders)) {
        constexpr std::array<float, 9> positions{0, 0, 0, 1, 0, 0, 0, 1, 0};
        constexpr std::array<std::uint32_t, 3> indices{0, 1, 2};
        const SkylumeOccluderMesh mesh{positions.data(), 0, 3, indices.data(), 3};
        const SkylumeOccludersDesc desc{&mesh, 1, mockObjectCount};
        result = skylumeCreateOccluders(context, &desc, &occluders);
    }
    if (needsCreation(lightGrid)) {
        const SkylumeLightGridDesc desc{.maxLightCount = mockObjectCount};
        result = skylumeCreateLightGrid(context, &desc, &lightGrid);
    }
    if (needsCreation(cubemap)) {
        result = skylumeCreateCubemap(context, 32, &cubemap);
    }
    if (needsCreation(importedCubemap)) {
        result = skylumeImportCubemap(context, &importedResource, 1000, &importedCubemap);
    }
    return result;
}

std::size_t MockScene::runUpdateFrame() {
    return runFrame([this] { return skylumeUpdateSky(sky, &parameters, &view); });
}

std::size_t MockScene::runCompleteFrame() {
    return runFrame([this] {
        expectSuccess(skylumeUpdateSky(sky, &parameters, &view));
        expectSuccess(skylumeRenderSkyCubemap(sky, cubemap, SKYLUME_DISCS_ALL));
        expectSuccess(skylumePrefilterCubemap(prefilter, cubemap));
        // The instances move with the camera at different speeds, so the BVH is both refitted and rebuilt.
        std::array<SkylumeOccluderInstance, mockObjectCount> instances{};
        for (std::size_t index = 0; index < instances.size(); ++index) {
            const auto x = static_cast<float>(view.position[2] * static_cast<double>(index));
            instances[index] = {{{1, 0, 0, x}, {0, 1, 0, 0}, {0, 0, 1, 0}},
                                static_cast<SkylumeOccluderShape>(index % 4)};
        }
        expectSuccess(skylumeUpdateOccluders(occluders, instances.data(), mockObjectCount));
        const SkylumeLight light{.range = 1};
        expectSuccess(skylumeUpdateLights(lightGrid, &light, 1, occluders, nullptr));
        return skylumePrefilterCubemap(prefilter, importedCubemap);
    });
}

void MockScene::advanceClock() {
    parameters.time += 1;
    parameters.cloudOffset[0] += 10.0 / 60;
    view.position[2] += 5.0 / 60;
}

void MockScene::expectSuccess(SkylumeResult result) {
    EXPECT_EQ(result, SKYLUME_SUCCESS) << skylumeGetErrorMessage();
}

}  // namespace skylume::test
