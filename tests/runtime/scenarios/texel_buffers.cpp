#include <gtest/gtest.h>

#include <array>

#include "runtime/context.hpp"
#include "runtime_shaders/test_read_totals_comp.hpp"
#include "runtime_shaders/test_sum_buffers_comp.hpp"
#include "scenarios/scenarios.hpp"

namespace skylume::test {
namespace {

constexpr std::array<SkylumeBindingLayout, 4> sumBindings{{{1, SKYLUME_BINDING_SAMPLED_BUFFER},
                                                           {2, SKYLUME_BINDING_SAMPLED_BUFFER},
                                                           {15, SKYLUME_BINDING_SAMPLED_BUFFER},
                                                           {7, SKYLUME_BINDING_STORAGE_BUFFER}}};
constexpr runtime::Pass sumPass{&runtime_shaders::testSumBuffersComp, sumBindings};
constexpr std::array<SkylumeBindingLayout, 2> readBindings{
    {{1, SKYLUME_BINDING_SAMPLED_BUFFER}, {2, SKYLUME_BINDING_STORAGE_BUFFER}}};
constexpr runtime::Pass readPass{&runtime_shaders::testReadTotalsComp, readBindings};

using Texels = std::array<glm::vec4, 4>;

/// The components add up to 10 times `scale`.
constexpr Texels makeTexels(float scale) {
    return {{{scale, 0, 0, 0}, {0, 2 * scale, 0, 0}, {0, 0, 3 * scale, 0}, {0, 0, 0, 4 * scale}}};
}

std::span<const std::byte> getBytes(const Texels& texels) {
    return std::as_bytes(std::span(texels));
}

void expectBufferError(SkylumeResult result, SkylumeResult expectedResult, std::string_view expectedText) {
    EXPECT_EQ(result, expectedResult) << expectedText;
    EXPECT_TRUE(std::string_view(skylumeGetErrorMessage()).contains(expectedText))
        << skylumeGetErrorMessage();
}

}  // namespace

void checkTexelBuffers(ScenarioHost& host) {
    SkylumeContext& context = host.getContext();
    context.preparePass(sumPass);
    context.preparePass(readPass);
    constexpr SkylumeFormat float4 = SKYLUME_FORMAT_RGBA32_FLOAT;
    const auto staticValues = context.createResource({"static", SKYLUME_RESOURCE_STATIC_BUFFER, float4, 4});
    const auto dynamicValues =
        context.createResource({"dynamic", SKYLUME_RESOURCE_DYNAMIC_BUFFER, float4, 7});
    const auto totals =
        context.createResource({"totals", SKYLUME_RESOURCE_STORAGE_BUFFER, SKYLUME_FORMAT_R32_UINT, 4});
    const auto results = context.createResource({"results", SKYLUME_RESOURCE_STORAGE_BUFFER, float4, 4});
    const SkylumeResource* imported = nullptr;
    ASSERT_EQ(host.importBuffer(host.bufferByteOffset, sizeof(Texels), &imported), SKYLUME_SUCCESS)
        << skylumeGetErrorMessage();

    const auto dispatchSum = [&](int totalIndex, bool clearsTotals = false) {
        context.dispatchPass(sumPass,
                             {{staticValues.get()}, {dynamicValues.get()}, {imported}, {totals.get()}},
                             glm::ivec4(totalIndex, clearsTotals, 0, 0), {1, 1, 1});
    };
    constexpr Texels staticTexels = makeTexels(1);
    constexpr std::array dynamicTexels{makeTexels(10), makeTexels(20), makeTexels(30), makeTexels(40)};
    constexpr std::array importedTexels{makeTexels(100), makeTexels(200), makeTexels(300)};
    const auto uploadAndSum = [&](int index) {
        context.scheduleUpload(*dynamicValues, getBytes(dynamicTexels[index]));
        if (index == 0) {
            context.scheduleUpload(*staticValues, getBytes(staticTexels));
            dispatchSum(0, /*clearsTotals=*/true);
        }
        dispatchSum(index);
    };
    host.executeFrames({{getBytes(importedTexels[0]), [&] { uploadAndSum(0); }},
                        {getBytes(importedTexels[1]), [&] { uploadAndSum(1); }},
                        {getBytes(importedTexels[2]), [&] { uploadAndSum(2); }}});
    // One frame has only an upload, which reuses staging memory, and the next has only dispatches.
    const auto sumAndRead = [&] {
        dispatchSum(3);
        context.dispatchPass(readPass, {{totals.get()}, {results.get()}}, glm::vec4(0.1F), {1, 1, 1});
    };
    host.executeFrames({{{}, [&] { context.scheduleUpload(*dynamicValues, getBytes(dynamicTexels[3])); }},
                        {{}, sumAndRead}});

    const std::vector<glm::vec4> actual = host.readBuffer(*results);
    for (std::size_t index = 0; const double expected : {111, 221, 331, 341}) {
        EXPECT_NEAR(actual.at(index++).w, expected, 0.01);
    }
    EXPECT_EQ(host.readBuffer(*dynamicValues).at(3).w, dynamicTexels[3][3].w);
    skylumeReleaseBuffer(&context, imported);
}

void checkBufferErrors(ScenarioHost& host) {
    constexpr SkylumeResult invalid = SKYLUME_ERROR_INVALID_ARGUMENT;
    const SkylumeResource* buffer = nullptr;
    expectBufferError(host.importBuffer(0, 16, nullptr), invalid, "buffer must not be null");
    expectBufferError(host.importBuffer(0, 0, &buffer), invalid, "byteCount must be from 16");
    expectBufferError(host.importBuffer(0, 24, &buffer), invalid, "byteCount must be a multiple of 16");
    expectBufferError(host.importBuffer(1, 16, &buffer), invalid, "byteOffset must be a multiple of");
    expectBufferError(host.importBuffer(host.bufferByteOffset, host.bufferByteCount, &buffer), invalid,
                      "exceeds the buffer's size");
    EXPECT_EQ(buffer, nullptr);

    const auto createLargestBuffer = [](SkylumeContext& context) {
        static_cast<void>(context.createResource(
            {"largest buffer", SKYLUME_RESOURCE_STORAGE_BUFFER, SKYLUME_FORMAT_RGBA32_FLOAT, UINT32_MAX}));
    };
    expectBufferError(runtime::runOnContext(&host.getContext(), createLargestBuffer),
                      SKYLUME_ERROR_UNSUPPORTED_DEVICE, "largest buffer");
}

}  // namespace skylume::test
