skylume_test(skylume::core
  baked_inputs_test.cpp
  display_export_test.cpp
  face_sets_test.cpp
  light_conservation_test.cpp
  projection_test.cpp
  real_skies_test.cpp
  round_trips_test.cpp
  sky_io_test.cpp
  sky_stream_test.cpp
)
# OpenEXR's own mapping is the reference for environment maps.
target_link_libraries(${test_target} PRIVATE OpenEXR::OpenEXR)
