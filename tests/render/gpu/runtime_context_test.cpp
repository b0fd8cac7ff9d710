#include "render/gpu/runtime_context.hpp"

#include "render/gpu/device_fixture.hpp"
#include "runtime/context.hpp"
#include "shaders/test_runtime_read_comp.hpp"
#include "shaders/test_runtime_write_comp.hpp"
#include "skylume/error.hpp"

namespace skylume::gpu {
namespace {

constexpr std::array<SkylumeBindingLayout, 4> writeBindings{{{1, SKYLUME_BINDING_STORAGE_TEXTURE},
                                                             {2, SKYLUME_BINDING_STORAGE_TEXTURE},
                                                             {3, SKYLUME_BINDING_STORAGE_BUFFER},
                                                             {4, SKYLUME_BINDING_STORAGE_TEXTURE}}};
constexpr runtime::Pass writePass{&shaders::testRuntimeWriteComp, writeBindings};

class RuntimeOnDevice : public DeviceTest {
protected:
    std::string getErrorMessage(SkylumeResult result) {
        try {
            runtime_.check(result);
        } catch (const Error& error) {
            return error.what();
        }
        return {};
    }

    RuntimeContext runtime_{getDevice()};
};

TEST_F(RuntimeOnDevice, PassesWriteArrayLevelsCountersAndConstantBuffers) {
    SkylumeContext& context = *runtime_.get();
    const auto layers = context.createResource(
        {"layers", SKYLUME_RESOURCE_TEXTURE_2D_ARRAY, SKYLUME_FORMAT_RGBA32_FLOAT, 2, 2, 3, 2});
    const auto constants = context.createResource(
        {"constants", SKYLUME_RESOURCE_CONSTANT_BUFFER, SKYLUME_FORMAT_RGBA32_FLOAT, 2});
    const auto counter =
        context.createResource({"counter", SKYLUME_RESOURCE_TEXTURE_2D, SKYLUME_FORMAT_R32_UINT, 1});
    context.preparePass(writePass);
    runtime_.executeFrame([&] {
        for (const float index : {0.0F, 1.0F, 2.0F}) {
            context.dispatchPass(writePass,
                                 {{layers.get(), 0}, {layers.get(), 1}, {constants.get()}, {counter.get()}},
                                 Rgba{5, 6, 7, index}, {1, 1, 1});
        }
        return SKYLUME_SUCCESS;
    });

    std::array<Rgba, 2> rows{};
    runtime_.readConstants(*constants, std::as_writable_bytes(std::span(rows)));
    EXPECT_EQ(rows, (std::array{Rgba{5, 6, 7, 2}, Rgba{3, 3, 3, 3}}));
    EXPECT_EQ(readTexels(RuntimeContext::getTexture(*layers), {.layer = 2}).at(3), (Rgba{5, 6, 7, 2}));

    const auto result = getDevice().createTexture(
        {.extent = {1, 1}, .format = Format::rgba32f, .usage = TextureUsage::storage});
    getDevice().executePass(ComputePass{.shader = &shaders::testRuntimeReadComp,
                                        .bindings = {RuntimeContext::bindResource(1, *constants),
                                                     {2, StorageTexture{result.get()}},
                                                     RuntimeContext::bindResource(15, *layers)}});
    EXPECT_EQ(readTexels(*result).front(), (Rgba{13, 15, 17, 7}));
}

TEST_F(RuntimeOnDevice, AnErrorHasTheRuntimesMessageAndEndsTheFrame) {
    const SkylumeResource* cubemap = nullptr;
    const auto createEmptyCubemap = [&] { return skylumeCreateCubemap(runtime_.get(), 0, &cubemap); };
    EXPECT_TRUE(getErrorMessage(createEmptyCubemap()).contains("faceSize"));
    EXPECT_THROW(runtime_.executeFrame(createEmptyCubemap), Error);
    EXPECT_NO_THROW(runtime_.executeFrame([] { return SKYLUME_SUCCESS; }));
}

TEST_F(RuntimeOnDevice, ADeviceFailureThrowsTheDevicesError) {
    const std::string message =
        getErrorMessage(runtime::runOnContext(runtime_.get(), [](SkylumeContext& context) {
            static_cast<void>(context.createResource(
                {"too wide", SKYLUME_RESOURCE_TEXTURE_2D, SKYLUME_FORMAT_RGBA8_UNORM, 1000000}));
        }));
    EXPECT_TRUE(message.contains("1000000x1 texture")) << message;
}

TEST_F(RuntimeOnDevice, ImportsACubemapWithoutOwningIt) {
    const auto cubemap = getDevice().createTexture(
        {.extent = {4, 4}, .format = Format::rgba32f, .dimension = TextureDimension::cube});
    const SkylumeResource* imported = runtime_.importCubemap(*cubemap);
    EXPECT_EQ(&RuntimeContext::getTexture(*imported), cubemap.get());
    skylumeDestroyCubemap(runtime_.get(), imported);
    EXPECT_EQ(readTexels(*cubemap).size(), 16U);
}

}  // namespace
}  // namespace skylume::gpu
