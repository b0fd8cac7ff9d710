#include "scenarios/scenarios.hpp"

#include "d3d11_fixture.hpp"

namespace skylume::test {
namespace {

/// The parameter selects a deferred context.
class D3D11Scenario : public D3D11Runtime, public testing::WithParamInterface<bool>, public ScenarioHost {
public:
    void SetUp() override {
        ASSERT_NO_FATAL_FAILURE(D3D11Runtime::SetUp());
        buffer_ = createBuffer(D3D11_BIND_SHADER_RESOURCE);
    }

    void TearDown() override {
        buffer_.Reset();
        D3D11Runtime::TearDown();
    }

    SkylumeContext& getContext() override { return *context; }

    SkylumeResult importBuffer(std::size_t byteOffset, std::size_t byteCount,
                               const SkylumeResource** buffer) override {
        return skylumeImportBufferD3D11(context, buffer_.Get(), static_cast<UINT>(byteOffset),
                                        static_cast<UINT>(byteCount), buffer);
    }

    void executeFrames(const std::vector<ScenarioFrame>& frames) override {
        ComPtr<ID3D11DeviceContext> deviceContext = immediateContext;
        if (GetParam()) {
            ASSERT_EQ(device->CreateDeferredContext(0, &deviceContext), S_OK);
        }
        for (const auto& [bytes, addPasses] : frames) {
            if (!bytes.empty()) {
                std::vector<std::byte> contents(bufferByteCount);
                std::memcpy(&contents[bufferByteOffset], bytes.data(), bytes.size());
                deviceContext->UpdateSubresource(buffer_.Get(), 0, nullptr, contents.data(), 0, 0);
            }
            ASSERT_SUCCESS(skylumeBeginFrameD3D11(context, deviceContext.Get()));
            addPasses();
            ASSERT_SUCCESS(skylumeEndFrame(context));
        }
        if (GetParam()) {
            ComPtr<ID3D11CommandList> commandList;
            ASSERT_EQ(deviceContext->FinishCommandList(FALSE, &commandList), S_OK);
            immediateContext->ExecuteCommandList(commandList.Get(), FALSE);
        }
    }

    std::vector<glm::vec4> readBuffer(const SkylumeResource& buffer) override {
        EXPECT_EQ(skylumeGetTextureD3D11(&buffer), nullptr);
        ComPtr<ID3D11Resource> resource;
        skylumeGetShaderResourceViewD3D11(&buffer)->GetResource(&resource);
        return readRows(resource.Get(), buffer.desc.width);
    }

protected:
    ComPtr<ID3D11Buffer> createBuffer(UINT bindFlags, UINT structureByteStride = 0) {
        const D3D11_BUFFER_DESC desc{
            .ByteWidth = bufferByteCount,
            .BindFlags = bindFlags,
            .MiscFlags = structureByteStride != 0 ? UINT{D3D11_RESOURCE_MISC_BUFFER_STRUCTURED} : 0,
            .StructureByteStride = structureByteStride};
        ComPtr<ID3D11Buffer> buffer;
        EXPECT_EQ(device->CreateBuffer(&desc, nullptr, &buffer), S_OK);
        return buffer;
    }

private:
    ComPtr<ID3D11Buffer> buffer_;
};

INSTANTIATE_TEST_SUITE_P(Deferred, D3D11Scenario, testing::Bool());

TEST_P(D3D11Scenario, TexelBuffers) {
    checkTexelBuffers(*this);
}

TEST_P(D3D11Scenario, LightsAndShadows) {
    checkLightsAndShadows(*this);
}

TEST_P(D3D11Scenario, BufferErrors) {
    checkBufferErrors(*this);
    for (const auto& [source, expectedText] :
         {std::pair(ComPtr<ID3D11Buffer>(), "source must not be null"),
          {createBuffer(D3D11_BIND_VERTEX_BUFFER), "D3D11_BIND_SHADER_RESOURCE"},
          {createBuffer(D3D11_BIND_SHADER_RESOURCE, 32), "STRUCTURED"}}) {
        const SkylumeResource* buffer = nullptr;
        EXPECT_EQ(skylumeImportBufferD3D11(context, source.Get(), 0, 32, &buffer),
                  SKYLUME_ERROR_INVALID_ARGUMENT);
        EXPECT_TRUE(std::string_view(skylumeGetErrorMessage()).contains(expectedText));
    }
}

}  // namespace
}  // namespace skylume::test
