skylume_test(skylume::core
  codec_test.cpp
  color_metadata_test.cpp
  exr_test.cpp
  external_files_test.cpp
  gain_map_test.cpp
  packed_hdr_test.cpp
)
# Independent decoders and encoders cross-check ours.
target_link_libraries(${test_target} PRIVATE skylume::lcms2 skylume::stb JPEG::JPEG OpenEXR::OpenEXR)
