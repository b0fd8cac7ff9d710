#include "render/gpu/vulkan/context.hpp"

#include <bit>
#include <utility>

#include "base/bytes.hpp"
#include "base/fail.hpp"
#include "base/memory.hpp"
#include "base/text.hpp"
#include "render/gpu/backends.hpp"

namespace skylume::gpu::vulkan {
namespace {

/// The address space that a driver needs for its code and threads, and that a software driver needs to
/// compile a shader or bin a frame.
constexpr std::size_t driverStartupBytes = 512U << 20U;
constexpr std::size_t softwareDriverReserveBytes = 192U << 20U;

[[noreturn]] void failWithoutDriver(std::string_view cause) {
    fail(
        "{}. Install your GPU's Vulkan driver or, on Debian and Ubuntu, the packages libvulkan1 and "
        "mesa-vulkan-drivers, which also work without a GPU",
        cause);
}

int rankDeviceType(VkPhysicalDeviceType type) {
    switch (type) {
        case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU:
            return 4;
        case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU:
            return 3;
        case VK_PHYSICAL_DEVICE_TYPE_CPU:
            return 1;
        default:
            return 2;
    }
}

}  // namespace

void checkResult(VkResult result, std::string_view action) {
    switch (result) {
        case VK_SUCCESS:
            return;
        case VK_ERROR_OUT_OF_HOST_MEMORY:
            failOutOfMemory(formatText("for the driver to {}", action));
        case VK_ERROR_OUT_OF_DEVICE_MEMORY:
            fail("not enough device memory to {}", action);
        case VK_ERROR_DEVICE_LOST:
            fail("the device was lost while trying to {}; its driver may have reset it", action);
        case VK_ERROR_SURFACE_LOST_KHR:
            fail("the window surface was lost while trying to {}", action);
        default:
            fail("Vulkan failed to {} (VkResult {})", action, static_cast<int>(result));
    }
}

Context::Context(const std::optional<WindowHooks>& window) {
    std::vector<const char*> extensions;
    if (window) {
        for (const std::string& name : window->vulkanExtensions) {
            extensions.push_back(name.c_str());
        }
    }
    createInstance(std::move(extensions));
    if (isValidationRequested()) {
        createDebugMessenger();
    }
    if (window) {
        auto* const handle = std::bit_cast<VkSurfaceKHR>(window->createVulkanSurface(instance.get()));
        if (handle == VK_NULL_HANDLE) {
            failWithoutDriver("cannot create a Vulkan surface for the window");
        }
        surface = {handle,
                   [this](VkSurfaceKHR object) { vkDestroySurfaceKHR(instance.get(), object, nullptr); }};
    }
    selectPhysicalDevice();
    createLogicalDevice();
}

void Context::createInstance(std::vector<const char*> extensions) {
    // Without this check the driver would fail to load and be reported as missing.
    if (!canAllocate(driverStartupBytes)) {
        failOutOfMemory("to start the Vulkan driver");
    }
    const PFN_vkGetInstanceProcAddr getInstanceProcAddr = openLoader();
    if (getInstanceProcAddr == nullptr) {
        failWithoutDriver("the Vulkan loader is missing");
    }
    std::vector<const char*> layers;
    if (isValidationRequested()) {
        layers.push_back("VK_LAYER_KHRONOS_validation");
        extensions.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
        extensions.push_back(VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);
    }
    // Synchronization validation reports missing barriers, which a software driver's output never reveals.
    const auto synchronization = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT validationFeatures{.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                                     .enabledValidationFeatureCount = 1,
                                                     .pEnabledValidationFeatures = &synchronization};
    const VkApplicationInfo applicationInfo{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                            .pEngineName = "Skylume",
                                            .apiVersion = VK_API_VERSION_1_3};
    const VkInstanceCreateInfo createInfo{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                          .pNext = layers.empty() ? nullptr : &validationFeatures,
                                          .pApplicationInfo = &applicationInfo,
                                          .enabledLayerCount = getCount32(layers),
                                          .ppEnabledLayerNames = layers.data(),
                                          .enabledExtensionCount = getCount32(extensions),
                                          .ppEnabledExtensionNames = extensions.data()};
    VkInstance handle = VK_NULL_HANDLE;
    const auto createFunction =
        reinterpret_cast<PFN_vkCreateInstance>(getInstanceProcAddr(nullptr, "vkCreateInstance"));
    const VkResult result = createFunction(&createInfo, nullptr, &handle);
    if (result == VK_ERROR_LAYER_NOT_PRESENT) {
        fail("SKYLUME_VALIDATE is set, but the package vulkan-validationlayers is not installed");
    }
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER) {
        failWithoutDriver("no Vulkan driver was found");
    }
    checkResult(result, "create an instance");

#define SKYLUME_LOAD(name) vk##name = reinterpret_cast<PFN_vk##name>(getInstanceProcAddr(handle, "vk" #name));
    SKYLUME_VULKAN_FUNCTIONS(SKYLUME_LOAD)
#undef SKYLUME_LOAD
    instance = {handle, [this](VkInstance object) { vkDestroyInstance(object, nullptr); }};
}

void Context::createDebugMessenger() {
    const VkDebugUtilsMessengerCreateInfoEXT createInfo{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType =
            VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = [](VkDebugUtilsMessageSeverityFlagBitsEXT, VkDebugUtilsMessageTypeFlagsEXT,
                              const VkDebugUtilsMessengerCallbackDataEXT* data, void* user) -> VkBool32 {
            auto& self = *static_cast<Context*>(user);
            const std::scoped_lock lock(self.validationMutex_);
            self.validationMessages_.append("\n").append(data->pMessage);
            return VK_FALSE;
        },
        .pUserData = this};
    VkDebugUtilsMessengerEXT handle = VK_NULL_HANDLE;
    checkResult(vkCreateDebugUtilsMessengerEXT(instance.get(), &createInfo, nullptr, &handle),
                "create the debug messenger");
    messenger = {handle, [this](VkDebugUtilsMessengerEXT object) {
                     vkDestroyDebugUtilsMessengerEXT(instance.get(), object, nullptr);
                 }};
}

void Context::throwValidationMessages() {
    const std::scoped_lock lock(validationMutex_);
    if (!validationMessages_.empty()) {
        fail("Vulkan validation:{}", std::exchange(validationMessages_, {}));
    }
}

std::optional<std::uint32_t> Context::findQueueFamily(VkPhysicalDevice candidate) const {
    constexpr VkQueueFlags requiredFlags = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    const auto families =
        enumerateItems<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, candidate);
    for (std::uint32_t family = 0; family < families.size(); ++family) {
        VkBool32 supportsPresent = VK_TRUE;
        if (surface) {
            vkGetPhysicalDeviceSurfaceSupportKHR(candidate, family, surface.get(), &supportsPresent);
        }
        if ((families[family].queueFlags & requiredFlags) == requiredFlags && supportsPresent == VK_TRUE) {
            return family;
        }
    }
    return std::nullopt;
}

void Context::selectPhysicalDevice() {
    int bestRank = 0;
    for (VkPhysicalDevice candidate :
         enumerateItems<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance.get())) {
        VkPhysicalDeviceProperties candidateProperties{};
        vkGetPhysicalDeviceProperties(candidate, &candidateProperties);
        const std::optional<std::uint32_t> family = findQueueFamily(candidate);
        const int rank = rankDeviceType(candidateProperties.deviceType);
        VkPhysicalDeviceFeatures features{};
        vkGetPhysicalDeviceFeatures(candidate, &features);
        if (family && candidateProperties.apiVersion >= VK_API_VERSION_1_3 &&
            features.sampleRateShading == VK_TRUE && rank > bestRank) {
            bestRank = rank;
            physicalDevice = candidate;
            properties = candidateProperties;
            queueFamily = *family;
        }
    }
    if (physicalDevice == VK_NULL_HANDLE) {
        failWithoutDriver("no device supports Vulkan 1.3 and sampleRateShading");
    }
}

void Context::createLogicalDevice() {
    const float priority = 1;
    const VkDeviceQueueCreateInfo queueInfo{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                            .queueFamilyIndex = queueFamily,
                                            .queueCount = 1,
                                            .pQueuePriorities = &priority};
    VkPhysicalDeviceFeatures supported{};
    vkGetPhysicalDeviceFeatures(physicalDevice, &supported);
    const VkPhysicalDeviceFeatures features{.sampleRateShading = VK_TRUE,
                                            .textureCompressionBC = supported.textureCompressionBC};
    const VkPhysicalDeviceVulkan13Features features13{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_FEATURES,
        .dynamicRendering = VK_TRUE,
        .maintenance4 = VK_TRUE};
    const char* const swapChainExtension = VK_KHR_SWAPCHAIN_EXTENSION_NAME;
    const VkDeviceCreateInfo createInfo{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                        .pNext = &features13,
                                        .queueCreateInfoCount = 1,
                                        .pQueueCreateInfos = &queueInfo,
                                        .enabledExtensionCount = surface ? 1U : 0U,
                                        .ppEnabledExtensionNames = &swapChainExtension,
                                        .pEnabledFeatures = &features};
    VkDevice handle = VK_NULL_HANDLE;
    checkResult(vkCreateDevice(physicalDevice, &createInfo, nullptr, &handle), "create the logical device");
    device = {handle, [this](VkDevice object) { vkDestroyDevice(object, nullptr); }};
    vkGetDeviceQueue(handle, queueFamily, 0, &queue);

    VkPhysicalDeviceVulkan13Properties properties13{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_3_PROPERTIES};
    VkPhysicalDeviceProperties2 properties2{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &properties13};
    vkGetPhysicalDeviceProperties2(physicalDevice, &properties2);
    maxBufferSize = properties13.maxBufferSize;
}

SharedHandle<VkDeviceMemory> Context::allocateMemory(const VkMemoryRequirements& requirements,
                                                     VkMemoryPropertyFlags required,
                                                     VkMemoryPropertyFlags preferred) const {
    const bool isSoftware = properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
    if (isSoftware && !canAllocate(requirements.size + softwareDriverReserveBytes)) {
        failOutOfMemory(
            formatText("for the software driver to allocate {} MB", toMegabytes(requirements.size)));
    }
    VkPhysicalDeviceMemoryProperties memoryProperties{};
    vkGetPhysicalDeviceMemoryProperties(physicalDevice, &memoryProperties);
    for (const VkMemoryPropertyFlags flags : {required | preferred, required}) {
        for (std::uint32_t typeIndex = 0; typeIndex < memoryProperties.memoryTypeCount; ++typeIndex) {
            const VkMemoryType& candidate = memoryProperties.memoryTypes[typeIndex];
            if ((requirements.memoryTypeBits >> typeIndex & 1U) == 0 ||
                (candidate.propertyFlags & flags) != flags ||
                requirements.size > memoryProperties.memoryHeaps[candidate.heapIndex].size) {
                continue;
            }
            const VkMemoryAllocateInfo allocateInfo{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                                    .allocationSize = requirements.size,
                                                    .memoryTypeIndex = typeIndex};
            VkDeviceMemory handle = VK_NULL_HANDLE;
            const VkResult result = vkAllocateMemory(device.get(), &allocateInfo, nullptr, &handle);
            if (result != VK_ERROR_OUT_OF_DEVICE_MEMORY && result != VK_ERROR_OUT_OF_HOST_MEMORY) {
                checkResult(result, "allocate memory");
                // With a software driver, page faults on this memory cost 10% of the first frame.
                if (void* address = nullptr;
                    isSoftware && (candidate.propertyFlags & VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT) != 0 &&
                    vkMapMemory(device.get(), handle, 0, VK_WHOLE_SIZE, 0, &address) == VK_SUCCESS) {
                    adviseHugePages({static_cast<std::byte*>(address), requirements.size});
                    vkUnmapMemory(device.get(), handle);
                }
                return adoptHandle(handle, vkFreeMemory);
            }
        }
    }
    fail("not enough device memory to allocate {} MB on {}", toMegabytes(requirements.size),
         properties.deviceName);
}

}  // namespace skylume::gpu::vulkan
