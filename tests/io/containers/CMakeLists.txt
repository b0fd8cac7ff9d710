skylume_test(skylume::core
  bc6h_encoder_test.cpp
  block_decoders_test.cpp
  container_metadata_test.cpp
  real_containers_test.cpp
  texture_container_test.cpp
)
