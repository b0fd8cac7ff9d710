add_subdirectory(harness)

skylume_test(skylume_vulkan_harness
  failure_test.cpp
  lighting_test.cpp
  recording_test.cpp
  scenarios_test.cpp
)
target_link_libraries(${test_target} PRIVATE skylume_runtime_scenarios)
skylume_shaders(${test_target} ${CMAKE_CURRENT_SOURCE_DIR}/test_accumulate.comp)
