skylume_test(skylume::core
  pixel_format_test.cpp
)
target_link_libraries(${test_target} PRIVATE hwy::hwy Imath::Imath)
