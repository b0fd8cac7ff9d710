# Each example is also a project of its own, which finds an installed Skylume.
set(examples render_scene)
if(WIN32)
  list(APPEND examples d3d11_sky)
endif()
foreach(example IN LISTS examples)
  add_subdirectory(${example})
  skylume_target(${example})
endforeach()

block()
  set(CMAKE_COMPILE_WARNING_AS_ERROR ${SKYLUME_WERROR})
  add_subdirectory(game)
endblock()
