# Checks that the tests of all graphics APIs share.
add_library(skylume_runtime_scenarios STATIC)
skylume_target(skylume_runtime_scenarios)
skylume_sources(skylume_runtime_scenarios
  lights.cpp
  texel_buffers.cpp
)
skylume_shaders(skylume_runtime_scenarios
  ${CMAKE_CURRENT_SOURCE_DIR}/test_light_probes.comp
  ${CMAKE_CURRENT_SOURCE_DIR}/test_read_totals.comp
  ${CMAKE_CURRENT_SOURCE_DIR}/test_sum_buffers.comp
)
target_include_directories(skylume_runtime_scenarios PUBLIC ..)
target_link_libraries(skylume_runtime_scenarios PUBLIC skylume::runtime glm::glm GTest::gtest)
if(NOT MSVC)
  target_compile_options(skylume_runtime_scenarios PRIVATE -O0)
endif()
