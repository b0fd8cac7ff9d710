#include "runtime/gpu/vulkan/resource.hpp"

namespace skylume::runtime::vulkan {
namespace {

struct NamedFormat {
    VkFormat format;
    std::string_view name;
};
/// Indexed by SkylumeFormat.
constexpr std::array<NamedFormat, 4> namedFormats{
    {{VK_FORMAT_R16G16B16A16_SFLOAT, "VK_FORMAT_R16G16B16A16_SFLOAT"},
     {VK_FORMAT_R32G32B32A32_SFLOAT, "VK_FORMAT_R32G32B32A32_SFLOAT"},
     {VK_FORMAT_R8G8B8A8_UNORM, "VK_FORMAT_R8G8B8A8_UNORM"},
     {VK_FORMAT_R32_UINT, "VK_FORMAT_R32_UINT"}}};

/// Indexed by SkylumeResourceType.
constexpr std::array sampledViewTypes{VK_IMAGE_VIEW_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D_ARRAY,
                                      VK_IMAGE_VIEW_TYPE_3D, VK_IMAGE_VIEW_TYPE_CUBE};

void requireFormatFeatures(const Device& device, const SkylumeResourceDesc& desc) {
    const NamedFormat& format = namedFormats[desc.format];
    VkFormatProperties properties{};
    device.vkGetPhysicalDeviceFormatProperties(device.physicalDevice, format.format, &properties);
    const auto requireFeature = [&](VkFormatFeatureFlags feature, std::string_view featureName) {
        if (((isBuffer(desc) ? properties.bufferFeatures : properties.optimalTilingFeatures) & feature) ==
            0) {
            throwFailure(SKYLUME_ERROR_UNSUPPORTED_DEVICE,
                         "{} needs VK_FORMAT_FEATURE_{}_BIT for {}, which {} does not have", desc.name,
                         featureName, format.name, device.properties.deviceName);
        }
    };
    if (isBuffer(desc)) {
        requireFeature(VK_FORMAT_FEATURE_UNIFORM_TEXEL_BUFFER_BIT, "UNIFORM_TEXEL_BUFFER");
        if (!isUploadedBuffer(desc)) {
            requireFeature(VK_FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_BIT, "STORAGE_TEXEL_BUFFER");
        }
        if (desc.format == SKYLUME_FORMAT_R32_UINT) {
            requireFeature(VK_FORMAT_FEATURE_STORAGE_TEXEL_BUFFER_ATOMIC_BIT, "STORAGE_TEXEL_BUFFER_ATOMIC");
        }
        return;
    }
    requireFeature(VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT, "SAMPLED_IMAGE");
    requireFeature(VK_FORMAT_FEATURE_STORAGE_IMAGE_BIT, "STORAGE_IMAGE");
    requireFeature(VK_FORMAT_FEATURE_TRANSFER_SRC_BIT, "TRANSFER_SRC");
    if (desc.format != SKYLUME_FORMAT_R32_UINT) {
        requireFeature(VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT, "SAMPLED_IMAGE_FILTER_LINEAR");
    }
}

void requireImageLimits(const Device& device, const VkImageCreateInfo& info,
                        const SkylumeResourceDesc& desc) {
    VkImageFormatProperties limits{};
    const VkResult result = device.vkGetPhysicalDeviceImageFormatProperties(
        device.physicalDevice, info.format, info.imageType, info.tiling, info.usage, info.flags, &limits);
    if (result == VK_ERROR_FORMAT_NOT_SUPPORTED) {
        throwFailure(SKYLUME_ERROR_UNSUPPORTED_DEVICE, "{} needs an image type that {} does not have for {}",
                     desc.name, device.properties.deviceName, namedFormats[desc.format].name);
    }
    checkResult(result, "query the limits of", desc.name);
    requireLimit(info.extent.width, limits.maxExtent.width, "maxExtent.width", desc.name);
    requireLimit(info.extent.height, limits.maxExtent.height, "maxExtent.height", desc.name);
    requireLimit(info.extent.depth, limits.maxExtent.depth, "maxExtent.depth", desc.name);
    requireLimit(info.arrayLayers, limits.maxArrayLayers, "maxArrayLayers", desc.name);
    requireLimit(info.mipLevels, limits.maxMipLevels, "maxMipLevels", desc.name);
}

UniqueHandle<VkBufferView> createBufferView(const Device& device, VkBuffer buffer, SkylumeFormat format,
                                            const BufferRange& range, const char* name) {
    const VkBufferViewCreateInfo viewInfo{.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                          .buffer = buffer,
                                          .format = namedFormats[format].format,
                                          .offset = range.byteOffset,
                                          .range = range.byteCount};
    return device.createObject(device.vkCreateBufferView, device.vkDestroyBufferView, viewInfo, name);
}

}  // namespace

Resource::Resource(const Device& device, const SkylumeResourceDesc& desc, std::uint32_t framesInFlight) {
    requireFormatFeatures(device, desc);
    if (isBuffer(desc)) {
        createBuffer(device, desc, framesInFlight);
    } else {
        createTexture(device, desc);
    }
}

Resource::Resource(const Device& device, VkBuffer importedBuffer, const BufferRange& range) {
    const VkPhysicalDeviceLimits& limits = device.properties.limits;
    // Vulkan has no query for a buffer's size, but that of its memory is an upper bound.
    VkMemoryRequirements requirements{};
    device.vkGetBufferMemoryRequirements(device.handle, importedBuffer, &requirements);
    range.validate(limits.minTexelBufferOffsetAlignment, limits.maxTexelBufferElements, requirements.size);
    bufferView_ =
        createBufferView(device, importedBuffer, SKYLUME_FORMAT_RGBA32_FLOAT, range, "the imported buffer");
}

void Resource::createBuffer(const Device& device, const SkylumeResourceDesc& desc,
                            std::uint32_t framesInFlight) {
    const VkPhysicalDeviceLimits& limits = device.properties.limits;
    const VkDeviceSize byteCount = getBufferByteCount(desc);
    requireLimit(desc.width, limits.maxTexelBufferElements, "maxTexelBufferElements", desc.name);
    VkBufferUsageFlags usage = VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT | VK_BUFFER_USAGE_TRANSFER_SRC_BIT;
    if (desc.type == SKYLUME_RESOURCE_CONSTANT_BUFFER) {
        requireLimit(desc.width * float4ByteCount, limits.maxUniformBufferRange, "maxUniformBufferRange",
                     desc.name);
        usage |= VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT;
    }
    if (isUploadedBuffer(desc)) {
        const bool isStatic = desc.type == SKYLUME_RESOURCE_STATIC_BUFFER;
        staging_ = StagingRing(device, byteCount, isStatic ? 1 : framesInFlight, desc.name);
        usage |= VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    } else {
        usage |= VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT;
    }
    buffer_ = Buffer(device, byteCount, usage, MemoryUsage::deviceOnly, desc.name);
    bufferView_ = createBufferView(device, getBuffer(), desc.format, {0, byteCount}, desc.name);
}

void Resource::createTexture(const Device& device, const SkylumeResourceDesc& desc) {
    const bool isCube = desc.type == SKYLUME_RESOURCE_TEXTURE_CUBE;
    const bool isVolume = desc.type == SKYLUME_RESOURCE_TEXTURE_3D;
    const VkImageCreateInfo imageInfo{
        .sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .flags = isCube ? VkFlags{VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT} : 0,
        .imageType = isVolume ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
        .format = namedFormats[desc.format].format,
        .extent = {desc.width, desc.height, isVolume ? desc.depth : 1},
        .mipLevels = desc.levelCount,
        .arrayLayers = isVolume ? 1 : desc.depth,
        .samples = VK_SAMPLE_COUNT_1_BIT,
        .tiling = VK_IMAGE_TILING_OPTIMAL,
        .usage = VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_STORAGE_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT};
    requireImageLimits(device, imageInfo, desc);
    image_ = device.createObject(device.vkCreateImage, device.vkDestroyImage, imageInfo, desc.name);
    VkMemoryRequirements requirements{};
    device.vkGetImageMemoryRequirements(device.handle, getImage(), &requirements);
    imageMemory_ = device.allocateMemory(requirements, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, 0, desc.name);
    checkResult(device.vkBindImageMemory(device.handle, getImage(), imageMemory_.get(), 0),
                "bind the memory of", desc.name);
    device.setObjectName(VK_OBJECT_TYPE_IMAGE, getImage(), desc.name);

    const auto createView = [&](VkImageViewType type, std::uint32_t firstLevel, std::uint32_t levelCount) {
        const VkImageViewCreateInfo viewInfo{.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                             .image = getImage(),
                                             .viewType = type,
                                             .format = imageInfo.format,
                                             .subresourceRange = {VK_IMAGE_ASPECT_COLOR_BIT, firstLevel,
                                                                  levelCount, 0, imageInfo.arrayLayers}};
        return device.createObject(device.vkCreateImageView, device.vkDestroyImageView, viewInfo, desc.name);
    };
    const VkImageViewType viewType = sampledViewTypes[desc.type];
    ownedSampledView_ = createView(viewType, 0, desc.levelCount);
    sampledView_ = ownedSampledView_.get();
    for (std::uint32_t level = 0; level < desc.levelCount; ++level) {
        storageViews_[level] = createView(isCube ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : viewType, level, 1);
    }
}

}  // namespace skylume::runtime::vulkan
