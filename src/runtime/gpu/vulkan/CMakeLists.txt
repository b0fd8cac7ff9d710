find_path(SKYLUME_VULKAN_INCLUDE vulkan/vulkan_core.h HINTS $ENV{VULKAN_SDK}/include)
if(NOT SKYLUME_VULKAN_INCLUDE)
  message(STATUS "Building the runtime without its Vulkan backend: vulkan/vulkan_core.h was not found")
  return()
endif()
target_include_directories(skylume_runtime_objects SYSTEM PRIVATE ${SKYLUME_VULKAN_INCLUDE})

skylume_sources(skylume_runtime_objects
  barriers.cpp
  buffer.cpp
  device.cpp
  frame_ring.cpp
  pipeline.cpp
  resource.cpp
  vulkan_backend.cpp
)
