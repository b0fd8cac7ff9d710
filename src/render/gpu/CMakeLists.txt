skylume_sources(skylume_render
  backends.cpp
  resources.cpp
  runtime_context.cpp
)

if(WIN32)
  add_subdirectory(d3d11)
endif()
add_subdirectory(vulkan)
