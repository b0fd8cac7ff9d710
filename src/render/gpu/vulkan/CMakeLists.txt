find_path(SKYLUME_VULKAN_INCLUDE vulkan/vulkan_core.h HINTS $ENV{VULKAN_SDK}/include REQUIRED)
target_include_directories(skylume_render SYSTEM PRIVATE ${SKYLUME_VULKAN_INCLUDE})
target_link_libraries(skylume_render PRIVATE ${CMAKE_DL_LIBS})

skylume_sources(skylume_render
  command_batch.cpp
  context.cpp
  device.cpp
  pipeline_cache.cpp
  swap_chain.cpp
  vulkan_resources.cpp
)
# Excluded from the unity build, because windows.h defines CreateSemaphore as a macro.
target_sources(skylume_render PRIVATE loader.cpp)
