# Missing targets fail the configuration, so that CI cannot skip an example unnoticed.
find_package(Python3 REQUIRED)
find_package(OpenGL REQUIRED)

# Sets RESULT to the first code block in LANGUAGE of the page.
function(skylume_extract_snippet result language)
  set(page ${skylume_SOURCE_DIR}/README.md)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page})
  file(READ ${page} text)
  if(NOT text MATCHES "```${language}\n([^`]*)```")
    message(FATAL_ERROR "${page} has no ${language} code block")
  endif()
  set(${result} "${CMAKE_MATCH_1}" PARENT_SCOPE)
endfunction()
skylume_extract_snippet(c_snippet c)
skylume_extract_snippet(glsl_snippet glsl)
file(CONFIGURE OUTPUT snippet.inc CONTENT "@c_snippet@" @ONLY)
file(CONFIGURE OUTPUT snippet.glsl CONTENT "@glsl_snippet@" @ONLY)

add_executable(test_game_snippet snippet_test.c)
set_target_properties(test_game_snippet PROPERTIES C_STANDARD 11 COMPILE_WARNING_AS_ERROR ${SKYLUME_WERROR})
target_compile_options(test_game_snippet PRIVATE -Wall -Wextra -Wpedantic)
target_compile_definitions(test_game_snippet PRIVATE
  SKYLUME_ALL_GLSL="${SKYLUME_ALL_GLSL}" SNIPPET_GLSL="${CMAKE_CURRENT_BINARY_DIR}/snippet.glsl")
target_include_directories(test_game_snippet PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_link_libraries(test_game_snippet PRIVATE game_window OpenGL::GL)

add_test(NAME game COMMAND Python3::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/game_test.py
  $<TARGET_FILE:game_vulkan> $<TARGET_FILE:game_opengl> $<TARGET_FILE:test_game_snippet>)
