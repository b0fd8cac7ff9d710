skylume_sources(skylume_render
  classic_sky.cpp
  device_sky.cpp
  environment_cache.cpp
  physical_sky.cpp
  scene_sky.cpp
  sky_parameters.cpp
  uploaded_sky.cpp
)
skylume_shaders(skylume_render render/sky/classic_sky.comp)
