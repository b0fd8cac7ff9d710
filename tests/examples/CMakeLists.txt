skylume_test(skylume::core
  examples_test.cpp
)
foreach(example render_scene d3d11_sky)
  if(TARGET ${example})
    string(TOUPPER ${example} macro)
    target_compile_definitions(${test_target} PRIVATE ${macro}="$<TARGET_FILE:${example}>")
    add_dependencies(${test_target} ${example})
  endif()
endforeach()
