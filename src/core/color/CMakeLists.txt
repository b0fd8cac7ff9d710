target_link_libraries(skylume_core PRIVATE skylume::lcms2)

skylume_sources(skylume_core
  alpha.cpp
  cicp.cpp
  clut.cpp
  color_conversion.cpp
  color_space.cpp
  gain_map_sampler.cpp
  gamut_simd.cpp
  icc_profile.cpp
  packed_hdr.cpp
  primaries.cpp
  transfer_function.cpp
)
