skylume_test(skylume::render
  bc6h_test.cpp
  compute_test.cpp
  draw_test.cpp
  dropin_test.cpp
  runtime_context_test.cpp
  texture_test.cpp
)
set(shaders
  test_atomics.comp
  test_clear_words.comp
  test_color.frag
  test_copy_texels.comp
  test_dropin.comp
  test_inputs.frag
  test_runtime_read.comp
  test_runtime_write.comp
  test_sample_cube.comp
  test_sample_2d.comp
  test_sample_msaa.comp
  test_sample_shadow.comp
  test_sample_3d.comp
  test_sample_uint_buffer.comp
  test_shape.vert
  test_store_cube.comp
  test_store_3d.comp
)
list(TRANSFORM shaders PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/shaders/)
skylume_shaders(${test_target} ${shaders})

if(WIN32)
  file(READ dropin_calls.hlsli calls)
  configure_file(dropin.hlsl.in dropin.hlsl @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS dropin_calls.hlsli)
  skylume_compile_hlsl(${test_target} ${CMAKE_CURRENT_BINARY_DIR}/dropin.hlsl cs_5_0 dropinAsHlsl)
endif()
