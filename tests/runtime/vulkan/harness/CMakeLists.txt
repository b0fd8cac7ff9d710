# A headless Vulkan application, shared with bench_runtime. It replaces operator new.
find_package(Vulkan REQUIRED GLOBAL)
add_library(skylume_vulkan_harness STATIC)
skylume_target(skylume_vulkan_harness)
skylume_sources(skylume_vulkan_harness
  frame_queue.cpp
  headless_device.cpp
  instrumented_loader.cpp
  readback.cpp
  sky_camera.cpp
)
skylume_shaders(skylume_vulkan_harness ${CMAKE_CURRENT_SOURCE_DIR}/sky_camera.comp)
target_include_directories(skylume_vulkan_harness PUBLIC ..)
target_link_libraries(skylume_vulkan_harness PUBLIC skylume::core skylume::runtime glm::glm Vulkan::Vulkan)
