cmake_minimum_required(VERSION 4.4)
project(render_scene CXX)

if(NOT TARGET skylume::render)
  find_package(skylume REQUIRED)
endif()

add_executable(render_scene main.cpp)
target_link_libraries(render_scene PRIVATE skylume::render)
