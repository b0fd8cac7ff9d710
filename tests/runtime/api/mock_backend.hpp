#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "skylume/runtime_backend.h"

namespace skylume::test {

/// Counts the calls of one callback and fails one of them.
struct FailureInjector {
    std::size_t callCount = 0;
    std::size_t failingCall = 0;  ///< Counted from 1; 0 fails none.

    bool countCallAndFail() { return ++callCount == failingCall; }
};

/// The `backendData` of every imported resource.
inline int importedResource = 0;

/// A backend without a device. It fails the current test if the runtime violates the contract of
/// runtime_backend.h, or has not freed all objects and memory when the mock is destroyed.
class MockBackend {
public:
    MockBackend() = default;
    MockBackend(const MockBackend&) = delete;
    MockBackend& operator=(const MockBackend&) = delete;
    ~MockBackend();

    [[nodiscard]] SkylumeBackendDesc makeDesc();
    [[nodiscard]] std::size_t getResourceCount() const { return resources_.size(); }

    bool isSoftwareDevice = false;
    /// The checks of frames and pipelines allocate, and are slow in a test that repeats them.
    bool checksContract = true;
    FailureInjector allocations;
    FailureInjector resourceCreations;
    FailureInjector pipelineCreations;
    FailureInjector recordings;
    FailureInjector uploads;

    std::size_t dispatchCount = 0;  ///< In all recorded frames.
    std::size_t uploadedByteCount = 0;
    std::vector<std::pair<SkylumeResult, std::string>> errors;

private:
    struct MockResource {
        SkylumeResourceDesc desc;
        std::size_t uploadCount = 0;
    };

    [[nodiscard]] SkylumeHostCallbacks makeHostCallbacks();
    SkylumeResult createHandle(FailureInjector& injector, void** handle);
    SkylumeResult uploadBuffer(void* handle, std::size_t byteCount);
    SkylumeResult recordDispatches(const SkylumeDispatch* dispatches, std::uint32_t count);

    std::map<void*, std::size_t> alignmentsByAddress_;
    std::map<void*, MockResource> resources_;
    std::set<void*> pipelines_;
    std::uintptr_t lastHandle_ = 0;
};

/// A context on a MockBackend, with one object of each type.
struct MockScene {
    MockScene() = default;
    MockScene(const MockScene&) = delete;
    MockScene& operator=(const MockScene&) = delete;
    ~MockScene();

    /// Creates the objects that are null. Stops at the first error and returns it.
    SkylumeResult createObjects();

    /// Runs `body`, which returns a SkylumeResult, in a frame. Returns the number of recorded dispatches.
    template <typename Body>
    std::size_t runFrame(Body body) {
        const std::size_t initialCount = backend.dispatchCount;
        expectSuccess(skylumeBeginFrame(context));
        expectSuccess(body());
        expectSuccess(skylumeEndFrame(context));
        return backend.dispatchCount - initialCount;
    }
    std::size_t runUpdateFrame();
    /// A frame that updates the sky, renders `cubemap`, prefilters both cubemaps, and updates the lights.
    std::size_t runCompleteFrame();
    /// One frame at 60 fps of a day in 24 minutes, with wind and a moving camera.
    void advanceClock();

    static void expectSuccess(SkylumeResult result);

    MockBackend backend;
    SkylumeSkyDesc skyDesc{.quality = SKYLUME_QUALITY_PREVIEW};
    SkylumePrefilterDesc prefilterDesc{};
    SkylumeSkyParameters parameters = skylumeGetDefaultSkyParameters();
    SkylumeView view{};

    SkylumeContext* context = nullptr;
    SkylumeSky* sky = nullptr;
    SkylumePrefilter* prefilter = nullptr;
    SkylumeOccluders* occluders = nullptr;
    SkylumeLightGrid* lightGrid = nullptr;
    const SkylumeResource* cubemap = nullptr;
    const SkylumeResource* importedCubemap = nullptr;
};

}  // namespace skylume::test
