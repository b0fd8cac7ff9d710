skylume_test(skylume::core
  brdf_lut_test.cpp
  ggx_prefilter_test.cpp
  spherical_harmonics_test.cpp
  sun_extraction_test.cpp
)
