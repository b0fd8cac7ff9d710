#include "dispatch_contract.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <map>
#include <set>
#include <string>

namespace skylume::test {
namespace {

using Declarations = std::map<std::uint32_t, std::string_view>;

/// The lines of the GLSL that declare a binding, by slot. The compiler removes unused bindings.
Declarations parseDeclarations(const SkylumePipelineDesc& desc) {
    constexpr std::string_view keyword = "binding = ";
    const std::string_view glsl(desc.glsl, desc.glslByteCount);
    const std::string_view header = glsl.substr(0, glsl.find("void main()"));
    Declarations declarations;
    for (std::size_t start = header.find(keyword); start != header.npos;
         start = header.find(keyword, start)) {
        start += keyword.size();
        const std::string_view line = header.substr(start, header.find('\n', start) - start);
        EXPECT_TRUE(declarations.emplace(std::stoul(std::string(line)), line).second) << line;
    }
    return declarations;
}

bool isStorage(const SkylumeBindingLayout& layout) {
    return layout.type == SKYLUME_BINDING_STORAGE_TEXTURE || layout.type == SKYLUME_BINDING_STORAGE_BUFFER;
}

bool isSampled(const SkylumeBindingLayout& layout) {
    return layout.type == SKYLUME_BINDING_SAMPLED_TEXTURE || layout.type == SKYLUME_BINDING_SAMPLED_BUFFER;
}

bool allowsBinding(SkylumeResourceType resource, SkylumeBindingType binding) {
    switch (resource) {
        case SKYLUME_RESOURCE_CONSTANT_BUFFER:
            return binding == SKYLUME_BINDING_CONSTANT_BUFFER || binding == SKYLUME_BINDING_STORAGE_BUFFER;
        case SKYLUME_RESOURCE_STORAGE_BUFFER:
            return binding == SKYLUME_BINDING_SAMPLED_BUFFER || binding == SKYLUME_BINDING_STORAGE_BUFFER;
        case SKYLUME_RESOURCE_DYNAMIC_BUFFER:
        case SKYLUME_RESOURCE_STATIC_BUFFER:
            return binding == SKYLUME_BINDING_SAMPLED_BUFFER;
        default:
            return binding == SKYLUME_BINDING_SAMPLED_TEXTURE || binding == SKYLUME_BINDING_STORAGE_TEXTURE;
    }
}

/// The part of a GLSL declaration that `resource` requires when it is bound as `type`.
std::string getExpectedDeclaration(SkylumeBindingType type, const SkylumeResourceDesc& resource) {
    constexpr std::array samplerTypes{"2D ",     "2DArray ", "3D ",     "Cube ",
                                      "invalid", "Buffer ",  "Buffer ", "Buffer "};
    constexpr std::array imageTypes{"2D ",     "2DArray ", "3D ",     "2DArray ",
                                    "Buffer ", "Buffer ",  "invalid", "invalid"};
    constexpr std::array imageFormats{"rgba16f) uniform writeonly ", "rgba32f) uniform writeonly ",
                                      "rgba8) uniform writeonly ", " u"};
    switch (type) {
        case SKYLUME_BINDING_SAMPLED_TEXTURE:
            return std::string(" sampler") + samplerTypes[resource.type];
        case SKYLUME_BINDING_SAMPLED_BUFFER:
            return std::string(resource.format == SKYLUME_FORMAT_R32_UINT ? " usampler" : " sampler") +
                   samplerTypes[resource.type];
        case SKYLUME_BINDING_CONSTANT_BUFFER:
            return "std140) uniform ";
        default:
            return std::string(imageFormats[resource.format]) + "image" + imageTypes[resource.type];
    }
}

void checkBinding(const SkylumeBindingLayout& layout, const SkylumeBinding& binding,
                  const Declarations& declarations) {
    const SkylumeResourceDesc& resource = binding.resource->desc;
    SCOPED_TRACE(resource.name);
    EXPECT_TRUE(allowsBinding(resource.type, layout.type));
    EXPECT_LT(binding.level, isStorage(layout) ? resource.levelCount : 1);
    EXPECT_FALSE(layout.type == SKYLUME_BINDING_SAMPLED_TEXTURE &&
                 resource.format == SKYLUME_FORMAT_R32_UINT);
    if (const auto declaration = declarations.find(layout.slot); declaration != declarations.end()) {
        const std::string expected = getExpectedDeclaration(layout.type, resource);
        EXPECT_TRUE(declaration->second.contains(expected)) << declaration->second << " lacks " << expected;
    }
}

/// The resources that a sequence of dispatches accesses.
struct Accesses {
    std::set<const SkylumeResource*> reads;
    std::map<const SkylumeResource*, std::uint32_t> writtenLevelMasks;

    void addDispatch(const SkylumeDispatch& dispatch) {
        for (std::uint32_t i = 0; i < dispatch.pipeline->desc.bindingCount; ++i) {
            const SkylumeBinding& binding = dispatch.bindings[i];
            if (isStorage(dispatch.pipeline->desc.bindings[i])) {
                writtenLevelMasks[binding.resource] |= 1U << binding.level;
            } else {
                reads.insert(binding.resource);
            }
        }
    }

    [[nodiscard]] bool writesInputs(const Accesses& other) const {
        return std::ranges::any_of(other.reads,
                                   [this](const auto* read) { return writtenLevelMasks.contains(read); });
    }

    [[nodiscard]] bool conflictsWith(const Accesses& other) const {
        const bool writesSameLevel = std::ranges::any_of(other.writtenLevelMasks, [this](const auto& write) {
            const auto own = writtenLevelMasks.find(write.first);
            return own != writtenLevelMasks.end() && (own->second & write.second) != 0;
        });
        return writesSameLevel || writesInputs(other) || other.writesInputs(*this);
    }
};

void checkArguments(const SkylumeDispatch& dispatch) {
    const std::uint32_t byteCount = dispatch.constantByteCount;
    EXPECT_NE(dispatch.constants, nullptr);
    EXPECT_TRUE(byteCount % 16 == 0 && byteCount >= 16 && byteCount <= SKYLUME_MAX_CONSTANT_BYTES)
        << byteCount;
    for (const std::uint32_t groupCount : dispatch.groupCounts) {
        // The limit that all three graphics APIs guarantee.
        EXPECT_TRUE(groupCount >= 1 && groupCount <= 65535) << groupCount;
    }
    const SkylumePipelineDesc& pipeline = dispatch.pipeline->desc;
    const Declarations declarations = parseDeclarations(pipeline);
    for (std::uint32_t i = 0; i < pipeline.bindingCount; ++i) {
        checkBinding(pipeline.bindings[i], dispatch.bindings[i], declarations);
    }
}

}  // namespace

void checkPipeline(const SkylumePipelineDesc& desc) {
    SCOPED_TRACE(desc.name);
    std::array<std::uint32_t, 2> magicAndVersion{};
    ASSERT_GT(desc.spirvByteCount, sizeof(magicAndVersion));
    std::memcpy(magicAndVersion.data(), desc.spirv, sizeof(magicAndVersion));
    EXPECT_EQ(magicAndVersion[0], 0x07230203U);
    EXPECT_LE(magicAndVersion[1], 0x00010300U);
    EXPECT_TRUE(std::string_view(desc.glsl, desc.glslByteCount).starts_with("#version 450"));
#ifdef _WIN32
    EXPECT_TRUE(
        std::string_view(static_cast<const char*>(desc.dxbc), desc.dxbcByteCount).starts_with("DXBC"));
#endif

    std::set<std::uint32_t> slots{0};
    for (const SkylumeBindingLayout& layout : std::span(desc.bindings, desc.bindingCount)) {
        EXPECT_TRUE(slots.insert(layout.slot).second) << "duplicate slot " << layout.slot;
        EXPECT_LT(layout.slot, isSampled(layout) ? 16U : 8U);
    }
    const Declarations declarations = parseDeclarations(desc);
    EXPECT_FALSE(declarations.empty());
    for (const auto& [slot, line] : declarations) {
        EXPECT_TRUE(slots.contains(slot)) << "no layout for binding = " << line;
    }
}

void checkFrame(std::span<const SkylumeDispatch> dispatches) {
    EXPECT_FALSE(dispatches.empty());
    EXPECT_LE(dispatches.size(), std::size_t{SKYLUME_MAX_DISPATCHES_PER_FRAME});
    Accesses sinceBarrier;
    for (const SkylumeDispatch& dispatch : dispatches) {
        SCOPED_TRACE(dispatch.pipeline->desc.name);
        checkArguments(dispatch);
        Accesses own;
        own.addDispatch(dispatch);
        EXPECT_FALSE(own.writesInputs(own)) << "a resource is bound both for reading and for storage";
        EXPECT_EQ(dispatch.needsBarrier, own.conflictsWith(sinceBarrier));
        if (dispatch.needsBarrier) {
            sinceBarrier = {};
        }
        sinceBarrier.addDispatch(dispatch);
    }
}

}  // namespace skylume::test
