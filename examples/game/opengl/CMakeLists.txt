include(CheckIncludeFile)
check_include_file(GL/glcorearb.h GAME_HAS_GLCOREARB)
if(NOT GAME_HAS_GLCOREARB)
  message(STATUS "game_opengl is skipped: it needs GL/glcorearb.h")
  return()
endif()

add_executable(game_opengl main.c)
target_link_libraries(game_opengl PRIVATE game_window)
# The driver compiles the shaders at run time.
target_compile_definitions(game_opengl PRIVATE
  SKYLUME_ALL_GLSL="${SKYLUME_ALL_GLSL}" GAME_SHADER_DIR="${PROJECT_SOURCE_DIR}/shaders")
