target_link_libraries(skylume_core PRIVATE skylume::zstd)

skylume_sources(skylume_core
  dds.cpp
  ktx1.cpp
  ktx2.cpp
  ktx2_descriptor.cpp
  ktx_common.cpp
  texel_format.cpp
  texture_container.cpp
  bc/bc6h_block.cpp
  bc/bc6h_encoder.cpp
  bc/bc6h_fit_simd.cpp
  bc/bc7_decoder.cpp
  bc/s3tc_decoder.cpp
)
