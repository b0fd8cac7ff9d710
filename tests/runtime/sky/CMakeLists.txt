skylume_test(skylume::render
  altitude_test.cpp
  animation_test.cpp
  celestial_test.cpp
  cloud_layers_test.cpp
  ephemeris_test.cpp
  grading_test.cpp
  illuminance_test.cpp
  keyframe_schedule_test.cpp
  shader_functions_test.cpp
  terrain_test.cpp
)
skylume_shaders(${test_target} ${CMAKE_CURRENT_SOURCE_DIR}/test_sky_functions.comp)
