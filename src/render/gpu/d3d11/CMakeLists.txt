skylume_sources(skylume_render
  context.cpp
  d3d11_device.cpp
  d3d11_resources.cpp
  gpu_timer.cpp
  pipeline_cache.cpp
  resource_binder.cpp
  swap_chain.cpp
)
target_link_libraries(skylume_render PRIVATE d3d11)
