skylume_test(skylume::core
  parallel_test.cpp
  tone_map_test.cpp
)
target_link_libraries(${test_target} PRIVATE TBB::tbb glm::glm)
