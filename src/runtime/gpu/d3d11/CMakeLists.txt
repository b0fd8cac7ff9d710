# It calls Direct3D only through the application's interfaces, so it needs no import library.
if(WIN32)
  skylume_sources(skylume_runtime_objects
    d3d11_backend.cpp
    d3d11_device.cpp
    d3d11_resource.cpp
    d3d11_state_guard.cpp
  )
endif()
