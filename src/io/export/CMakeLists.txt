skylume_sources(skylume_core
  day_export.cpp
  engine_traits.cpp
  lighting_export.cpp
  sky_export.cpp
  text_export.cpp
  threejs_page.cpp
)
