#pragma once

#include <gtest/gtest.h>

#include <ostream>
#include <vector>

#include "render/gpu/device.hpp"

namespace skylume {

inline std::ostream& operator<<(std::ostream& stream, const Rgba& color) {
    return stream << '(' << color.r << ", " << color.g << ", " << color.b << ", " << color.a << ')';
}

}  // namespace skylume

namespace skylume::gpu {

/// The conformance tests of gpu::Device. Each platform's build runs them on its default backend.
class DeviceTest : public testing::Test {
protected:
    void TearDown() override { getDevice().waitIdle(); }
    static void TearDownTestSuite() { getSharedDevice().reset(); }

    static Device& getDevice() {
        if (!getSharedDevice()) {
            getSharedDevice() = createDevice();
        }
        return *getSharedDevice();
    }

    /// Reads back an rgba32f texture.
    static std::vector<Rgba> readTexels(const Texture& texture, Subresource subresource = {}) {
        std::vector<Rgba> texels(computeHostLayout(texture.getDesc(), subresource.level).getByteCount() /
                                 sizeof(Rgba));
        getDevice().readTexture(texture, subresource, std::as_writable_bytes(std::span(texels)));
        return texels;
    }

    /// Samples `source` with a test_sample shader. `coordinates` holds the texture coordinates, and the mip
    /// level in w.
    static Rgba sampleResource(const Shader& shader, const decltype(Binding::resource)& source,
                               const std::array<float, 4>& coordinates) {
        const auto result = getDevice().createTexture(
            {.extent = {1, 1}, .format = Format::rgba32f, .usage = TextureUsage::storage});
        getDevice().executePass(ComputePass{
            .shader = &shader,
            .bindings = {{0, makeUniformData(coordinates)}, {1, source}, {2, StorageTexture{result.get()}}}});
        return readTexels(*result).front();
    }

private:
    static std::unique_ptr<Device>& getSharedDevice() {
        static std::unique_ptr<Device> instance;
        return instance;
    }
};

}  // namespace skylume::gpu
