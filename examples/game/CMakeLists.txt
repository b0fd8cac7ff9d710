cmake_minimum_required(VERSION 4.4)
# The game is C; CXX links the static runtime with the C++ standard library.
project(skylume_game C CXX)

if(NOT TARGET skylume::runtime)
  find_package(skylume REQUIRED COMPONENTS runtime)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_EXTENSIONS OFF)
if(MSVC)
  add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
else()
  add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion)
endif()

add_library(game_common STATIC common/error.c common/game.c common/lighting.c common/options.c common/scene.c
  common/screenshot.c common/text_file.c common/town.c)
target_link_libraries(game_common PUBLIC skylume::runtime $<$<BOOL:${UNIX}>:m>)

# Each game is built if its dependencies are installed.
find_package(glfw3 3.3)
if(glfw3_FOUND)
  add_library(game_window STATIC common/window.c)
  target_compile_definitions(game_window PUBLIC GLFW_INCLUDE_NONE)
  target_link_libraries(game_window PUBLIC game_common glfw)
  add_subdirectory(opengl)
  add_subdirectory(vulkan)
endif()
if(WIN32)
  add_subdirectory(d3d11)
endif()
