#include <algorithm>
#include <cstdlib>
#include <glm/geometric.hpp>
#include <glm/gtc/type_ptr.hpp>

#include "d3d11_fixture.hpp"

namespace skylume::test {
namespace {

void expectFailure(SkylumeResult result, SkylumeResult expectedResult, const char* expectedText) {
    EXPECT_EQ(result, expectedResult);
    EXPECT_PRED_FORMAT2(testing::IsSubstring, expectedText, skylumeGetErrorMessage());
}

/// The radiance of the test's cubemap is this with an `amplitude` of 0.9. A convolution changes only
/// `amplitude`.
glm::vec3 computeLinearRadiance(glm::vec3 direction, float amplitude) {
    return 1.0F + amplitude * direction;
}

float computeMaxError(const std::vector<glm::vec3>& texels, std::size_t faceSize, float amplitude) {
    float maxError = 0;
    for (std::size_t index = 0; index < texels.size(); ++index) {
        const float error = glm::distance(
            texels[index], computeLinearRadiance(computeTexelDirection(index, faceSize), amplitude));
        maxError = std::isnan(error) ? INFINITY : std::max(maxError, error);
    }
    return maxError;
}

class D3D11Prefilter : public D3D11Runtime {
protected:
    static constexpr UINT faceSize = 16;
    static constexpr float amplitude = 0.9F;

    void SetUp() override {
        ASSERT_NO_FATAL_FAILURE(D3D11Runtime::SetUp());
        const SkylumePrefilterDesc desc{.faceSize = faceSize, .levelCount = 3};
        ASSERT_SUCCESS(skylumeCreatePrefilter(context, &desc, &prefilter));
        ASSERT_SUCCESS(skylumeGetPrefilterResources(prefilter, &resources));

        // The view starts at level 1, and level 0 stays black.
        const ComPtr<ID3D11Texture2D> texture = createCubeTexture(2 * faceSize);
        std::vector<glm::vec4> texels;
        texels.reserve(6 * faceSize * faceSize);
        for (UINT index = 0; index < 6 * faceSize * faceSize; ++index) {
            texels.emplace_back(computeLinearRadiance(computeTexelDirection(index, faceSize), amplitude), 1);
        }
        for (UINT face = 0; face < 6; ++face) {
            immediateContext->UpdateSubresource(texture.Get(), 2 * face + 1, nullptr,
                                                &texels[face * faceSize * faceSize],
                                                faceSize * sizeof(glm::vec4), 0);
        }
        ASSERT_SUCCESS(skylumeImportCubemapD3D11(context, createCubeView(texture.Get(), 1).Get(), &source));
    }

    void recordPrefilter(ID3D11DeviceContext* deviceContext) {
        ASSERT_SUCCESS(skylumeBeginFrameD3D11(context, deviceContext));
        ASSERT_SUCCESS(skylumePrefilterCubemap(prefilter, source));
        ASSERT_SUCCESS(skylumeEndFrame(context));
    }

    void expectPrefilteredSource() {
        // At roughness 1 the kernel is a cosine lobe, which scales the linear band by 2/3.
        constexpr float diffuseAmplitude = amplitude * 2 / 3;
        EXPECT_LT(computeMaxError(readCubemap(resources.radiance, 0), faceSize, amplitude), 0.01F);
        EXPECT_LT(computeMaxError(readCubemap(resources.radiance, 2), faceSize / 4, diffuseAmplitude), 0.03F);
        const std::vector<glm::vec4> ambient = readConstantBuffer(resources.constants);
        EXPECT_LT(glm::distance(glm::vec3(ambient[9]), computeLinearRadiance({0, 1, 0}, diffuseAmplitude)),
                  0.01F);
        EXPECT_LT(glm::distance(glm::vec3(ambient[10]), computeLinearRadiance({0, -1, 0}, diffuseAmplitude)),
                  0.01F);
    }

    const SkylumeResource* source = nullptr;
    SkylumePrefilterResources resources{};
};

TEST_F(D3D11Prefilter, RecordsToDeferredContext) {
    EXPECT_EQ(source->desc.width, faceSize);
    ComPtr<ID3D11DeviceContext> deferredContext;
    ASSERT_EQ(device->CreateDeferredContext(0, &deferredContext), S_OK);
    recordPrefilter(deferredContext.Get());
    ComPtr<ID3D11CommandList> commandList;
    ASSERT_EQ(deferredContext->FinishCommandList(FALSE, &commandList), S_OK);
    immediateContext->ExecuteCommandList(commandList.Get(), FALSE);
    expectPrefilteredSource();
}

TEST_F(D3D11Prefilter, ReadsSourceThatIsBoundAsRenderTarget) {
    D3D11_RENDER_TARGET_VIEW_DESC desc{.ViewDimension = D3D11_RTV_DIMENSION_TEXTURE2DARRAY};
    desc.Texture2DArray = {1, 5, 1};
    ComPtr<ID3D11RenderTargetView> target;
    ASSERT_EQ(device->CreateRenderTargetView(skylumeGetTextureD3D11(source), &desc, &target), S_OK);
    immediateContext->OMSetRenderTargets(1, target.GetAddressOf(), nullptr);
    recordPrefilter(immediateContext.Get());

    ComPtr<ID3D11RenderTargetView> restoredTarget;
    immediateContext->OMGetRenderTargets(1, &restoredTarget, nullptr);
    EXPECT_EQ(restoredTarget.Get(), target.Get());
    expectPrefilteredSource();
}

TEST_F(D3D11Prefilter, RestoresShaderResourcesOfAllStages) {
    using Context = ID3D11DeviceContext;
    const std::pair<decltype(&Context::VSSetShaderResources), decltype(&Context::VSGetShaderResources)>
        stages[] = {{&Context::VSSetShaderResources, &Context::VSGetShaderResources},
                    {&Context::HSSetShaderResources, &Context::HSGetShaderResources},
                    {&Context::DSSetShaderResources, &Context::DSGetShaderResources},
                    {&Context::GSSetShaderResources, &Context::GSGetShaderResources},
                    {&Context::PSSetShaderResources, &Context::PSGetShaderResources},
                    {&Context::CSSetShaderResources, &Context::CSGetShaderResources}};
    std::array<ID3D11ShaderResourceView*, D3D11_COMMONSHADER_INPUT_RESOURCE_SLOT_COUNT> views{};
    views.front() = views.back() = skylumeGetShaderResourceViewD3D11(resources.radiance);
    for (const auto& [setViews, getViews] : stages) {
        (immediateContext.Get()->*setViews)(0, static_cast<UINT>(views.size()), views.data());
    }
    recordPrefilter(immediateContext.Get());

    for (const auto& [setViews, getViews] : stages) {
        for (UINT slot = 0; slot < views.size(); ++slot) {
            ComPtr<ID3D11ShaderResourceView> view;
            (immediateContext.Get()->*getViews)(slot, 1, &view);
            EXPECT_EQ(view.Get(), views[slot]) << "slot " << slot;
        }
    }
    expectPrefilteredSource();
}

TEST_F(D3D11Prefilter, RestoresComputeStateAndPredicate) {
    ComPtr<ID3D11DeviceContext1> deviceContext;
    ASSERT_EQ(immediateContext.As(&deviceContext), S_OK);
    const D3D11_BUFFER_DESC bufferDesc{.ByteWidth = 1024, .BindFlags = D3D11_BIND_CONSTANT_BUFFER};
    ComPtr<ID3D11Buffer> buffer;
    ASSERT_EQ(device->CreateBuffer(&bufferDesc, nullptr, &buffer), S_OK);
    const std::array<UINT, 2> range{16, 32};
    deviceContext->CSSetConstantBuffers1(0, 1, buffer.GetAddressOf(), range.data(), &range[1]);
    // This view conflicts with the runtime's reads of `source`.
    D3D11_UNORDERED_ACCESS_VIEW_DESC viewDesc{.ViewDimension = D3D11_UAV_DIMENSION_TEXTURE2DARRAY};
    viewDesc.Texture2DArray = {1, 0, 6};
    ComPtr<ID3D11UnorderedAccessView> view;
    ASSERT_EQ(device->CreateUnorderedAccessView(skylumeGetTextureD3D11(source), &viewDesc, &view), S_OK);
    deviceContext->CSSetUnorderedAccessViews(7, 1, view.GetAddressOf(), nullptr);
    ID3D11SamplerState* const sampler = skylumeGetSamplerD3D11(context);
    deviceContext->CSSetSamplers(1, 1, &sampler);
    const D3D11_QUERY_DESC predicateDesc{.Query = D3D11_QUERY_OCCLUSION_PREDICATE};
    ComPtr<ID3D11Predicate> predicate;
    ASSERT_EQ(device->CreatePredicate(&predicateDesc, &predicate), S_OK);
    deviceContext->Begin(predicate.Get());
    deviceContext->End(predicate.Get());
    deviceContext->SetPredication(predicate.Get(), FALSE);
    recordPrefilter(deviceContext.Get());

    ComPtr<ID3D11ComputeShader> restoredShader;
    deviceContext->CSGetShader(&restoredShader, nullptr, nullptr);
    EXPECT_EQ(restoredShader.Get(), nullptr);
    ComPtr<ID3D11Buffer> restoredBuffer;
    std::array<UINT, 2> restoredRange{};
    deviceContext->CSGetConstantBuffers1(0, 1, &restoredBuffer, restoredRange.data(), &restoredRange[1]);
    EXPECT_EQ(restoredBuffer.Get(), buffer.Get());
    EXPECT_EQ(restoredRange, range);
    ComPtr<ID3D11UnorderedAccessView> restoredView;
    deviceContext->CSGetUnorderedAccessViews(7, 1, &restoredView);
    EXPECT_EQ(restoredView.Get(), view.Get());
    ComPtr<ID3D11SamplerState> restoredSampler;
    deviceContext->CSGetSamplers(1, 1, &restoredSampler);
    EXPECT_EQ(restoredSampler.Get(), sampler);
    ComPtr<ID3D11Predicate> restoredPredicate;
    deviceContext->GetPredication(&restoredPredicate, nullptr);
    EXPECT_EQ(restoredPredicate.Get(), predicate.Get());

    deviceContext->SetPredication(nullptr, FALSE);
    expectPrefilteredSource();
}

class D3D11Sky : public D3D11Runtime {
protected:
    static constexpr UINT faceSize = 32;
    static constexpr UINT faceTexelCount = faceSize * faceSize;

    void SetUp() override {
        ASSERT_NO_FATAL_FAILURE(D3D11Runtime::SetUp());
        const SkylumeSkyDesc desc{.quality = SKYLUME_QUALITY_PREVIEW, .minKeyframeInterval = 4};
        ASSERT_SUCCESS(skylumeCreateSky(context, &desc, &sky));
        ASSERT_SUCCESS(skylumeCreateCubemap(context, faceSize, &cubemap));
        parameters.time = skylumeComputeTime(2026, 6, 21, 9);
        parameters.sunClearing = 1;
    }

    std::vector<glm::vec3> renderFrame(SkylumeDiscs discs, bool converges,
                                       const SkylumeSkyParameters* nextParameters = nullptr) {
        EXPECT_EQ(skylumeBeginFrameD3D11(context, immediateContext.Get()), SKYLUME_SUCCESS);
        EXPECT_EQ(converges ? skylumeConvergeSky(sky, &parameters, nextParameters, nullptr)
                            : skylumeUpdateSky(sky, &parameters, nullptr),
                  SKYLUME_SUCCESS);
        EXPECT_EQ(skylumeRenderSkyCubemap(sky, cubemap, discs), SKYLUME_SUCCESS);
        EXPECT_EQ(skylumeEndFrame(context), SKYLUME_SUCCESS);
        return readCubemap(cubemap, 0);
    }

    void expectDaylight(const std::vector<glm::vec3>& texels) {
        SkylumeEphemeris ephemeris{};
        ASSERT_SUCCESS(skylumeComputeEphemeris(&parameters, nullptr, nullptr, &ephemeris));
        const glm::vec3 sunDirection = glm::make_vec3(ephemeris.sunDirection);
        const glm::vec3 lightColor = glm::make_vec3(ephemeris.lightColor);
        SkylumeSkyResources resources{};
        ASSERT_SUCCESS(skylumeGetSkyResources(sky, &resources));
        const std::vector<glm::vec4> constants = readConstantBuffer(resources.constants);
        EXPECT_LT(glm::distance(glm::vec3(constants[0]), sunDirection), 1e-4F);
        EXPECT_LT(glm::distance(glm::vec3(constants[1]), lightColor), 0.02F * glm::length(lightColor));

        EXPECT_TRUE(
            std::ranges::all_of(texels, [](glm::vec3 texel) { return texel.g > 0 && texel.g < 65504; }));
        const auto brightest = std::ranges::max_element(texels, {}, [](glm::vec3 texel) { return texel.g; });
        EXPECT_LT(glm::distance(computeTexelDirection(brightest - texels.begin(), faceSize), sunDirection),
                  2.0F / faceSize);
        const auto computeFraction = [&](UINT face, auto predicate) {
            const auto first = texels.begin() + face * faceTexelCount;
            return static_cast<float>(std::count_if(first, first + faceTexelCount, predicate)) /
                   faceTexelCount;
        };
        const float blueFraction =
            computeFraction(2, [](glm::vec3 texel) { return texel.b > 1.5F * texel.r; });
        EXPECT_GT(blueFraction, 0.2F);
        EXPECT_LT(blueFraction, 0.95F) << "the +Y face has no clouds";
        EXPECT_EQ(computeFraction(3, [](glm::vec3 texel) { return texel.g > texel.b; }), 1)
            << "the ground is not green";
    }

    const SkylumeResource* cubemap = nullptr;
    SkylumeSkyParameters parameters = skylumeGetDefaultSkyParameters();
};

float computeRelativeError(const std::vector<glm::vec3>& texels, const std::vector<glm::vec3>& expected) {
    float errorSum = 0;
    float expectedSum = 0;
    for (std::size_t index = 0; index < texels.size(); ++index) {
        errorSum += glm::distance(texels[index], expected[index]);
        expectedSum += glm::length(expected[index]);
    }
    return errorSum / expectedSum;
}

// One test, because compiling the sky's shaders takes a software driver longer than running them.
TEST_F(D3D11Sky, ConvergesAndFollowsDriftingClouds) {
    expectDaylight(renderFrame(SKYLUME_DISCS_ALL, true));

    // The clouds drift fast enough that the last frame shows only keyframes that were built incrementally.
    constexpr double driftPerFrame = 15;
    SkylumeSkyParameters nextParameters = parameters;
    nextParameters.cloudOffset[0] += driftPerFrame;
    const std::vector<glm::vec3> initial = renderFrame(SKYLUME_DISCS_NONE, true, &nextParameters);
    std::vector<glm::vec3> updated;
    for (int frame = 0; frame < 12; ++frame) {
        parameters.cloudOffset[0] += driftPerFrame;
        updated = renderFrame(SKYLUME_DISCS_NONE, false);
    }
    const std::vector<glm::vec3> converged = renderFrame(SKYLUME_DISCS_NONE, true);
    EXPECT_LT(computeRelativeError(updated, converged), 0.25F * computeRelativeError(initial, converged));
}

TEST_F(D3D11Runtime, RejectsDeviceBelowFeatureLevel11) {
    const ComPtr<ID3D11Device> oldDevice = createD3D11Device(D3D_FEATURE_LEVEL_10_1);
    const SkylumeD3D11Desc desc{.device = oldDevice.Get()};
    SkylumeContext* oldContext = nullptr;
    expectFailure(skylumeCreateContextD3D11(&desc, &oldContext), SKYLUME_ERROR_UNSUPPORTED_DEVICE,
                  "feature level 10_1");
    EXPECT_EQ(oldContext, nullptr);
    EXPECT_EQ(countReferences(oldDevice.Get()), 1U);

    ComPtr<ID3D11DeviceContext> foreignContext;
    oldDevice->GetImmediateContext(&foreignContext);
    expectFailure(skylumeBeginFrameD3D11(context, foreignContext.Get()), SKYLUME_ERROR_INVALID_ARGUMENT,
                  "deviceContext does not belong");
}

TEST_F(D3D11Runtime, RejectsInvalidArguments) {
    const SkylumeD3D11Desc desc{};
    SkylumeContext* otherContext = nullptr;
    expectFailure(skylumeCreateContextD3D11(&desc, &otherContext), SKYLUME_ERROR_INVALID_ARGUMENT,
                  "desc.device");
    expectFailure(skylumeBeginFrame(context), SKYLUME_ERROR_INVALID_ARGUMENT, "skylumeBeginFrameD3D11");
    expectFailure(skylumeBeginFrameD3D11(context, nullptr), SKYLUME_ERROR_INVALID_ARGUMENT, "deviceContext");

    D3D11_SHADER_RESOURCE_VIEW_DESC viewDesc{.ViewDimension = D3D11_SRV_DIMENSION_TEXTURE2DARRAY};
    viewDesc.Texture2DArray = {0, 1, 0, 6};
    ComPtr<ID3D11ShaderResourceView> arrayView;
    ASSERT_EQ(device->CreateShaderResourceView(createCubeTexture(2).Get(), &viewDesc, &arrayView), S_OK);
    const SkylumeResource* cubemap = nullptr;
    expectFailure(skylumeImportCubemapD3D11(context, nullptr, &cubemap), SKYLUME_ERROR_INVALID_ARGUMENT,
                  "view");
    expectFailure(skylumeImportCubemapD3D11(context, arrayView.Get(), &cubemap),
                  SKYLUME_ERROR_INVALID_ARGUMENT, "TEXTURECUBE");

    ASSERT_SUCCESS(skylumeCreateCubemap(context, 1, &cubemap));
    EXPECT_EQ(skylumeGetConstantBufferD3D11(cubemap), nullptr);
    EXPECT_EQ(skylumeGetShaderResourceViewD3D11(nullptr), nullptr);
    EXPECT_EQ(skylumeGetSamplerD3D11(nullptr), nullptr);
}

TEST_F(D3D11Runtime, LeaksNothingWhenAnyAllocationFails) {
    struct Counters {
        int remainingCount = 0;
        int liveCount = 0;
    } counters;
    const SkylumeD3D11Desc desc{
        .device = device.Get(),
        .host = {.allocate = [](void* userData, size_t byteCount, size_t alignment) -> void* {
                     auto& state = *static_cast<Counters*>(userData);
                     if (state.remainingCount-- <= 0) {
                         return nullptr;
                     }
                     ++state.liveCount;
                     return _aligned_malloc(byteCount, alignment);
                 },
                 .deallocate =
                     [](void* userData, void* address) {
                         --static_cast<Counters*>(userData)->liveCount;
                         _aligned_free(address);
                     },
                 .userData = &counters}};
    const ComPtr<ID3D11ShaderResourceView> view = createCubeView(createCubeTexture(2).Get(), 0);
    const SkylumePrefilterDesc prefilterDesc{.faceSize = 16};
    const ULONG referenceCount = countReferences(device.Get());
    SkylumeResult result = SKYLUME_ERROR_OUT_OF_MEMORY;
    int allocationLimit = 0;
    for (; result == SKYLUME_ERROR_OUT_OF_MEMORY; ++allocationLimit) {
        counters.remainingCount = allocationLimit;
        SkylumeContext* limitedContext = nullptr;
        SkylumePrefilter* limitedPrefilter = nullptr;
        const SkylumeResource* cubemap = nullptr;
        result = skylumeCreateContextD3D11(&desc, &limitedContext);
        if (result == SKYLUME_SUCCESS) {
            result = skylumeImportCubemapD3D11(limitedContext, view.Get(), &cubemap);
        }
        if (result == SKYLUME_SUCCESS) {
            result = skylumeCreatePrefilter(limitedContext, &prefilterDesc, &limitedPrefilter);
        }
        skylumeDestroyPrefilter(limitedPrefilter);
        skylumeDestroyContext(limitedContext);
        ASSERT_EQ(counters.liveCount, 0) << "allocationLimit " << allocationLimit;
        ASSERT_EQ(countReferences(view.Get()), 1U) << "allocationLimit " << allocationLimit;
        ASSERT_EQ(countReferences(device.Get()), referenceCount) << "allocationLimit " << allocationLimit;
    }
    EXPECT_EQ(result, SKYLUME_SUCCESS);
    EXPECT_GT(allocationLimit, 4);
}

}  // namespace
}  // namespace skylume::test
